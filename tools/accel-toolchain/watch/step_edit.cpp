#include "watch/step_edit.h"

#include <algorithm>
#include "explain/subjects.h"
#include "extras/extras.h"
#include "probe/probe.h"
#include "watch/toolkit_root.h"

namespace accel {
namespace {

bool names_architecture(const string& option) {
  for (const Vendor& vendor : vendors()) {
    if (has(step_rules(vendor).architecture_options, option)) return true;
  }
  return false;
}

// "-std c++17" becomes "-std=c++17", and the same for architectures, so that each is one word.
Strings with_values_joined(const Strings& words) {
  Strings joined;
  for (size_t at = 0; at < words.size(); ++at) {
    const bool takes_value = words[at] == "-std" || words[at] == "--std" || names_architecture(words[at]);
    joined.push_back(words[at]);
    if (takes_value && at + 1 < words.size()) joined.back() += "=" + words[++at];
  }
  return joined;
}

// C++0x and C++1z count as 0 and 1, and C++98 as less than any.
optional<Integer> standard_of(const string& word) {
  const string name = after(value_or(after(word, "-std=c"), after(word, "-std=gnu")), "++");
  if (starts_with(name, "2")) return std::max(leading_number(name), optional<Integer>(20));
  return starts_with(name, "98") ? 0 : leading_number(name);
}

optional<StepEdit> raise_step_standard(const Step& step, const string& wanted, const Plan& plan) {
  StepEdit edit{format("raised the standard to C++{}, which the headers of {} need,", {wanted, plan.demand->title()})};
  for (const string& word : with_values_joined(step.words)) {
    const optional<Integer> standard = standard_of(word);
    if (!standard || standard >= parse_number(wanted)) continue;
    const size_t start = word.find("++", word.find("-std=")) + 2;
    edit.replaced[word] = string(word).replace(start, leading(word.substr(start), name_characters).size(), wanted);
    edit.telling_words.push_back(word);
  }
  if (edit.replaced.empty()) edit.added.push_back("-std=c++" + wanted);
  edit.telling_words.push_back(standard_flag(step.words));
  return edit;
}

bool is_default_list(const Plan& plan) {
  for (const Finding& finding : plan.findings.all) {
    if (finding.code == Code::arch_default) return true;
  }
  return false;
}

optional<StepEdit> drop_architectures(const Step& step, const Plan& plan) {
  const Vendor& vendor = *vendor_for(plan.backend);
  const Toolkit& toolkit = plan.build->toolkit;
  StepEdit edit;
  Architectures kept;
  Strings dropped;
  for (const string& word : with_values_joined(step.words)) {
    if (!names_architecture(before(word, "="))) continue;
    edit.telling_words.push_back(word);
    const Architectures named = architectures_in(vendor, after(word, "="));
    for (const Architecture& architecture : named.all) {
      if (!is_dropped(vendor, toolkit, architecture)) continue;
      edit.replaced[word] = "";
      add_once(dropped, vendor.architectures.readable(architecture));
    }
    if (edit.replaced.count(word) == 0) kept.add_all(named);
  }
  if (dropped.empty()) return {};
  edit.depends_on_flags_alone = true;

  Architectures lacking;
  const bool keeps_projects_list = !kept.empty() && is_default_list(plan);
  for (const Architecture& wanted : plan.build->architectures.all) {
    const bool is_covered = vendor.architectures.coverage(kept, wanted.name, {}) == Coverage::machine_code;
    if (!is_covered && !keeps_projects_list) lacking.add(wanted);
  }
  const bool is_clang =
      contains(join(edit.telling_words), "--offload-arch") || contains(join(edit.telling_words), "gpu-arch=");
  edit.added = is_clang ? vendor.architectures.clang_flags(lacking) : vendor.architectures.flags(lacking);
  edit.description =
      format("left out {}, which {} {} has dropped,", {join(dropped), vendor.title, toolkit.version.text});
  if (!lacking.empty()) edit.description += format(" and built {}", {join(vendor.architectures.spellings(lacking))});
  return edit;
}

// A folder with that library alone, since its own may hold another runtime.
Path linked_library(System& system, const Plan& plan, const Library& library, const Path& folder) {
  Path own = format("{}/more/{}-{}", {folder, library.name, short_hash(library.file)});
  write_links(system, own, links_to_library(Probe(system), *vendor_for(plan.backend), library));
  return own;
}

optional<StepEdit> add_header(System& system, const string& header, const Plan& plan, const Path& folder) {
  const Vendor& vendor = *vendor_for(plan.backend);
  const Toolkit& toolkit = plan.settings.build->toolkit;
  Paths folders = toolkit.include_dirs;
  append(folders, plan.settings.include_dirs);
  const Library* library = toolkit.library(part_with_header(header, &vendor).library);
  if (library != nullptr && library->prefix) {
    folders.push_back(linked_library(system, plan, *library, folder) + "/include");
  }

  Strings subfolders = {""};
  for (const string& name : step_rules(vendor).header_subfolders) subfolders.push_back("/" + name);
  for (const Path& base : folders) {
    for (const string& subfolder : subfolders) {
      if (!Probe(system).exists(format("{}{}/{}", {base, subfolder, header}))) continue;
      return StepEdit{format("added the folder of {}", {header}), {}, {format("-I{}{}", {base, subfolder})}};
    }
  }
  return {};
}

optional<StepEdit> add_library(System& system, const string& name, const Step& step, const Plan& plan,
                               const Path& folder) {
  const Vendor& vendor = *vendor_for(plan.backend);
  const Library* found = plan.settings.build->toolkit.library(name);
  if (found == nullptr) return {};
  Library library = *found;
  library.file = get(plan.settings.library_files, name);
  const Path links = linked_library(system, plan, library, folder) + "/lib64";
  const Path home = parent(library.file);
  StepEdit edit{
      format("added the folder of {}", {base_name(library.file)}), {}, {"-L" + links, "-L" + links + "/stubs"}};
  edit.depends_on_flags_alone = true;
  // torch has loaded its own runtime by then, and a stub must never be found.
  const bool is_torchs = name == vendor.runtime_library && vendor_of(plan.torch) == &vendor;
  if (!is_torchs && base_name(home) != "stubs") append(edit.added, {"-Xlinker", "-rpath=" + home});
  for (const string& word : step.words) {
    if (starts_with(word, "-L") || (starts_with(word, "-l") && part_with_library(word.substr(2)).library == name)) {
      edit.telling_words.push_back(word);
    }
  }
  return edit;
}

}  // namespace

optional<StepEdit> make_edit(System& system, const Cure& cure, const Step& step, const Plan& plan, const Path& folder) {
  switch (cure.kind) {
    case Cure::Kind::header:
      return add_header(system, cure.subject, plan, folder);
    case Cure::Kind::library:
      return add_library(system, cure.subject, step, plan, folder);
    case Cure::Kind::standard:
      return raise_step_standard(step, cure.subject, plan);
    case Cure::Kind::architectures:
      break;
  }
  return drop_architectures(step, plan);
}

// In file included from torch/extension.h:5,
//                  from k.cu:1:
string include_that_failed(const System& system, const Step& step, string_view output) {
  if (step.sources.size() != 1) return {};
  const string marker = base_name(step.sources[0]) + ":";
  const size_t at = output.substr(0, output.find("error")).rfind(marker);
  if (at == string::npos) return {};
  const auto number = static_cast<size_t>(leading_number(output.substr(at + marker.size())).value_or(0));
  const Strings source = fields(Probe(system).skipping_unanswered().read_head(step.sources[0]), '\n');
  const bool is_include = number > 0 && number <= source.size() && starts_with(source[number - 1], "#include");
  return is_include ? trim(source[number - 1]) : "";
}

bool is_sure_to_need(const System& system, const Step& step, const StepEdit& edit) {
  Strings words = with_values_joined(step.words);
  words.push_back(standard_flag(step.words));
  for (const string& word : edit.telling_words) {
    if (!has(words, word)) return false;
  }
  if (edit.telling_line.empty()) return true;
  if (step.sources.size() != 1) return false;
  // Under a condition it may not count. Conditions mostly come later.
  const string source = "\n" + Probe(system).skipping_unanswered().read_head(step.sources[0]);
  return contains(before(source, "\n#if"), "\n" + edit.telling_line);
}

Strings edited(const Strings& words, const StepEdit& edit) {
  Strings result;
  for (const string& word : with_values_joined(words)) {
    const string& replacement = get(edit.replaced, word);
    if (edit.replaced.count(word) == 0 || !replacement.empty()) result.push_back(value_or(replacement, word));
  }
  append(result, edit.added);
  return result;
}

string standard_flag(const Strings& words) {
  string flag = "-std=c++17";
  for (const string& word : with_values_joined(words)) {
    if (const optional<Integer> standard = standard_of(word)) flag = "-std=c++" + std::to_string(*standard);
  }
  return flag;
}

Json edit_json(const StepEdit& edit) {
  Json json;
  json.set("description", edit.description).set("replaced", Json::object(edit.replaced)).set("added", edit.added);
  return json.set("telling_words", edit.telling_words).set("telling_line", edit.telling_line);
}

StepEdit read_edit(const Json& json) {
  StepEdit edit = {json["description"].text,
                   {},
                   texts_of(json["added"]),
                   texts_of(json["telling_words"]),
                   json["telling_line"].text};
  for (const Json& pair : json["replaced"].items) edit.replaced[pair.key] = pair.text;
  return edit;
}

}  // namespace accel

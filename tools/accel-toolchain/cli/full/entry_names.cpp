// The store's entries, as people name them.
#include "cli/full/full_commands.h"

#include "base/errors.h"
#include "choose/variant.h"
#include "model/store.h"
#include "vendors/registry.h"

namespace accel {

optional<string> entry_name_for(string_view typed) {
  const string text = join(split(replace_all(lower(typed), "g++", "gcc"), "=@+ "), "-");
  const string word = leading(text, "abcdefghijklmnopqrstuvwxyz");
  const string rest = trim(text.substr(word.size()), "-");
  if (word == "gcc" || word == "gxx") {
    if (!rest.empty() && !parse_number(rest)) return {};
    return compiler_entry(parse_number(rest));
  }
  if (word == "manylinux") return contains(rest, "-") ? optional(text) : std::nullopt;
  const Vendor* vendor = word.empty() ? vendors().data() : vendor_for(Backend{word});
  optional<Version> release = parse_dotted_version(rest);
  // A variant's label, or the backend's name before a number as a label has it.
  const optional<VariantLabel> label = parse_variant_label(vendor != nullptr ? vendor->label + rest : text);
  if (label && (vendor == nullptr || (!release && before(rest, "-").size() > 2))) {
    vendor = vendor_for(label->backend);
    release = label->release;
  }
  if (vendor == nullptr || !release) return {};
  const string library = after(rest, "-");
  return library.empty() ? toolkit_entry(vendor->backend, *release) : library_entry(vendor->backend, *release, library);
}

Strings read_entry_names(const Strings& words, string_view source) {
  Strings names;
  for (size_t at = 0; at < words.size(); ++at) {
    string typed = words[at];
    const bool version_follows = at + 1 < words.size() && leading_number(words[at + 1]);
    if (version_follows && typed.find_first_of(digits) == string::npos) typed += " " + words[++at];
    const optional<string> name = entry_name_for(typed);
    if (!name || !parse_entry_name(*name)) {
      const Vendor& example = vendors()[0];
      const Version release = example.usual_release.value_or(Version(1, 0));
      throw UsageError(
          format("'{}' in {} names nothing to install; write as in {}, {} or {}",
                 {typed, source, toolkit_entry(example.backend, release),
                  library_entry(example.backend, release, example.libraries[0].name), compiler_entry(13)}));
    }
    const EntryName entry = *parse_entry_name(*name);
    // A toolkit + a library asks for both.
    const bool adds_library = entry.kind == EntryKind::library && contains(trim(typed, "+'\""), "+");
    if (adds_library) add_once(names, toolkit_entry(entry.backend, *entry.version));
    add_once(names, *name);
  }
  return names;
}

optional<NamedRelease> release_named_by(const Setting& given) {
  const optional<EntryName> entry = parse_entry_name(entry_name_for(given.value).value_or(""));
  if (!entry || entry->kind != EntryKind::toolkit) return {};
  return NamedRelease{given, leading_number(given.value) ? std::nullopt : optional(entry->backend), *entry->version};
}

bool name_entries(const Setting& given, Request& request) {
  const Strings words = bounded_list(given);
  if (words.empty() || (words.size() == 1 && !entry_name_for(words[0]))) return read_switch(given);
  request.named_entries = read_entry_names(words, given.name);
  for (const string& name : request.named_entries) {
    const EntryName entry = *parse_entry_name(name);
    if (entry.kind != EntryKind::toolkit) continue;
    if (!request.release) request.release = NamedRelease{given, entry.backend, *entry.version};
    if (request.release->setting.name == given.name || request.release->version.has_release_of(*entry.version)) break;
    throw UsageError(
        format("{} and {} name different toolkits; keep one", {request.release->setting.text(), given.text()}));
  }
  return true;
}

}  // namespace accel

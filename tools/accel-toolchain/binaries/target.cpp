#include "binaries/target.h"

#include <algorithm>
#include "base/limits.h"
#include "base/quoting.h"
#include "binaries/elf_file.h"
#include "probe/full/packages.h"
#include "python_programs.h"

namespace accel {
namespace {

string file_name(const Probe& probe, const string& typed) { return base_name(probe.platform.to_path(typed)); }

// A whole ELF file has it in a note. Any other file is searched.
BuildRecord record_in_file(Probe& probe, const Path& path) {
  const Binary binary = read_binary(probe.system, path);
  if (binary.elf.is_known()) {
    const optional<Extent> note = binary.elf->section(".note.accel");
    if (!note) return {};
    return parse_record(after(binary.elf->bytes().read({note->offset, 2 * limits::record_bytes}), record_marker));
  }
  BuildRecord record;
  if (probe.type_of(path) != FileType::regular) return record;
  probe.scan_file(path, record_marker, limits::record_bytes, [&](string_view text) {
    record = parse_record(text);
    return !record.empty();
  });
  return record;
}

void add_record(const Path& file, const BuildRecord& record, Target& target) {
  if (record.empty()) return;
  target.records[file] = record;
  if (target.record.empty()) target.record = record;
}

constexpr int usual_depth = 4;

void add_folder(Probe& probe, const Path& folder, Distribution& package, int depth = usual_depth) {
  Strings patterns;
  for (string pattern = "*"; depth-- > 0; pattern += "/*") patterns.push_back(pattern);
  add_files(probe.platform, probe.find_paths(folder, patterns), package);
}

// The folders that an editable install's hook names. It is read and not run, since it may rebuild the project.
Paths folders_in_hooks(Probe& probe, const Distribution& package) {
  const string url = between(probe.read_head(package.metadata_folder + "/direct_url.json"), "\"file://", "\"");
  Paths folders;
  for (const Path& file : package.sources) {
    if (parent(file) != parent(package.metadata_folder)) continue;
    for (const string& word : split(probe.read_head(file), "'\"")) {
      if (starts_with(word, "/") && word != "/" && !contains(word, "\n")) add_once(folders, word);
    }
  }
  for (const char* inside : {"", "/src", "/python"}) {
    if (!url.empty()) add_once(folders, percent_decoded(url) + inside);
  }
  return folders;
}

// An editable install lists none of its files, and nor does an .egg-info.
void add_unlisted_files(Probe& probe, const Snapshot& snapshot, Distribution& package) {
  Strings modules = split(probe.read_head(package.metadata_folder + "/top_level.txt"));
  add_once(modules, package_key(package.name));
  Paths places = {parent(package.metadata_folder)};
  if (package.is_editable) {
    places = folders_in_hooks(probe, package);
    append(places, snapshot.python->module_path);
  }
  for (const string& module : modules) {
    for (const Path& place : places) {
      const Path folder = base_name(place) == module ? place : format("{}/{}", {place, module});
      add_files(probe.platform, probe.find_paths(place, {module + ".*so"}), package);
      if (probe.exists(place + "/build.ninja")) add_folder(probe, place, package);
      if (!probe.exists(folder + "/__init__.py") && package.is_editable) continue;
      add_folder(probe, folder, package);
      break;
    }
  }
}

bool has_top_level(Probe& probe, const Distribution& package, const Path& folder) {
  if (parent(package.metadata_folder) != parent(folder)) return false;
  return has(package.sources, folder + "/__init__.py") ||
         has(split(probe.read_head(package.metadata_folder + "/top_level.txt")), base_name(folder));
}

Target find_installed(Probe& probe, const string& name, const Snapshot& snapshot, const InstalledSet& installed) {
  if (const Distribution* package = installed.find(name)) return locate_installed(probe, *package, snapshot);
  Target target{name, TargetKind::installed, {name}};
  for (const Path& site : snapshot.python->module_path) {
    const Path folder = format("{}/{}", {site, name});
    if (!probe.exists(folder + "/__init__.py")) continue;
    // People know cupy-cuda12x by the name that they import.
    for (const auto& entry : installed.all()) {
      if (has_top_level(probe, entry.second, folder)) return locate_installed(probe, entry.second, snapshot);
    }
    add_folder(probe, folder, target.package);
    return target;
  }
  Strings names;
  for (const auto& entry : installed.all()) names.push_back(entry.first);
  string python = snapshot.interpreter.value_or("any Python");
  if (snapshot.interpreter && !snapshot.python.is_known()) python += format(" ({})", {snapshot.python.reason()});
  target.problem = format("{} is neither a file nor a package installed for {}{}",
                          {name, python, suggestion(package_key(name), names)});
  return target;
}

}  // namespace

void read_wheel_file(Probe& probe, const optional<Path>& interpreter, const Path& scratch, Target& target) {
  target.kind = TargetKind::wheel;
  if (!interpreter) {
    target.problem = format("{} is a wheel, and there is no Python to open it with", {target.name});
    return;
  }
  const Strings words = {*interpreter,
                         "-IS",
                         "-c",
                         read_wheel_py,
                         probe.system.absolute_path(target.name),
                         string(record_marker),
                         std::to_string(limits::record_bytes),
                         scratch};
  const ProcessResult result = probe.run({words, {}, Timeout::job});
  if (!result.ok()) {
    const Strings complaint = lines(result.err);
    const string cause = complaint.empty() ? result.problem : excerpt(complaint.back());
    target.problem = format("{} is not a readable wheel: {}", {target.name, cause});
    return;
  }
  for (const string& line : lines(result.out)) add_record(line, parse_record(after(line, record_marker)), target);
  if (scratch.empty()) return;
  constexpr int deepest = 12;
  target.package = read_metadata(probe, parent(probe.find_path(scratch, {"*.dist-info/METADATA"}).value_or("")));
  add_folder(probe, scratch, target.package, deepest);
  // Installers go by the file's name:  name-version[-build]-python-abi-platform[-variant].whl
  Strings parts = split(before(file_name(probe, target.name), ".whl"), "-");
  if (parts.size() > 5 && leading_number(parts[2])) parts.erase(parts.begin() + 2);
  if (parts.size() >= 5) target.package.tags = {join({parts[2], parts[3], parts[4]}, "-")};
}

Target locate_installed(Probe& probe, const Distribution& package, const Snapshot& snapshot) {
  if (package.unknown) refuse_unknown(*package.unknown);
  Target target{package.name, TargetKind::installed, package};
  if (package.is_editable || !probe.exists(package.metadata_folder + "/RECORD")) {
    add_unlisted_files(probe, snapshot, target.package);
  }
  return target;
}

void add_records(Probe& probe, Searched searched, Target& target) {
  // torch has no record, and searching its DLLs for one would read gigabytes.
  if (package_key(target.package.name) == "torch") return;
  for (const Path& file : target.package.sources) {
    if (searched == Searched::all || contains(base_name(file), "version")) {
      add_record(file, record_in_file(probe, file), target);
    }
  }
  for (const Path& file : target.package.libraries) add_record(file, record_in_file(probe, file), target);
}

void find_lost_files(Probe& probe, Target& target) {
  Distribution& package = target.package;
  if (target.kind != TargetKind::installed || package.metadata_folder.empty()) return;
  for (const Path& file : recorded_files(probe, package.metadata_folder).value_or(Paths())) {
    if (is_within(file, package.metadata_folder) || probe.exists(file)) continue;
    // conda's recipes move files after the RECORD is written.
    if (package.origin != Origin::conda) target.lost_files.push_back(file);
    Paths& list = ends_with(file, ".py") ? package.sources : package.libraries;
    list.erase(std::remove(list.begin(), list.end(), file), list.end());
  }
}

void link_neighbours(System& system, const Path& site, const Path& folder) {
  Probe probe(system);
  for (const string& name : probe.list_folder(site)) {
    const Path theirs = format("{}/{}", {site, name});
    const Path ours = format("{}/{}", {folder, name});
    if (ends_with(name, "-info") || !probe.is_folder(theirs)) continue;
    // A folder that holds only folders is a namespace, which the wheel shares.
    if (!probe.exists(ours)) {
      system.write_link(ours, theirs);
    } else if (probe.is_folder(ours) && !probe.find_path(ours, {"*.py", "*.so*"})) {
      link_neighbours(system, theirs, ours);
    }
  }
}

Target read_target(Probe& probe, const string& name, const Snapshot& snapshot, const InstalledSet& installed,
                   const Path& scratch) {
  Target target{name, TargetKind::file, {file_name(probe, name)}};
  const bool is_folder = probe.is_folder(name);
  // A bare name means the installed package, also where its source folder lies in the current one.
  const bool is_bare_name = !contains(probe.platform.to_path(name), "/") && name != ".";
  if (!probe.exists(name) || (is_folder && is_bare_name)) {
    target = find_installed(probe, name, snapshot, installed);
    target.name = name;
  } else if (is_folder) {
    add_folder(probe, probe.system.absolute_path(name), target.package);
  } else if (probe.type_of(name) != FileType::regular) {
    target.problem = name + " is not a regular file";
  } else if (ends_with(name, ".whl")) {
    read_wheel_file(probe, snapshot.interpreter, scratch, target);
  } else {
    (ends_with(name, ".py") ? target.package.sources : target.package.libraries)
        .push_back(probe.system.absolute_path(name));
  }
  add_records(probe, Searched::all, target);
  return target;
}

}  // namespace accel

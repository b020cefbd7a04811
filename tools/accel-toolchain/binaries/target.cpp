#include "binaries/target.h"

#include "base/limits.h"
#include "base/quoting.h"
#include "binaries/library_search.h"
#include "probe/full/packages.h"
#include "probe/torch_files.h"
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

void add_record(const BuildRecord& record, Target& target) {
  if (target.record.empty()) {
    target.record = record;
  } else if (!record.empty()) {
    target.other_records.push_back(record);
  }
}

void add_records(Probe& probe, const Paths& files, Target& target) {
  for (const Path& file : files) add_record(record_in_file(probe, file), target);
}

void add_folder(Probe& probe, const Path& folder, Distribution& package) {
  add_files(probe.platform, probe.find_paths(folder, {"*", "*/*", "*/*/*", "*/*/*/*"}), package);
}

void read_wheel_file(Probe& probe, const optional<Path>& interpreter, const Path& scratch, Target& target) {
  target.kind = TargetKind::wheel;
  if (!interpreter) {
    target.problem = format("{} is a wheel, and there is no Python to open it with", {target.name});
    return;
  }
  const Strings words = {*interpreter,
                         "-I",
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
  Paths libraries;
  for (string line : lines(result.out)) {
    const Path file = remove_prefix(line, "file ") ? probe.platform.to_path(from_hex(line)) : "";
    if (file.empty()) add_record(parse_record(after(line, record_marker)), target);
    if (base_name(file) == "METADATA") target.package = read_metadata(probe, parent(file));
    if (is_library_name(probe.platform, file)) libraries.push_back(file);
  }
  target.package.libraries = libraries;
  // Installers go by the file's name:  name-version[-build]-python-abi-platform[-variant].whl
  Strings parts = split(before(file_name(probe, target.name), ".whl"), "-");
  if (parts.size() > 5 && leading_number(parts[2])) parts.erase(parts.begin() + 2);
  if (parts.size() >= 5) target.package.tags = {join({parts[2], parts[3], parts[4]}, "-")};
  add_records(probe, libraries, target);
}

// An editable install lists none of its files, and nor does an .egg-info. Python says where they are.
void add_unlisted_files(Probe& probe, const Path& metadata_folder, const Snapshot& snapshot, Distribution& package) {
  Strings modules = split(probe.read_head(metadata_folder + "/top_level.txt"));
  add_once(modules, package_key(package.name));
  if (!package.is_editable) {
    for (const string& module : modules) add_folder(probe, format("{}/{}", {parent(metadata_folder), module}), package);
    return;
  }
  const Probed<Python> python = ask_python(probe, snapshot.interpreter, modules);
  for (const auto& module : python->package_folders) add_folder(probe, module.second, package);
}

Target read_distribution(Probe& probe, const Path& metadata_folder, const Probed<Paths>& files,
                         const Snapshot& snapshot) {
  Distribution package = read_metadata(probe, metadata_folder);
  add_files(probe.platform, *files, package);
  if (package.is_editable || files.is_absent()) add_unlisted_files(probe, metadata_folder, snapshot, package);
  return {package.name, TargetKind::installed, package};
}

Target read_named_distribution(Probe& probe, const Path& metadata_folder, const Snapshot& snapshot) {
  FileLists lists = list_files(probe, snapshot, {metadata_folder}, Searched::all);
  return read_distribution(probe, metadata_folder, lists[metadata_folder], snapshot);
}

Target find_installed(Probe& probe, const string& name, const Snapshot& snapshot) {
  const StringMap installed = installed_packages(probe, snapshot.python->module_path);
  const Path& metadata = get(installed, package_key(name));
  if (!metadata.empty()) return read_named_distribution(probe, metadata, snapshot);
  Target target{name, TargetKind::installed, {name}};
  for (const Path& folder : snapshot.python->module_path) {
    const Path package = format("{}/{}", {folder, name});
    if (!probe.exists(package + "/__init__.py")) continue;
    // People know cupy-cuda12x by the name that they import.
    for (const auto& entry : installed) {
      const bool is_owner = has(split(probe.read_head(entry.second + "/top_level.txt")), name);
      if (is_owner && parent(entry.second) == folder) return read_named_distribution(probe, entry.second, snapshot);
    }
    add_folder(probe, package, target.package);
    return target;
  }
  Strings names;
  for (const auto& entry : installed) names.push_back(entry.first);
  string python = snapshot.interpreter.value_or("any Python");
  if (snapshot.interpreter && !snapshot.python.is_known()) python += format(" ({})", {snapshot.python.reason()});
  target.problem = format("{} is neither a file nor a package installed for {}{}",
                          {name, python, suggestion(package_key(name), names)});
  return target;
}

}  // namespace

Target read_target(Probe& probe, const string& name, const Snapshot& snapshot, const Path& scratch) {
  Target target{name, TargetKind::file, {file_name(probe, name)}};
  const bool is_folder = probe.is_folder(name);
  // A bare name means the installed package, also where its source folder lies in the current one.
  const bool is_bare_name = !contains(probe.platform.to_path(name), "/") && name != ".";
  if (!probe.exists(name) || (is_folder && is_bare_name)) {
    target = find_installed(probe, name, snapshot);
    target.name = name;
  } else if (is_folder) {
    add_folder(probe, probe.system.absolute_path(name), target.package);
  } else if (probe.type_of(name) != FileType::regular) {
    target.problem = name + " is not a regular file";
  } else if (ends_with(name, ".whl")) {
    read_wheel_file(probe, snapshot.interpreter, scratch, target);
    return target;
  } else {
    (ends_with(name, ".py") ? target.package.sources : target.package.libraries)
        .push_back(probe.system.absolute_path(name));
  }
  add_records(probe, target.package.sources, target);
  add_records(probe, target.package.libraries, target);
  return target;
}

Target read_installed_package(Probe& probe, const Path& metadata_folder, const Probed<Paths>& files,
                              const Snapshot& snapshot) {
  Target target = read_distribution(probe, metadata_folder, files, snapshot);
  // torch has no record, and searching its DLLs for one would read gigabytes.
  if (package_key(target.package.name) == "torch") return target;
  for (const Path& file : target.package.sources) {
    if (contains(base_name(file), "version")) add_records(probe, {file}, target);
  }
  add_records(probe, target.package.libraries, target);
  return target;
}

}  // namespace accel

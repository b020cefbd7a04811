// Comparing saved machines: reading their files, and the result for people and as JSON.
#include "report/machine_groups.h"

#include <set>

#include "base/errors.h"
#include "probe/probe.h"
#include "report/saved_machine.h"

namespace accel {
namespace {

Paths files_in(const System& system, const Path& folder) {
  const string start = ends_with(folder, "/") ? folder : folder + "/";
  Paths files;
  for (const string& name : Probe(system).list_folder(folder)) {
    if (matches_wildcards(name, "*.json")) files.push_back(start + name);
  }
  if (files.empty()) {
    throw Failure(format("{} has no .json file; fill it with: accel-toolchain report --save {}", {folder, start}));
  }
  return files;
}

string stem_of(const Path& file) {
  string name = base_name(file);
  remove_suffix(name, ".json");
  return name;
}

}  // namespace

MachineComparison compare_files(System& system, const Paths& paths) {
  std::set<Path> files;
  for (const Path& path : paths) {
    for (const Path& file : Probe(system).is_folder(path) ? files_in(system, path) : Paths{path}) files.insert(file);
  }
  std::map<string, size_t> uses;
  for (const Path& file : files) ++uses[stem_of(file)];
  MachineSorter sorter;
  Strings unreadable;
  for (const Path& file : files) {
    const string stem = stem_of(file);
    try {
      sorter.add(uses[stem] == 1 ? stem : file, load_machine(system, file).snapshot);
    } catch (const Failure& failure) {
      // A node that died while it saved must not hide the others.
      unreadable.emplace_back(failure.what());
    }
  }
  if (unreadable.size() == files.size()) throw Failure(unreadable[0]);
  MachineComparison comparison = sorter.result();
  comparison.unreadable = unreadable;
  return comparison;
}

}  // namespace accel

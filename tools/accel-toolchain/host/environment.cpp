#include "host/environment.h"

#include "base/errors.h"
#include "base/limits.h"
#include "host/files.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace accel::host {
namespace {

string moved_root;

Table read_environment() {
  Table variables;
  for (char** entry = environ; *entry != nullptr; ++entry) variables[before(*entry, "=")] = after(*entry, "=");
  return variables;
}

Words read_path_folders() {
  const Words entries = split(get(environment(), "PATH"), ":");
  if (entries.size() > limits::list_entries) {
    throw Failure(fill("PATH has {} entries, over the limit of {}; shorten it",
                       {std::to_string(entries.size()), std::to_string(limits::list_entries)}));
  }
  Words folders;
  for (const string& entry : entries) {
    if (entry[0] == '/') folders.push_back(absolute_path(entry));
  }
  return folders;
}

}  // namespace

const Table& environment() {
  static const Table variables = read_environment();
  return variables;
}

const Words& path_folders() {
  static const Words folders = read_path_folders();
  return folders;
}

string find_program(View name, const Words& system_folders) {
  for (const string& folder : path_folders()) {
    string path = fill("{}/{}", {folder, name});
    if (is_program(path)) return path;
  }
  for (const string& folder : find_paths(moved_root, system_folders)) {
    string path = fill("{}/{}", {folder, name});
    if (is_program(path)) return path;
  }
  return {};
}

string named_program(const string& name) {
  return contains(name, "/") ? absolute_path(name) : either(find_program(name), name);
}

void set_system_root(const string& folder) {
  moved_root = folder.empty() || real_path(folder) == "/" ? "" : real_path(folder);
}

const string& system_root() { return moved_root; }

string system_path(View path) { return fill("{}{}", {moved_root, path}); }

}  // namespace accel::host

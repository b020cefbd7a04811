#include "base/platform.h"

#include "base/quoting.h"

namespace accel {

bool Platform::is_absolute(string_view path) const {
  if (starts_with(path, "/")) return true;
  const Path own = to_path(path);
  return has_drive_letters && (starts_with(own, "/") || is_drive(before(own, "/")));
}

Path Platform::to_path(string_view written) const {
  if (!has_drive_letters) return Path(written);
  Path path = replace_all(written, "\\", "/");
  // This prefix only lifts the limit on a path's length.
  if (remove_prefix(path, "//?/") && remove_prefix(path, "UNC/")) path.insert(0, "//");
  if (is_drive(before(path, "/"))) path.replace(0, 1, upper(path.substr(0, 1)));
  return path;
}

string Platform::written(string_view path) const {
  if (!has_drive_letters) return string(path);
  // Without the slash, a drive stands for its working folder.
  return replace_all(path, "/", "\\") + (is_drive(path) ? "\\" : "");
}

Paths Platform::split_paths(string_view list) const {
  Paths paths = split(list, list_separator);
  // No path has a quote there, and people put them around those with blanks.
  for (Path& path : paths) path = has_drive_letters ? to_path(replace_all(path, "\"", "")) : path;
  return paths;
}

string Platform::join_paths(const Paths& paths) const {
  Strings entries;
  for (const Path& path : paths) entries.push_back(written(path));
  return join(entries, list_separator);
}

string Platform::key(string_view name) const { return ignores_case ? upper(name) : string(name); }

string Platform::program(string_view name) const {
  return format("{}{}", {name, ends_with(key(name), key(program_suffix)) ? "" : program_suffix});
}

string Platform::shared_library(string_view name) const {
  return format("{}{}{}", {library_prefix, name, shared_library_suffix});
}

string Platform::static_library(string_view name) const {
  return format("{}{}{}", {library_prefix, name, static_library_suffix});
}

string Platform::program_name(string_view path) const {
  string name = base_name(to_path(path));
  if (ignores_case) name = lower(name);
  remove_suffix(name, program_suffix);
  return name;
}

string Platform::command_line(const Strings& words) const {
  Strings quoted;
  for (const string& word : words) quoted.push_back(uses_msvc ? windows_quoted(word) : posix_shell_quoted(word));
  return join(quoted, " ");
}

string Platform::typed_command(Strings words) const {
  // cmd takes a slash for the start of an option.
  if (!words.empty() && shell != Shell::posix) words[0] = written(words[0]);
  return shell_command(shell, words);
}

optional<string> known_processor(string_view name) {
  const StringMap others = {{"amd64", "x86_64"}, {"x64", "x86_64"}, {"arm64", "aarch64"}, {"powerpc64le", "ppc64le"}};
  string usual = value_or(get(others, lower(name)), lower(name));
  if (!has(split("x86_64 aarch64 ppc64le riscv64"), usual)) return {};
  return usual;
}

string elf_processor(std::uint64_t machine) {
  const std::map<std::uint64_t, string> names = {{21, "ppc64le"}, {62, "x86_64"}, {183, "aarch64"}, {243, "riscv64"}};
  return names.count(machine) > 0 ? names.at(machine) : "processor " + std::to_string(machine);
}

}  // namespace accel

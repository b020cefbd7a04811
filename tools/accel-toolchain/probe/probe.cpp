#include "probe/probe.h"

#include "base/limits.h"

namespace accel {
namespace {

string without_byte_order_mark(string text) {
  remove_prefix(text, "\xEF\xBB\xBF");
  return text;
}

}  // namespace

void Probe::add_doubt(const Path& subject, const string& problem) {
  if (!doubt_) doubt_ = format("{} {}", {subject, problem});
}

optional<string> Probe::variable(const string& name) const {
  if (system.environment().count(platform.key(name)) == 0) return {};
  return get(system.environment(), platform.key(name));
}

optional<FileType> Probe::type_of(const Path& path) {
  const Probed<FileType> type = system.file_type(path);
  if (type.is_unknown()) add_doubt(path, type.reason());
  if (!type.is_known()) return {};
  return *type;
}

bool Probe::exists(const Path& path) { return type_of(path).has_value(); }

bool Probe::is_folder(const Path& path) { return type_of(path) == FileType::folder; }

bool Probe::is_program(const Path& path) {
  return type_of(path) == FileType::regular && system.permits(path, Access::run);
}

Strings Probe::list_folder(const Path& path) {
  Probed<Strings> names = system.list_folder(path);
  if (names.is_unknown()) add_doubt(path, names.reason());
  return std::move(*names);
}

Path Probe::real_folder_path(const Path& path) const {
  return system.absolute_path(format("{}/{}", {system.real_path(parent(path)), base_name(path)}));
}

void Probe::expand(const Path& folder, string_view pattern, Paths& found) {
  const size_t wildcard = pattern.find_first_of("*[");
  if (wildcard == string_view::npos) {
    const Path path = pattern.empty() ? folder : format("{}/{}", {folder, pattern});
    if (exists(path)) found.push_back(path);
    return;
  }
  const size_t start = pattern.rfind('/', wildcard) + 1;
  const Path inside = format("{}/{}", {folder, pattern.substr(0, start)});
  const string name_pattern = platform.key(before(pattern.substr(start), "/"));
  Strings names;
  for (const string& name : list_folder(inside)) {
    if (matches_wildcards(platform.key(name), name_pattern)) names.push_back(name);
  }
  sort_naturally(names);
  for (size_t at = names.size(); at-- > 0;) expand(inside + names[at], after(pattern.substr(start), "/"), found);
}

Paths Probe::find_paths(const Path& folder, const Strings& patterns) {
  Paths found;
  for (const string& pattern : patterns) expand(folder, pattern, found);
  return found;
}

optional<Path> Probe::find_path(const Path& folder, const Strings& patterns) {
  Paths found;
  for (const string& pattern : patterns) {
    expand(folder, pattern, found);
    if (!found.empty()) return found[0];
  }
  return {};
}

optional<Path> Probe::find_path_in(const Paths& folders, const Strings& patterns) {
  for (const Path& folder : folders) {
    if (optional<Path> found = find_path(folder, patterns)) return found;
  }
  return {};
}

Paths Probe::find_system_paths(const Strings& patterns) { return find_paths(system.system_path(""), patterns); }

bool Probe::system_path_exists(string_view path) { return exists(system.system_path(path)); }

string Probe::read_system_file(string_view path) { return read_head(system.system_path(path)); }

Probed<string> Probe::read_text(const Path& path) {
  string text;
  const Probed<size_t> length = system.read_blocks(path, [&](string_view block) {
    text += block;
    return text.size() <= limits::file_bytes;
  });
  if (length.is_absent()) return Absent{length.reason()};

  optional<string> problem;
  if (length.is_unknown()) {
    problem = length.reason();
  } else if (text.size() > limits::file_bytes) {
    problem = format("is over the limit of {} MiB", {std::to_string(limits::file_bytes >> 20)});
  } else if (text.find('\0') != string::npos) {
    problem = "holds NUL bytes, so it is not UTF-8 text";
  }
  if (!problem) return without_byte_order_mark(std::move(text));
  add_doubt(path, *problem);
  return Unknown{*problem};
}

string Probe::read_head(const Path& path) {
  string text;
  const Probed<size_t> length = system.read_blocks(path, [&](string_view block) {
    text += block;
    return text.size() < limits::head_bytes;
  });
  if (length.is_unknown()) add_doubt(path, length.reason());
  return without_byte_order_mark(std::move(text));
}

string Probe::read_first(const Path& folder, const Strings& patterns) {
  const optional<Path> file = find_path(folder, patterns);
  return file ? read_head(*file) : string();
}

bool Probe::scan_file(const Path& path, string_view marker, size_t length,
                      const std::function<bool(string_view)>& accept) {
  string window;
  bool accepted = false;
  // Offers the matches that start before the last `pending` bytes, and drops what lies before those.
  const auto offer_matches = [&](size_t pending) {
    const size_t settled = window.size() > pending ? window.size() - pending : 0;
    for (size_t at = window.find(marker); at < settled && !accepted; at = window.find(marker, at + 1)) {
      accepted = accept(string_view(window).substr(at + marker.size(), length));
    }
    window.erase(0, settled);
  };
  const Probed<size_t> size = system.read_blocks(path, [&](string_view block) {
    window += block;
    offer_matches(marker.size() + length);
    return !accepted;
  });
  if (size.is_unknown()) add_doubt(path, size.reason());
  offer_matches(0);
  return accepted;
}

optional<Path> Probe::find_program(string_view name, const Strings& system_folders) {
  Paths folders = system.path_folders();
  append(folders, find_system_paths(system_folders));
  for (const Path& folder : folders) {
    Path path = format("{}/{}", {folder, platform.program(name)});
    if (is_program(path)) return path;
  }
  return {};
}

Path Probe::named_program(const string& name) {
  return contains(platform.to_path(name), "/") ? system.absolute_path(name) : find_program(name).value_or(name);
}

ProcessResult Probe::run(const Command& command) {
  ProcessResult result = system.run(command);
  if (result.ending == ProcessResult::Ending::unanswered) add_doubt(command.words[0], result.problem);
  return result;
}

}  // namespace accel

#include "probe/probe.h"

#include <chrono>
#include <cstdio>

#include "base/errors.h"
#include "base/limits.h"
#include "base/quoting.h"

namespace accel {
namespace {

string without_byte_order_mark(string text) {
  remove_prefix(text, "\xEF\xBB\xBF");
  return text;
}

}  // namespace

// It is made just before the system is asked, so that --trace can say how long that took.
struct Probe::Question {
  const char* verb;
  const Path& subject;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

  void trace(const System& asked, string_view outcome) const {
    if (!asked.traces) return;
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    char time[32];
    std::snprintf(time, sizeof time, "%8.2f", taken.count());
    asked.print(Stream::errors, one_line(format("trace: {} ms  {} {}: {}", {time, verb, subject, outcome})) + "\n");
  }
};

optional<string> unanswered_in(const std::function<void()>& look) {
  try {
    look();
    return {};
  } catch (const Unanswered& unanswered) {
    return unanswered.what();
  }
}

Probe Probe::skipping_closed() const {
  Probe probe = *this;
  if (skips_ == Skips::nothing) probe.skips_ = Skips::closed;
  return probe;
}

Probe Probe::skipping_unanswered() const {
  Probe probe = *this;
  probe.skips_ = Skips::unanswered;
  return probe;
}

void Probe::give_up(const Path& subject, const string& problem, bool is_denied) {
  // One closed folder is one note, whatever was looked for in it.
  Path closed = subject;
  while (is_denied && parent(closed) != closed && system.file_type(closed).is_denied()) closed = parent(closed);
  const string reason = format("{} {}", {closed, problem});
  system.note_unanswered(reason);
  if (skips_ == Skips::nothing || (skips_ == Skips::closed && !is_denied)) throw Unanswered(reason);
}

template <class Value>
Probed<Value> Probe::answered(const Question& question, Probed<Value> answer) {
  string outcome = answer.is_known() ? "found" : answer.reason();
  if constexpr (std::is_same_v<Value, bool>) {
    if (answer.is_known()) outcome = *answer ? "yes" : "no";
  }
  question.trace(system, outcome);
  if (!answer.is_unknown()) return answer;
  give_up(question.subject, answer.reason(), answer.is_denied());
  return Absent{answer.reason()};
}

optional<string> Probe::variable(const string& name) const {
  if (system.environment().count(platform.key(name)) == 0) return {};
  return get(system.environment(), platform.key(name));
}

optional<FileType> Probe::type_of(const Path& path) {
  const Question question = {"look for", path};
  const Probed<FileType> type = answered(question, system.file_type(path));
  if (!type.is_known()) return {};
  return *type;
}

bool Probe::exists(const Path& path) { return type_of(path).has_value(); }

bool Probe::is_folder(const Path& path) { return type_of(path) == FileType::folder; }

bool Probe::is_program(const Path& path) { return type_of(path) == FileType::regular && permits(path, Access::run); }

bool Probe::permits(const Path& path, Access access) {
  const Question question = {"test access to", path};
  return *answered(question, system.permits(path, access));
}

bool Probe::is_trusted(const Path& folder) {
  const Question question = {"test trust in", folder};
  return *answered(question, system.is_trusted(folder));
}

Strings Probe::list_folder(const Path& path) {
  const Question question = {"list", path};
  return std::move(*answered(question, system.list_folder(path)));
}

Path Probe::real_path(const Path& path) {
  const Question question = {"resolve", path};
  const Probed<Path> real = answered(question, system.real_path(path));
  return real.is_known() ? *real : system.absolute_path(path);
}

Path Probe::real_folder_path(const Path& path) {
  return system.absolute_path(format("{}/{}", {real_path(parent(path)), base_name(path)}));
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

bool Probe::read_blocks(const Path& path, const std::function<bool(string_view)>& take) {
  const Question question = {"read", path};
  return answered(question, system.read_blocks(path, take)).is_known();
}

Probed<std::shared_ptr<const ByteSource>> Probe::open_bytes(const Path& path) {
  const Question question = {"open", path};
  return answered(question, system.open_bytes(path));
}

optional<string> Probe::read_text(const Path& path) {
  string text;
  const bool is_there = read_blocks(path, [&](string_view block) {
    text += block;
    return text.size() <= limits::file_bytes;
  });
  if (!is_there) return {};
  if (text.size() > limits::file_bytes) {
    give_up(path, format("is over the limit of {} MiB", {std::to_string(limits::file_bytes >> 20)}));
  } else if (text.find('\0') != string::npos) {
    give_up(path, "holds NUL bytes, so it is not UTF-8 text");
  } else {
    return without_byte_order_mark(std::move(text));
  }
  return {};
}

string Probe::read_head(const Path& path) {
  string text;
  read_blocks(path, [&](string_view block) {
    text += block;
    return text.size() < limits::head_bytes;
  });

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
  read_blocks(path, [&](string_view block) {
    window += block;
    offer_matches(marker.size() + length);
    return !accepted;
  });

  offer_matches(0);
  return accepted;
}

optional<Path> Probe::find_program(string_view name, const Strings& system_folders) {
  Paths folders = system.path_folders();
  Probe open = skipping_closed();
  append(folders, open.find_system_paths(system_folders));
  for (const Path& folder : folders) {
    Path path = format("{}/{}", {folder, platform.program(name)});
    if (open.is_program(path)) return path;
  }
  return {};
}

Path Probe::named_program(const string& name) {
  return contains(platform.to_path(name), "/") ? system.absolute_path(name) : find_program(name).value_or(name);
}

ProcessResult Probe::run(const Command& command) {
  // A script that is given as an argument would fill the screen.
  Strings words;
  for (const string& word : command.words) words.push_back(contains(word, "\n") ? "<script>" : word);
  const string line = platform.command_line(words);
  const Question question = {"run", line};
  ProcessResult result = system.run(command);
  question.trace(system, result.ok() ? "exited with status 0" : result.problem);
  if (result.ending == ProcessResult::Ending::unanswered) give_up(command.words[0], result.problem);
  return result;
}

void need_full_edition() { throw NeedsFullEdition(); }

}  // namespace accel

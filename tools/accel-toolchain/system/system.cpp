// What is the same on every operating system.
#include "system/system.h"

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "base/errors.h"
#include "base/limits.h"
#include "base/quoting.h"

namespace accel {
namespace {

// Without `.` and repeated slashes. `..` stays, since a link before it changes what it means.
Path normalize_path(const Platform& platform, string_view path) {
  Strings parts;
  for (const string& part : split(path, "/")) {
    if (part != ".") parts.push_back(part);
  }
  const bool names_server = platform.has_drive_letters && starts_with(path, "//");
  return leading(path.substr(0, names_server ? 2 : 1), "/") + join(parts, "/");
}

std::mutex unanswered_mutex;

}  // namespace

System::System(Platform platform, StringMap environment, Path top)
    : platform_(std::move(platform)),
      inherited_environment_(environment),
      environment_(std::move(environment)),
      top_(std::move(top)),
      root_(top_) {
  read_path();
}

void System::set_environment(StringMap environment) {
  environment_ = std::move(environment);
  read_path();
}

void System::read_path() {
  path_folders_.clear();
  const Paths entries = platform_.split_paths(get(environment_, "PATH"));
  path_entries_ = entries.size();
  for (const Path& entry : entries) {
    if (platform_.is_absolute(entry)) path_folders_.push_back(normalize_path(platform_, entry));
  }
}

const Paths& System::path_folders() const {
  if (path_entries_ > limits::list_entries) {
    throw Failure(format("PATH has {} entries, over the limit of {}; shorten it",
                         {std::to_string(path_entries_), std::to_string(limits::list_entries)}));
  }
  return path_folders_;
}

Path System::home_folder() const { return platform_.to_path(get(environment_, platform_.home_variable)); }

void System::set_root(const Path& real_folder) {
  root_ = real_folder;
  if (root_ == "/") root_.clear();
}

Path System::system_path(string_view path) const { return format("{}{}", {root_, path}); }

void* System::library_function(const char* library, const char* name) const {
  return has_real_root() ? load_function(library, name) : nullptr;
}

optional<string> System::registry_value(string_view /*key*/, string_view /*name*/) const { return {}; }

Path System::absolute_path(const Path& path) const {
  const Path own = platform_.to_path(path);
  return normalize_path(platform_, platform_.is_absolute(own) ? own : format("{}/{}", {current_folder(), own}));
}

bool System::holds_text(const Path& path, string_view text) const {
  string present;
  const Probed<size_t> length = read_blocks(path, [&](string_view block) {
    present += block;
    return present.size() <= text.size();
  });
  return length.is_known() && present == text;
}

void System::note_unanswered(const string& reason) const {
  const std::lock_guard<std::mutex> lock(unanswered_mutex);
  add_once(unanswered_, reason);
}

Strings System::take_unanswered() const {
  const std::lock_guard<std::mutex> lock(unanswered_mutex);
  sort_naturally(unanswered_);
  return std::exchange(unanswered_, {});
}

void System::print(Stream stream, string_view text) const {
  const Strings parts = fields(secrets.hidden_in(text), '\x1b');
  string shown = printable(parts[0]);
  for (size_t at = 1; at < parts.size(); ++at) {
    const bool is_our_colour = has(split("[0 [1 [1;31 [1;32 [1;33"), before(parts[at], "m"));
    shown += is_our_colour ? "\x1b" + printable(parts[at]) : printable("\x1b" + parts[at]);
  }
  write_stream(stream == Stream::output ? output_ : stream, shown);
}

void System::set_timeout(double seconds) { query_seconds_ = job_seconds_ = seconds; }

double System::seconds_for(Timeout timeout) const {
  constexpr double six_hours = 6 * 3600;
  if (timeout == Timeout::download) return six_hours;
  return timeout == Timeout::query ? query_seconds_ : job_seconds_;
}

void parallel_for(size_t count, const std::function<void(size_t)>& job) {
  // Enough that hung tools wait out their deadline together, and few enough for the open-file limit.
  constexpr size_t most_threads = 32;
  std::atomic<size_t> next{0};
  std::atomic<bool> has_failed{false};
  std::exception_ptr failure;
  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        job(index);
      } catch (...) {
        if (!has_failed.exchange(true)) failure = std::current_exception();
      }
    }
  };

  std::thread threads[most_threads];
  try {
    for (size_t at = 0; at + 1 < count && at < most_threads; ++at) threads[at] = std::thread(work);
  } catch (const std::system_error&) {
    // The threads that did start, and this one, do all the work.
  }
  work();
  for (std::thread& thread : threads) {
    if (thread.joinable()) thread.join();
  }
  if (failure) std::rethrow_exception(failure);
}

void refuse_unknown(const string& reason) { throw Unanswered(reason); }

}  // namespace accel

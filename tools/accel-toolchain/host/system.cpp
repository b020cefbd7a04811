#include "host/system.h"

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>

#include "host/environment.h"
#include "host/files.h"

namespace accel::host {
namespace {

string helper_path;

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

}  // namespace

string machine_name() { return system_names().machine; }

string kernel_name() { return system_names().sysname; }

string kernel_release() { return system_names().release; }

string open_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? "unlimited" : std::to_string(limit.rlim_cur);
}

string user_id() { return std::to_string(geteuid()); }

long seconds_since_epoch() { return std::time(nullptr); }

string utc_date(long seconds, const char* pattern) {
  const std::time_t time = seconds;
  std::tm parts{};
  char text[64];
  return gmtime_r(&time, &parts) == nullptr ? "" : string(text, std::strftime(text, sizeof text, pattern, &parts));
}

void set_own_path(const char* name_it_was_started_by) {
  helper_path = exists("/proc/self/exe") ? real_path("/proc/self/exe") : named_program(name_it_was_started_by);
}

const string& own_path() { return helper_path; }

void print(View text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print_error(View text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool flush_output() { return std::fflush(stdout) == 0 && std::ferror(stdout) == 0; }

bool wants_colour(bool on_stderr) {
  return isatty(on_stderr ? STDERR_FILENO : STDOUT_FILENO) == 1 && get(environment(), "NO_COLOR").empty() &&
         get(environment(), "TERM") != "dumb";
}

void* library_function(const char* library, const char* name) {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  return handle == nullptr ? nullptr : dlsym(handle, name);
}

}  // namespace accel::host

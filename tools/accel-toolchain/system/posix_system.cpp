// The running system's identity, console and libraries.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdio>

#include "system/posix.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace accel {
namespace {

utsname kernel_names() {
  utsname names{};
  uname(&names);
  return names;
}

Platform posix_platform() {
  const utsname names = kernel_names();
  Platform platform;
  platform.system = lower(names.sysname);
  platform.processor = names.machine;
  platform.user_is_root = geteuid() == 0;
  if (platform.system == "darwin") platform.shared_library_suffix = ".dylib";
  return platform;
}

StringMap read_environment() {
  StringMap variables;
  for (char** entry = environ; *entry != nullptr; ++entry) variables[before(*entry, "=")] = after(*entry, "=");
  return variables;
}

// Linux's default of 8 MiB for each thread would count against a cap on memory, and <thread> has no setting for it.
void use_small_stacks() {
#ifdef __linux__
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{1} << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

optional<Version> glibc_version() {
  char name[64] = {};  // "glibc 2.36"
#ifdef _CS_GNU_LIBC_VERSION
  confstr(_CS_GNU_LIBC_VERSION, name, sizeof name);
#endif
  return parse_version(after(name, " "));
}

}  // namespace

PosixSystem::PosixSystem(const char* name_it_was_started_by)
    : System(posix_platform(), read_environment()),
      children_(new ChildRegistry()),
      started_as_(name_it_was_started_by) {
  use_small_stacks();
  kill_children_on_signal();
}

std::unique_ptr<System> make_native_system(const char* name_it_was_started_by) {
  return std::unique_ptr<System>(new PosixSystem(name_it_was_started_by));
}

Strings native_arguments(int argc, char** argv) { return {argv + 1, argv + argc}; }

SystemIdentity PosixSystem::identity() const {
  const utsname names = kernel_names();
  SystemIdentity identity{names.sysname, names.release, names.nodename, std::to_string(geteuid()), glibc_version(), {}};
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur != RLIM_INFINITY) identity.open_file_limit = static_cast<Integer>(limit.rlim_cur);
  return identity;
}

Path PosixSystem::own_path() const {
  const Probed<Path> running = PosixSystem::real_path("/proc/self/exe");
  if (running.is_known()) return *running;
  if (contains(started_as_, "/")) return absolute_path(started_as_);
  for (const Path& folder : path_folders()) {
    Path path = format("{}/{}", {folder, started_as_});
    if (access(path.c_str(), X_OK) == 0) return path;
  }
  return started_as_;
}

void PosixSystem::write_stream(Stream stream, string_view text) const {
  std::fwrite(text.data(), 1, text.size(), stream == Stream::output ? stdout : stderr);
}

bool PosixSystem::flush_output() { return std::fflush(stdout) == 0 && std::ferror(stdout) == 0; }

bool PosixSystem::is_terminal(Stream stream) const {
  return isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) == 1;
}

void* PosixSystem::load_function(const char* library, const char* name) const {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  return handle == nullptr ? nullptr : dlsym(handle, name);
}

}  // namespace accel

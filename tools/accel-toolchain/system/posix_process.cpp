// Running programs, each in a process group of its own that is killed when the program or the helper ends.
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <thread>

#include "system/posix.h"

namespace accel {
namespace {

using Lock = std::lock_guard<std::mutex>;

std::vector<char*> c_strings(const Strings& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t at = 0; at < words.size(); ++at) pointers[at] = const_cast<char*>(words[at].c_str());
  return pointers;
}

bool has_execute_bit(const Path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && (status.st_mode & 0111) != 0;
}

// Only a file that is no program is known to be broken.
ProcessResult failed_start(const Path& program, int error) {
  const bool is_absent = error == ENOENT || error == ENOTDIR || error == ELOOP || error == ENAMETOOLONG;
  const bool is_no_program = error == ENOEXEC || (error == EACCES && !has_execute_bit(program));
  return failed_process(is_absent || is_no_program ? Ending::broken : Ending::unanswered,
                        format("cannot be started ({})", {std::generic_category().message(error)}));
}

// A script or the loader can run out of the same things, and says so in the C locale's words.
bool complains_of_resources(string_view errors) {
  for (const char* words : {"Too many open files", "Error 24", "annot allocate memory", "annot fork", "fork: retry",
                            "Resource temporarily unavailable"}) {
    if (contains(errors, words)) return true;
  }
  return false;
}

// With so few descriptors, programs fail without naming the cause. dash, which runs most wrappers, keeps its script at
// descriptor 10, and says "Invalid argument" if it cannot.
bool allows_too_few_files() {
  constexpr rlim_t enough = 16;
  rlimit limit{};
  return getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < enough;
}

class Child final : public ChildProcess {
 public:
  explicit Child(ChildRegistry& registry) : registry_(registry) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() override {
    for (const pollfd& stream : streams_) {
      if (stream.fd >= 0) close(stream.fd);
    }
    if (id_ <= 0) return;
    {
      const Lock lock(registry_.mutex);
      kill(-id_, SIGKILL);
      for (int& group : registry_.process_groups) {
        if (group == id_) group = 0;
      }
    }
    // A process that is stuck in a driver does not die, so the wait is bounded.
    for (int tries = 0; tries < 50 && waitpid(id_, nullptr, WNOHANG) == 0; ++tries) usleep(1000);
  }

  optional<ProcessResult> start(const Strings& words, const StringMap& variables) override {
    Strings environment;
    for (const auto& [name, value] : variables) environment.push_back(format("{}={}", {name, value}));
    const Lock lock(registry_.mutex);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = 0;
    int write_ends[2] = {-1, -1};
    for (const int stream : {0, 1}) {
      int ends[2];
      if (pipe(ends) != 0) {
        error = errno;
        break;
      }
      for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
      streams_[stream].fd = ends[0];
      write_ends[stream] = ends[1];
      posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO + stream);
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &registry_.original_signal_mask);
    pid_t id = 0;
    if (error == 0) {
      error = posix_spawn(&id, words[0].c_str(), &actions, &attributes, c_strings(words).data(),
                          c_strings(environment).data());
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (const int end : write_ends) {
      if (end >= 0) close(end);
    }
    if (error != 0) return failed_start(words[0], error);
    id_ = id;
    registry_.process_groups.push_back(id);
    return {};
  }

  // Leaves it unreaped, so that its number still names our process group when that is killed.
  bool has_ended() override {
    return waitid(P_PID, static_cast<id_t>(id_), &end_, WEXITED | WNOHANG | WNOWAIT) != 0 || end_.si_pid != 0;
  }

  void describe_ending(ProcessResult& result) const override {
    const string number = std::to_string(end_.si_status);
    if (end_.si_code != CLD_EXITED) {
      // The kernel sends SIGKILL when memory runs out.
      result.ending = end_.si_status == SIGKILL ? Ending::unanswered : Ending::broken;
      result.problem = "was ended by signal " + number;
      return;
    }
    result.ending = Ending::exited;
    result.status = end_.si_status;
    if (result.ok()) return;
    if (complains_of_resources(result.err)) result.ending = Ending::unanswered;
    result.problem = "exited with status " + number;
    if (allows_too_few_files()) {
      result.ending = Ending::unanswered;
      result.problem += " under a very low limit of open files (ulimit -n)";
    }
  }

  bool collect(ProcessResult& result, int milliseconds) override {
    if (streams_[0].fd < 0 && streams_[1].fd < 0) {
      if (milliseconds > 0) usleep(100);
      return false;
    }
    if (poll(streams_, 2, milliseconds) <= 0) return false;
    read_stream(streams_[0], result.out);
    read_stream(streams_[1], result.err);
    return true;
  }

 private:
  static void read_stream(pollfd& stream, string& text) {
    if (stream.revents == 0) return;
    char block[16384];
    const ssize_t count = read(stream.fd, block, sizeof block);
    if (count > 0) {
      text.append(block, static_cast<size_t>(count));
    } else {
      close(stream.fd);
      stream.fd = -1;
    }
  }

  ChildRegistry& registry_;
  pid_t id_ = 0;
  siginfo_t end_{};
  pollfd streams_[2] = {{-1, POLLIN, 0}, {-1, POLLIN, 0}};
};

}  // namespace

ProcessResult PosixSystem::run(const Command& command) const {
  Child child(*children_);
  return supervisor_.run(*this, command, seconds_for(command.timeout), child);
}

void PosixSystem::kill_children_on_signal() {
  // An inherited SIG_IGN would discard exit statuses.
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t ending_signals;
  sigemptyset(&ending_signals);
  for (const int signal_number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM}) {
    struct sigaction action {};
    sigaction(signal_number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&ending_signals, signal_number);
  }
  pthread_sigmask(SIG_BLOCK, &ending_signals, &children_->original_signal_mask);

  const auto await_signal = [children = children_, ending_signals] {
    int signal_number = 0;
    while (sigwait(&ending_signals, &signal_number) == 0) {
      children->mutex.lock();
      if (!children->on_signal(signal_number)) break;
      children->mutex.unlock();
    }
    children->kill_all();
    pthread_sigmask(SIG_UNBLOCK, &ending_signals, nullptr);
    raise(signal_number);
  };
  try {
    std::thread(await_signal).detach();
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_SETMASK, &children_->original_signal_mask, nullptr);
  }
}

string PosixSystem::exec(const Strings& words, const EnvironmentChanges& changes) {
  for (const string& name : changes.unset) unsetenv(name.c_str());
  for (const auto& [name, value] : changes.set) setenv(name.c_str(), value.c_str(), 1);
  std::fflush(nullptr);
  pthread_sigmask(SIG_SETMASK, &children_->original_signal_mask, nullptr);
  execvp(words[0].c_str(), c_strings(words).data());
  return std::strerror(errno);
}

}  // namespace accel

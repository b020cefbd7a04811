#include "host/process.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "base/limits.h"
#include "base/quoting.h"
#include "host/environment.h"
#include "host/parallel.h"

namespace accel::host {
namespace {

double probe_seconds = 10;
double job_seconds = 120;
sigset_t original_signal_mask;
sigset_t ending_signals;

// Guards the two below, so that no child can start unseen by the signal thread.
Mutex children_mutex;
std::vector<pid_t> process_groups;
Table abandoned_programs;

double now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

std::vector<char*> c_strings(const Words& words) {
  std::vector<char*> pointers;
  for (const string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Words child_environment(const Table& changes) {
  Table forced = changes;
  forced["LC_ALL"] = "C";
  forced["PATH"] = join(path_folders(), ":");
  Words entries;
  for (const auto& [name, value] : environment()) {
    if (forced.count(name) == 0) entries.push_back(fill("{}={}", {name, value}));
  }
  for (const auto& [name, value] : forced) {
    if (!value.empty()) entries.push_back(fill("{}={}", {name, value}));
  }
  return entries;
}

class Child {
 public:
  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    for (const pollfd& stream : streams_) {
      if (stream.fd >= 0) close(stream.fd);
    }
    if (id_ <= 0) return;
    {
      const Lock lock(children_mutex);
      kill(-id_, SIGKILL);
      process_groups.erase(std::find(process_groups.begin(), process_groups.end(), id_));
    }
    // A process that is stuck in a driver does not die, so the wait is bounded.
    for (int tries = 0; tries < 50 && waitpid(id_, nullptr, WNOHANG) == 0; ++tries) usleep(1000);
  }

  // Returns why it did not start.
  string start(const Words& command, const Table& changes) {
    const Words variables = child_environment(changes);
    const Lock lock(children_mutex);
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
    posix_spawnattr_setsigmask(&attributes, &original_signal_mask);
    pid_t id = 0;
    if (error == 0) {
      error = posix_spawn(&id, command[0].c_str(), &actions, &attributes, c_strings(command).data(),
                          c_strings(variables).data());
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (const int end : write_ends) {
      if (end >= 0) close(end);
    }
    if (error != 0) return fill("cannot be started ({})", {std::strerror(error)});
    process_groups.push_back(id_ = id);
    return {};
  }

  // Leaves it unreaped, so that its number still names our process group when that is killed.
  bool has_ended(siginfo_t& end) const {
    return waitid(P_PID, static_cast<id_t>(id_), &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0;
  }

  // Takes what either stream has within the wait; false if neither had news.
  bool collect(Outcome& outcome, int milliseconds) {
    if (streams_[0].fd < 0 && streams_[1].fd < 0) {
      if (milliseconds > 0) usleep(100);
      return false;
    }
    if (poll(streams_, 2, milliseconds) <= 0) return false;
    for (pollfd& stream : streams_) {
      if (stream.revents == 0) continue;
      char block[16384];
      const ssize_t count = read(stream.fd, block, sizeof block);
      if (count > 0) {
        (&stream == streams_ ? outcome.out : outcome.err).append(block, static_cast<size_t>(count));
      } else {
        close(stream.fd);
        stream.fd = -1;
      }
    }
    return true;
  }

 private:
  pid_t id_ = 0;
  pollfd streams_[2] = {{-1, POLLIN, 0}, {-1, POLLIN, 0}};
};

string why_abandoned(const string& program) {
  const Lock lock(children_mutex);
  return get(abandoned_programs, program);
}

Outcome abandon(const string& program, const string& problem) {
  const Lock lock(children_mutex);
  abandoned_programs[program] = problem;
  return {-1, "", "", problem};
}

void* await_ending_signal(void* /*unused*/) {
  int signal_number = 0;
  sigwait(&ending_signals, &signal_number);
  const Lock lock(children_mutex);
  for (const pid_t group : process_groups) kill(-group, SIGKILL);
  pthread_sigmask(SIG_UNBLOCK, &ending_signals, nullptr);
  raise(signal_number);
  return nullptr;
}

}  // namespace

void set_timeout(double seconds) { probe_seconds = job_seconds = seconds; }

Outcome run(const Words& command, const Table& changes, Pace pace, View role) {
  Outcome outcome;
  // posix_spawn would take a bare name from the working folder.
  if (!contains(command[0], "/")) return {-1, "", "", "is not on PATH"};
  const string program = fill("{} {}", {command[0], role});
  Child child;
  outcome.problem = why_abandoned(program);
  if (outcome.problem.empty()) outcome.problem = child.start(command, changes);
  if (!outcome.problem.empty()) return outcome;

  const double seconds = pace == Pace::probe ? probe_seconds : job_seconds;
  const double deadline = now() + seconds;
  siginfo_t end{};
  // After it has ended, only what is in the pipes counts: a grandchild may keep them open.
  for (bool ended = false; child.collect(outcome, ended ? 0 : 20) || !ended;) {
    if (outcome.out.size() + outcome.err.size() > limits::tool_output_bytes) {
      const string limit = std::to_string(limits::tool_output_bytes >> 20);
      return abandon(program, fill("printed more than the limit of {} MiB and was stopped", {limit}));
    }
    ended = ended || child.has_ended(end);
    if (!ended && now() > deadline) {
      char limit[32];
      std::snprintf(limit, sizeof limit, "%g", seconds);
      return abandon(program, fill("timed out after {} s (--timeout)", {limit}));
    }
  }
  if (end.si_code == CLD_EXITED) outcome.status = end.si_status;
  if (outcome.ok()) return outcome;
  const string said = excerpt(fill("{} {}", {outcome.out, outcome.err}));
  outcome.problem = fill(outcome.status > 0 ? "exited with status {}{}{}" : "was ended by signal {}{}{}",
                         {std::to_string(end.si_status), said.empty() ? "" : ": ", said});
  return outcome;
}

void kill_children_on_signal() {
  // An inherited SIG_IGN would discard exit statuses.
  std::signal(SIGCHLD, SIG_DFL);
  sigemptyset(&ending_signals);
  for (const int signal_number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    struct sigaction action {};
    sigaction(signal_number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&ending_signals, signal_number);
  }
  pthread_sigmask(SIG_BLOCK, &ending_signals, &original_signal_mask);
  pthread_t thread{};
  if (pthread_create(&thread, nullptr, await_ending_signal, nullptr) == 0) {
    pthread_detach(thread);
  } else {
    pthread_sigmask(SIG_SETMASK, &original_signal_mask, nullptr);
  }
}

string become(const Words& command, const Table& changes) {
  for (const auto& [name, value] : changes) setenv(name.c_str(), value.c_str(), 1);
  std::fflush(nullptr);
  pthread_sigmask(SIG_SETMASK, &original_signal_mask, nullptr);
  execvp(command[0].c_str(), c_strings(command).data());
  return std::strerror(errno);
}

}  // namespace accel::host

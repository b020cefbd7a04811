// Running the user's own command, and leaving nothing behind at a signal.
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "system/full/posix_full.h"

namespace accel {
namespace {

// An idle shell in our process group. It ends at any signal that ends the helper, and when the helper ends.
int start_witness(const ChildRegistry& children) {
  int ends[2];
  if (pipe(ends) != 0) return 0;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  const pid_t id = fork();
  if (id == 0) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(ends[0], STDIN_FILENO);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    pthread_sigmask(SIG_SETMASK, &children.original_signal_mask, nullptr);
    execl("/bin/sh", "sh", "-c", "read line", nullptr);
    _exit(0);
  }
  close(ends[0]);
  return std::max(id, 0);
}

// A signal does not say whether it was sent to the helper or to its whole group, as a terminal's and a job runner's
// are. In that case it has ended the witness too.
bool was_sent_to_group(const ChildRegistry& children, Unfinished& work) {
  int status = 0;
  for (int tries = 0; tries < 100 && work.witness != 0; ++tries) {
    if (waitpid(work.witness, &status, WNOHANG) == work.witness) {
      work.witness = start_witness(children);
      return WIFSIGNALED(status);
    }
    usleep(1000);
  }
  return false;
}

// To the user's own command, if that is running and has not had it already.
bool passes_on(const ChildRegistry& children, Unfinished& work, int signal_number) {
  if (work.watched == 0) return false;
  if (!was_sent_to_group(children, work) || getpgid(work.watched) != getpgrp()) kill(work.watched, signal_number);
  return true;
}

// A program that has just been killed may still finish a file.
void remove_scratch_folders(const Paths& folders) {
  for (const Path& folder : folders) {
    std::error_code error;
    for (int tries = 0; tries == 0 || (error && tries < 10); ++tries) std::filesystem::remove_all(folder, error);
  }
}

}  // namespace

FullPosixSystem::FullPosixSystem(const char* name_it_was_started_by) : PosixSystem(name_it_was_started_by) {
  operations_ = this;
  const std::lock_guard<std::mutex> guard(children_->mutex);
  children_->on_signal = [&children = *children_, work = unfinished_](int signal_number) {
    if (passes_on(children, *work, signal_number)) return true;
    children.kill_all();
    remove_scratch_folders(work->scratch_folders);
    return false;
  };
}

std::unique_ptr<System> make_full_system(const char* name_it_was_started_by) {
  return std::make_unique<FullPosixSystem>(name_it_was_started_by);
}

void end_by_signal(int signal_number) {
  // The command's core file is the one that matters.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  sigset_t all;
  sigfillset(&all);
  std::signal(signal_number, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &all, nullptr);
  raise(signal_number);
  _exit(128 + signal_number);
}

int FullPosixSystem::fork_watched() {
  std::fflush(nullptr);
  const std::lock_guard<std::mutex> lock(children_->mutex);
  const pid_t id = fork();
#ifdef __linux__
  if (id == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  unfinished_->watched = std::max(id, 0);
  return id;
}

int FullPosixSystem::await_watched(int id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  const std::lock_guard<std::mutex> lock(children_->mutex);
  unfinished_->watched = 0;
  if (unfinished_->witness != 0 && kill(unfinished_->witness, SIGKILL) == 0) waitpid(unfinished_->witness, nullptr, 0);
  unfinished_->witness = 0;
  return status;
}

string FullPosixSystem::exec_watched(const Strings& words, const EnvironmentChanges& changes, const AtEnd& at_end) {
  {
    const std::lock_guard<std::mutex> lock(children_->mutex);
    unfinished_->witness = start_witness(*children_);
  }
  const int id = fork_watched();
  // The child returns from here only to say why the command cannot be run.
  if (id <= 0) return exec(words, changes);

  const int status = await_watched(id);
  const int own_status = at_end(WIFEXITED(status) ? optional<int>(WEXITSTATUS(status)) : std::nullopt);
  std::fflush(nullptr);
  if (WIFSIGNALED(status)) end_by_signal(WTERMSIG(status));
  _exit(own_status);
}

}  // namespace accel

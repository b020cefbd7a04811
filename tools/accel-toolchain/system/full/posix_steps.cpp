// Running one step of a build, with its output held back until it is known to stand.
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <cstdio>
#include <cstdlib>

#include "base/errors.h"
#include "base/limits.h"
#include "system/full/posix_full.h"

namespace accel {
namespace {

struct Conduit {
  int reading = -1;
  int writing = -1;
};

Conduit open_pipe() {
  int ends[2];
  if (pipe(ends) != 0) throw Failure("cannot make a pipe: " + last_error().message());
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return {ends[0], ends[1]};
}

// Compilers colour their messages for a terminal, so they get one if we have one.
Conduit open_conduit_for_errors() {
  termios settings{};
  if (tcgetattr(STDERR_FILENO, &settings) != 0) return open_pipe();
  Conduit terminal;
  terminal.reading = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (terminal.reading < 0 || grantpt(terminal.reading) != 0 || unlockpt(terminal.reading) != 0) return open_pipe();
  terminal.writing = open(ptsname(terminal.reading), O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (terminal.writing < 0) return open_pipe();
  cfmakeraw(&settings);
  tcsetattr(terminal.writing, TCSANOW, &settings);
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0) ioctl(terminal.writing, TIOCSWINSZ, &size);
  return terminal;
}

bool has_exited(pid_t id) {
  siginfo_t end{};
  return waitid(P_PID, static_cast<id_t>(id), &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0;
}

void take_news(pollfd& stream, string& text) {
  if (stream.fd < 0 || stream.revents == 0) return;
  char block[limits::head_bytes];
  const ssize_t count = read(stream.fd, block, sizeof block);
  if (count > 0) {
    text.append(block, static_cast<size_t>(count));
  } else {
    close(stream.fd);
    stream.fd = -1;
  }
}

}  // namespace

bool FullPosixSystem::errors_are_discarded() const {
  struct stat errors {};
  struct stat null {};
  return fstat(STDERR_FILENO, &errors) == 0 && stat("/dev/null", &null) == 0 && S_ISCHR(errors.st_mode) &&
         errors.st_rdev == null.st_rdev;
}

StepResult FullPosixSystem::run_step(const Strings& words, const EnvironmentChanges& changes) {
  const Conduit out = open_pipe();
  const Conduit err = open_conduit_for_errors();
  const int id = fork_watched();
  if (id < 0) throw Failure(format("cannot run {}: {}", {words[0], last_error().message()}));
  if (id == 0) {
    dup2(out.writing, STDOUT_FILENO);
    dup2(err.writing, STDERR_FILENO);
    write_stream(Stream::errors, format("accel-toolchain: cannot run {}: {}\n", {words[0], exec(words, changes)}));
    _exit(127);
  }
  close(out.writing);
  close(err.writing);

  StepResult result;
  pollfd streams[] = {{out.reading, POLLIN, 0}, {err.reading, POLLIN, 0}};
  // A compiler cache's server may keep them open for longer.
  for (bool has_more = true; has_more && (streams[0].fd >= 0 || streams[1].fd >= 0);) {
    const bool had_ended = has_exited(id);
    has_more = poll(streams, 2, had_ended ? 0 : 100) > 0 || !had_ended;
    take_news(streams[0], result.out);
    take_news(streams[1], result.err);
  }
  for (const pollfd& stream : streams) close(stream.fd);

  const int status = await_watched(id);
  if (WIFEXITED(status)) result.status = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) result.signal_number = WTERMSIG(status);
  return result;
}

void FullPosixSystem::end_as_step(const StepResult& result) {
  write_stream(Stream::output, result.out);
  write_stream(Stream::errors, result.err);
  const bool is_written = flush_output();
  if (result.signal_number != 0) end_by_signal(result.signal_number);
  _exit(is_written ? result.status : 1);
}

}  // namespace accel

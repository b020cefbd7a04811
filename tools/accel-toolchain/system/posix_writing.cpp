// Writing files.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/errors.h"
#include "system/posix.h"
#include "system/refusals.h"

namespace accel {
namespace {

namespace fs = std::filesystem;

// A name beside the file, under which it is written before it is renamed.
Path prepare_draft(const Path& path) {
  std::error_code error;
  fs::create_directories(parent(path), error);
  if (error) refuse_to_write(path, error);
  Path draft = format("{}.{}.tmp", {path, std::to_string(getpid())});
  fs::remove(draft, error);
  return draft;
}

void publish_draft(const Path& draft, const Path& path, std::error_code error) {
  if (!error) fs::rename(draft, path, error);
  if (!error) return;
  std::error_code ignored;
  fs::remove(draft, ignored);
  refuse_to_write(path, error);
}

int create_draft(const Path& draft, unsigned mode) {
  return open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

// By a draft that gets the file's owner and mode. Returns false, having changed nothing, if no draft can take its
// place.
bool replace_with_its_like(const Path& path, const struct stat& status, string_view text) {
  const Path draft = prepare_draft(path);
  const int descriptor = create_draft(draft, 0600);
  if (descriptor < 0) return false;
  const bool is_alike =
      fchown(descriptor, status.st_uid, status.st_gid) == 0 && fchmod(descriptor, status.st_mode & 07777) == 0;
  const std::error_code error = write_whole(descriptor, text);
  if (!error && is_alike && std::rename(draft.c_str(), path.c_str()) == 0) return true;
  unlink(draft.c_str());
  if (error) refuse_to_write(path, error);
  return false;
}

}  // namespace

std::error_code write_whole(int descriptor, string_view text) {
  std::FILE* file = descriptor < 0 ? nullptr : fdopen(descriptor, "w");
  if (file == nullptr) return last_error();
  const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  const bool is_closed = std::fclose(file) == 0;
  return is_written && is_closed ? std::error_code() : last_error();
}

void PosixSystem::write_file(const Path& path, string_view text) { write_with_mode(path, text, 0666); }

void PosixSystem::write_script(const Path& path, string_view command_line) {
  write_with_mode(path, format("#!/bin/sh\nexec {} \"$@\"\n", {command_line}), 0755);
}

void PosixSystem::write_with_mode(const Path& path, string_view text, unsigned mode) {
  if (holds_text(path, text)) return;
  const Path draft = prepare_draft(path);
  publish_draft(draft, path, write_whole(create_draft(draft, mode), text));
}

void PosixSystem::write_named_file(const Path& path, string_view text) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return write_file(path, text);
  const bool exists = stat(path.c_str(), &status) == 0;
  // /dev/stdout may lead to a file, which the shell has opened already.
  for (std::FILE* stream : {stdout, stderr}) {
    struct stat open_file {};
    const bool is_open = exists && fstat(fileno(stream), &open_file) == 0;
    if (is_open && open_file.st_dev == status.st_dev && open_file.st_ino == status.st_ino) {
      return write_stream(stream == stdout ? Stream::output : Stream::errors, text);
    }
  }
  if (exists && S_ISREG(status.st_mode)) {
    if (holds_text(path, text)) return;
    if (access(path.c_str(), W_OK) != 0) refuse_to_write(path, last_error());
    const Probed<Path> real = real_path(path);
    if (status.st_nlink == 1 && real.is_known() && replace_with_its_like(*real, status, text)) return;
  }
  write_in_place(path, text);
}

// A pipe's reader gets as long to turn up as a program gets to answer.
void PosixSystem::write_in_place(const Path& path, string_view text) const {
  constexpr int tries_a_second = 100;
  int descriptor = -1;
  for (int tries = 0; descriptor < 0; ++tries) {
    descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK | O_CLOEXEC, 0666);
    if (descriptor >= 0 || errno != ENXIO) break;
    if (tries > seconds_for(Timeout::query) * tries_a_second) {
      throw Failure(format("cannot write {}: nothing reads it", {path}));
    }
    usleep(1000000 / tries_a_second);
  }
  if (descriptor >= 0) fcntl(descriptor, F_SETFL, 0);
  if (const std::error_code error = write_whole(descriptor, text)) refuse_to_write(path, error);
}

void PosixSystem::write_link(const Path& path, const Path& target) {
  std::error_code error;
  if (fs::read_symlink(path, error).native() == target) return;
  const Path draft = prepare_draft(path);
  fs::create_symlink(target, draft, error);
  publish_draft(draft, path, error);
}

void PosixSystem::make_private_folder(const Path& path) {
  if (file_type(parent(path)).is_absent()) make_private_folder(parent(path));
  if (mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) refuse_to_write(path, last_error());
  // Another user may have made it since it was probed.
  if (!can_be_private(path)) throw Failure(format("another user can write {}; set XDG_CACHE_HOME", {path}));
}

}  // namespace accel

#include "host/writing.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/errors.h"
#include "base/paths.h"
#include "host/environment.h"
#include "host/files.h"

namespace accel::host {
namespace {

[[noreturn]] void refuse_to_write(const string& path, int error) {
  throw Failure(fill("cannot write {}: {}; name a writable folder with free space", {path, std::strerror(error)}));
}

bool make_folders(const string& path, mode_t mode) {
  if (is_folder(path)) return true;
  if (parent(path) != path && !make_folders(parent(path), mode)) return false;
  return mkdir(path.c_str(), mode) == 0 || errno == EEXIST;
}

string draft_name(const string& path) {
  if (!make_folders(parent(path), 0777)) refuse_to_write(path, errno);
  string draft = fill("{}.{}.tmp", {path, std::to_string(getpid())});
  unlink(draft.c_str());
  return draft;
}

void publish(const string& draft, const string& path, bool complete) {
  if (complete && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const int error = errno;
  unlink(draft.c_str());
  refuse_to_write(path, error);
}

}  // namespace

void write_file(const string& path, View text) {
  const FileText present = read_text(path);
  if (present.problem.empty() && present.text == text) return;
  const string draft = draft_name(path);
  std::FILE* file = std::fopen(draft.c_str(), "wx");
  if (file == nullptr) refuse_to_write(path, errno);
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  publish(draft, path, std::fclose(file) == 0 && written);
}

void write_link(const string& path, const string& target) {
  char present[PATH_MAX];
  const ssize_t length = readlink(path.c_str(), present, sizeof present);
  if (length > 0 && View(present, static_cast<size_t>(length)) == target) return;
  const string draft = draft_name(path);
  publish(draft, path, symlink(target.c_str(), draft.c_str()) == 0);
}

bool make_private_folder(const string& path) {
  struct stat status {};
  return make_folders(path, 0700) && stat(path.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0 && may_read_and_write(path);
}

ScratchFolder::ScratchFolder() : path(either(get(environment(), "TMPDIR"), "/tmp") + "/accel-toolchain-XXXXXX") {
  if (mkdtemp(path.data()) == nullptr) refuse_to_write(path, errno);
}

ScratchFolder::~ScratchFolder() {
  for (const string& file : find_paths(path, {"*"})) unlink(file.c_str());
  rmdir(path.c_str());
}

}  // namespace accel::host

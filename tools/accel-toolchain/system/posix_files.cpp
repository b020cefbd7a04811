// Reading files. <filesystem> knows nothing of owners, or of opening without blocking. It also takes every
// path apart first, which is too slow for the thousands that a search looks at.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "base/errors.h"
#include "base/limits.h"
#include "system/posix.h"
#include "system/refusals.h"

namespace accel {
namespace {

namespace fs = std::filesystem;

}  // namespace

Probed<FileType> PosixSystem::file_type(const Path& path) const {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return failed_read<FileType>(last_error());
  if (S_ISDIR(status.st_mode)) return FileType::folder;
  return S_ISREG(status.st_mode) ? FileType::regular : FileType::other;
}

Probed<bool> PosixSystem::permits(const Path& path, Access access_wanted) const {
  if (access(path.c_str(), access_wanted == Access::run ? X_OK : R_OK | W_OK) == 0) return true;
  if (errno == EACCES || errno == EPERM || errno == EROFS) return false;
  return failed_read<bool>(last_error());
}

Probed<Strings> PosixSystem::list_folder(const Path& path) const {
  DIR* folder = opendir(path.c_str());
  if (folder == nullptr) return failed_read<Strings>(last_error());
  Strings names;
  std::error_code error;
  while (names.size() <= limits::folder_entries) {
    errno = 0;
    const dirent* entry = readdir(folder);
    if (entry == nullptr) {
      error = last_error();
      break;
    }
    const string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  closedir(folder);
  if (names.size() > limits::folder_entries) refuse_to_list(path);
  if (error) return failed_read<Strings>(error);
  return names;
}

Probed<size_t> PosixSystem::read_blocks(const Path& path, const std::function<bool(string_view)>& take) const {
  const Probed<FileType> type = file_type(path);
  if (type.is_known() && *type != FileType::regular) return Unknown{"is not a regular file"};
  const OpenFile file(path);
  if (file.descriptor < 0) return failed_read<size_t>(last_error());
  char block[limits::head_bytes];
  size_t total = 0;
  while (true) {
    const ssize_t count = read(file.descriptor, block, sizeof block);
    if (count < 0) return failed_read<size_t>(last_error());
    total += static_cast<size_t>(count);
    if (count == 0 || !take(string_view(block, static_cast<size_t>(count)))) return total;
  }
}

Path PosixSystem::current_folder() const {
  std::error_code error;
  return fs::current_path(error).native();
}

Probed<Path> PosixSystem::real_path(const Path& path) const {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  if (error) return failed_read<Path>(error);
  return resolved.native();
}

Path PosixSystem::temporary_folder() const { return absolute_path(value_or(get(environment(), "TMPDIR"), "/tmp")); }

// cmake/detail/cache-folder.sh has the same rule, since it must run before there is a helper.
Paths PosixSystem::cache_folders() const {
  Path base = get(environment(), "XDG_CACHE_HOME");
  if (!starts_with(base, "/")) base = get(environment(), "HOME") + "/.cache";
  return {absolute_path(base + "/accel-toolchain"),
          format("{}/accel-toolchain-{}", {temporary_folder(), std::to_string(geteuid())})};
}

Path PosixSystem::data_folder() const {
  Path base = get(environment(), "XDG_DATA_HOME");
  if (!starts_with(base, "/")) base = get(environment(), "HOME") + "/.local/share";
  return absolute_path(base + "/accel-toolchain");
}

// The folder above may be a group's, or shared if it is sticky like /tmp.
Probed<bool> PosixSystem::is_trusted(const Path& folder) const {
  struct stat own {};
  struct stat above {};
  if (stat(folder.c_str(), &own) != 0 || stat(parent(folder).c_str(), &above) != 0) {
    return failed_read<bool>(last_error());
  }
  const auto is_ours = [](const struct stat& status) { return status.st_uid == geteuid() || status.st_uid == 0; };
  const bool can_be_swapped = (above.st_mode & S_IWOTH) != 0 && (above.st_mode & S_ISVTX) == 0;
  return is_ours(own) && is_ours(above) && !can_be_swapped && (own.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool PosixSystem::can_be_private(const Path& folder) const {
  Path existing = folder;
  while (file_type(existing).is_absent() && parent(existing) != existing) existing = parent(existing);
  struct stat status {};
  if (stat(existing.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return false;
  if (access(existing.c_str(), W_OK | X_OK) != 0) return false;
  // Under sudo -E, root could make a folder in another's home, and so lock that user out of it.
  if (existing != folder) return status.st_uid == geteuid() || status.st_uid == 0;
  return status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

}  // namespace accel

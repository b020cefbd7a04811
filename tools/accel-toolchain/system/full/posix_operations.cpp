// Reading binaries, and moving, removing and locking files.
#include <cxxabi.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <cstdlib>
#include <ctime>
#include <filesystem>

#include "system/full/posix_full.h"
#include "system/refusals.h"

namespace accel {
namespace {

namespace fs = std::filesystem;

struct FileBytes final : ByteSource {
  explicit FileBytes(const Path& name) : path(name), file(name), error(last_error()) {}

  [[nodiscard]] size_t size() const override { return length; }

  [[nodiscard]] string read(Extent extent) const override {
    if (extent.offset >= length) return {};
    string bytes(std::min(extent.size, length - extent.offset), '\0');
    const ssize_t count = pread(file.descriptor, bytes.data(), bytes.size(), static_cast<off_t>(extent.offset));
    if (count < 0) refuse_unknown(format("{} cannot be read ({})", {path, last_error().message()}));
    bytes.resize(static_cast<size_t>(count));
    return bytes;
  }

  Path path;
  OpenFile file;
  std::error_code error;
  size_t length = 0;
};

// An environment can have more libraries than the usual limit lets a process keep open.
void allow_more_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Integer FullPosixSystem::seconds_since_epoch() const { return std::time(nullptr); }

string FullPosixSystem::demangled(const string& symbol) const {
  if (!starts_with(symbol, "_Z") || symbol.size() > 1024) return symbol;
  char* readable = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
  string text = readable != nullptr ? readable : symbol;
  std::free(readable);
  return text;
}

Probed<std::shared_ptr<const ByteSource>> FullPosixSystem::open_bytes(const Path& path) const {
  auto bytes = std::make_shared<FileBytes>(path);
  if (bytes->file.descriptor < 0 && bytes->error.value() == EMFILE) {
    allow_more_open_files();
    bytes = std::make_shared<FileBytes>(path);
    if (bytes->file.descriptor < 0) {
      throw Failure(format("cannot open {}: {}; raise ulimit -n", {path, bytes->error.message()}));
    }
  }
  struct stat status {};
  if (fstat(bytes->file.descriptor, &status) != 0) return failed_read<std::shared_ptr<const ByteSource>>(bytes->error);
  if (!S_ISREG(status.st_mode)) return Absent{"is not a regular file"};
  bytes->length = static_cast<size_t>(status.st_size);
  return std::shared_ptr<const ByteSource>(bytes);
}

Integer FullPosixSystem::size_in_bytes(const Path& folder) const {
  Integer total = 0;
  const Probed<Strings> names = list_folder(folder);
  if (!names.is_known()) return total;
  for (const string& name : *names) {
    const Path path = format("{}/{}", {folder, name});
    struct stat status {};
    if (lstat(path.c_str(), &status) == 0) total += S_ISDIR(status.st_mode) ? size_in_bytes(path) : status.st_size;
  }
  return total;
}

optional<Integer> FullPosixSystem::free_bytes(const Path& folder) const {
  std::error_code error;
  const fs::space_info disk = fs::space(folder, error);
  if (error) return {};
  return static_cast<Integer>(disk.available);
}

Paths FullPosixSystem::running_programs() const {
  const Probed<Strings> processes = list_folder("/proc");
  Paths programs;
  for (const string& process : processes.is_known() ? *processes : Strings()) {
    std::error_code error;
    add_once(programs, fs::read_symlink(format("/proc/{}/exe", {process}), error).native());
  }
  return programs;
}

optional<Paths> FullPosixSystem::open_files() const {
  const Probed<Strings> processes = list_folder("/proc");
  if (!processes.is_known()) return {};
  Paths files;
  for (const string& process : *processes) {
    std::error_code error;
    const fs::directory_iterator end;
    for (fs::directory_iterator open(format("/proc/{}/fd", {process}), error); open != end; open.increment(error)) {
      files.push_back(fs::read_symlink(open->path(), error).native());
    }
  }
  return files;
}

optional<Integer> FullPosixSystem::time_of_writing(const Path& file) const {
  std::error_code error;
  const fs::file_time_type time = fs::last_write_time(file, error);
  if (error) return {};
  return std::chrono::duration_cast<std::chrono::nanoseconds>(time.time_since_epoch()).count();
}

void FullPosixSystem::read_named_file(const Path& path, const std::function<bool(string_view)>& take) {
  const OpenFile file(path == "-" ? "/dev/null" : path);
  const int descriptor = path == "-" ? STDIN_FILENO : file.descriptor;
  // Opened so, a pipe without a writer is empty, where it would otherwise block.
  if (file.descriptor >= 0) fcntl(file.descriptor, F_SETFL, 0);
  char block[limits::head_bytes];
  for (bool goes_on = true; goes_on;) {
    const ssize_t count = descriptor < 0 ? -1 : read(descriptor, block, sizeof block);
    if (count < 0) throw Failure(format("{} {}", {path, failed_read<bool>(last_error()).reason()}));
    goes_on = count > 0 && take({block, static_cast<size_t>(count)});
  }
}

bool FullPosixSystem::write_new_file(const Path& path, string_view text) {
  std::error_code error;
  fs::create_directories(parent(path), error);
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0 && errno == EEXIST) return false;
  error = write_whole(descriptor, text);
  if (!error) return true;
  if (descriptor >= 0) unlink(path.c_str());
  refuse_to_write(path, error);
}

Path FullPosixSystem::make_scratch_folder() {
  Path path = temporary_folder() + "/accel-toolchain-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) refuse_to_write(path, last_error());
  const std::lock_guard<std::mutex> lock(children_->mutex);
  unfinished_->scratch_folders.push_back(path);
  return path;
}

void FullPosixSystem::move(const Path& from, const Path& to) {
  std::error_code error;
  fs::create_directories(parent(to), error);
  if (!error) fs::rename(from, to, error);
  if (error) refuse_to_move(from, error);
}

void FullPosixSystem::remove_folder(const Path& path) noexcept {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

bool FullPosixSystem::lock(const Path& file, bool wait) {
  mask_before_lock_ = umask(S_IWGRP | S_IWOTH);
  umask(static_cast<mode_t>(mask_before_lock_) | S_IWGRP | S_IWOTH);
  std::error_code error;
  fs::create_directories(parent(file), error);
  lock_descriptor_ = open(file.c_str(), O_RDWR | O_CREAT, 0644);
  if (lock_descriptor_ >= 0 && flock(lock_descriptor_, wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0) return true;
  if (!error) error = last_error();
  unlock();
  if (error.value() != EWOULDBLOCK) refuse_to_write(file, error);
  return false;
}

void FullPosixSystem::unlock() noexcept {
  if (lock_descriptor_ >= 0) close(lock_descriptor_);
  lock_descriptor_ = -1;
  umask(static_cast<mode_t>(mask_before_lock_));
}

// The descriptor stays open. The user's command does not get it, or a compiler cache's server would keep it for days.
bool FullPosixSystem::hold(const Path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor >= 0) flock(descriptor, LOCK_SH);
  return descriptor >= 0;
}

bool FullPosixSystem::is_held(const Path& file) {
  // NFS locks a file for one user alone only if it is open for writing.
  int descriptor = open(file.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) refuse_to_write(file, last_error());
  const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(descriptor);
  return is_taken;
}

}  // namespace accel

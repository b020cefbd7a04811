#include "host/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "base/errors.h"
#include "base/limits.h"
#include "base/paths.h"

namespace accel::host {
namespace {

constexpr size_t block_bytes = size_t{64} << 10;

class RegularFile {
 public:
  explicit RegularFile(const string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
      problem = "is not a regular file";
      return;
    }
    descriptor_ = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor_ < 0) note_failure();
  }
  RegularFile(const RegularFile&) = delete;
  RegularFile& operator=(const RegularFile&) = delete;
  ~RegularFile() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  // Appends the next block; false at the end.
  bool read_into(string& text) {
    if (descriptor_ < 0) return false;
    char block[block_bytes];
    const ssize_t count = read(descriptor_, block, sizeof block);
    if (count < 0) note_failure();
    if (count > 0) text.append(block, static_cast<size_t>(count));
    return count > 0;
  }

  string problem;
  bool absent = false;

 private:
  void note_failure() {
    absent = errno == ENOENT || errno == ENOTDIR;
    problem = absent ? "does not exist" : fill("cannot be read ({})", {std::strerror(errno)});
  }

  int descriptor_ = -1;
};

string without_byte_order_mark(string text) {
  if (starts_with(text, "\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void expand(const string& folder, View pattern, Words& found) {
  const size_t wildcard = pattern.find_first_of("*?[");
  if (wildcard == View::npos) {
    const string path = pattern.empty() ? folder : fill("{}/{}", {folder, pattern});
    if (exists(path)) found.push_back(path);
    return;
  }
  const size_t start = pattern.rfind('/', wildcard) + 1;
  const string inside = fill("{}/{}", {folder, pattern.substr(0, start)});
  const string name_pattern = before(pattern.substr(start), "/");
  Words names;
  for (const string& name : list_folder(inside)) {
    if (fnmatch(name_pattern.c_str(), name.c_str(), FNM_PERIOD) == 0) names.push_back(name);
  }
  sort_naturally(names);
  for (size_t at = names.size(); at-- > 0;) expand(inside + names[at], after(pattern.substr(start), "/"), found);
}

}  // namespace

FileText read_text(const string& path) {
  RegularFile file(path);
  string text;
  while (file.read_into(text)) {
    if (text.size() > limits::file_bytes) {
      return {"", fill("is over the limit of {} MiB", {std::to_string(limits::file_bytes >> 20)})};
    }
  }
  if (!file.problem.empty()) return {"", file.problem, file.absent};
  if (text.find('\0') != string::npos) return {"", "holds NUL bytes, so it is not UTF-8 text"};
  return {without_byte_order_mark(std::move(text)), ""};
}

string read_head(const string& path) {
  RegularFile file(path);
  string text;
  while (text.size() < block_bytes && file.read_into(text)) {
  }
  return without_byte_order_mark(std::move(text));
}

bool scan_file(const string& path, View marker, size_t length, const std::function<bool(View)>& accept) {
  RegularFile file(path);
  string window;
  for (bool more = true; more;) {
    more = file.read_into(window);
    // A match in the tail waits for the next block, which completes it.
    const size_t settled = window.size() - (more ? std::min(window.size(), marker.size() + length) : 0);
    for (size_t at = window.find(marker); at < settled; at = window.find(marker, at + 1)) {
      if (accept(View(window).substr(at + marker.size(), length))) return true;
    }
    window.erase(0, settled);
  }
  return false;
}

bool exists(const string& path) { return access(path.c_str(), F_OK) == 0; }

bool is_folder(const string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_program(const string& path) { return access(path.c_str(), X_OK) == 0 && !is_folder(path); }

bool may_read_and_write(const string& path) { return access(path.c_str(), R_OK | W_OK) == 0; }

string absolute_path(const string& path) {
  char folder[PATH_MAX];
  const bool relative = !starts_with(path, "/") && getcwd(folder, sizeof folder) != nullptr;
  Words parts = split(relative ? folder : "", "/");
  for (const string& part : split(path, "/")) {
    if (part != ".") parts.push_back(part);
  }
  return "/" + join(parts, "/");
}

string real_path(const string& path) {
  char resolved[PATH_MAX];
  return realpath(path.c_str(), resolved) != nullptr ? resolved : absolute_path(path);
}

string real_folder_path(const string& path) {
  return absolute_path(fill("{}/{}", {real_path(parent(path)), base_name(path)}));
}

Words list_folder(const string& path) {
  Words names;
  DIR* folder = opendir(path.c_str());
  if (folder == nullptr) return names;
  while (const dirent* entry = readdir(folder)) {
    const View name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
    if (names.size() > limits::folder_entries) break;
  }
  closedir(folder);
  if (names.size() > limits::folder_entries) {
    throw Failure(fill("{} has more than the limit of {} entries; name a narrower folder",
                       {path, std::to_string(limits::folder_entries)}));
  }
  return names;
}

Words find_paths(const string& folder, const Words& patterns) {
  Words found;
  for (const string& pattern : patterns) expand(folder, pattern, found);
  return found;
}

string find_path(const string& folder, const Words& patterns) {
  Words found;
  for (size_t at = 0; at < patterns.size() && found.empty(); ++at) expand(folder, patterns[at], found);
  return found.empty() ? string() : found[0];
}

}  // namespace accel::host

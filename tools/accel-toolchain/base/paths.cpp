#include "base/paths.h"

namespace accel {

string parent(View path, int levels) {
  for (; levels > 0; --levels) {
    const size_t slash = path.rfind('/');
    if (slash == View::npos) return ".";
    path = path.substr(0, slash == 0 ? 1 : slash);
  }
  return string(path);
}

string base_name(View path) { return string(path.substr(path.rfind('/') + 1)); }

bool is_within(View path, View folder) {
  return !folder.empty() && starts_with(path, folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

}  // namespace accel

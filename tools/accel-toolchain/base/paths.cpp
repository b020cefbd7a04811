#include "base/paths.h"

namespace accel {
namespace {

// How much of the pattern one letter uses up; 0 if it does not fit.
size_t match_letter(char letter, string_view pattern) {
  if (pattern.empty()) return 0;
  const bool is_range = pattern.size() >= 5 && pattern[0] == '[' && pattern[2] == '-' && pattern[4] == ']';
  if (is_range) return letter >= pattern[1] && letter <= pattern[3] ? 5 : 0;
  return letter == pattern[0] ? 1 : 0;
}

}  // namespace

bool is_drive(string_view path) { return path.size() == 2 && path[1] == ':'; }

Path parent(string_view path, int levels) {
  for (; levels > 0 && !is_drive(path); --levels) {
    const size_t slash = path.rfind('/');
    if (slash == string_view::npos) return ".";
    path = path.substr(0, slash == 0 ? 1 : slash);
  }
  return Path(path);
}

string base_name(string_view path) { return string(path.substr(path.rfind('/') + 1)); }

bool is_within(string_view path, string_view folder) {
  return !folder.empty() && starts_with(path, folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

bool matches_wildcards(string_view name, string_view pattern) {
  if (starts_with(name, ".") && !starts_with(pattern, ".")) return false;
  // After a mismatch, the last star takes one more letter and the match goes on from there.
  bool has_star = false;
  string_view name_at_star;
  string_view pattern_at_star;
  while (!name.empty()) {
    if (starts_with(pattern, "*")) {
      pattern.remove_prefix(1);
      has_star = true;
      name_at_star = name;
      pattern_at_star = pattern;
    } else if (const size_t used = match_letter(name[0], pattern); used > 0) {
      name.remove_prefix(1);
      pattern.remove_prefix(used);
    } else if (has_star) {
      name_at_star.remove_prefix(1);
      name = name_at_star;
      pattern = pattern_at_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == string_view::npos;
}

}  // namespace accel

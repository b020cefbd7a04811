#include "base/request.h"

namespace accel {

Given Request::from_environment(const Words& names) const {
  for (const string& name : names) {
    if (!unquote(get(environment, name)).empty()) return {get(environment, name), name};
  }
  return {};
}

Given Request::from_cmake(const Words& names) const {
  for (const string& name : names) {
    if (is_true(get(cmake, name))) return {get(cmake, name), name};
  }
  return {};
}

bool Request::configuring() const { return !get(cmake, "CMAKE_GENERATOR").empty(); }

bool Request::cross_compiling() const { return is_true(get(cmake, "CMAKE_CROSSCOMPILING")); }

bool Request::language_enabled(View language) const {
  return has(list_items(get(cmake, "ENABLED_LANGUAGES")), language);
}

bool is_true(View value) {
  const string word = upper(value);
  return !word.empty() && !has(split("0 OFF NO FALSE N IGNORE NOTFOUND"), word) && !ends_with(word, "-NOTFOUND");
}

}  // namespace accel

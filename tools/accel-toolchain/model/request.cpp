#include "model/request.h"

namespace accel {

string Setting::text() const { return format("{}={}", {name, value}); }

Strings variant_style_names() { return {"torch", "colossalai", "flash-attn", "kernels"}; }

optional<Setting> Request::from_environment(const Strings& names) const {
  for (const string& name : names) {
    if (!unquote(get(environment, name)).empty()) return Setting{name, get(environment, name)};
  }
  return {};
}

optional<Setting> Request::from_cmake(const Strings& names) const {
  for (const string& name : names) {
    if (is_cmake_true(get(cmake, name))) return Setting{name, get(cmake, name)};
  }
  return {};
}

bool Request::ignores_torch() const { return torch && lower(torch->value) == "none"; }

bool Request::is_configuring() const { return !get(cmake, "CMAKE_GENERATOR").empty(); }

bool Request::is_injected() const { return is_cmake_true(get(cmake, "ACCEL_IS_INJECTED")); }

bool Request::is_cross_compiling() const { return is_cmake_true(get(cmake, "CMAKE_CROSSCOMPILING")); }

bool Request::has_enabled(const optional<string>& language) const {
  return language && has(list_items(get(cmake, "ENABLED_LANGUAGES")), *language);
}

bool is_cmake_true(string_view value) {
  const string word = upper(value);
  return !word.empty() && !has(split("0 OFF NO FALSE N IGNORE NOTFOUND"), word) && !ends_with(word, "-NOTFOUND");
}

}  // namespace accel

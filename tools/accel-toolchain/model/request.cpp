#include "model/request.h"

namespace accel {

string Setting::text() const { return format("{}={}", {name, value}); }

Strings departure_kinds() {
  return split("pin processor later_call compiler architectures standard flags file torch_folder python");
}

Strings variant_style_names() { return {"torch", "colossalai", "flash-attn", "kernels"}; }

Strings framework_choices() { return split("auto torch jax paddle cupy onnxruntime none"); }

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

bool Request::ignores_torch() const {
  const bool follows_another = framework ? framework != "torch" : needs_jax;
  return (torch && lower(torch->value) == "none") || (follows_another && !needs_torch);
}

bool Request::mentions_jax() const {
  return needs_jax || has(list_items(lower(get(cmake, "AccelToolchain_FIND_COMPONENTS"))), "jax");
}

bool Request::is_configuring() const { return !get(cmake, "CMAKE_GENERATOR").empty(); }

bool Request::is_injected() const { return is_cmake_true(get(cmake, "ACCEL_IS_INJECTED")); }

bool Request::is_cross_compiling() const { return is_cmake_true(get(cmake, "CMAKE_CROSSCOMPILING")); }

optional<string> Request::foreign_processor(const Platform& platform) const {
  Strings names = {get(cmake, "CMAKE_SYSTEM_PROCESSOR")};
  // A cross compiler's name starts with it, as in aarch64-linux-gnu-g++.
  for (const optional<Setting>& compiler :
       {host_compiler, from_cmake({"CMAKE_CXX_COMPILER"}), from_environment({"CXX"})}) {
    for (const string& word : split(compiler ? compiler->value : "")) names.push_back(before(base_name(word), "-"));
  }
  for (const string& name : names) {
    optional<string> processor = known_processor(name);
    if (processor && processor != known_processor(platform.processor)) return processor;
  }
  return {};
}

bool Request::has_enabled(const optional<string>& language) const {
  return language && has(list_items(get(cmake, "ENABLED_LANGUAGES")), *language);
}

bool is_cmake_true(string_view value) {
  const string word = upper(value);
  return !word.empty() && !has(split("0 OFF NO FALSE N IGNORE NOTFOUND"), word) && !ends_with(word, "-NOTFOUND");
}

}  // namespace accel

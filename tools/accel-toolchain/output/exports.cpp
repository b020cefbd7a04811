#include "output/exports.h"

#include "vendors/registry.h"

namespace accel {

StringMap exported_variables(const Plan& plan) {
  StringMap variables;
  for (const auto& [name, value] : plan.settings.environment) {
    if (!value.empty() || has(plan.settings.empty_variables, name)) variables[name] = value;
  }
  return variables;
}

Strings cmake_arguments(const Plan& plan) {
  StringMap variables = plan.settings.cmake_variables;
  for (const ListEdit& list : plan.settings.cmake_lists.all) {
    Strings entries = list.prepend;
    append(entries, list.append);
    variables[list.name] = join(entries, ";");
  }
  if (plan.backend) variables["ACCEL_BACKEND"] = plan.backend->name;
  variables["Torch_DIR"] = plan.settings.torch_cmake_folder.value_or("");
  if (plan.torch->cxx11_abi) variables["GLIBCXX_USE_CXX11_ABI"] = *plan.torch->cxx11_abi ? "1" : "0";
  Strings arguments;
  for (const auto& [name, value] : variables) {
    if (!value.empty()) arguments.push_back(format("-D{}={}", {name, value}));
  }
  return arguments;
}

}  // namespace accel

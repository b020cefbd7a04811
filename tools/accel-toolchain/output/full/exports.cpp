#include "output/full/for_programs.h"

#include "base/quoting.h"
#include "vendors/registry.h"

namespace accel {
namespace {

// cmd reads a batch file in the console's code page, which is therefore UTF-8 for as long as it takes.
string batch_file(const EnvironmentChanges& changes) {
  string text;
  for (const string& name : changes.unset) text += format("@{}\r\n", {unset_variable_line(Shell::cmd, name)});
  for (const auto& [name, value] : changes.set) text += format("@{}\r\n", {cmd_assignment(name, value, "%%")});
  if (is_ascii(text)) return text;
  return format(
      "@for /f \"tokens=2 delims=:.\" %%p in ('chcp') do @set \"_ACCEL_PAGE=%%p\"\r\n@chcp 65001 >nul\r\n{}"
      "@chcp %_ACCEL_PAGE% >nul\r\n@set \"_ACCEL_PAGE=\"\r\n",
      {text});
}

}  // namespace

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

string variables_script(Shell shell, const EnvironmentChanges& changes) {
  if (shell == Shell::cmd) return batch_file(changes);
  string text;
  for (const string& name : changes.unset) text += unset_variable_line(shell, name) + "\n";
  for (const auto& [name, value] : changes.set) text += set_variable_line(shell, name, value) + "\n";
  return text;
}

}  // namespace accel

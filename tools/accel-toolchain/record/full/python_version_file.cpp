// The Python version file: the build's facts, and the guard that holds them against the installed torch.
#include "base/quoting.h"
#include "python_programs.h"
#include "record/build_record.h"

namespace accel {
namespace {

string python_text(const string& value) { return value.empty() ? "None" : json_quoted(value); }

string python_truth(const string& value) {
  if (value.empty()) return "None";
  return value == "true" ? "True" : "False";
}

}  // namespace

string python_version_file(const BuildRecord& record) {
  Strings architectures;
  for (const string& name : list_items(get(record, "architectures"))) architectures.push_back(json_quoted(name));
  const Strings statements = {
      "__version__ = " + python_text(get(record, "version")),
      "variant = " + python_text(get(record, "variant")),
      "backend = " + python_text(get(record, "backend")),
      "toolkit_version = " + python_text(get(record, "toolkit")),
      "torch_version = " + python_text(get(record, "torch")),
      "cxx11_abi = " + python_truth(get(record, "cxx11_abi")),
      format("architectures = [{}]", {join(architectures)}),
      "build_record = " + json_quoted(record_text(record)),
  };
  const string start = between(import_guard_py, "\n\n", "# The helper");
  const string guard = after(import_guard_py, "build_record = \"\"\n");
  return format("# {}\n{}{}\n{}", {generated_notice, start, join(statements, "\n"), guard});
}

}  // namespace accel

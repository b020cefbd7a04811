#include "base/errors.h"
#include "cli/steps.h"
#include "record/build_record.h"
#include "record/generated_folder.h"

namespace accel {
namespace {

const string& macro_prefix(const Arguments& arguments) {
  const string& prefix = arguments.required("prefix");
  if (consists_of(prefix, name_characters) && leading(prefix, digits).empty() && prefix != "ACCEL") return prefix;
  throw UsageError(format("--prefix takes the start of a C name other than ACCEL, such as MYOPS, not '{}'", {prefix}));
}

int run_record(System& system, const Arguments& arguments) {
  BuildRecord record = read_generated_record(system, arguments.required("from"));
  const PackageVersion given = require_package_version(arguments.required("package-version"), "--package-version");
  StringMap flags = arguments.flags;
  for (auto& flag : flags) flag.second = system.secrets.hidden_in(flag.second);
  add_project(record, given, arguments.given("exact"), flags);

  // Everything is made before anything is written.
  StringMap files;
  if (arguments.given("header")) files[arguments.required("header")] = version_header(record, macro_prefix(arguments));
  if (arguments.given("c-file")) files[arguments.required("c-file")] = record_source(record);
  if (arguments.given("python-file")) {
    files[arguments.required("python-file")] = full_steps(*arguments.edition).python_version_file(record);
  }
  for (const auto& [path, text] : files) system.write_named_file(system.absolute_path(path), text);
  print_line(system, get(record, "version"));
  return 0;
}

}  // namespace

Subcommand record_command() {
  const Options options = {
      {"from", "DIR", "The folder that generate wrote"},
      {"package-version", "VERSION", "The project's version; the variant is added unless --exact"},
      {"exact", nullptr, "Takes that version as it is"},
      {"prefix", "NAME", "What the header's macros start with"},
      {"header", "FILE", "Writes a C header"},
      {"c-file", "FILE", "Writes a C or C++ source that puts the record into a binary"},
      {"python-file", "FILE", "Writes a Python version file"},
      flag_option,
      {"cmake-flag", "NAME=HEX"},
  };
  return {"record", run_record,     "Write a project's own version files and build record",
          options,  Operands::none, "--from DIR"};
}

}  // namespace accel

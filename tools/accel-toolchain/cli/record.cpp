// record: a project's own version files, from the choice that generate left.
#include "base/errors.h"
#include "cli/commands.h"
#include "decide/package_version.h"
#include "host/files.h"
#include "host/system.h"
#include "host/writing.h"
#include "output/version_files.h"

namespace accel {

int run_record(const Arguments& arguments) {
  const string file = record_file(arguments.required("from"));
  BuildRecord record = parse_record(after(host::read_head(file), record_marker));
  if (get(record, "backend").empty()) {
    throw Failure(fill("{} holds no build record; run generate --out on that folder first", {file}));
  }
  PackageVersion version = valid_version(arguments.required("package-version"), "--package-version");
  const string& variant = get(record, "variant");
  if (!arguments.given("exact") && starts_with(variant, "+")) version = with_variant(version, variant);
  if (names_another_variant(version, variant)) {
    throw Failure(fill("variant-mismatch: the version is {}, but this build is {}; make both with one request",
                       {version.text(), variant}));
  }
  record["version"] = version.text();
  for (const auto& [name, value] : arguments.flags) record["flag." + name] = value;

  // Everything is made before anything is written.
  Table files;
  if (arguments.given("header")) {
    const string& prefix = arguments.required("prefix");
    if (!consists_of(prefix, name_characters) || !leading(prefix, digits).empty() || prefix == "ACCEL") {
      throw UsageError(
          fill("--prefix takes the start of a C name other than ACCEL, such as MYOPS, not '{}'", {prefix}));
    }
    files[arguments.required("header")] = version_header(record, prefix);
  }
  if (arguments.given("c-file")) files[arguments.required("c-file")] = record_source(record);
  if (arguments.given("python-file")) files[arguments.required("python-file")] = python_version_file(record);
  for (const auto& [path, text] : files) host::write_file(host::absolute_path(path), text);
  host::print(version.text() + "\n");
  return 0;
}

}  // namespace accel

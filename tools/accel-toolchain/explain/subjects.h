// What a line of a log names. Each is empty where the line has none.
#pragma once

#include "explain/log_scanner.h"
#include "vendors/registry.h"

namespace accel {

string missing_header(string_view line);
// As the linker's -l takes it.
string missing_library(string_view line);
string missing_module(const Match& match);
// The file before the line's number in a compiler's error.
Path file_of_error(string_view line);
// The library that the loader names, or else the last package in the traceback.
string failed_target(const Match& match);
string last_exception(string_view traceback);
Architectures architectures_in(const Vendor& vendor, string_view text);

// A part of a vendor's toolkit. Without a library it is the toolkit's own.
struct Part {
  const Vendor* vendor = nullptr;
  string library{};
};

// `preferred` settles a name that several vendors have. The vendor is null for a file that is no toolkit's.
Part part_with_header(string_view header, const Vendor* preferred);
Part part_with_library(string_view file);

}  // namespace accel

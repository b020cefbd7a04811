// Reading the disk. No call blocks on a pipe or a device, or holds more than the file limit in memory.
#pragma once

#include <functional>

#include "base/text.h"

namespace accel::host {

struct FileText {
  string text;     // without a byte-order mark
  string problem;  // why there is no text; empty on success
  bool absent = false;
};

FileText read_text(const string& path);
// The start of a file that may be long; empty if it cannot be read.
string read_head(const string& path);
// Shows `accept` the `length` bytes after each `marker` in a file of any size, until it returns true.
bool scan_file(const string& path, View marker, size_t length, const std::function<bool(View)>& accept);

bool exists(const string& path);
bool is_folder(const string& path);
bool is_program(const string& path);
bool may_read_and_write(const string& path);

string absolute_path(const string& path);
// With every link resolved; the absolute path where that fails.
string real_path(const string& path);
// With the folder's links resolved but the name kept: programs may go by the name they were started under.
string real_folder_path(const string& path);

// Names, in no order.
Words list_folder(const string& path);
// What exists beneath the literal `folder` for each wildcard pattern in turn, highest version first.
Words find_paths(const string& folder, const Words& patterns);
string find_path(const string& folder, const Words& patterns);

}  // namespace accel::host

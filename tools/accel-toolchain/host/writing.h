// Changing the disk. Everything appears by rename, whole or not at all, and only if it differs.
// Each call makes the folders that it needs, and throws a Failure that names the path.
#pragma once

#include "base/text.h"

namespace accel::host {

void write_file(const string& path, View text);
void write_link(const string& path, const string& target);
// Makes a folder that only this user may change; false if it is not one and cannot be made.
bool make_private_folder(const string& path);

class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  string path;
};

}  // namespace accel::host

// What the texts among a binary's constants say that it will ask for while it runs.
#pragma once

#include "binaries/elf_file.h"

namespace accel {

struct Constants {
  Strings library_names;  // such as libz.so.1
  bool is_for_numpy_1 = false;
};

Constants read_constants(const Binary& binary);
// For a library's name that it puts together from parts.
bool has_constant(const Binary& binary, const string& text);

}  // namespace accel

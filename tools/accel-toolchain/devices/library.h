// Asking a driver's or loader's own library. Those can hang or crash, so a child process of the helper loads them.
#pragma once

#include "devices/device.h"

namespace accel {

enum class LibraryAnswer { absent, silent, refused, listed };

// Fills in the devices and the API version. `silent` and `refused` come with a `probe-failed`.
LibraryAnswer ask_library(Inventory& inventory, const Table& environment_changes = {});

// The child's side: loads the library of that kind and returns what ask_library reads.
string answer_from_library(View kind);
// False unless a driver gave its API version.
bool parse_library_answer(View text, Inventory& inventory);

}  // namespace accel

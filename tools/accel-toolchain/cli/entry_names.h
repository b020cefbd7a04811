// The store's entries, as people name them.
#pragma once

#include "base/text.h"

namespace accel {

// cuda-12.4 for 12.4, CUDA12.4, cuda==12.4.1, cuda124 and +cu124, and gcc-13 for g++-13. Nothing for a word that names
// none.
optional<string> entry_name_for(string_view typed);

// A list of them, in which "cuda 12.4" is one. Throws a UsageError that names the source.
Strings read_entry_names(const Strings& words, string_view source);

}  // namespace accel

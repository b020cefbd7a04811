// The fuzz targets for what verify reads, with seeds that are put together by hand.
#pragma once

#include "base/text.h"

namespace accel {

void fuzz_elf(string_view input);
void fuzz_device_code(string_view input);
void fuzz_metadata(string_view input);

// Needs version V1 of libn.so, imports `wanted` and exports `given`.
string small_library();
Strings device_code_seeds();

}  // namespace accel

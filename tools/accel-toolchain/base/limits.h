// Bounds on outside input, each well above what real machines have. docs/limits.md lists them.
#pragma once

#include <cstddef>

namespace accel::limits {

constexpr std::size_t file_bytes = std::size_t{4} << 20;
constexpr std::size_t head_bytes = std::size_t{64} << 10;
constexpr std::size_t tool_output_bytes = std::size_t{1} << 20;
constexpr std::size_t candidates = 256;
constexpr std::size_t list_entries = 4096;
constexpr std::size_t folder_entries = 100000;
constexpr std::size_t record_bytes = std::size_t{16} << 10;
constexpr std::size_t imported_symbols = 1000000;
constexpr std::size_t symbol_bytes = std::size_t{16} << 10;
constexpr std::size_t device_code_entries = 1000000;
constexpr std::size_t json_depth = 32;
constexpr std::size_t json_values = 200000;

}  // namespace accel::limits

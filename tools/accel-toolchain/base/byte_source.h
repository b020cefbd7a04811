// Binary data that is read piece by piece, since a library can be gigabytes.
#pragma once

#include <cstdint>

#include "base/text.h"

namespace accel {

struct Extent {
  size_t offset = 0;
  size_t size = 0;
};

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  [[nodiscard]] virtual size_t size() const = 0;
  // Shorter than asked for where the data ends. Throws an Unanswered if it cannot be read.
  [[nodiscard]] virtual string read(Extent extent) const = 0;

  [[nodiscard]] bool holds(Extent extent) const {
    return extent.offset <= size() && extent.size <= size() - extent.offset;
  }
};

// The little-endian number of `width` bytes at that place. Bytes past the end count as zero.
inline std::uint64_t number_at(string_view bytes, size_t at, size_t width) {
  std::uint64_t number = 0;
  for (size_t index = 0; index < width && at < bytes.size() && index < bytes.size() - at; ++index) {
    number |= std::uint64_t{static_cast<unsigned char>(bytes[at + index])} << (8 * index);
  }
  return number;
}

}  // namespace accel

// Binary data that is read piece by piece, since a library can be gigabytes.
#pragma once

#include <cstdint>

#include "base/quoting.h"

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

}  // namespace accel

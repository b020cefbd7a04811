// The one type for a compile target. Each vendor reads and writes its own spellings of it.
#pragma once

#include "base/text.h"

namespace accel {

struct Architecture {
  string name;                 // "90a", "gfx90a:xnack-", "mp_22"
  bool machine_code = true;    // runs as it is
  bool portable_code = false;  // such as PTX, which a driver compiles for newer devices
};

// Without repeats: the kinds of code that are asked for under one name are merged.
struct Architectures {
  std::vector<Architecture> all;

  void add(const Architecture& architecture);
  void add_all(const Architectures& more);
  [[nodiscard]] bool empty() const { return all.empty(); }
  [[nodiscard]] Architectures sorted() const;
  [[nodiscard]] Strings names() const;
};

// How a device can run a build.
enum class Coverage { none, portable_code, machine_code };

}  // namespace accel

#include "probe/device_library.h"
#include "probe/full/further.h"

namespace accel {

DeviceKind api_kind(const char* name, LibraryAnswer (*query)(const System& system)) {
  DeviceKind kind{name, [](Probe& probe, Inventory& inventory) { ask_library(probe, inventory); }};
  kind.is_api = true;
  kind.query_library = query;
  return kind;
}

}  // namespace accel

#include "model/torch.h"

namespace accel {

bool has(const NamedVersions& list, string_view name) {
  for (const NamedVersion& entry : list) {
    if (entry.name == name) return true;
  }
  return false;
}

optional<Version> version_of(const NamedVersions& list, string_view name) {
  for (const NamedVersion& entry : list) {
    if (entry.name == name) return entry.version;
  }
  return {};
}

}  // namespace accel

#include "extras/extras.h"
#include "vendors/vendor_list.h"

namespace accel {

#define ACCEL_DECLARE(folder)                    \
  namespace folder {                             \
  void add_full(Registry& list, Extras& extras); \
  }
ACCEL_FOR_EACH_VENDOR(ACCEL_DECLARE, ACCEL_DECLARE)
#undef ACCEL_DECLARE

static Extras& filled_extras() {
  static Extras all;
  return all;
}

void add_full_vendors(Registry& list) {
#define ACCEL_ADD(folder) folder::add_full(list, filled_extras());
  ACCEL_FOR_EACH_VENDOR(ACCEL_ADD, ACCEL_ADD)
#undef ACCEL_ADD
}

const Extras& extras() {
  registry();
  return filled_extras();
}

Vendor& listed_vendor(Registry& list, string_view backend) {
  size_t at = 0;
  while (list.vendors[at].backend.name != backend) ++at;
  return list.vendors[at];
}

bool CapabilityArgument::admits(const optional<Version>& version) const {
  const optional<Version> wanted = parse_version(text);
  if (!version || !wanted) return version.has_value();
  const int order = version->compare(*wanted);
  return order == 0 || (order > 0 && at_least);
}

bool is_api_kind(string_view name) {
  const DeviceKind* kind = device_kind_named(name);
  return kind != nullptr && kind->is_api;
}

}  // namespace accel

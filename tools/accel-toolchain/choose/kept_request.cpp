#include "choose/kept_request.h"

#include "vendors/registry.h"

namespace accel {
namespace {

// The variables of a group answer one question, so a new value for any of them replaces them all.
std::vector<Strings> variable_groups() {
  Strings architectures = {"ACCEL_ARCH"};
  Strings toolkit = {"ACCEL_TOOLKIT"};
  for (const Vendor& vendor : vendors()) {
    append(architectures, vendor.variables.architectures);
    append(toolkit, vendor.places.environment_pins);
  }
  std::vector<Strings> groups = {architectures, toolkit, split("ACCEL_PYTHON VIRTUAL_ENV CONDA_PREFIX")};
  for (const string& name : split("BACKEND TORCH HOST_COMPILER NEED SEARCH_PATH STYLE LABEL STRICT ALLOW STORE "
                                  "STABLE_ABI LAUNCHER SUPPORTED_TOOLKITS SUPPORTED_ARCH")) {
    groups.push_back({"ACCEL_" + name});
  }
  return groups;
}

}  // namespace

StringMap request_to_keep(const Request& request) {
  StringMap kept;
  for (const Strings& group : variable_groups()) {
    for (const string& name : group) kept[name] = get(request.environment, name);
  }
  return kept;
}

StringMap kept_variables(const StringMap& cmake, const StringMap& environment) {
  StringMap kept;
  if (cmake.empty()) return kept;
  for (const Strings& group : variable_groups()) {
    bool is_replaced = false;
    for (const string& name : group) is_replaced = is_replaced || !unquote(get(environment, name)).empty();
    for (const string& name : group) {
      const string& value = get(cmake, "ACCEL_KEPT_" + name);
      if (!is_replaced && !value.empty()) kept[name] = value;
    }
  }
  return kept;
}

}  // namespace accel

#include "choose/options.h"

#include "vendors/registry.h"

namespace accel {
namespace {

// The variables of a group answer one question, so a new value for any of them replaces them all.
std::vector<Strings> variable_groups() {
  std::vector<Strings> groups;
  for (const Option& option : common_options()) {
    if (!option.is(Option::kept)) continue;
    Strings& group = groups.emplace_back(Strings{option.variable()});
    if (group[0] == "ACCEL_PYTHON") append(group, split("VIRTUAL_ENV CONDA_PREFIX"));
    for (const Vendor& vendor : vendors()) {
      if (group[0] == "ACCEL_ARCH") append(group, vendor.variables.architectures);
      if (group[0] == "ACCEL_TOOLKIT") append(group, vendor.places.environment_pins);
    }
  }
  return groups;
}

Strings backend_choices() { return split("auto " + join(backend_names(), " ")); }

// The table names the traits without their scope.
struct OptionTable : Option {
  static Options rows() {
#define ACCEL_OTHER(...) {__VA_ARGS__},
#define ACCEL_FIELD(member, reader, ...) {__VA_ARGS__},
    return {ACCEL_FOR_EACH_OPTION(ACCEL_FIELD, ACCEL_OTHER)};
#undef ACCEL_FIELD
#undef ACCEL_OTHER
  }
};

}  // namespace

string Option::variable() const { return "ACCEL_" + upper(replace_all(name, "-", "_")); }

const Options& common_options() {
  static const Options all = OptionTable::rows();
  return all;
}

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

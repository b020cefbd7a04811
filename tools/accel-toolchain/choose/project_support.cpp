#include "choose/project_support.h"

#include <algorithm>

namespace accel {
namespace {

string device_of(const Architecture& architecture) {
  const string number = leading(architecture.name, digits);
  return number.empty() ? lower(before(architecture.name, ":")) : number;
}

}  // namespace

optional<Bounds> parse_version_bounds(string_view text) {
  Bounds bounds;
  string backend;
  for (string item : split(join(split(lower(text), " \t\r\n\"'"), ""), ",;")) {
    const string word = leading(item, "abcdefghijklmnopqrstuvwxyz");
    const string relation = leading(item.substr(word.size()), "<>=!");
    remove_prefix(item, word + relation);
    remove_suffix(item, ".*");
    backend = value_or(word, backend);
    const optional<Version> version = parse_version(item);
    const bool is_relation = has(split("< <= > >= == = !="), relation);
    if (!version || version->numbers().text != item || !is_relation) return {};
    if (!backend.empty() && vendor_for(Backend{backend}) == nullptr) return {};
    bounds.push_back({backend, relation, *version});
  }
  return bounds;
}

bool supports_toolkit(const Request& request, const Backend& backend, const Version& version) {
  if (!request.supported_toolkits) return true;
  const auto bounds = parse_version_bounds(request.supported_toolkits->value);
  for (const VersionBound& bound : bounds.value_or(Bounds())) {
    const bool applies = bound.backend.empty() || bound.backend == backend.name;
    if (applies && !version.meets(bound.relation, bound.version)) return false;
  }
  return true;
}

optional<Version> release_in_range(const Request& request, const Backend& backend) {
  for (const VersionBound& bound : parse_version_bounds(request.supported_toolkits->value).value_or(Bounds())) {
    if (!bound.backend.empty() && bound.backend != backend.name) continue;
    for (const Integer step : {0, 1, -1}) {
      const Version release(bound.version.major, std::max<Integer>(bound.version.minor.value_or(0) + step, 0));
      if (supports_toolkit(request, backend, release)) return release;
    }
  }
  return {};
}

Architectures supported_architectures(const Request& request, const Vendor& vendor) {
  if (!request.supported_architectures) return {};
  return vendor.architectures.parse_all(list_items(request.supported_architectures->value));
}

bool supports_architecture(const Architectures& supported, const Architecture& architecture) {
  for (const Architecture& listed : supported.all) {
    if (device_of(listed) == device_of(architecture)) return true;
  }
  return supported.empty();
}

}  // namespace accel

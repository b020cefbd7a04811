// What a wheel must require so that it is installed beside what it was built for.
#include "packaging/packaging.h"

#include "base/errors.h"
#include "extras/extras.h"
#include "vendors/registry.h"

namespace accel {

optional<string> torch_requirement(const BuildRecord& record) {
  const string& stable = get(record, "torch_stable_abi");
  if (!stable.empty()) return "torch>=" + stable;
  const optional<Version> torch = parse_version(get(record, "torch"));
  if (!torch) return {};
  return format("torch=={}.*", {torch->release().text});
}

std::vector<RuntimeWheel> runtime_wheels(const BuildRecord& record) {
  const Vendor* vendor = vendor_for(Backend{get(record, "backend")});
  const optional<Version> release = parse_version(get(record, "toolkit"));
  if (vendor == nullptr || !release || vendor->fixes.runtime_wheel(*release).requirement.empty()) return {};
  std::vector<RuntimeWheel> wheels = {vendor->fixes.runtime_wheel(*release)};
  for (const string& name : list_items(get(record, "libraries"))) {
    const KnownLibrary* known = vendor->library(name);
    for (const LibraryTable& table : extras().library_tables) {
      const optional<PublishedLibrary> published =
          table.find_by_stem(known != nullptr ? known->file : name, release->major);
      if (published && published->backend == vendor->backend) {
        wheels.push_back({published->wheel, published->wheel_folder});
      }
    }
  }
  return wheels;
}

// There is none for torch: with abi_dependency, uv finds the wheel uninstallable. Its requirements pin torch.
VariantProperties variant_properties(const Plan& plan) {
  if (!plan.build) return {};
  for (const BinaryRules& rules : extras().binary_rules) {
    if (rules.backend != plan.backend || rules.variant_properties == nullptr) continue;
    VariantProperties properties = rules.variant_properties(*plan.release, plan.build->architectures);
    if (!properties.lines.empty()) return properties;
    throw Failure(
        format("no wheel variant can stand for {} alone; build for the later minors too, or put the variant "
               "into the version",
               {join(properties.left_out)}));
  }
  throw Failure(format("no provider of wheel variants is known for {}; put the variant into the version or the name",
                       {plan.backend->name}));
}

}  // namespace accel

// PyPI takes no local version, so there the variant goes into the name.
#include "packaging/packaging.h"

#include "base/errors.h"
#include "vendors/registry.h"

namespace accel {
namespace {

string name_suffix(const Request& request, const Plan& plan) {
  if (request.label) return replace_all(*request.label, ".", "-");
  const Vendor* vendor = vendor_for(plan.backend);
  if (vendor == nullptr) return Backend::cpu().name;
  const Version release = plan.release.value_or(Version());
  if (vendor->label_form == LabelForm::bare) return vendor->label;
  if (vendor->label_form == LabelForm::dotted) {
    return format("{}-{}", {vendor->label, replace_all(release.text, ".", "-")});
  }
  // The minors of this runtime are compatible, so the major names the package.
  return format("{}{}x", {vendor->backend.name, std::to_string(release.major)});
}

}  // namespace

string require_package_name(string_view text) {
  string name = unquote(text);
  if (consists_of(name, string(name_characters) + ".-") && trim(name, "._-") == name) return name;
  throw UsageError(format("'{}' is no package name; those are letters and digits, with . _ or - between them", {name}));
}

string variant_package_name(const string& name, const Request& request, const Plan& plan) {
  const string suffix = "-" + name_suffix(request, plan);
  return ends_with(name, suffix) ? name : name + suffix;
}

}  // namespace accel

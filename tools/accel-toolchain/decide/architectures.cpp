#include "decide/architectures.h"

#include "base/errors.h"
#include "base/limits.h"
#include "base/quoting.h"

namespace accel {
namespace {

Given requested_list(const Request& request, const Vendor& vendor) {
  Given list = request.architectures;
  const auto is_request = [&] { return !list_items(list.value).empty() && is_true(unquote(list.value)); };
  for (const string& variable : vendor.architecture_variables) {
    if (!is_request()) list = request.from_cmake({variable});
  }
  for (const string& variable : vendor.architecture_variables) {
    if (!is_request() && !starts_with(variable, "CMAKE_")) list = request.from_environment({variable});
  }
  return is_request() ? list : Given();
}

bool means_native(const string& word) { return lower(word) == "native" || lower(word) == "auto"; }

bool builds(const Toolkit& toolkit, const Architecture& architecture) {
  return toolkit.architectures.empty() || has(toolkit.architectures, before(architecture.name, ":"));
}

Architectures device_architectures(const Facts& facts, const Vendor& vendor, const Toolkit& toolkit) {
  Architectures found;
  if (const Inventory* inventory = inventory_of(facts.inventories, vendor.backend)) {
    for (const Device& device : inventory->devices) vendor.read_architecture(device.architecture, toolkit, found);
  }
  return found;
}

Architectures read_list(const Given& list, const Facts& facts, const Vendor& vendor, const Toolkit& toolkit,
                        Findings& findings) {
  Architectures chosen;
  const Words words = list_items(list.value);
  if (words.size() > limits::list_entries) {
    findings.error(
        "limit-exceeded",
        fill("{} has more than the limit of {} entries", {list.source, std::to_string(limits::list_entries)}),
        "Shorten it.");
    return chosen;
  }
  Words invalid;
  for (const string& word : words) {
    Architectures meant;
    if (means_native(word)) {
      meant = device_architectures(facts, vendor, toolkit);
    } else if (!vendor.read_architecture(word, toolkit, meant)) {
      add_once(invalid, word);
      continue;
    }
    for (const Architecture& architecture : meant.all) chosen.add(architecture);
    if (!meant.all.empty()) continue;
    findings.error(
        "arch-unsupported",
        fill("{} asks for {}, but {}", {list.source, word,
                                        means_native(word) ? "no device with a known architecture is visible"
                                                           : toolkit.compiler + " does not say what it builds"}),
        fill("Name the architectures, such as {}.", {before(vendor.architecture_examples, ",")}));
    break;
  }
  if (!invalid.empty()) {
    findings.error(
        "arch-invalid",
        fill("'{}' in {} is no {} architecture", {excerpt(join(invalid, "', '")), list.source, vendor.title}),
        fill("Write them as in {}.", {vendor.architecture_examples}));
  }
  return chosen;
}

Architectures fall_back(const Facts& facts, const Vendor& vendor, const Toolkit& toolkit, Findings& findings) {
  Architectures chosen;
  for (const Architecture& architecture : torch_architectures(facts.torch, vendor).all) {
    if (builds(toolkit, architecture)) chosen.add(architecture);
  }
  const bool from_torch = !chosen.all.empty();
  if (!from_torch) chosen = vendor.default_architectures(toolkit);
  findings.note(
      "arch-default",
      fill("no architecture was asked for and no device shows one; {}",
           {from_torch           ? "taking torch's own"
            : chosen.all.empty() ? "the compiler's default applies"
                                 : "taking a default"}),
      fill("Name those that you need, such as ACCEL_ARCH='{}'.", {before(vendor.architecture_examples, ",")}));
  return chosen;
}

}  // namespace

bool architectures_need_devices(const Request& request, const Vendor& vendor) {
  const Given list = requested_list(request, vendor);
  for (const string& word : list_items(list.value)) {
    if (means_native(word)) return true;
  }
  return !list;
}

Architectures read_architectures(const Vendor& vendor, const Words& words) {
  Architectures read;
  for (const string& word : words) vendor.read_architecture(word, {}, read);
  return read;
}

Architectures torch_architectures(const Torch& torch, const Vendor& vendor) {
  return vendor_of(torch) == &vendor ? read_architectures(vendor, torch.architectures) : Architectures();
}

Architectures choose_architectures(const Request& request, const Facts& facts, const Vendor& vendor,
                                   const Toolkit& toolkit, Findings& findings) {
  const Given list = requested_list(request, vendor);
  Architectures chosen =
      list ? read_list(list, facts, vendor, toolkit, findings) : device_architectures(facts, vendor, toolkit);
  if (!list && chosen.all.empty()) chosen = fall_back(facts, vendor, toolkit, findings);
  vendor.tidy(chosen, findings);
  Words unsupported;
  for (const Architecture& architecture : chosen.all) {
    if (!builds(toolkit, architecture)) unsupported.push_back(vendor.readable(architecture));
  }
  if (!unsupported.empty()) {
    findings.error("arch-unsupported",
                   fill("{} {} in {} cannot build {}, from {}",
                        {vendor.title, toolkit.version, toolkit.root, excerpt(join(unsupported)),
                         list ? list.source : "a visible device"}),
                   fill("Install a {} that can, or set ACCEL_ARCH to some of those that this one builds: {}.",
                        {vendor.title, join(toolkit.architectures, " ")}));
  }
  return chosen;
}

void check_kernel_architectures(const Words& words) {
  for (const string& word : words) {
    bool known = false;
    for (const Vendor* vendor : vendors()) known = known || !read_architectures(*vendor, {word}).all.empty();
    if (!known) {
      throw UsageError(fill("'{}' names no single architecture; write them as in 8.0, 9.0a or gfx942", {word}));
    }
  }
}

}  // namespace accel

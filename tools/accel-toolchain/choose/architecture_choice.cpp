// Which architectures a build is for.
#include "choose/assessment.h"

#include "base/limits.h"
#include "base/quoting.h"
#include "choose/fixes.h"
#include "choose/project_support.h"
#include "vendors/needs.h"

namespace accel {
namespace {

bool can_build(const Vendor& vendor, const Toolkit& toolkit, const Architecture& architecture) {
  return toolkit.architectures().empty() || vendor.architectures.is_among(architecture, toolkit.architectures());
}

string example_list(const Vendor& vendor) { return join(vendor.architecture_examples, ";"); }

Architectures device_architectures(const Snapshot& snapshot, const Vendor& vendor) {
  const Inventory* inventory = inventory_of(snapshot.inventories, vendor.backend.name);
  if (inventory == nullptr) return {};
  return vendor.architectures.parse_all(inventory->architectures());
}

Architectures only_supported(const Architectures& architectures, const Architectures& supported) {
  Architectures kept;
  for (const Architecture& architecture : architectures.all) {
    if (supports_architecture(supported, architecture)) kept.add(architecture);
  }
  return kept;
}

// A device that the project does not list may run code for one that it does. If not, it stays, and is an error.
Architectures supported_for_devices(const Machine& machine, const Vendor& vendor) {
  const Architectures supported = supported_architectures(machine.request, vendor);
  Architectures chosen;
  for (const Architecture& device : device_architectures(machine.snapshot, vendor).all) {
    const Architectures nearest = vendor.architectures.narrow({{device}}, supported);
    chosen.add_all(supports_architecture(supported, device) || nearest.empty() ? Architectures{{device}} : nearest);
  }
  return chosen;
}

Architectures with_universal_code(const Architectures& of_devices, const Vendor& vendor, const Toolkit& toolkit) {
  const optional<Architecture>& universal = vendor.architectures.universal;
  Architectures chosen;
  for (const Architecture& device : of_devices.all) {
    chosen.add(universal && !can_build(vendor, toolkit, device) ? *universal : device);
  }
  return chosen;
}

void check_supported(const Architectures& chosen, const Request& request, const Vendor& vendor, const Toolkit& toolkit,
                     Findings& findings) {
  const Architectures supported = supported_architectures(request, vendor);
  Strings others;
  for (const Architecture& architecture : chosen.all) {
    if (!supports_architecture(supported, architecture)) others.push_back(vendor.architectures.readable(architecture));
  }
  if (others.empty()) return;
  Architectures rest = only_supported(chosen, supported);
  for (const Architecture& architecture : rest.empty() ? supported.all : Architectures().all) {
    if (can_build(vendor, toolkit, architecture)) rest.add(architecture);
  }
  const optional<Setting> list = requested_architectures(request, vendor);
  Fix fix = advice("Set ACCEL_ARCH to some of those that it does: " + request.supported_architectures->value);
  if (!rest.empty() && (!list || request.from_environment({list->name}))) {
    fix = set_variable_fix("Build only for those that it does; the result will not run on the others", "ACCEL_ARCH",
                           join(vendor.architectures.spellings(rest), ";"));
  }
  findings.error(Code::arch_unsupported,
                 format("this project does not support {}, from {}",
                        {excerpt(join(others)), list ? list->name : "a visible device"}),
                 fix);
}

void report_empty_word(const Setting& list, const string& word, const Vendor& vendor, const Toolkit& toolkit,
                       Findings& findings) {
  const string reason = means_native(word) ? "no device with a known architecture is visible"
                                           : toolkit.driver().path + " does not say what it builds";
  findings.error(Code::arch_unsupported, format("{} asks for {}, but {}", {list.name, word, reason}),
                 advice("Name the architectures, such as " + example_list(vendor)));
}

Architectures read_requested(const Setting& list, const Machine& machine, const Vendor& vendor, const Toolkit& toolkit,
                             Findings& findings) {
  const Demand demand = *demand_in(machine.snapshot);
  const Architectures supported = supported_architectures(machine.request, vendor);
  Architectures chosen;
  const Strings words = list_items(list.value);
  if (words.size() > limits::list_entries) {
    findings.error(
        Code::limit_exceeded,
        format("{} has more than the limit of {} entries", {list.name, std::to_string(limits::list_entries)}),
        advice("Shorten it"));
    return chosen;
  }
  Strings invalid;
  for (const string& word : words) {
    optional<Architectures> meant = vendor.architectures.parse(word, toolkit.architectures());
    // A generation's members change from one torch to the next.
    const string& members = get(demand.architecture_names, lower(word));
    if (!members.empty()) meant = vendor.architectures.parse_all(list_items(members));
    if (means_native(word)) meant = supported_for_devices(machine, vendor);
    // `all` and its like mean nothing without a toolkit, and are cut to what the project supports.
    const bool is_open_ended = meant && !means_native(word) && vendor.architectures.parse_all({word}).empty();
    if (is_open_ended && !only_supported(*meant, supported).empty()) meant = only_supported(*meant, supported);
    if (!meant) {
      add_once(invalid, word);
    } else if (meant->empty()) {
      report_empty_word(list, word, vendor, toolkit, findings);
      break;
    } else {
      chosen.add_all(*meant);
    }
  }
  if (!invalid.empty()) {
    findings.error(
        Code::arch_invalid,
        format("'{}' in {} is no {} architecture", {excerpt(join(invalid, "', '")), list.name, vendor.title}),
        advice(format("Write them as in {}, {}", {example_list(vendor), vendor.other_architecture_examples})));
  }
  return chosen;
}

Architectures default_architectures(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit,
                                    Findings& findings) {
  const Architectures supported = supported_architectures(machine.request, vendor);
  Architectures chosen;
  const Demand demand = *demand_on(vendor, machine.snapshot);
  for (const Architecture& architecture :
       only_supported(vendor.architectures.parse_all(demand.architectures), supported).all) {
    const bool is_dated = leading_number(architecture.name).value_or(0) < vendor.architectures.oldest_default;
    if (can_build(vendor, toolkit, architecture) && !(is_dated && supported.empty())) chosen.add(architecture);
  }
  string outcome = format("taking {}'s own", {demand.framework});
  if (chosen.empty()) {
    chosen = only_supported(vendor.architectures.defaults(toolkit.architectures()), supported);
    outcome = chosen.empty() && supported.empty() ? "the compiler's default applies" : "taking a default";
  }
  if (chosen.empty()) {
    for (const Architecture& architecture : supported.all) {
      if (can_build(vendor, toolkit, architecture)) chosen.add(architecture);
    }
  }
  // If it builds none of the project's, that is an error.
  if (chosen.empty()) chosen = supported;
  findings.note(Code::arch_default, "no architecture was asked for and no device shows one; " + outcome,
                advice(format("Name those that you need, such as ACCEL_ARCH='{}'", {example_list(vendor)})));
  return chosen;
}

// A device that has had two numbers is built for by the one that this toolkit knows.
Architectures with_toolkits_names(const Architectures& chosen, const Vendor& vendor, const Toolkit& toolkit,
                                  Findings& findings) {
  Architectures named;
  for (const Architecture& architecture : chosen.all) {
    const string number = leading(architecture.name, digits);
    const string& other_number = get(vendor.architectures.other_numbers, number);
    Architecture other = architecture;
    other.name.replace(0, number.size(), other_number);
    if (other_number.empty() || can_build(vendor, toolkit, architecture) || !can_build(vendor, toolkit, other)) {
      named.add(architecture);
      continue;
    }
    named.add(other);
    findings.note(Code::arch_rerouted, format("{} was renamed, and {} {} builds it as {}",
                                              {vendor.architectures.readable(architecture), vendor.title,
                                               toolkit.version.text, vendor.architectures.readable(other)}));
  }
  return named;
}

// A demand's own toolkit may build them. If it does not, the framework itself is too old or too new for them.
Fix other_release_fix(const Architectures& chosen, const Machine& machine, const Vendor& vendor,
                      const Toolkit& toolkit) {
  const Probed<Demand> demand = demand_on(vendor, machine.snapshot);
  const optional<Version> release = vendor.fixes.release_that_builds(chosen);
  if (!release || toolkit.uses_clang() || named_release(machine.request, vendor)) return {};
  if (!demand->release) return release->has_release_of(toolkit.version) ? Fix() : toolkit_fix(machine, vendor, release);
  const Architectures own = vendor.architectures.parse_all(demand->architectures);
  bool has_all = !demand->release->has_release_of(toolkit.version);
  for (const string& name : chosen.names()) {
    has_all =
        has_all && (own.empty() || vendor.architectures.coverage(own, name, demand->release) == Coverage::machine_code);
  }
  if (has_all) return toolkit_fix(machine, vendor);
  Fix fix = replacement_fix({demand->framework, vendor.backend, demand->framework == "torch" ? std::nullopt : release});
  return machine.snapshot.installers.helper ? fix.then_run({*machine.snapshot.installers.helper, "install"}) : fix;
}

void check_buildable(const Architectures& chosen, const Machine& machine, const Vendor& vendor, const Toolkit& toolkit,
                     Findings& findings) {
  const Request& request = machine.request;
  Strings unsupported;
  Architectures others;
  for (const Architecture& architecture : chosen.all) {
    if (can_build(vendor, toolkit, architecture)) {
      others.add(architecture);
    } else {
      unsupported.push_back(vendor.architectures.readable(architecture));
    }
  }
  if (unsupported.empty()) return;
  const optional<Setting> list = requested_architectures(request, vendor);
  const string source = list ? list->name : "a visible device";
  Fix fix;
  if (list && !others.empty() && request.from_environment({list->name})) {
    fix =
        set_variable_fix("Build for the others alone", "ACCEL_ARCH", join(vendor.architectures.spellings(others), ";"));
  }
  Fix other_toolkit =
      advice(format("Install a {} that can, or set ACCEL_ARCH to some of those that this one builds: {}",
                    {toolkit.uses_clang() ? "compiler" : vendor.title, join(toolkit.architectures(), " ")}));
  if (vendor.fixes.add_architectures != nullptr) other_toolkit = vendor.fixes.add_architectures(toolkit);
  string builder = format("{} {} in {}", {vendor.title, toolkit.version.text, toolkit.root});
  if (toolkit.uses_clang()) builder = format("{} with {}", {toolkit.language_compiler().path, builder});
  findings.add(vendor.lists_every_architecture ? Severity::error : Severity::warning, Code::arch_unsupported,
               format("{} cannot build {}, from {}", {builder, excerpt(join(unsupported)), source}),
               fix.or_else(other_release_fix(chosen, machine, vendor, toolkit)).or_else(other_toolkit));
}

}  // namespace

Architectures choose_architectures(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit,
                                   Findings& findings) {
  const optional<Setting> list = requested_architectures(machine.request, vendor);
  Architectures chosen;
  if (list) {
    chosen = read_requested(*list, machine, vendor, toolkit, findings);
  } else {
    chosen = with_universal_code(supported_for_devices(machine, vendor), vendor, toolkit);
    if (chosen.empty()) chosen = default_architectures(machine, vendor, toolkit, findings);
  }
  check_supported(chosen, machine.request, vendor, toolkit, findings);
  chosen = vendor.architectures.normalize(with_toolkits_names(chosen, vendor, toolkit, findings));
  findings.add(vendor.architectures.check(chosen));
  check_buildable(chosen, machine, vendor, toolkit, findings);
  return chosen;
}

}  // namespace accel

#include "testing/capability_probe.h"

#include "base/errors.h"
#include "base/limits.h"
#include "base/line_formats.h"
#include "binaries/target.h"
#include "choose/choose.h"
#include "probe/full/further.h"
#include "probe/machine.h"
#include "probe/probe.h"

namespace accel {
namespace {

// The fields flag.*, without that prefix.
StringMap record_flags(const BuildRecord& record) {
  StringMap flags;
  for (const auto& [field, value] : record) {
    string name = field;
    if (remove_prefix(name, "flag.")) flags[name] = value;
  }
  return flags;
}

optional<Path> find_llvm_tool(Probe& probe) {
  const string named = probe.variable("LLVM_CONFIG").value_or("");
  if (!unquote(named).empty()) return probe.named_program(named);
  optional<Path> tool = probe.find_program("llvm-config");
  for (const char* pattern : {"llvm-config-[0-9]*", "llc", "llc-[0-9]*"}) {
    if (!tool) tool = probe.find_path_in(probe.system.path_folders(), {pattern});
  }
  return tool;
}

// llvm-config prints the number alone, and llc a banner with:  LLVM version 14.0.6
Probed<Version> find_llvm(Probe& probe) {
  if (const optional<Path> tool = find_llvm_tool(probe)) {
    const ProcessResult result = probe.run({{*tool, "--version"}});
    const optional<Version> version =
        parse_version_numbers(value_or(word_after(result.out, "LLVM version"), trim(result.out)));
    if (result.ok() && version) return *version;
  }
  return Absent{"no working llvm-config or llc is on PATH"};
}

}  // namespace

CapabilityProbe::CapabilityProbe(const System& system, Request request, BuildFlagSources flags)
    : system_(system), request_(std::move(request)), flags_(std::move(flags)) {
  machine_.environment = system.environment();
  machine_.kinds = all_kinds(machine_.environment);
  machine_.targets = parse_test_targets(get(machine_.environment, "ACCEL_TEST_TARGETS"), machine_.kinds);
  const Strings promises = list_items(get(machine_.environment, "ACCEL_REQUIRE"));
  if (promises.size() > limits::list_entries) {
    throw UsageError(
        format("ACCEL_REQUIRE has more than the limit of {} entries", {std::to_string(limits::list_entries)}));
  }
  required_ = parse(promises);
}

Capabilities CapabilityProbe::parse(const Strings& texts) const {
  Capabilities capabilities;
  for (const string& text : texts) capabilities.push_back(parse_capability(text, machine_.kinds));
  return capabilities;
}

void CapabilityProbe::probe_kinds(const Capabilities& capabilities, bool of_apis) {
  Strings kinds;
  for (const Capability& capability : capabilities) {
    // Loading an API is slow, and `gpu` needs none once an accelerator has answered.
    if (of_apis && capability.kinds.size() > 1 && !why_lacking(capability, machine_)) continue;
    for (const string& kind : capability.kinds) {
      const bool is_wanted = is_api_kind(kind) == of_apis && machine_.is_enabled(capability.target_for(kind));
      if (is_wanted && inventory_of(machine_.inventories, kind) == nullptr) add_once(kinds, kind);
    }
  }
  for (const Inventory& inventory : probe_devices(system_, kinds, Depth::list, named_toolkit_folders(request_))) {
    machine_.inventories.push_back(inventory);
  }
}

// The toolkit that a build for this vendor would use, whatever else would be wrong with that build.
optional<Toolkit> CapabilityProbe::find_toolkit(const Vendor& vendor) const {
  Request request = request_;
  request.backend = vendor.backend;
  // A test means the toolkit that it was built with, on a machine that has that.
  const optional<Setting> built_with = request.from_cmake({"AccelToolchain_COMPILER"});
  const bool is_vendors = built_with && base_name(built_with->value) == system_.platform().program(vendor.compiler);
  if (is_vendors && Probe(system_).exists(built_with->value)) request.toolkit = built_with;
  for (const KnownLibrary& library : vendor.libraries) request.libraries.push_back({string(library.name), {}, false});
  const Plan plan = choose({request, probe_machine(system_, request, Scope::toolkits)});
  // A test must not be skipped for a toolkit that may well be there.
  for (const Finding& finding : plan.findings.all) {
    if (!plan.build && finding.code == Code::answer_unknown && finding.severity == Severity::error) {
      throw Unanswered(finding.message);
    }
  }
  if (!plan.build) return {};
  return plan.build->toolkit;
}

StringMap CapabilityProbe::find_build_flags() const {
  StringMap flags = flags_.given;
  if (!flags_.record) return flags;
  Probe probe(system_);
  const Snapshot snapshot = probe_python_and_torch(probe, request_, true);
  const Target target = read_target(probe, flags_.record->value, snapshot, InstalledSet(system_, snapshot));
  if (target.record.empty()) {
    const string cause = target.problem.value_or(target.name + " has none");
    throw UsageError(format("{} names no build record: {}", {flags_.record->name, cause}));
  }
  for (const auto& [name, value] : record_flags(target.record)) flags.emplace(name, value);
  return flags;
}

void CapabilityProbe::probe(const Capabilities& capabilities) {
  probe_kinds(capabilities, false);
  probe_kinds(capabilities, true);
  Probe files(system_);
  for (const Capability& capability : capabilities) {
    const Vendor* vendor = capability.vendor;
    if (vendor != nullptr && machine_.toolkit_of(*vendor) == nullptr) {
      machine_.toolkits.push_back({vendor->backend, find_toolkit(*vendor)});
    }
    if (capability.needs_llvm() && machine_.is_enabled("llvm") && machine_.llvm.is_unknown()) {
      machine_.llvm = find_llvm(files);
    }
    if (capability.subject == Capability::Subject::processor && machine_.processor_flags.is_unknown()) {
      machine_.processor_flags = processor_flags(files);
    }
    if (capability.subject == Capability::Subject::build_flag && machine_.build_flags.is_unknown()) {
      machine_.build_flags = find_build_flags();
    }
  }
}

bool CapabilityProbe::is_required(const Capability& lacking) {
  for (const Capability& promised : required_) {
    if (!are_related(promised, lacking)) continue;
    probe({promised});
    if (why_lacking(promised, machine_)) return true;
  }
  return false;
}

}  // namespace accel

#include "cli/abilities.h"

#include "base/errors.h"
#include "base/paths.h"
#include "base/settings.h"
#include "cli/request.h"
#include "cli/survey.h"
#include "cli/target.h"
#include "devices/processor.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/process.h"

namespace accel {
namespace {

string find_llvm_version(const Request& request) {
  const Given named = request.from_environment({"LLVM_CONFIG"});
  string tool = named ? host::named_program(named.value) : host::find_program("llvm-config");
  for (const char* pattern : {"llvm-config-[0-9]*", "llc", "llc-[0-9]*"}) {
    for (const string& folder : host::path_folders()) tool = tool.empty() ? host::find_path(folder, {pattern}) : tool;
  }
  const host::Outcome outcome = host::run({tool, "--version"});
  return outcome.ok() ? Version(either(word_after(outcome.out, "LLVM version"), trim(outcome.out))).text() : "";
}

Table find_build_flags(const Arguments& arguments, const Request& request) {
  Table flags = arguments.flags;
  const Given named = option_value(arguments, "record");
  if (!named) return flags;
  const Target target = read_target(named.value, find_python(request, {}));
  if (target.record.empty()) {
    throw UsageError(
        fill("{} names no build record: {}", {named.source, either(target.problem, named.value + " has none")}));
  }
  for (const auto& [name, value] : record_flags(target.record)) flags.emplace(name, value);
  return flags;
}

}  // namespace

Prober::Prober(const Arguments& arguments) : arguments_(arguments), request_(make_request(arguments)) {
  abilities.environment = request_.environment;
  abilities.kinds = all_kinds();
  abilities.targets = parse_test_targets(get(request_.environment, "ACCEL_TEST_TARGETS"), abilities.kinds);
  abilities.toolkits.resize(vendors().size());
  required_ = parse(bounded_list({get(request_.environment, "ACCEL_REQUIRE"), "ACCEL_REQUIRE"}));
}

Capabilities Prober::parse(const Words& texts) const {
  Capabilities capabilities;
  for (const string& text : texts) capabilities.push_back(parse_capability(text, abilities.kinds));
  return capabilities;
}

void Prober::probe_kinds(const Capabilities& capabilities, bool of_apis) {
  Words kinds;
  for (const Capability& capability : capabilities) {
    // Loading OpenCL or Vulkan is slow, and `gpu` does not need them once an accelerator has answered.
    if (of_apis && capability.kinds.size() > 1 && why_lacking(capability, abilities).empty()) continue;
    for (const string& kind : capability.kinds) {
      const bool wanted =
          has(api_kinds(), kind) == of_apis && abilities.enabled(capability.name == "nvptx" ? capability.name : kind);
      if (wanted && inventory_of(abilities.inventories, kind) == nullptr) add_once(kinds, kind);
    }
  }
  for (const Inventory& inventory : probe_devices(kinds, Depth::list)) abilities.inventories.push_back(inventory);
}

// The toolkit that a build for this vendor would use, whatever else would be wrong with that build.
void Prober::probe_toolkit(size_t index) {
  const Vendor& vendor = *vendors()[index];
  Request request = request_;
  request.backend = vendor.backend;
  // A test means the toolkit that it was built with, on a machine that has that.
  const Given built_with = request.from_cmake({"AccelToolchain_COMPILER"});
  if (base_name(built_with.value) == vendor.compiler && host::exists(built_with.value)) request.toolkit = built_with;
  for (const Library& library : vendor.libraries) request.optional_libraries.emplace_back(library.name);
  const Facts facts = survey(request, Scope::toolkits);
  const Toolkit* chosen = decide(request, facts).build.toolkit;
  abilities.toolkits[index].broken = fill("no usable {} was found", {vendor.compiler});
  if (chosen != nullptr) abilities.toolkits[index] = *chosen;
}

void Prober::probe(const Capabilities& capabilities) {
  probe_kinds(capabilities, false);
  probe_kinds(capabilities, true);
  const auto first_time = [&](const string& subject) {
    const bool first = !has(done_, subject);
    add_once(done_, subject);
    return first;
  };
  for (const Capability& capability : capabilities) {
    const string& name = capability.name;
    for (size_t at = 0; at < vendors().size(); ++at) {
      if (capability.vendor == vendors()[at] && first_time(capability.vendor->compiler)) probe_toolkit(at);
    }
    if ((name == "llvm" || name == "nvptx") && abilities.enabled("llvm") && first_time("llvm")) {
      abilities.llvm_version = find_llvm_version(request_);
    }
    if (name == "cpu" && first_time(name)) abilities.processor_flags = processor_flags();
    if (name == "flag" && first_time(name)) abilities.build_flags = find_build_flags(arguments_, request_);
  }
}

bool Prober::is_required(const Capability& lacking) {
  for (const Capability& promised : required_) {
    if (!are_related(promised, lacking)) continue;
    probe({promised});
    if (!why_lacking(promised, abilities).empty()) return true;
  }
  return false;
}

}  // namespace accel

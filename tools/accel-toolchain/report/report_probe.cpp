// Probing the whole machine, whatever is wrong with it.
#include "report/report.h"

#include "base/errors.h"
#include "base/line_formats.h"
#include "binaries/health_probe.h"
#include "choose/choose.h"
#include "probe/full/further.h"
#include "probe/full/packages.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {
namespace {

// The packages that SGLang's maintainers ask about.
constexpr string_view usual_packages =
    "sglang sgl_kernel flashinfer_python flashinfer_cubin flashinfer_jit_cache triton transformers torchao numpy "
    "aiohttp fastapi hf_transfer huggingface_hub interegular modelscope orjson outlines packaging psutil pydantic "
    "python-multipart pyzmq uvicorn uvloop vllm xgrammar openai tiktoken anthropic litellm decord2";

Strings default_packages(const Machine& machine) {
  Strings names = split(usual_packages);
  if (const Vendor* vendor = vendor_for(choose(machine).backend)) append(names, vendor->reported_packages);
  return names;
}

// Whatever is named after torch or a vendor bears on a report too.
bool is_related_package(const string& key) {
  Strings words = backend_names();
  words.back() = "torch";
  for (const string& word : words) {
    if (contains(key, word)) return true;
  }
  return has_vendors_name(key);
}

// The user's own list is shown whole. The default one has only what is there.
StringMap package_versions(const System& system, const Python& python, const Strings& names, bool is_default) {
  Probe probe = Probe(system).skipping_unanswered();
  const StringMap installed = installed_packages(probe, python.module_path);
  StringMap versions;
  for (const string& name : names) {
    // A requirement such as "numpy>=1.2,<2" leaves pieces that are no names.
    const string bare = leading(name, string(name_characters) + "-.");
    if (bare.empty()) continue;
    const Path& metadata = get(installed, package_key(name));
    if (!metadata.empty() || !is_default) {
      versions[bare] = metadata.empty() ? "" : metadata_version(probe, metadata).value_or("");
    }
  }
  for (const auto& [key, metadata] : is_default ? installed : StringMap()) {
    if (is_related_package(key) && versions.count(key) == 0) {
      versions[key] = metadata_version(probe, metadata).value_or("");
    }
  }
  return versions;
}

optional<string> find_hypervisor(Probe& probe, string_view lscpu) {
  const string named =
      value_or(labelled_value(lscpu, "Hypervisor vendor"), trim(probe.read_system_file("/sys/hypervisor/type")));
  if (!named.empty() || !has(processor_flags(probe), "hypervisor")) return non_empty(named);
  return value_or(trim(probe.read_system_file("/sys/class/dmi/id/sys_vendor")), "unknown");
}

// Its network cards outlast a restart. A container has none, and shows which running kernel it is on.
optional<string> node_identity(Probe& probe) {
  string identity;
  for (const Path& card : probe.find_system_paths({"sys/class/net/*/device"})) {
    identity += probe.read_head(parent(card) + "/address");
  }
  if (identity.empty()) identity = probe.read_system_file("/proc/sys/kernel/random/boot_id");
  if (identity.empty()) return {};
  return short_hash(identity);
}

}  // namespace

SystemDetails probe_system_details(const System& system) {
  Probe probe = Probe(system).skipping_unanswered();
  const SystemIdentity identity = system.identity();
  // lscpu asks the processor itself for the hypervisor, and knows the names of Arm's cores.
  const optional<Path> tool = probe.find_program("lscpu");
  const string lscpu = tool ? probe.run({{*tool}}).out : "";
  SystemDetails details;
  details.host_name =
      non_empty(value_or(trim(probe.read_system_file("/proc/sys/kernel/hostname")), identity.host_name));
  details.os = value_or(assigned_value(probe.read_system_file("/etc/os-release"), "PRETTY_NAME"), identity.kernel_name);
  details.node = node_identity(probe);
  details.kernel = identity.kernel_release;
  details.libc = identity.libc;
  details.cpu = non_empty(value_or(labelled_value(probe.read_system_file("/proc/cpuinfo"), "model name"),
                                   value_or(labelled_value(lscpu, "Model name"), identity.processor_name)));
  details.hypervisor = find_hypervisor(probe, lscpu);
  details.open_file_limit = identity.open_file_limit ? std::to_string(*identity.open_file_limit) : "unlimited";
  return details;
}

Snapshot probe_for_report(System& system, const Request& request, Scope scope, const Strings& package_names) {
  Snapshot snapshot;
  snapshot.platform = system.platform();
  SystemDetails details;
  Machine for_health{request};
  const auto probe_torchs_health = [&](const Snapshot& with_torch) {
    for_health.snapshot = with_torch;
    add_health(system, for_health);
  };
  try {
    parallel_for(2, [&](size_t job) {
      if (job == 0) snapshot = probe_machine(system, request, scope, probe_torchs_health);
      if (job == 1) details = probe_system_details(system);
    });
    const Strings names = package_names.empty() ? default_packages({request, snapshot}) : package_names;
    if (!snapshot.python.is_unknown()) {
      snapshot.packages = package_versions(system, *snapshot.python, names, package_names.empty());
    }
    snapshot.health = for_health.snapshot.health;
  } catch (const Failure& failure) {
    snapshot.cut_short = failure.what();
  }
  snapshot.system = details;
  return snapshot;
}

}  // namespace accel

#include "cli/survey.h"

#include "base/paths.h"
#include "base/quoting.h"
#include "base/settings.h"
#include "decide/architectures.h"
#include "decide/assess.h"
#include "decide/backend.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/parallel.h"
#include "host/system.h"

namespace accel {
namespace {

Installers find_installers(const Python& python, const Torch& torch) {
  Installers installers;
  installers.pip = python.executable.empty() ? "pip" : shell_quoted(python.executable) + " -m pip";
  if (!python.prefix.empty() && contains(host::read_head(python.prefix + "/pyvenv.cfg"), "\nuv = ")) {
    installers.pip = fill("VIRTUAL_ENV={} uv pip", {shell_quoted(python.prefix)});
  }
  installers.conda_prefix = either(python.conda_prefix, torch.conda_prefix);
  const string release = host::read_head(host::system_path("/etc/os-release"));
  const Words family = split(assigned_value(release, "ID") + " " + assigned_value(release, "ID_LIKE"));
  if (has(family, "debian") || has(family, "ubuntu")) installers.system = "apt";
  if (has(family, "fedora") || has(family, "rhel")) installers.system = "dnf";
  return installers;
}

std::vector<FlagLead> follow_flags(const Vendor& vendor, const Request& request) {
  std::vector<FlagLead> leads;
  for (const string& variable : flag_variables()) {
    for (const string& word : quoted_words(get(request.environment, variable))) {
      // -I/x, -isystem /x and -Wl,-rpath,/x:/y alike.
      for (const string& part : split(word, ",:=")) {
        const string folder = contains(part, "/") ? part.substr(part.find('/')) : "";
        if (folder.empty() || ends_with(folder, "/stubs")) continue;
        const string file =
            host::find_path(folder, {vendor.runtime_header, fill("lib{}.so", {vendor.runtime_library})});
        const int depth = ends_with(file, ".so") ? 1 : static_cast<int>(fields(vendor.runtime_header, '/').size());
        if (!file.empty()) leads.push_back({variable, host::real_path(folder), parent(host::real_path(file), depth)});
      }
    }
  }
  return leads;
}

void survey_vendor(VendorFacts& own, const Request& request, const Facts& facts) {
  const Vendor& vendor = *own.vendor;
  Words libraries = needed_libraries(vendor, request, facts.torch);
  append(libraries, libraries_of(vendor, request.optional_libraries));
  libraries.push_back(vendor.runtime_library);
  if (vendor.library("nvml") != nullptr) libraries.emplace_back("nvml");
  own.search = search_toolkits(vendor, request, facts.python, facts.torch, libraries);
  own.flag_leads = follow_flags(vendor, request);

  HostCompilers& compilers = own.host_compilers;
  bool unfit = false;
  for (const Toolkit& toolkit : own.search.toolkits) {
    unfit = unfit || (toolkit.usable() && (compilers.all.empty() || !host_compiler_fits(compilers.all[0], toolkit)));
  }
  if (unfit && !compilers.pin && !vendor.host_compiler_pins.empty()) add_other_host_compilers(compilers, own.search);
}

// The kernel's files are read in any case: they cost nothing, and show the driver's version.
Inventories survey_devices(const std::vector<const Vendor*>& concerned, const Request& request, Scope scope) {
  if (scope == Scope::everything) return probe_devices(all_kinds(), Depth::everything);
  Inventories inventories(concerned.size());
  host::side_by_side(concerned.size(), [&](size_t at) {
    const bool with_tools =
        scope == Scope::build && (request.runtime || architectures_need_devices(request, *concerned[at]));
    inventories[at] = probe_devices({concerned[at]->backend}, with_tools ? Depth::driver : Depth::files)[0];
  });
  return inventories;
}

}  // namespace

Facts survey_torch(const Request& request, bool with_python) {
  Facts facts;
  facts.machine = host::machine_name();
  facts.system = lower(host::kernel_name());
  Words plugins;
  for (const Vendor* vendor : vendors()) add_once(plugins, vendor->torch_plugin);
  Words packages = plugins;
  packages.emplace_back("torch");
  const Given named = named_torch(request);
  // Without torch, the interpreter's environment may still hold a toolkit.
  if (with_python || !named || lower(named.value) == "none") facts.python = find_python(request, packages);
  facts.torch = find_torch(request, facts.python, plugins);
  if (!named) facts.torch_outside_isolation = find_torch(request, python_outside_isolation(facts.python, request), {});
  facts.installers = find_installers(facts.python, facts.torch);
  return facts;
}

Facts survey(const Request& request, Scope scope) {
  Facts facts;
  std::vector<VendorFacts> all(vendors().size());
  // Python's start is the longest wait, so what does not depend on torch runs beside it.
  host::side_by_side(2, [&](size_t job) {
    if (job == 0) facts = survey_torch(request, scope == Scope::everything);
    for (size_t at = 0; job == 1 && at < all.size(); ++at) {
      const Vendor& vendor = *vendors()[at];
      all[at].vendor = &vendor;
      all[at].pin = binding_pin(vendor, request);
      const bool possible = request.backend.empty() || request.backend == vendor.backend;
      if (possible && !vendor.host_compiler_pins.empty()) {
        all[at].host_compilers = preferred_host_compiler(vendor, request);
      }
    }
  });
  facts.vendors.swap(all);
  if (request.backend == "cpu" && scope != Scope::everything) return facts;

  const VendorFacts* demanded = demanded_vendor(request, facts);
  const bool devices_known = demanded != nullptr || scope == Scope::everything;
  host::side_by_side(facts.vendors.size() + 1, [&](size_t at) {
    if (at < facts.vendors.size()) {
      VendorFacts& own = facts.vendors[at];
      if (demanded == nullptr || demanded == &own || scope == Scope::everything) survey_vendor(own, request, facts);
    } else if (devices_known) {
      facts.inventories =
          survey_devices(demanded != nullptr ? std::vector{demanded->vendor} : vendors(), request, scope);
    }
  });
  if (devices_known || facts.torch.found()) return facts;
  std::vector<const Vendor*> usable;
  for (const VendorFacts& own : facts.vendors) {
    if (own.search.has_usable()) usable.push_back(own.vendor);
  }
  facts.inventories = survey_devices(usable, request, scope);
  return facts;
}

}  // namespace accel

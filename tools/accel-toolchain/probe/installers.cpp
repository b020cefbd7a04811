// How software gets onto this machine.
#include "probe/store_probe.h"

#include "base/line_formats.h"
#include "probe/toolkit_probe.h"

namespace accel {
namespace {

// From /etc/os-release:  ID=rocky  ID_LIKE="rhel centos"
optional<Installer> system_installer(string_view os_release) {
  const Strings family = split(assigned_value(os_release, "ID") + " " + assigned_value(os_release, "ID_LIKE"));
  if (has(family, "fedora") || has(family, "rhel")) return Installer::dnf;
  if (has(family, "debian") || has(family, "ubuntu")) return Installer::apt;
  return {};
}

// A shell's hook makes these tools functions, and leaves the program's path in a variable.
optional<Path> find_tool(Probe& probe, const Strings& names, const Strings& variables) {
  for (const string& name : names) {
    if (optional<Path> program = probe.find_program(name)) return program;
  }
  for (const string& variable : variables) {
    optional<Path> program = probe.variable(variable);
    if (program && probe.platform.is_absolute(*program) && probe.is_program(*program)) {
      return probe.platform.to_path(*program);
    }
  }
  return {};
}

// Both answer from the lists that they have, without root and without the network.
bool is_offered(Probe& probe, Installer installer, const Strings& packages) {
  const bool is_apt = installer == Installer::apt;
  const optional<Path> program = probe.find_program(is_apt ? "apt-get" : "dnf");
  if (!program) return false;
  Strings words = {*program};
  append(words, split(is_apt ? "--simulate -qq -o APT::Cmd::Pattern-Only=true install" : "--cacheonly --quiet list"));
  append(words, packages);
  return probe.run({words}).ok();
}

void ask_system(Probe& probe, const Install& install, Installers& installers) {
  // apt is slow to start, and dnf is content if it has any of several.
  const bool is_apt = install.installer == Installer::apt;
  bool has_all = !is_apt || is_offered(probe, Installer::apt, install.packages);
  for (const string& package : is_apt ? Strings() : install.packages) {
    has_all = has_all && is_offered(probe, Installer::dnf, {package});
  }
  if (has_all) append(installers.system_packages, install.packages);
  // Container images delete apt's lists. dnf fetches its own when it installs.
  installers.lacks_package_lists = probe.find_system_paths({"var/lib/apt/lists/*_Packages*"}).empty();
}

Strings find_libraries_at_hand(Probe& probe, const Machine& machine, const Vendor& vendor, const Version& release) {
  Toolkit empty;
  empty.version = release;
  empty.api_version = release;
  add_libraries(probe, vendor, machine.request, machine.snapshot, empty);
  Strings names;
  for (const Library& library : empty.libraries) names.push_back(library.name);
  return names;
}

// Its bare name, if PATH leads to this very program.
optional<string> as_typed(Probe& probe, const optional<Path>& program) {
  const optional<Path> found = program ? probe.find_program(base_name(*program)) : std::nullopt;
  if (found && probe.real_path(*found) == probe.real_path(*program)) {
    return probe.platform.program_name(*program);
  }
  return program;
}

}  // namespace

Installers find_installers(Probe& probe, const Probed<Python>& python, const optional<Path>& interpreter,
                           const Probed<Torch>& torch) {
  Installers installers;
  installers.python = interpreter;
  if (python.is_known() && contains(probe.read_head(python->prefix + "/pyvenv.cfg"), "\nuv = ")) {
    installers.uv_environment = python->prefix;
    const Path above = parent(python->prefix);
    if (base_name(python->prefix) == ".venv" && probe.exists(above + "/uv.lock")) installers.uv_project = above;
  }
  if (torch.is_known()) installers.conda_prefix = torch->conda_prefix;
  if (python.is_known() && python->is_conda) installers.conda_prefix = python->prefix;
  installers.system = system_installer(probe.skipping_unanswered().read_system_file("/etc/os-release"));
  return installers;
}

bool look_up_what_fixes_need(const System& system, const Plan& plan, const optional<Path>& helper, Machine& machine) {
  Probe probe = Probe(system).skipping_unanswered();
  Installers& installers = machine.snapshot.installers;
  bool installs = false;
  bool replaces = false;
  bool uses_pip = false;
  for (const Finding& finding : plan.findings.all) {
    for (const Remedy& remedy : finding.fix.remedies) {
      uses_pip = uses_pip || remedy.replacement || (remedy.install && remedy.install->installer == Installer::pip);
      replaces = replaces || remedy.replacement;
      installs = installs || replaces || remedy.install || !remedy.store_entries.empty();
      installs = installs || finding.code == Code::driver_too_old;
      if (remedy.install && remedy.install->is_systems()) ask_system(probe, *remedy.install, installers);
    }
  }
  if (!installs) return false;

  if (replaces) registry().probe_surroundings(system, machine);
  const Probed<Python>& python = machine.snapshot.python;
  if (uses_pip && python.is_known() && probe.find_path_in(python->module_path, {"EXTERNALLY-MANAGED"})) {
    if (!probe.exists(python->prefix + "/pyvenv.cfg")) registry().find_new_environment(probe, *python, installers);
  }
  installers.helper = as_typed(probe, helper);
  installers.conda = as_typed(probe, find_conda(probe));
  installers.uv = as_typed(probe, find_uv(probe));
  if (vendor_for(plan.backend) != nullptr && !machine.snapshot.torch.is_unknown()) {
    const Vendor& vendor = *vendor_for(plan.backend);
    const optional<Version> release = plan.release ? plan.release : vendor.usual_release;
    if (release) installers.libraries_at_hand = find_libraries_at_hand(probe, machine, vendor, *release);
    if (plan.torch->is_condas()) {
      installers.libraries_without_headers = libraries_beside_torch(probe, vendor, plan.torch);
    }
  }
  installers.is_complete = true;
  return true;
}

optional<Path> find_conda(Probe& probe) {
  return find_tool(probe, split("micromamba mamba conda"), split("MAMBA_EXE CONDA_EXE"));
}

optional<Path> find_uv(Probe& probe) { return find_tool(probe, {"uv"}, {"UV"}); }

}  // namespace accel

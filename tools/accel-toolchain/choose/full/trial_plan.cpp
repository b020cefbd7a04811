// What `check --compile` builds and loads.
#include "choose/full/further_checks.h"

#include "python_programs.h"
#include "vendors/registry.h"

namespace accel {
namespace {

// Where one is missing, a warning has said so, and a build without torch still works.
bool has_what_torchs_headers_include(const Torch& torch, const Toolkit& toolkit) {
  for (const string& name : torch.requirements.header_libraries) {
    if (toolkit.library(name) == nullptr) return false;
  }
  return !torch.requirements.header_libraries.empty();
}

// torch's builds know nothing of a toolkit but include and lib64 beneath the root that we export.
void add_root(const Vendor& vendor, const Plan& plan, TrialCompile& trial) {
  const Path& root = get(plan.settings.environment, vendor.places.hints[0]);
  if (root != "/usr") trial.command.push_back(format("-I{}/include", {root}));
  trial.link_command.push_back(format("-L{}/lib64", {root}));
  for (const Path& folder : plan.settings.build->toolkit.library_dirs) {
    append(trial.link_command, {"-Xlinker", "-rpath=" + folder});
  }
}

void add_chosen_places(const Vendor& vendor, const Plan& plan, TrialCompile& trial) {
  const Toolkit& toolkit = plan.build->toolkit;
  trial.toolkits_headers = vendor.header_patterns;
  trial.toolkits_libraries = {format("lib{}*", {vendor.runtime_library})};
  trial.chosen_places = {plan.settings.tree_folder};
  for (const Paths* folders : {&toolkit.include_dirs, &toolkit.library_dirs, &toolkit.other_prefixes}) {
    append(trial.chosen_places, *folders);
  }
  if (!toolkit.shares_root()) trial.chosen_places.push_back(toolkit.root);
  if (plan.torch.is_known()) append(trial.chosen_places, {plan.torch->folder, plan.torch->prefix() + "/include"});
  for (const Library& library : toolkit.libraries) add_once(trial.chosen_places, library.prefix.value_or(""));
}

// conda keeps torch's headers and libraries in the environment's own folders, and links only some from the package.
void add_torch(const Torch& torch, const Snapshot& snapshot, TrialCompile& trial) {
  Paths prefixes = {torch.folder};
  add_once(prefixes, torch.prefix());
  for (const Path& prefix : prefixes) {
    trial.command.push_back(format("-I{}/include", {prefix}));
    trial.linker().push_back(format("-L{}/lib", {prefix}));
  }
  for (const string& library : trial.torch_libraries) trial.linker().push_back("-l" + library);
  trial.command.push_back("-std=c++" + std::to_string(torch.requirements.cxx_standard.value_or(17)));
  if (torch.cxx11_abi == false) trial.command.emplace_back("-D_GLIBCXX_USE_CXX11_ABI=0");

  string includes = format("#include <{}>\n", {*trial.torch_header});
  if (snapshot.python.is_known() && snapshot.python->headers.is_known()) {
    const Path& headers = *snapshot.python->headers;
    trial.command.push_back("-I" + headers);
    // There Python.h asks the linker for Python's library.
    if (snapshot.platform.uses_msvc) trial.command.push_back(format("-L{}/libs", {parent(headers)}));
    includes += "#include <pybind11/pybind11.h>\n";
  }
  // A call into c10 that passes a std::string, so that the loader has a symbol and an ABI to check.
  trial.source = includes + trial.source + "void trial_check(int n) { TORCH_CHECK(n > 0, \"n is \", n); }\n";
}

}  // namespace

TrialCompile plan_trial(const Machine& machine, const Plan& plan) {
  const Snapshot& snapshot = machine.snapshot;
  const Vendor* vendor = vendor_for(plan.backend);
  TrialCompile trial = vendor->trial(*plan.settings.build);
  for (const Path& folder : plan.settings.include_dirs) trial.command.push_back("-I" + folder);
  if (!trial.link_command.empty()) add_root(*vendor, plan, trial);
  if (plan.build->uses_msvc() || !trial.link_command.empty()) trial.environment = plan.settings.environment;
  if (trial.makes_library && !plan.build->uses_msvc()) add_chosen_places(*vendor, plan, trial);
  const bool is_meant =
      machine.request.needs_torch || has_what_torchs_headers_include(*plan.torch, plan.build->toolkit);
  const bool with_torch = is_meant && vendor_of(plan.torch) == vendor && trial.torch_header;
  if (with_torch) add_torch(*plan.torch, snapshot, trial);

  // A torch that was named by its folder may not be this Python's.
  const bool is_pythons = !with_torch || (snapshot.python.is_known() &&
                                          get(snapshot.python->package_folders, "torch") == plan.torch->folder);
  if (trial.makes_library && snapshot.interpreter && is_pythons && !machine.request.is_cross_compiling()) {
    trial.load_command = {*snapshot.interpreter, "-B", "-c", load_library_py};
    if (with_torch) trial.load_command.emplace_back("torch");
  }
  return trial;
}

}  // namespace accel

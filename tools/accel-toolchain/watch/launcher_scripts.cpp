// The scripts by which a build reaches the launcher.
#include "base/quoting.h"
#include "extras/extras.h"
#include "probe/toolkit_probe.h"
#include "report/saved_machine.h"
#include "system/full/operations.h"
#include "watch/launcher.h"
#include "watch/toolkit_root.h"

namespace accel {
namespace {

// Without a compiler, the script's arguments start with one.
void write_stand_in(System& system, const Path& script, const Path& folder, const Path& compiler) {
  // ccache tells compilers apart by their files, and this is the one that it sees.
  const string stamp = std::to_string(system.operations().time_of_writing(compiler).value_or(0));
  const string helper = posix_shell_quoted(system.own_path());
  const string command = compiler.empty() ? "\"$@\"" : posix_shell_quoted(compiler) + " \"$@\"";
  system.operations().steps()->write_program(
      script, format("#!/bin/sh\n# {}\n[ -n \"${}\" ] || [ ! -x {} ] || exec {} compile --folder {} -- {}\nexec {}\n",
                     {stamp, in_step_variable, helper, helper, posix_shell_quoted(folder), command, command}));
}

Path write_general_script(System& system, const Machine& machine, const Path& folder) {
  system.write_file(folder + "/machine.json", saved_machine_text(machine, system.secrets));
  write_stand_in(system, folder + "/launch", folder, "");
  return folder + "/launch";
}

string exported_or_users(const System& system, const Plan& plan, const string& variable) {
  return value_or(get(plan.settings.environment, variable), get(system.environment(), variable));
}

void stand_in_for_device_compiler(System& system, const Request& request, const Path& folder, Plan& plan) {
  const Vendor& vendor = *vendor_for(plan.backend);
  StringMap& exports = plan.settings.environment;
  const bool is_merged = can_be_merged(request, plan);
  if (is_merged) {
    write_merged_root(system, plan, folder);
    write_stand_in(system, format("{}/bin/{}", {folder, vendor.compiler}), folder,
                   format("{}/libexec/{}", {folder, vendor.compiler}));
    // torch runs the compiler beneath that root, so Python gets this one even where the toolkit's own would do.
    exports["_ACCEL_IN_PYTHON"] = format("{}={}", {vendor.places.hints[0], folder});
    edit_path_variable(request, plan.platform, {"PATH", {folder + "/bin"}}, plan.settings);
    if (needs_merged_root(request, plan)) move_settings_to(request, folder, plan);
  }

  // Where it is not set, torch puts ccache before the compiler by itself.
  const string& variable = step_rules(vendor).torchs_compiler_variable;
  string torchs = exported_or_users(system, plan, variable);
  if (torchs.empty() && !is_merged) torchs = plan.platform.command_line({plan.settings.build->toolkit.driver().path});
  if (!variable.empty() && !torchs.empty()) {
    exports[variable] = format("{} {}", {plan.platform.command_line({folder + "/launch"}), torchs});
  }
}

// Other compilers' folders tell build tools where a toolkit is, so they keep their place.
bool is_gccs_name(const string& name) {
  const string bare = trim(name, "-.0123456789");
  return has(split("cc gcc c++ g++"), bare.substr(bare.rfind('-') + 1));
}

void stand_in_for_host_compilers(System& system, const Request& request, const Path& folder, Plan& plan) {
  Probe probe = Probe(system).skipping_closed();
  const Paths search_path = plan.platform.split_paths(exported_or_users(system, plan, "PATH"));
  const string multiarch = multiarch_folder(plan.platform);
  Strings names = {"cc", "gcc", "c++", "g++", multiarch + "-gcc", multiarch + "-g++"};
  for (const char* variable : {"CC", "CXX"}) {
    const string named = exported_or_users(system, plan, variable);
    if (split(named + folder).size() != 1 || !is_gccs_name(base_name(named))) continue;
    if (!contains(named, "/")) add_once(names, named);
    if (!starts_with(named, "/")) continue;
    const Path script = format("{}/named/{}/{}", {folder, short_hash(named), base_name(named)});
    write_stand_in(system, script, folder, named);
    plan.settings.environment[variable] = script;
  }

  StringMap compilers;
  for (const string& name : names) {
    for (const Path& place : search_path) {
      const Path program = format("{}/{}", {place, name});
      if (plan.platform.is_absolute(place) && probe.is_program(program)) compilers.emplace(name, program);
    }
  }
  // Another PATH gets other scripts, since a build may be running with these.
  const Path programs = format("{}/programs/{}", {folder, short_hash(write_json(Json::object(compilers)))});
  for (const auto& [name, program] : compilers) {
    write_stand_in(system, format("{}/{}", {programs, name}), folder, program);
  }
  edit_path_variable(request, plan.platform, {"PATH", {programs}}, plan.settings);
}

}  // namespace

void put_launcher_in_front(System& system, const Machine& machine, Plan& plan) {
  const Request& request = machine.request;
  const Path folder = folder_for_root(plan, system.own_path());
  if (!machine.snapshot.cache_folder.is_known() || system.operations().steps() == nullptr) return;
  system.make_private_folder(parent(plan.settings.tree_folder));
  Machine lasting = machine;
  // Downloads were allowed for this command alone.
  lasting.request.installs = false;
  const Path launcher = write_general_script(system, lasting, folder);

  if (plan.build) stand_in_for_device_compiler(system, request, folder, plan);
  stand_in_for_host_compilers(system, request, folder, plan);
  Strings steps = split("C_COMPILER CXX_COMPILER");
  if (plan.build && vendor_for(plan.backend)->language) {
    steps.push_back(*vendor_for(plan.backend)->language + "_COMPILER");
  }
  for (const string& step : steps) {
    const string variable = format("CMAKE_{}_LAUNCHER", {step});
    const string users = exported_or_users(system, plan, variable);
    plan.settings.environment[variable] = users.empty() ? launcher : format("{};{}", {launcher, users});
  }
}

string write_launcher(System& system, const Machine& machine, const Plan& plan) {
  if (system.operations().steps() == nullptr || (!plan.build && !plan.torch.is_known())) return {};
  return write_general_script(system, machine, plan.settings.tree_folder + "/launcher");
}

}  // namespace accel

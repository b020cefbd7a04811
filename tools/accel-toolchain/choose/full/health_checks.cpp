// The findings for torch's own loading.
#include "choose/full/further_checks.h"

#include "base/quoting.h"

namespace accel {
namespace {

// Takes the folders of these files out.
Fix shorten_library_path(const Machine& machine, const Paths& files) {
  const Platform& platform = machine.snapshot.platform;
  Paths folders;
  for (const Path& file : files) add_once(folders, parent(file));
  Paths kept;
  for (const Path& entry : platform.split_paths(get(machine.request.environment, "LD_LIBRARY_PATH"))) {
    if (!has(folders, parent(entry + "/file"))) kept.push_back(entry);
  }
  return set_variable_fix(format("Take {} out of LD_LIBRARY_PATH", {join(folders)}), "LD_LIBRARY_PATH",
                          non_empty(platform.join_paths(kept)));
}

void check_torch_loads(const Machine& machine, const Health& health, Findings& findings) {
  const Torch& torch = *machine.snapshot.torch;
  const string problem = health.torch_failure ? format("torch {} cannot be imported: {}",
                                                       {torch.version.text, failure_text(*health.torch_failure)})
                                              : "";
  if (!health.shadowing_files.empty()) {
    const string shadowing =
        format("LD_LIBRARY_PATH gives torch {} in place of its own", {excerpt(join(health.shadowing_files))});
    findings.add(health.torch_failure ? Severity::error : Severity::warning, Code::library_shadowed,
                 health.torch_failure ? format("{}. {}", {problem, shadowing}) : shadowing,
                 shorten_library_path(machine, health.shadowing_files));
  } else if (health.torch_failure) {
    Fix fix;
    if (!torch.is_condas()) {
      const string requirement = "torch==" + before(torch.version.text, "+");
      fix = install_fix("Restore the packages that this torch pins",
                        python_install(machine.snapshot.installers, {requirement}));
    }
    findings.error(Code::torch_broken, problem, fix.or_else(advice("Reinstall torch from where it came")));
  }
}

// Uninstalling a package deletes the files that it shares, so their other owners are installed again.
Fix remove_packages(const Machine& machine, const Health& health, const Strings& names) {
  Strings damaged;
  for (const SharedFile& shared : health.shared_files) {
    if (has(names, before(shared.other, "=="))) add_once(damaged, shared.kept);
  }
  Install install = python_install(machine.snapshot.installers, damaged, {"--force-reinstall", "--no-deps"});
  install.removed_first = names;
  return install_fix(format("Remove {}", {names.size() == 1 ? names[0] : "them"}), install);
}

void check_wheels(const Machine& machine, const Health& health, Findings& findings) {
  const Strings& others = health.other_majors_wheels;
  if (!others.empty()) {
    Fix fix = remove_packages(machine, health, others);
    if (!health.their_users.empty()) {
      fix = advice(format("Keep {}, which they are for, in another environment", {join(health.their_users)}));
    }
    findings.warn(Code::runtimes_mixed,
                  format("wheels of another major than torch's runtime are installed: {}", {join(others)}), fix);
  }
  for (const SharedFile& shared : health.shared_files) {
    const string name = before(shared.other, "==");
    findings.warn(Code::files_overlap,
                  format("{} and {} have both installed {}, and the later one overwrote it",
                         {shared.kept, shared.other, shared.file}),
                  remove_packages(machine, health, {name}));
  }
}

}  // namespace

string failure_text(const LoadFailure& failure) {
  const string name = base_name(failure.file);
  if (failure.damage) return format("{} {}", {failure.file, *failure.damage});
  if (!failure.missing_libraries.empty()) {
    return format("{} needs {}, which the loader does not find", {name, excerpt(join(failure.missing_libraries))});
  }
  if (!failure.missing_versions.empty()) {
    return format("{} needs {}, which {} lacks",
                  {name, excerpt(join(failure.missing_versions)), failure.outdated_library});
  }
  const string count = failure.symbol_count == 1 ? "an undefined symbol:"
                                                 : std::to_string(failure.symbol_count) + " undefined symbols, such as";
  return format("{} has {} {}", {name, count, join(failure.symbols, " and ")});
}

Findings check_health(const Machine& machine) {
  Findings findings;
  if (!machine.snapshot.health) return findings;
  const Health& health = *machine.snapshot.health;
  if (health.unknown) {
    findings.error(Code::answer_unknown, "whether torch loads is unknown: " + *health.unknown, unknown_fix());
    return findings;
  }
  check_torch_loads(machine, health, findings);
  check_wheels(machine, health, findings);
  if (health.driver_stub) {
    Fix fix = advice("Take its folder out of the loader's configuration, and run ldconfig");
    if (contains(get(machine.request.environment, "LD_LIBRARY_PATH"), parent(*health.driver_stub))) {
      fix = shorten_library_path(machine, {*health.driver_stub});
    }
    findings.warn(
        Code::driver_is_stub,
        format("the loader takes the stub {} for the driver, so no device can be used", {*health.driver_stub}), fix);
  }
  return findings;
}

}  // namespace accel

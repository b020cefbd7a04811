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

Fix mend_torch(const Machine& machine, const LoadFailure& failure) {
  const Installers& installers = machine.snapshot.installers;
  if (!failure.missing_libraries.empty()) return missing_libraries_fix(machine, failure);
  Fix fix = refusal_fix(machine, failure);
  if (failure.damage && failure.package) {
    fix = reinstall_fix(installers, {*failure.package});
  } else if (fix.remedies.empty() && !failure.unmet_requirements.empty()) {
    fix = install_fix("Restore the packages that this torch pins",
                      python_install(installers, failure.unmet_requirements));
  }
  return fix.or_else(advice("Reinstall torch from where it came"));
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
    findings.error(Code::torch_broken, problem, mend_torch(machine, *health.torch_failure));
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
  const string users = join(health.their_users);
  const string mixed = format("wheels of another major than torch's runtime are installed: {}", {join(others)});
  if (!others.empty() && users.empty()) {
    findings.warn(Code::runtimes_mixed, mixed, remove_packages(machine, health, others));
  } else if (!others.empty()) {
    findings.note(Code::runtimes_mixed, format("{}. They are for {}", {mixed, users}));
  }
  for (const SharedFile& shared : health.shared_files) {
    const string name = before(shared.other, "==");
    findings.warn(Code::files_overlap,
                  format("{} and {} have both installed {}, and the later one overwrote it",
                         {shared.kept, shared.other, shared.file}),
                  has(others, name) && !users.empty()
                      ? advice(format("Keep {}, which {} is for, in another environment", {users, name}))
                      : remove_packages(machine, health, {name}));
  }
}

}  // namespace

string failure_text(const LoadFailure& failure) {
  const string name = base_name(failure.file);
  if (failure.damage) return format("{} {}", {failure.file, *failure.damage});
  switch (failure.refusal) {
    case Refusal::executable_stack:
      return name + " asks for an executable stack, which glibc refuses from 2.41 on";
    case Refusal::static_tls:
      return name + " needs more static TLS than glibc has left once a program runs";
    case Refusal::no_entry_point:
      return format("{} is imported, and does not export PyInit_{}", {name, before(name, ".")});
    case Refusal::other_python:
      return format("this Python does not take {} for the module {}", {name, before(name, ".")});
    case Refusal::none:
      break;
  }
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

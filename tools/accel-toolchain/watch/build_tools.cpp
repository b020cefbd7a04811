#include "watch/build_tools.h"

#include "base/errors.h"
#include "base/limits.h"
#include "install/installing.h"
#include "probe/full/isolation.h"
#include "probe/full/packages.h"
#include "probe/store_probe.h"
#include "probe/torch_files.h"
#include "watch/project.h"

namespace accel {
namespace {

struct Supplier {
  System& system;
  const Session& session;
  const Machine& machine;
  Paths folders;
  Probe probe{system};
  const Python& python = *machine.snapshot.python;

  [[nodiscard]] bool may_fetch() const { return session.installs || session.replaces_isolation; }

  optional<Path> metadata_of(const string& name) {
    Paths module_path = folders;
    append(module_path, python.module_path);
    return non_empty(get(installed_packages(probe, module_path), package_key(name)));
  }

  bool is_installed(const Requirement& requirement) {
    const optional<Path> metadata = metadata_of(requirement.name);
    return metadata && requirement.admits(metadata_version(probe, *metadata).value_or(""));
  }

  // Projects list more than they need. What may be fetched is given as they ask for it.
  bool can_do_without(const Requirement& requirement) {
    const string name = package_key(requirement.name);
    const bool is_exact = may_fetch() && !requirement.specifiers.empty();
    if (name == "cmake" || name == "ninja") return !is_exact && probe.find_program(name);
    if (may_fetch()) return false;
    if (name == "wheel") return is_installed(*parse_requirement(setuptools_that_builds_wheels));
    return metadata_of(name) && !required_floor(requirement.text());
  }

  // Without leave to install, it goes where a frontend's temporary environment would have gone.
  optional<Path> fetched(const Requirement& requirement) {
    InstallRequest wanted = build_tool_request(requirement, *machine.snapshot.installers.python, python);
    wanted.installer_options = session.installer_options;
    Machine target = machine;
    const bool is_stored = has(machine.snapshot.store.entries, wanted.name);
    if (!is_stored && !may_fetch()) return {};
    if (!is_stored && !session.installs) {
      target.request.store = Setting{"exec", session.folder + "/tools"};
      target.snapshot.store = read_store(system, target.request);
    }
    if (!is_stored) fetch_entries(system, target, {wanted});
    const string what =
        is_stored || session.installs ? "took from the store, for the build alone:" : "fetched, for the build alone:";
    write_note(system, session, Note::change, Json().set("what", what).set("item", requirement.text()));
    return target.snapshot.store.folder_of(wanted.name) + "/site-packages";
  }

  // Returns what that requires in turn.
  Strings supply(const Requirement& requirement) {
    const bool is_there = is_installed(requirement);
    if (is_there && requirement.extras.empty()) return {};
    if (!is_there && can_do_without(requirement)) return {};
    Json note = Json().set("requirement", requirement.text()).set("environment", python.prefix);
    try {
      const optional<Path> folder = is_there ? std::nullopt : fetched(requirement);
      if (folder) folders.insert(folders.begin(), *folder);
      const optional<Path> metadata = folder || is_there ? metadata_of(requirement.name) : std::nullopt;
      if (metadata) {
        return requirements_of(probe, *metadata, requirement.extras, marker_variables(python, probe.platform));
      }
    } catch (const Failure& failure) {
      note.set("install_problem", failure.what());
    }
    write_note(system, session, Note::missing, note);
    return {};
  }

  void supply_all(Strings waiting) {
    for (size_t at = 0; at < waiting.size() && at < limits::candidates; ++at) {
      const optional<Requirement> requirement = parse_requirement(waiting[at]);
      // The build is for the torch that is installed, whichever it asks for.
      if (!requirement || package_key(requirement->name) == "torch" || asks_index_for_us(waiting[at])) continue;
      if (marker_holds(requirement->marker, marker_variables(python, probe.platform)) != true) continue;
      for (const string& further : supply(*requirement)) add_once(waiting, further);
    }
  }
};

// An isolated build gets the newest, and projects come to rely on that. 77 reads today's licence fields.
void ask_for_recent_setuptools(Supplier& supplier, Strings& requirements) {
  for (string& text : requirements) {
    optional<Requirement> requirement = parse_requirement(text);
    if (!supplier.may_fetch() || !requirement || package_key(requirement->name) != "setuptools") continue;
    const bool has_own_floor = required_floor(text) && !required_floor(text)->is_before(Version(77));
    if (has_own_floor || !requirement->marker.empty() || requirement->url || !requirement->admits("77.0.3")) continue;
    requirement->specifiers.push_back({">=", "77"});
    text = requirement->text();
    return;
  }
  if (!supplier.metadata_of("wheel")) add_wheel_builder(requirements);
}

}  // namespace

Paths supply_build_tools(System& system, const Request& request, const Session& session, const ToolsRequest& wanted) {
  Probe probe(system);
  Machine machine{request};
  Snapshot& snapshot = machine.snapshot;
  snapshot.python = ask_python(probe, wanted.interpreter, {});
  // A build that is still isolated has been given what it needs.
  if (!snapshot.python.is_known() || frontend_of(snapshot.python->prefix)) return {};
  snapshot.installers = find_installers(probe, snapshot.python, wanted.interpreter, Absent{});
  snapshot.store = read_store(system, request);

  Supplier supplier{system, session, machine, wanted.folders};
  Strings requirements = wanted.requirements;
  if (wanted.with_projects) {
    requirements = declared_build_requirements(probe, wanted.interpreter, system.absolute_path("."));
    if (wanted.is_for_wheel) ask_for_recent_setuptools(supplier, requirements);
  }
  supplier.supply_all(requirements);
  supplier.folders.resize(supplier.folders.size() - wanted.folders.size());
  return supplier.folders;
}

void note_built_project(System& system, const Session& session) {
  Probe probe = Probe(system).skipping_unanswered();
  const Path folder = system.absolute_path(".");
  ProjectFiles files;
  add_project_files(probe, folder, files);
  if (files.kernels.empty()) return;
  for (const Path& kernel : files.kernels) {
    for (const Path& object : files.objects) {
      const bool is_its_object = before(base_name(object), ".") == before(base_name(kernel), ".");
      if (is_its_object &&
          (contains(object, base_name(kernel)) || base_name(parent(object)) == base_name(parent(kernel)))) {
        return;
      }
    }
  }
  const string kernel = files.kernels[0].substr(folder.size() + 1);
  write_note(system, session, Note::project, Json().set("folder", folder).set("kernel", kernel));
}

}  // namespace accel

#include "watch/session.h"

#include <chrono>

#include "base/errors.h"
#include "explain/signatures.h"
#include "probe/probe.h"
#include "python_programs.h"
#include "report/saved_machine.h"
#include "system/full/operations.h"

namespace accel {
namespace {

constexpr const char* session_variable = "_ACCEL_SESSION";

Path folder_for(const Session& session, Note kind) {
  constexpr const char* names[] = {"step", "edit", "change", "missing", "project", "device", "traceback"};
  return format("{}/{}", {session.folder, names[static_cast<size_t>(kind)]});
}

// pip and uv spell these alike.
Strings index_options(const System& system, const Strings& command) {
  Strings options;
  for (size_t at = 0; at < command.size(); ++at) {
    const string name = before(command[at], "=");
    if (name == "--no-index") options.push_back(name);
    if (!has(split("-i --index-url --extra-index-url -f --find-links --trusted-host"), name)) continue;
    string value = after(command[at], "=");
    if (value.empty() && at + 1 < command.size()) value = command[++at];
    append(options, {name, Probe(system).skipping_closed().exists(value) ? system.absolute_path(value) : value});
  }
  return options;
}

}  // namespace

Session start_session(System& system, const Path& folder, const Machine& machine, const Plan& plan,
                      const Strings& command, bool replaces_isolation) {
  const StepOperations* steps = system.operations().steps();
  Session session = {folder,
                     machine.request.installs,
                     replaces_isolation,
                     index_options(system, command),
                     machine.snapshot.unused_torch,
                     steps != nullptr && steps->errors_are_discarded()};
  const Paths users = plan.platform.split_paths(get(machine.request.environment, "LD_RUN_PATH"));
  for (const Path& each : plan.platform.split_paths(get(plan.settings.environment, "LD_RUN_PATH"))) {
    if (!has(users, each) && !plan.settings.run_paths.empty()) session.run_paths.push_back(each);
  }
  Json facts = Json().set("run_paths", session.run_paths);
  facts.set("installs", Json::boolean(session.installs));
  facts.set("replaces_isolation", Json::boolean(session.replaces_isolation));
  facts.set("installer_options", session.installer_options).set("unused_torch", session.unused_torch);
  facts.set("errors_are_discarded", Json::boolean(session.errors_are_discarded));
  facts.set("assumes_gpu", Json::boolean(machine.request.assumes_gpu && plan.build));
  facts.set("helper", system.own_path()).set("tools", Json::object(build_tools_by_module()));
  system.write_file(session.facts_file(), write_json(facts));
  system.write_file(session.machine_file(), saved_machine_text(machine, system.secrets));
  system.write_file(folder + "/python/sitecustomize.py", watch_python_py);
  return session;
}

optional<Session> current_session(const System& system) {
  Session session{system.platform().to_path(get(system.inherited_environment(), session_variable))};
  if (session.folder.empty()) return {};
  const optional<string> text = Probe(system).skipping_closed().read_text(session.facts_file());
  if (!text) return {};
  const Json facts = parse_json(*text).value;
  session.installs = is_true(facts["installs"]);
  session.replaces_isolation = is_true(facts["replaces_isolation"]);
  session.installer_options = texts_of(facts["installer_options"]);
  session.run_paths = texts_of(facts["run_paths"]);
  session.unused_torch = facts["unused_torch"].as_text();
  session.errors_are_discarded = is_true(facts["errors_are_discarded"]);
  return session;
}

void export_session(const System& system, const Session& session, BuildSettings& settings) {
  StringMap& exports = settings.environment;
  exports[session_variable] = session.folder;
  const string& users = get(system.environment(), "PYTHONPATH");
  exports["PYTHONPATH"] = system.platform().written(session.folder + "/python");
  if (!users.empty()) exports["PYTHONPATH"] += system.platform().list_separator + users;
  if (!session.replaces_isolation) return;
  // pip reads this as the value of the setting that the option turns off.
  exports["PIP_NO_BUILD_ISOLATION"] = "0";
  exports["UV_NO_BUILD_ISOLATION"] = "1";
}

void write_note(System& system, const Session& session, Note kind, const Json& note) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const string text = write_json(note);
  const string time = std::to_string(std::chrono::duration_cast<std::chrono::nanoseconds>(now).count());
  try {
    if (!Probe(system).exists(session.facts_file())) return;
    system.write_file(format("{}/{}-{}.json", {folder_for(session, kind), time, short_hash(text)}), text);
  } catch (const Failure& failure) {
    // The step itself has not failed.
    system.print(Stream::errors, format("accel-toolchain: {}\n", {failure.what()}));
  }
}

std::vector<Json> read_notes(const System& system, const Session& session, Note kind) {
  Probe probe = Probe(system).skipping_closed();
  const Path folder = folder_for(session, kind);
  Strings names = probe.list_folder(folder);
  sort_naturally(names);
  std::vector<Json> notes;
  for (const string& name : names) {
    if (!ends_with(name, ".json")) continue;
    notes.push_back(parse_json(probe.read_text(format("{}/{}", {folder, name})).value_or("")).value);
  }
  return notes;
}

Strings texts_of(const Json& list) {
  Strings texts;
  for (const Json& item : list.items) texts.push_back(item.text);
  return texts;
}

}  // namespace accel

// One run of exec, and the journal in which the launcher and the Python hook tell it what happened.
//
// It is a scratch folder. Each note is a JSON file of its own, so that writers need no lock.
#pragma once

#include "base/json.h"
#include "model/plan.h"
#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

struct Session {
  Path folder;
  bool installs = false;
  // The frontend would have fetched a build's requirements, so we do, whether or not we may install.
  bool replaces_isolation = false;
  Strings installer_options{};
  optional<Path> unused_torch{};
  bool errors_are_discarded = false;
  Paths run_paths{};  // in the store, as the exports give them to every link

  // It is written first, so its time is that of the start.
  [[nodiscard]] Path facts_file() const { return folder + "/session.json"; }
  [[nodiscard]] Path machine_file() const { return folder + "/machine.json"; }
};

enum class Note {
  step,       // of a compiler, whether or not it failed
  edit,       // that has cured one
  change,     // for the user to know of
  missing,    // a build requirement
  project,    // that a Python build has finished
  device,     // that a build script has asked torch for, in vain
  traceback,  // with which a Python process ended
};

// `folder` is empty and exists.
Session start_session(System& system, const Path& folder, const Machine& machine, const Plan& plan,
                      const Strings& command, bool replaces_isolation);
// That of the enclosing exec, unless it has ended.
optional<Session> current_session(const System& system);
// The variables by which the launcher, Python and the frontends take part.
void export_session(const System& system, const Session& session, BuildSettings& settings);

void write_note(System& system, const Session& session, Note kind, const Json& note);
// The oldest first.
std::vector<Json> read_notes(const System& system, const Session& session, Note kind);

Strings texts_of(const Json& list);
inline bool is_true(const Json& value) { return value.text == "true"; }

}  // namespace accel

#include "watch/launcher.h"

#include "base/errors.h"
#include "base/limits.h"
#include "choose/choose.h"
#include "choose/fixes.h"
#include "explain/diagnosis.h"
#include "explain/subjects.h"
#include "install/installing.h"
#include "probe/store_probe.h"
#include "probe/toolkit_probe.h"
#include "report/saved_machine.h"
#include "system/full/operations.h"
#include "watch/step_edit.h"
#include "watch/store_paths.h"

namespace accel {
namespace {

// A compiler cache that goes by a compiler's name looks on PATH for the real one, and must not find our script.
EnvironmentChanges step_environment(const System& system, const Path& folder) {
  Paths kept;
  for (const Path& entry : fields(get(system.inherited_environment(), "PATH"), ':')) {
    if (!is_within(entry, folder + "/programs")) kept.push_back(entry);
  }
  EnvironmentChanges changes = {{{in_step_variable, "1"}}};
  if (system.inherited_environment().count("PATH") > 0) changes.set["PATH"] = join(kept, ":");
  return changes;
}

// The toolkits stay those of the start. The store may have grown since.
void look_for_libraries(const System& system, const Strings& names, Machine& machine) {
  Probe probe = Probe(system).skipping_unanswered();
  for (const string& name : names) machine.request.libraries.push_back({name, {}, false});
  machine.snapshot.store = read_store(system, machine.request);
  for (VendorSnapshot& own : machine.snapshot.vendors) {
    if (!own.search.is_known()) continue;
    for (Installation& installation : own.search->installations) {
      if (!installation.toolkit.is_known()) continue;
      installation.toolkit->libraries.clear();
      add_libraries(probe, *vendor_for(own.backend), machine.request, machine.snapshot, *installation.toolkit);
    }
  }
}

struct Launch {
  System& system;
  const Path& folder;
  const optional<Session>& session;
  const EnvironmentChanges& changes;
  Step step;
  StepOperations& steps = *system.operations().steps();
  Strings changes_made{};
  optional<string> install_problem{};

  void apply(const StepEdit& edit) {
    step.words = edited(step.words, edit);
    changes_made.push_back(edit.description);
  }

  void fetch(const Machine& machine, const Findings& findings) {
    Machine other = machine;
    other.request.installs = false;
    for (const string& entry : install_entries(system, other, entries_that_cure(findings))) {
      const InstallRequest fetched = install_request_for(entry);
      changes_made.push_back(format("fetched {} into the store, under {},", {fetched.title, fetched.recipe.licence}));
    }
  }

  optional<StepEdit> find_cure(const Matches& matches, Machine& machine) {
    const Plan plan = choose(machine);
    if (plan.findings.failed()) return {};
    for (const Diagnosis& diagnosis : diagnose(matches, {machine, plan, true})) {
      optional<StepEdit> edit = diagnosis.cure ? make_edit(system, *diagnosis.cure, step, plan, folder) : std::nullopt;
      if (edit) return edit;
    }
    return {};
  }

  optional<StepEdit> cure_for(const StepResult& failure) {
    const Matches matches = scan_log(format("{}\n{}{}", {standard_flag(step.words), failure.err, failure.out}));
    Machine machine = load_machine(system, session ? session->machine_file() : folder + "/machine.json");
    const Strings libraries = questions_for(matches).libraries;
    look_for_libraries(system, libraries, machine);
    optional<StepEdit> edit = find_cure(matches, machine);
    if (edit || libraries.empty() || !machine.request.installs) return edit;

    Plan plan = choose(machine);
    plan.findings = explain(matches, {machine, plan, true});
    look_up_what_fixes_need(system, plan, {}, machine);
    fetch(machine, explain(matches, {machine, plan, true}));
    look_for_libraries(system, {}, machine);
    return find_cure(matches, machine);
  }

  // Returns whether there is something new to try.
  bool cure(const StepResult& failure, std::vector<StepEdit>& edits) {
    optional<StepEdit> edit;
    try {
      edit = cure_for(failure);
    } catch (const Failure& problem) {
      install_problem = problem.what();
    }
    if (!edit || has(changes_made, edit->description)) return false;
    // Only a step that goes the same way is sure to fail as well.
    const bool goes_by_flags = edit->depends_on_flags_alone;
    if (!goes_by_flags) edit->telling_line = include_that_failed(system, step, failure.err);
    if (goes_by_flags ? !edit->telling_words.empty() : !edit->telling_line.empty()) edits.push_back(*edit);
    apply(*edit);
    return true;
  }

  void write_notes(const StepResult& result, const std::vector<StepEdit>& edits) {
    Json note;
    note.set("name", step.name()).set("output", step.output).set("sources", step.sources);
    note.set("folder", system.absolute_path(".")).set("compiles_kernel", Json::boolean(step.compiles_kernel));
    note.set("uses_toolkit", Json::boolean(uses_toolkit()));
    note.set("uses_torch", Json::boolean(contains(join(step.words), "-DTORCH_EXTENSION_NAME")));
    if (!result.ok()) {
      const string output =
          result.signal_number == 9 ? "Killed\n" : (result.err + result.out).substr(0, limits::head_bytes);
      note.set("failure", format("{}\n{}", {standard_flag(step.words), output}))
          .set("install_problem", install_problem);
      note.set("may_be_expected", Json::boolean(is_small_program(system, step)));
    }
    write_note(system, *session, Note::step, note);
    for (const string& change : changes_made) {
      write_note(system, *session, Note::change, Json().set("what", change).set("for", step.name()));
    }
    for (const StepEdit& edit : result.ok() ? edits : std::vector<StepEdit>()) {
      write_note(system, *session, Note::edit, edit_json(edit));
    }
  }

  [[nodiscard]] bool uses_toolkit() const {
    bool is_used = step.compiles_kernel;
    for (const string& word : step.words) {
      const bool links_toolkit = starts_with(word, "-l") && part_with_library(word.substr(2)).vendor != nullptr;
      is_used = is_used || links_toolkit;
    }
    for (const Vendor& vendor : vendors()) is_used = is_used || base_name(step.words[0]) == vendor.compiler;
    return is_used;
  }

  void refuse_torch() {
    write_note(system, *session, Note::step,
               Json().set("name", step.name()).set("uses_unused_torch", Json::boolean(true)));
    steps.end_as_step(
        {1, 0, "", format("accel-toolchain: {} uses torch, and the toolkit was not chosen for that\n", {step.name()})});
  }

  // Only the result shows what a link uses, so one that needs the store runs twice.
  StepResult run_once() {
    Strings words = step.words;
    EnvironmentChanges own = changes;
    if (session && !step.output.empty() && leave_store_out(system, *session, words, own)) {
      StepResult result = steps.run_step(words, own);
      if (result.ok() && !needs_store(system, *session, step.output)) return result;
    }
    return steps.run_step(step.words, changes);
  }

  void run() {
    constexpr size_t most_changes = 64;
    if (session && session->unused_torch && contains(join(step.words), *session->unused_torch + "/")) {
      return refuse_torch();
    }
    for (const Json& note : session ? read_notes(system, *session, Note::edit) : std::vector<Json>()) {
      const StepEdit known = read_edit(note);
      if (!has(changes_made, known.description) && is_sure_to_need(system, step, known)) apply(known);
    }

    std::vector<StepEdit> edits;
    StepResult result = run_once();
    while (result.status != 0 && changes_made.size() < most_changes && cure(result, edits)) {
      result = run_once();
    }
    if (session) write_notes(result, edits);
    for (const string& change : session ? Strings() : changes_made) {
      system.print(Stream::errors, format("accel-toolchain: {} for {}\n", {change, step.name()}));
    }
    steps.end_as_step(result);
  }
};

}  // namespace

string launch_step(System& system, const Path& folder, const Strings& words) {
  const optional<Session> session = current_session(system);
  const Step step = read_step(system, words);
  const EnvironmentChanges changes = step_environment(system, folder);
  if (is_trial(system, session, step)) {
    if (session && !step.sources.empty()) {
      write_note(system, *session, Note::step, Json().set("output", step.output).set("is_trial", Json::boolean(true)));
    }
    return system.exec(words, changes);
  }
  Launch{system, folder, session, changes, step}.run();
  return {};
}

}  // namespace accel

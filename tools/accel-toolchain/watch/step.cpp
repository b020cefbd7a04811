#include "watch/step.h"

#include "extras/extras.h"
#include "probe/probe.h"
#include "system/full/operations.h"

namespace accel {
namespace {

bool has_ending(const string& word, string_view endings) {
  const size_t dot = word.rfind('.');
  return dot != string::npos && has(split(endings), word.substr(dot + 1));
}

optional<string> small_text(const System& system, const Path& source) {
  constexpr size_t longest_trial = 2048;
  string text = Probe(system).skipping_unanswered().read_head(source);
  if (text.size() > longest_trial) return {};
  return text;
}

// Those of CMake, Meson, autoconf and distutils.
bool has_a_trials_name(const System& system, const Step& step) {
  const string places =
      format("{}/ {} {} {}", {system.absolute_path("."), join(step.sources), join(step.objects), step.output});
  for (const char* name :
       {"/CMakeScratch/", "/CMakeTmp/", "/CompilerId", "/cmTC_", "/meson-private/", "/conftest.", "/_configtest."}) {
    if (contains(places, name)) return true;
  }
  return false;
}

// A script writes a few lines to learn whether they compile. A generated part of the project includes the project's
// own headers, or is built as a torch extension.
bool is_written_to_ask(const System& system, const Session& session, const Step& step) {
  const Operations& operations = system.operations();
  if (operations.time_of_writing(step.sources[0]) < operations.time_of_writing(session.facts_file())) return false;
  const optional<string> text = small_text(system, step.sources[0]);
  if (!text || contains(join(step.words), "-DTORCH_EXTENSION_NAME")) return false;
  return !contains(*text, "#include \"") || is_small_program(system, step);
}

bool links_trials_alone(const System& system, const Session& session, const Step& step) {
  // No trial has more, and a large build has many notes.
  if (step.objects.size() > 1) return false;
  for (const Json& note : read_notes(system, session, Note::step)) {
    if (note["output"].text == step.objects[0] && is_true(note["is_trial"])) return true;
  }
  return false;
}

}  // namespace

Step read_step(const System& system, const Strings& words) {
  static const Strings take_a_file = split("-o --output-file -MF -MT -MQ -include --dependency-output -ccbin");
  Step step{words};
  for (size_t at = 1; at < words.size(); ++at) {
    const string& word = words[at];
    if (has(take_a_file, word) && at + 1 < words.size()) {
      if (word == "-o" || word == "--output-file") step.output = system.absolute_path(words[at + 1]);
      ++at;
    } else if (starts_with(word, "-")) {
      continue;
    } else if (is_kernel_file(word) || has_ending(word, "c cc cpp cxx c++ C")) {
      step.sources.push_back(system.absolute_path(word));
      step.compiles_kernel = step.compiles_kernel || is_kernel_file(word);
    } else if (has_ending(word, "o obj a") || starts_with(word, "@")) {
      step.objects.push_back(system.absolute_path(word));
    }
  }
  if (step.output.empty() && step.sources.size() == 1 && has(words, "-c")) {
    const string name = base_name(step.sources[0]);
    step.output = system.absolute_path(name.substr(0, name.rfind('.')) + ".o");
  }
  return step;
}

bool is_trial(System& system, const optional<Session>& session, const Step& step) {
  if ((step.sources.empty() && step.objects.empty()) || has(step.words, "-")) return true;
  if (step.output == system.platform().null_device || has_a_trials_name(system, step)) return true;
  if (!session) return false;
  if (!session->errors_are_discarded && system.operations().steps()->errors_are_discarded()) return true;
  if (step.sources.empty()) return links_trials_alone(system, *session, step);
  return step.sources.size() == 1 && is_written_to_ask(system, *session, step);
}

bool is_small_program(const System& system, const Step& step) {
  const optional<string> text = step.sources.size() == 1 ? small_text(system, step.sources[0]) : std::nullopt;
  return text && (contains(*text, " main(") || contains(*text, " main ("));
}

}  // namespace accel

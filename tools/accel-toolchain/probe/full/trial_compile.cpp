#include "probe/full/further.h"

#include "probe/probe.h"

namespace accel {

TrialResult run_trial(System& system, const TrialCompile& trial, const Path& folder) {
  Probe probe(system);
  const Path source = format("{}/{}", {folder, trial.file_name});
  system.write_file(source, trial.source);
  Strings words = trial.command;
  const Path output = source + (trial.makes_library ? system.platform().shared_library_suffix : ".o");
  append(words, {source, "-o", output});
  StringMap environment = trial.environment;
  environment["TMPDIR"] = folder;
  const ProcessResult compiled = probe.run({words, environment, Timeout::job});
  if (!compiled.ok()) return {compiled.problem, compiled.err + compiled.out};
  if (trial.load_command.empty() || !probe.exists(output)) return {};

  words = trial.load_command;
  words.push_back(output);
  const ProcessResult loaded = probe.run({words, {}, Timeout::job});
  if (loaded.ok()) return {};
  return {loaded.problem, loaded.err, true};
}

}  // namespace accel

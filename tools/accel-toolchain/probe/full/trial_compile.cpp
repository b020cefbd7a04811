#include "probe/full/further.h"

#include "probe/probe.h"

namespace accel {
namespace {

// A toolkit may itself be a tree of links.
bool is_from(Probe& probe, const Paths& places, const Path& file) {
  const Path real = probe.real_path(file);
  const string inside = contains(file, "/include/") ? file.substr(file.rfind("/include/") + 9) : base_name(file);
  for (const Path& place : places) {
    if (is_within(file, place) || is_within(real, place) || probe.real_path(format("{}/{}", {place, inside})) == real) {
      return true;
    }
  }
  return false;
}

// `listing` has the files that the compiler and the linker have read, with a backslash before a blank in a header's
// name.
Paths foreign_files_in(Probe& probe, const TrialCompile& trial, const string& listing) {
  constexpr size_t most_named = 3;
  Paths foreign;
  for (const string& word : split(replace_all(listing, "\\ ", "\f"), " \t\n()")) {
    const Path file = replace_all(word, "\f", " ");
    const size_t include = file.rfind("/include/");
    const bool is_header = include != string::npos && !contains(file, "/clang/") &&
                           matches_any(before(file.substr(include + 9), "/"), trial.toolkits_headers);
    if (!is_header && !matches_any(base_name(file), trial.toolkits_libraries)) continue;
    if (foreign.size() < most_named && probe.exists(file) && !is_from(probe, trial.chosen_places, file)) {
      add_once(foreign, file);
    }
  }
  return foreign;
}

}  // namespace

TrialResult run_trial(System& system, const TrialCompile& trial, const Path& folder) {
  Probe probe(system);
  const Path source = format("{}/{}", {folder, trial.file_name});
  system.write_file(source, trial.source);
  const Path object = source + ".o";
  const Path output = trial.makes_library ? source + system.platform().shared_library_suffix : object;
  std::vector<Strings> commands = {trial.command};
  append(commands[0], {source, "-o", trial.link_command.empty() ? output : object});
  if (!trial.link_command.empty()) {
    commands.push_back({trial.link_command[0], object, "-o", output});
    append(commands[1], {trial.link_command.begin() + 1, trial.link_command.end()});
  }
  if (!trial.chosen_places.empty()) {
    append(commands.front(), {"-MD", "-MF", source + ".d"});
    append(commands.back(), {"-Xlinker", "--trace"});
  }

  StringMap environment = trial.environment;
  environment["TMPDIR"] = folder;
  string listing;
  for (const Strings& words : commands) {
    const ProcessResult built = probe.run({words, environment, Timeout::job});
    if (!built.ok()) return {built.problem, built.err + built.out};
    listing = built.out;
  }
  TrialResult result;
  result.foreign_files =
      foreign_files_in(probe, trial, format("{}\n{}", {probe.read_text(source + ".d").value_or(""), listing}));
  if (trial.load_command.empty() || !probe.exists(output)) return result;
  Strings words = trial.load_command;
  words.push_back(output);
  const ProcessResult loaded = probe.run({words, {}, Timeout::job});
  if (loaded.ok()) return result;
  return {loaded.problem, loaded.err, result.foreign_files, true};
}

}  // namespace accel

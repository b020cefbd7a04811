#include "system/supervisor.h"

#include <chrono>
#include <cstdio>
#include <utility>

#include "base/limits.h"
#include "base/quoting.h"

namespace accel {
namespace {

StringMap child_environment(const System& system, const StringMap& changes) {
  StringMap variables = system.environment();
  variables["PATH"] = system.platform().join_paths(system.path_folders());
  variables["LC_ALL"] = "C";
  for (const auto& [name, value] : changes) {
    variables.erase(system.platform().key(name));
    if (!value.empty()) variables[system.platform().key(name)] = value;
  }
  if (variables["PATH"].empty()) variables.erase("PATH");
  return variables;
}

// Passes on the whole lines that have come, since a secret could lie across the end of any other piece.
// Keeps the end of them.
void show_progress(const System& system, string& waiting, string& kept) {
  const size_t end = waiting.size() > limits::head_bytes ? waiting.size() : waiting.find_last_of("\r\n") + 1;
  if (end == 0) return;
  const string news = system.secrets.hidden_in_output(waiting.substr(0, end));
  system.print(Stream::errors, replace_all(replace_all(news, "\r\n", "\n"), "\r", "\n"));
  kept += waiting.substr(0, end);
  waiting.erase(0, end);
  if (kept.size() > limits::head_bytes) kept.erase(0, kept.size() - limits::head_bytes);
}

}  // namespace

ProcessResult failed_process(Ending ending, string problem) { return {ending, 0, "", "", std::move(problem)}; }

ProcessResult Supervisor::run(const System& system, const Command& command, double seconds, ChildProcess& child) {
  // The system would take a bare name from the working folder.
  if (!contains(command.words[0], "/")) return failed_process(Ending::broken, "is not on PATH");
  const string program = format("{} {}", {command.words[0], command.role});
  const auto abandon = [&](StringMap& list, Ending ending, const string& problem) {
    const std::lock_guard<std::mutex> lock(mutex_);
    list[program] = problem;
    return failed_process(ending, problem);
  };
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (timed_out_.count(program) > 0) return failed_process(Ending::unanswered, timed_out_[program]);
    if (flooded_.count(program) > 0) return failed_process(Ending::broken, flooded_[program]);
  }

  if (optional<ProcessResult> failure = child.start(command.words, child_environment(system, command.environment))) {
    return *failure;
  }
  const auto start = std::chrono::steady_clock::now();
  ProcessResult result;
  string progress;
  // After it has ended, only what is in the pipes counts: a grandchild may keep them open.
  for (bool ended = false; child.collect(result, ended ? 0 : 20) || !ended;) {
    if (command.timeout == Timeout::download) {
      for (string* stream : {&result.out, &result.err}) show_progress(system, *stream, progress);
    }
    if (result.out.size() + result.err.size() > limits::tool_output_bytes) {
      const string limit = std::to_string(limits::tool_output_bytes >> 20);
      return abandon(flooded_, Ending::broken,
                     format("printed more than the limit of {} MiB and was stopped", {limit}));
    }
    ended = ended || child.has_ended();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (!ended && elapsed.count() > seconds) {
      char limit[32];
      std::snprintf(limit, sizeof limit, "%g", seconds);
      return abandon(timed_out_, Ending::unanswered, format("timed out after {} s (--timeout)", {limit}));
    }
  }
  child.describe_ending(result);
  if (command.timeout == Timeout::download) {
    string rest = std::exchange(result.out, "") + std::exchange(result.err, "");
    if (!rest.empty()) show_progress(system, rest += "\n", progress);
  }
  if (result.ok()) return result;
  // What a program says as it fails is going to be quoted.
  const string output = excerpt(system.secrets.hidden_in_output(format("{} {}", {result.out, result.err})));
  if (!output.empty()) result.problem += ": " + output;
  result.err = system.secrets.hidden_in_output(result.err + progress);
  return result;
}

}  // namespace accel

// The deadline and the cap on output, which are the same on every operating system.
#pragma once

#include <mutex>

#include "system/system.h"

namespace accel {

using Ending = ProcessResult::Ending;

// One run of a program. Destroying it ends the program and all that it has started.
class ChildProcess {
 public:
  virtual ~ChildProcess() = default;

  // Returns the failure, if it does not start.
  virtual optional<ProcessResult> start(const Strings& words, const StringMap& environment) = 0;
  // Takes what either stream has within the wait; false if neither had news.
  virtual bool collect(ProcessResult& result, int milliseconds) = 0;
  virtual bool has_ended() = 0;
  // Sets how it ended, its status, and the problem without its output.
  virtual void describe_ending(ProcessResult& result) const = 0;
};

ProcessResult failed_process(Ending ending, string problem);

class Supervisor {
 public:
  // As System::run describes it.
  ProcessResult run(const System& system, const Command& command, double seconds, ChildProcess& child);

 private:
  std::mutex mutex_;
  // How each program failed that is not started again.
  StringMap timed_out_;
  StringMap flooded_;
};

}  // namespace accel

// Whether something that was built fits the torch and devices here.
#pragma once

#include "model/finding.h"
#include "verify/native_code.h"

namespace accel {

struct Comparison {
  string item;
  optional<string> built_with;
  optional<string> installed;
  Findings findings{};
  optional<Severity> level{};  // of a mismatch that another row's finding explains

  // "ok", "warning", "error" or "unknown".
  [[nodiscard]] string status() const;
};

enum class Answer { loads, will_not_load, not_known };

string answer_name(Answer answer);

struct Verification {
  Target target;
  BuildRecord built_with{};  // empty without a record or a label
  bool has_binaries = false;
  std::vector<Comparison> rows{};
  Findings findings{};  // those of the rows included
  Answer answer = Answer::not_known;
  optional<LoadFailure> lacking{};  // all that its library-missing is about
  Codes allowed{};                  // by the user
  Codes overruled{};                // by a real import

  void add(Findings more);
  void add_row(Comparison row);
  // "record", "label" or "binaries".
  [[nodiscard]] optional<string> source() const;
  [[nodiscard]] optional<string> version() const;
};

// A stale binary from an earlier build can slip into a wheel, and a wheel can be renamed.
Findings check_agreement(const Target& target);

// The target's record, or the one that its version's label amounts to; empty without either.
BuildRecord built_with(const Target& target);

// The snapshot has torch's health, and the devices of each backend that the target has code or a record for.
Verification judge_target(const Inspection& inspection, const Machine& machine);

}  // namespace accel

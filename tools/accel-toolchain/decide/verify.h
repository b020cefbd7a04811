// Whether something that was built fits the torch and devices here.
#pragma once

#include "decide/build_record.h"

namespace accel {

// A package, wheel or binary, as far as it could be read.
struct Target {
  string name;
  string version;
  BuildRecord record;
  string problem;
};

struct Comparison {
  string item;
  string built_with;
  string installed;
  string status;  // "ok", "warning", "error" or "unknown"
};

struct Verification {
  string source;  // "record" or "label"
  BuildRecord built_with;
  std::vector<Comparison> rows;
  Findings findings;

  // Adds a row whose status is that of its findings.
  void add_row(View item, View built, View installed, Findings row_findings, const Request& request);
};

// The target's record, or the one that its version's label amounts to; empty without either.
BuildRecord built_with(const Target& target);

Verification verify(const Target& target, const Request& request, const Facts& facts);

}  // namespace accel

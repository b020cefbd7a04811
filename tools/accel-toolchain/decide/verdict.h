#pragma once

#include "decide/facts.h"

namespace accel {

struct Candidate {
  const Vendor* vendor;
  const Toolkit* toolkit;
  string rejected;  // empty for the chosen one
};

// The one choice. It points into the Facts that it was made from.
struct Verdict {
  string backend;  // empty if none could be named
  const Vendor* vendor = nullptr;
  Build build;
  std::vector<Candidate> candidates;
  Findings findings;
  string release;  // of the runtime that a wheel needs
  string label;

  // The label, unless an error forbids using it.
  [[nodiscard]] string variant() const { return findings.failed() ? string() : label; }
};

Verdict decide(const Request& request, const Facts& facts);

// The libraries that a toolkit of this vendor must have, and the names in a list that concern it.
Words needed_libraries(const Vendor& vendor, const Request& request, const Torch& torch);
Words libraries_of(const Vendor& vendor, const Words& names);

}  // namespace accel

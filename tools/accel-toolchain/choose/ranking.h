// One vendor's toolkits, each assessed, and how they compare.
#pragma once

#include "choose/assessment.h"

namespace accel {

class Ranking {
 public:
  Ranking(const Machine& whole_machine, const VendorSnapshot& own);

  const Machine& machine;
  const ToolkitSearch& search;
  const Vendor& vendor;

  // By position in the search. Null for one that is not usable.
  [[nodiscard]] const Assessment* at(const optional<size_t>& position) const;
  // Null if none is usable.
  [[nodiscard]] const Assessment* best() const;
  [[nodiscard]] bool fits_demand_exactly(const Assessment& assessment) const;
  // Nothing for the winner.
  [[nodiscard]] optional<string> why_rejected(size_t position, const Assessment* winner) const;

 private:
  std::vector<Assessment> assessments_;  // one for each installation; empty for one that is not usable
};

// For a hint or pin that leads to nothing usable.
string why_unusable(const Vendor& vendor, const ToolkitSearch& search, const Hint& hint);

// Null if no toolkit is usable.
const Assessment* follow_hints(const Ranking& ranking, Findings& findings);

void report_ignored_hint(const Hint& hint, const string& reason, Findings& findings);

// The search must have a pin. Null if that leads to nothing usable.
const Assessment* follow_pins(const Ranking& ranking, Findings& findings);

}  // namespace accel

// The plan's verdict, for people and as JSON.
#pragma once

#include "model/plan.h"
#include "output/findings_text.h"

namespace accel {

// The choice and the losers, without the findings.
string choice_text(const Plan& plan, bool colour);
string verdict_text(const Plan& plan, bool colour);
Json verdict_json(const Plan& plan);

// As CMake spells them.
Strings architecture_spellings(const Plan& plan);

}  // namespace accel

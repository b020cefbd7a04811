// A verification, for people and as JSON.
#pragma once

#include "output/findings_text.h"
#include "verify/environment.h"

namespace accel {

string verification_text(const Verification& verification, const TextStyle& style);
Json verification_json(const Verification& verification, const Platform& platform);

// For none or several targets: a line for each, and then what is wrong.
string verifications_text(const EnvironmentVerification& environment, const TextStyle& style);
Json verifications_json(const EnvironmentVerification& environment, const Platform& platform);

}  // namespace accel

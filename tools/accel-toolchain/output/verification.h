#pragma once

#include "base/json.h"
#include "decide/verify.h"

namespace accel {

string verification_text(const Target& target, const Verification& verification, bool colour);
Json verification_json(const Target& target, const Verification& verification);

}  // namespace accel

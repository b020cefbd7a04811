// The answer of `pick torch`, for people and as JSON.
#pragma once

#include "base/json.h"
#include "choose/full/torch_choice.h"
#include "choose/full/wheel_labels.h"
#include "output/findings_text.h"

namespace accel {

Strings command_lines(const TorchPick& pick, const Platform& platform);
// All but those.
string torch_pick_text(const TorchPick& pick, const Snapshot& snapshot, const TextStyle& style);
Json torch_pick_json(const TorchPick& pick, const Platform& platform);
Json torch_table_json(const TorchTable& table, const Request& request, const Platform& platform);
Json claims_json(const WheelClaims& claims);

}  // namespace accel

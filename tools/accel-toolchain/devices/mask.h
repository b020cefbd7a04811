// Visibility masks. The grammar is shared; what each runtime makes of odd entries is not.
#pragma once

#include "devices/device.h"

namespace accel {

struct MaskRules {
  enum class Repeat { ends_list, is_skipped, hides_all };

  Repeat repeat = Repeat::ends_list;
  bool takes_uuids = false;
  bool takes_loose_numbers = false;  // blanks and leading zeros
  bool takes_all = false;
  bool ascending_only = false;
};

constexpr MaskRules cuda_mask_rules{MaskRules::Repeat::hides_all, true, true};
constexpr MaskRules rocr_mask_rules{MaskRules::Repeat::ends_list, true, true};
constexpr MaskRules hip_mask_rules{MaskRules::Repeat::is_skipped, true};
constexpr MaskRules ascend_mask_rules{MaskRules::Repeat::ends_list, false, false, false, true};
// For runtimes whose edge cases nobody has published: what Paddle's launcher takes.
constexpr MaskRules common_mask_rules{MaskRules::Repeat::ends_list, false, true, true};

// The devices that a mask's value leaves, in its order. The first `numbered` can be named by position.
Devices masked(const Devices& devices, size_t numbered, View value, const MaskRules& rules);

// Applies the first of these variables that is set, and gives each device its mask entry.
void apply_mask(Inventory& inventory, const Words& variables, const MaskRules& rules, size_t numbered = string::npos);

}  // namespace accel

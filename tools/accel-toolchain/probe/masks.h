// Visibility masks. The grammar is shared; what each runtime makes of odd entries is not.
#pragma once

#include "model/device.h"
#include "probe/probe.h"

namespace accel {

struct MaskRules {
  enum class Repeat { ends_list, is_skipped, hides_all };

  Repeat repeat = Repeat::ends_list;
  Strings uuid_prefixes;             // an entry that starts with one names a device by the start of its UUID
  bool takes_loose_numbers = false;  // blanks and leading zeros
  bool takes_all = false;
  bool ascending_only = false;
};

// For runtimes whose edge cases nobody has published: what Paddle's launcher takes.
MaskRules common_mask_rules();

// The devices that a value such as "2,0" leaves, in its order. The first `numbered` can be named by position.
Devices masked(const Devices& devices, size_t numbered, string_view value, const MaskRules& rules);

// Applies the first of these variables that is set, and gives each device its mask entry.
void apply_mask(const Probe& probe, const Strings& variables, const MaskRules& rules, Inventory& inventory,
                optional<size_t> numbered = {});

}  // namespace accel

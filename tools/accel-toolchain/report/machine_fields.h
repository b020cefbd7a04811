// The fields of a saved machine. They are a stored format: add to them, and never rename one or change its meaning.
// A new field must be an optional, a Probed or `if_present`, so that older files still load.
#pragma once

#include "model/snapshot.h"
#include "report/stored_fields.h"

namespace accel {

void describe(Fields& field, Request& request);
void describe(Fields& field, Snapshot& snapshot);

}  // namespace accel

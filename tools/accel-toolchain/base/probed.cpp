#include "base/probed.h"

#include "base/errors.h"

namespace accel {

void refuse_unknown(const string& reason) { throw Unanswered(reason); }

}  // namespace accel

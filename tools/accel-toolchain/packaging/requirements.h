// What a wheel must require so that it is installed beside what it was built for.
#pragma once

#include "record/build_record.h"

namespace accel {

// torch==2.10.* or, for its stable ABI, torch>=2.10. Nothing for a build without torch.
optional<string> torch_requirement(const BuildRecord& record);

// The vendor's wheel of the runtime, if it has one.
optional<string> runtime_requirement(const BuildRecord& record);

// Of a PEP 825 wheel variant, each as  namespace :: feature :: value
Strings variant_properties(const Plan& plan, const Request& request);

}  // namespace accel

// Reports and saved machines get pasted in public.
#pragma once

#include "base/text.h"

namespace accel {

// Whether a variable's or option's name is one that secrets are kept under.
bool suggests_secret(string_view name);

// Replaces with `***` the login in https://me:word@host, and the value in -DAPI_TOKEN=word.
string without_secrets(string_view text);

}  // namespace accel

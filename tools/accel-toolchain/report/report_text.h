// The report as plain text or Markdown.
#pragma once

#include "base/json.h"

namespace accel {

enum class Markup { plain, markdown };

string report_text(const Json& report, const string& verdict, Markup markup);

}  // namespace accel

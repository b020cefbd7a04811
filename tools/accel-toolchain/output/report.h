// The environment report. Text and Markdown are drawn from the JSON, so all three hold the same facts.
#pragma once

#include "base/json.h"
#include "decide/verdict.h"

namespace accel {

// The verdict's JSON with the rest of the machine added.
Json report_json(const Request& request, const Facts& facts, const Verdict& verdict, const Table& packages,
                 const Table& system);

// `verdict` is the verdict as text, which goes first.
string report_text(const Json& report, const string& verdict, bool markdown);

}  // namespace accel

// The verdict and its findings, for people and as JSON.
#pragma once

#include "base/json.h"
#include "decide/verdict.h"

namespace accel {

// The choice and the losers, without the findings.
string choice_text(const Facts& facts, const Verdict& verdict, bool colour);
string findings_text(const Findings& findings, Severity least, bool colour);

string verdict_text(const Facts& facts, const Verdict& verdict, bool colour);

// An object with the "schema" that all of the helper's JSON has.
Json json_document();
Json findings_json(const Findings& findings);
Json verdict_json(const Facts& facts, const Verdict& verdict);

// Rows of cells as aligned columns.
string columns_text(const std::vector<Words>& rows, View indent);

}  // namespace accel

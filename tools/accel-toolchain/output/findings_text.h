// Findings and their fixes, for people.
#pragma once

#include "base/platform.h"
#include "base/text.h"
#include "model/finding.h"

namespace accel {

// The words that carry out an install, as a command.
Strings install_words(const Install& install);
// With those that must come before it.
std::vector<Strings> install_commands(Install install);
// To be pasted into the platform's shell.
Strings remedy_lines(const Remedy& remedy, const Platform& platform);
// Commands stand on lines of their own, so that they can be pasted.
string fix_text(const Fix& fix, const Platform& platform);

struct TextStyle {
  const Platform& platform;
  bool colour = false;
};

// "ok", or a severity's name.
string painted_status(string_view status, const TextStyle& style);
// Those from `least` to `most`. A terminal shows the end of a text, so the last lines are the best fix for the first
// of the worst findings.
string findings_text(const Findings& findings, const TextStyle& style, Severity least = Severity::note,
                     Severity most = Severity::error);

using Rows = std::vector<Strings>;

// Rows of cells as aligned, printable columns.
string columns_text(Rows rows, string_view indent);

}  // namespace accel

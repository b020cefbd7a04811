#pragma once

#include "base/text.h"

namespace accel {

enum class Severity { note, warning, error };

struct Finding {
  string code;
  Severity severity = Severity::note;
  string message;
  string fix;  // commands stand on lines of their own, so that they can be pasted
};

struct Findings {
  std::vector<Finding> all;

  void add(Severity severity, View code, View message, View fix);
  void add(const Findings& more);
  void error(View code, View message, View fix) { add(Severity::error, code, message, fix); }
  void warn(View code, View message, View fix) { add(Severity::warning, code, message, fix); }
  void note(View code, View message, View fix = "") { add(Severity::note, code, message, fix); }
  // Turns the errors with these codes into warnings.
  void allow(const Words& codes);

  [[nodiscard]] const Finding* first_error() const;
  [[nodiscard]] bool failed() const { return first_error() != nullptr; }
  // "ok", "warning" or "error".
  [[nodiscard]] View status() const;
};

View severity_name(Severity severity);
const Words& finding_codes();

}  // namespace accel

// What one Python package asks of another, as PEP 508 defines it.
#pragma once

#include "base/full/specifiers.h"

namespace accel {

struct Requirement {
  string name;
  Strings extras{};
  std::vector<Specifier> specifiers{};
  optional<string> url{};
  string marker{};

  [[nodiscard]] bool admits(string_view version) const;
  // Without its marker.
  [[nodiscard]] string text() const;
};

// From text such as:  setuptools_scm[toml] (>=6.2, <9); python_version < "3.12"
optional<Requirement> parse_requirement(string_view text);

// Those among the lines that apply with these extras.
std::vector<Requirement> requirements_that_hold(const Strings& lines, Strings extras, StringMap environment);

// `environment` has the marker's variables. Nothing if the text is no marker; an empty one holds.
optional<bool> marker_holds(string_view marker, const StringMap& environment);

}  // namespace accel

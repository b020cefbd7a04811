#pragma once

#include "base/text.h"

namespace accel {

// A version that starts with up to three dotted numbers, such as 12.4, 8.2.RC1 or 2.5.1+cpu.
struct Version {
  string text;  // as it was written
  Integer major = 0;
  optional<Integer> minor;
  optional<Integer> patch;

  Version() = default;
  explicit Version(Integer major_number, optional<Integer> minor_number = {}, optional<Integer> patch_number = {});

  // The numbers alone: 8.2.RC1 gives 8.2.
  [[nodiscard]] Version numbers() const;
  // The first two numbers alone: 12.4.131 gives 12.4.
  [[nodiscard]] Version release() const;
  [[nodiscard]] bool has_release_of(const Version& other) const;
  // Negative, zero or positive, judged by the numbers that `wanted` has: 12.4 equals 12.
  [[nodiscard]] int compare(const Version& wanted) const;
  [[nodiscard]] bool is_before(const Version& wanted) const { return compare(wanted) < 0; }
  // The relation is one such as >=, == or !=.
  [[nodiscard]] bool meets(string_view relation, const Version& bound) const;
};

// Nothing unless the text starts with a number.
optional<Version> parse_version(string_view text);
// Nothing unless it starts with two.
optional<Version> parse_dotted_version(string_view text);
// The same, without what follows the numbers: 6.1.40092-038397aaa gives 6.1.40092.
optional<Version> parse_version_numbers(string_view text);

// For messages; empty without a version.
string text_of(const optional<Version>& version);
string release_text(const optional<Version>& version);

}  // namespace accel

// Python packages' versions, as PEP 440 defines them.
#pragma once

#include "base/text.h"

namespace accel {

// Each part in its normal form, with its own punctuation: "1!", "2.0", "rc1", ".post2", ".dev3".
struct PackageVersion {
  string epoch;
  string release;
  string pre;
  string post;
  string dev;
  string local;  // without its `+`

  [[nodiscard]] string text() const;
};

// From any spelling, such as: v1!2.0-RC.01.post2.dev3+Local_1
optional<PackageVersion> parse_package_version(string_view text);

// The same, for what a user typed. Throws a UsageError that names the source.
PackageVersion require_package_version(const string& text, string_view source);

// The normal form of a local part, if the text is one.
optional<string> normalize_local_part(string_view text);

}  // namespace accel

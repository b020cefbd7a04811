// PEP 440 versions, and the rules that make a package's version from a base, a channel and a variant.
#pragma once

#include "base/text.h"

namespace accel {

// Each part in its normal form, with its own punctuation: "1!", "2.0", "rc1", ".post2", ".dev3".
struct PackageVersion {
  string epoch;
  string release;  // empty if the text was no version
  string pre;
  string post;
  string dev;
  string local;

  [[nodiscard]] string text() const;
};

PackageVersion parse_package_version(View text);

// Throws a UsageError that names the source if the text is no version.
PackageVersion valid_version(const string& text, View source);

// From `git describe --tags --long --dirty`, by setuptools-scm's rules. `date` marks a dirty tree.
PackageVersion version_from_git(View description, View date);

// Puts the variant first in the local part, in place of one that is there.
PackageVersion with_variant(PackageVersion version, View variant);

// Whether the version carries a variant, and it is not this one.
bool names_another_variant(const PackageVersion& version, View variant);

}  // namespace accel

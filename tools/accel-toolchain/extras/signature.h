// A failure that is known by its words. One table of these serves explain, the launcher, exec and troubleshooting.md.
#pragma once

#include "model/backend.h"
#include "model/finding.h"

namespace accel {

enum class Stage { build, import, run };

// How a match is confirmed on a machine.
enum class Check {
  verdict,        // it has a finding with one of the codes
  toolkit,        // the same, or else the build passed over the toolkit that fits
  host_compiler,  // the same, or else the host compiler was one that we would not take
  header,         // the file that the line names is a toolkit's, or Python's
  library,        // the same for a linker's -l
  standard,       // the error is in torch's headers, under a C++ standard below torch's
  architecture,   // the toolkit does not build the one that the line names
  memory,
  module,  // Python lacks the one that the line or `detail` names
  ninja,
  loader,       // verify finds fault with the library or package
  torch_since,  // from the version in `detail` on, for these three
  toolkit_since,
  libc_since,
  words,    // they leave no doubt
  context,  // no failure, but other checks read it
};

struct Signature {
  Stage stage = Stage::build;
  Check check = Check::verdict;
  string_view words;   // any of these between bars, each of four letters or more
  string_view cause;   // a sentence without its capital and full stop
  Codes codes;         // the first is the one that it raises itself
  string_view also{};  // one of these must be in the line too
  string_view advice{};
  string_view detail{};
  optional<Backend> backend{};

  Signature& with(string_view more) {
    also = more;
    return *this;
  }
  Signature& mended_by(string_view sentence) {
    advice = sentence;
    return *this;
  }
  Signature& about(string_view subject) {
    detail = subject;
    return *this;
  }
};

struct Signatures {
  std::vector<Signature> all;
  optional<Backend> backend{};  // of those that are added next

  Signature& add(Stage stage, Check check, string_view words, string_view cause, const Codes& codes) {
    all.push_back({stage, check, words, cause, codes, {}, {}, {}, backend});
    return all.back();
  }
};

}  // namespace accel

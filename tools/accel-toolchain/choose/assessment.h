// What building with one toolkit would mean: its host compiler, its architectures, and all that is wrong with it.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

struct Assessment {
  Build build;
  Source source = Source::path;
  Findings findings{};
  bool is_whole = true;  // it lacks no part, and nothing that torch's headers include
  bool has_named_release = true;
  Integer distance = 0;  // from the toolkit that torch wants
};

// The installation's toolkit must be known.
Assessment assess(const Machine& machine, const VendorSnapshot& own, const Installation& installation);

// The one place where --strict acts. It is part of the assessment, since it changes which toolkit wins.
Severity minor_mismatch_severity(const Request& request);

Architectures choose_architectures(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit,
                                   Findings& findings);

// Sets the build's host compiler: the first that fits, or else the preferred one, with an error.
Findings choose_host_compiler(const Machine& machine, const VendorSnapshot& own, Build& build);

string why_unfit(const HostCompiler& compiler, const Vendor& vendor, const Toolkit& toolkit);

}  // namespace accel

// Which published build of torch runs on a machine. `pick torch` and every fix that replaces torch come from this.
#pragma once

#include "extras/extras.h"
#include "model/snapshot.h"

namespace accel {

// What a torch must run on.
struct TorchTarget {
  optional<Backend> backend{};  // none: any
  Strings architectures{};
  const Inventory* inventory = nullptr;  // whose driver counts
};

// Builds for one runtime that lost for one reason.
struct LostBuilds {
  string runtime;  // "CUDA 13.2"; empty for releases that have no build at all
  string newest;
  string oldest;
  string reason;

  // "torch 2.15.0 to 2.16.0 for CUDA 13.2"
  [[nodiscard]] string title() const;
};

struct TorchChoice {
  TorchTarget target;
  optional<TorchBuild> build{};
  bool keeps_installed = false;  // which need not be a published one
  std::vector<LostBuilds> lost{};
  Fix ways_out{};  // if none fits: the changes to the machine after which one would
};

TorchChoice choose_torch(const Machine& machine, const TorchTarget& target, const Replacement& wanted);

// For the user's own installer, with the installed companions in step.
Install torch_install(const Machine& machine, const TorchChoice& choice, const string& requirement = "torch");

// The best that was looked at; null if none was.
const Inventory* devices_of(const Snapshot& snapshot, const Backend& backend);
// Architectures in any spelling, as devices report theirs.
Strings devices_named(const Vendor& vendor, const Strings& words);
// The first vendor that has a visible device. A processor's own GPU counts only if some torch has code for it.
TorchTarget visible_target(const Snapshot& snapshot);
// Of torch and its companions, as their metadata has them.
StringMap installed_versions(const Snapshot& snapshot);
// As TorchBuild has it.
string platform_name(const Platform& platform);
// "CUDA 12.6", or "the processor".
string runtime_title(const Backend& backend, const optional<Version>& release);

// Such as "Replace torch 2.16.0 with torch 2.14.1+cu126".
string replacing_summary(const Snapshot& snapshot, const TorchBuild& build);

struct TorchPick {
  TorchChoice choice;
  Fix fix{};  // its one remedy installs the build
  Findings findings{};
  Strings to_rebuild{};
};

// For the devices here, or for the request's backend and architectures.
TorchPick pick_torch(const Machine& machine);

}  // namespace accel

#include "verify/torch_users.h"

#include "binaries/elf_file.h"
#include "verify/native_code.h"

namespace accel {
namespace {

struct Change {
  bool of_release = false;
  const Vendor* lost_vendor = nullptr;  // whose runtime, of this major, goes with the old torch
};

bool is_broken_by(const Change& change, const ElfFile& elf) {
  bool links_torch = false;
  bool links_runtime = false;
  for (const string& name : elf.needed) {
    links_torch = links_torch || is_torch_library(name);
    links_runtime = links_runtime || (change.lost_vendor != nullptr && vendor_of_library(name) == change.lost_vendor);
  }
  for (const BinaryRules& rules : extras().binary_rules) {
    links_runtime = links_runtime || (vendor_for(rules.backend) == change.lost_vendor && elf.section(rules.section));
  }
  if (!links_torch || links_runtime) return links_torch;
  for (const string& name : change.of_release ? elf.imports() : Strings()) {
    if (torch_use_of(name) == TorchUse::cxx) return true;
  }
  return false;
}

}  // namespace

Strings packages_to_rebuild(const System& system, const Snapshot& snapshot, const TorchBuild& build) {
  if (!snapshot.torch.is_known() || !snapshot.python.is_known()) return {};
  const Demand old = *demand_of(snapshot.torch);
  const bool keeps_runtime =
      old.backend == build.backend && old.release && build.runtime && old.release->major == build.runtime->major;
  const Change change = {build.version && !build.version->has_release_of(old.version),
                         keeps_runtime ? nullptr : vendor_for(old.backend)};
  if (!change.of_release && change.lost_vendor == nullptr) return {};
  Probe probe = Probe(system).skipping_unanswered();
  Strings names;
  const InstalledSet installed(system, snapshot);
  for (const auto& [key, package] : installed.all()) {
    if (key == "torch" || has(extras().torches.companions, key) || is_vendors_wheel(package)) continue;
    for (const Path& file : locate_installed(probe, package, snapshot).package.libraries) {
      const Binary binary = read_binary(system, file);
      // Only ELF files are read.
      const bool is_broken = binary.elf.is_known()
                                 ? is_broken_by(change, *binary.elf)
                                 : probe.platform.system != "linux" && package.requires_package("torch");
      if (is_broken) add_once(names, package.name);
    }
  }
  return names;
}

}  // namespace accel

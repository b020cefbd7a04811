// The probing half of a vendor, and the steps that vendors share.
#pragma once

#include "model/toolkit.h"
#include "model/torch.h"
#include "probe/probe.h"
#include "vendors/description.h"

namespace accel {

class ToolkitProbe {
 public:
  virtual ~ToolkitProbe() = default;

  // The toolkit that a compiler belongs to, or why it is absent. The installation's root and versions are noted as they
  // are learnt, since a broken toolkit is listed with them.
  virtual Probed<Toolkit> inspect(Probe& probe, const Request& request, const Path& compiler,
                                  Installation& installation) const = 0;
  // Notes the root and versions from files alone, for a compiler that is slow to ask. Returns whether that was enough.
  virtual bool identify(Probe& probe, const Path& compiler, Installation& installation) const;
  // The vendor's compiler for a pinned program of another name.
  virtual optional<Path> compiler_beside(Probe& probe, const Path& program) const;
  // Fills in how a second compiler, which is the last of the toolkit's, fares with it.
  virtual void inspect_second_compiler(Probe& probe, Toolkit& toolkit) const;
  // A toolkit that the user or CMake has settled on for it, which is then a pin.
  [[nodiscard]] virtual optional<Setting> toolkit_for_second_compiler(const Request& request) const;
  // For a library that the usual search would miss. Without an answer, the usual search is made.
  virtual optional<Library> find_library(Probe& probe, const Toolkit& toolkit, const string& name) const;
  // A host compiler that the user's flags for the device compiler name.
  [[nodiscard]] virtual optional<string> suggested_host_compiler(const Request& request) const;
  // Adds what only the vendor can read in the files of its own torch.
  virtual void read_torch(Probe& probe, Torch& torch) const;
};

// What a compiler prints on both streams; absent, with the reason, if it fails.
Probed<string> read_banner(Probe& probe, const Command& command);
Absent banner_without_version(const Path& compiler, string_view banner);

// Sets the packager, and the folders to those that exist. Returns why not, if the runtime's header is in none.
optional<Absent> use_folders(Probe& probe, const Description& vendor, const Paths& include_dirs,
                             const Paths& library_dirs, Toolkit& toolkit);

// The entries of these lists, from CMake's variables and from the environment.
Paths listed_prefixes(const Platform& platform, const Request& request, const Strings& variables);

// As in /usr/lib/x86_64-linux-gnu.
string multiarch_folder(const Platform& platform);

}  // namespace accel

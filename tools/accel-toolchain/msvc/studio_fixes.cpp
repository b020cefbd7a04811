// The components' names are from Microsoft's "Visual Studio Build Tools component directory".
#include "msvc/toolset.h"

namespace accel {
namespace {

constexpr const char* sdk_component = "Microsoft.VisualStudio.Component.Windows11SDK.26100";

// What Visual Studio 2022 offers, the newest first. No file says what a toolset that is not installed would take.
struct Offer {
  Integer compiler_number;
  Integer oldest_clang;
  const char* release;
  const char* component;
};

constexpr Offer offers[] = {
    {1944, 19, "14.44", "Microsoft.VisualStudio.Component.VC.14.44.17.14.x86.x64"},
    {1939, 16, "14.39", "Microsoft.VisualStudio.Component.VC.14.39.17.9.x86.x64"},
    {1929, 11, "14.29", "Microsoft.VisualStudio.ComponentGroup.VC.Tools.142.x86.x64"},
};

const Offer& offer_for(const Toolkit& toolkit) {
  // A toolkit's second compiler is a clang.
  const optional<Version>& last = toolkit.language_compiler().version;
  const bool has_clang = toolkit.compilers.size() > 1 && last;
  const optional<Integer>& newest = toolkit.driver().msvc.newest;
  for (const Offer& offer : offers) {
    const bool is_too_new = newest && offer.compiler_number > *newest;
    const bool needs_newer_clang = has_clang && last->major < offer.oldest_clang;
    if (!is_too_new && !needs_newer_clang) return offer;
  }
  return offers[std::size(offers) - 1];
}

// Its folder may have any name, but its toolsets are 14.30 to 14.49, and a later one's go beyond.
optional<Path> instance_of_2022(const VisualStudio& studio) {
  Paths later;
  for (const HostCompiler& compiler : studio.toolsets) {
    const optional<Toolset> toolset = toolset_of(compiler.path);
    if (toolset && toolset->version.minor >= 50) later.push_back(toolset->instance);
    if (toolset && toolset->version.minor >= 30 && !has(later, toolset->instance)) return toolset->instance;
  }
  for (const Path& instance : studio.instances) {
    if (contains(instance, "/2022/")) return instance;
  }
  return {};
}

Fix add_components(const Snapshot& snapshot, const optional<Path>& instance, const string& what,
                   const Strings& components) {
  Strings options = {"--passive", "--norestart"};
  for (const string& component : components) append(options, {"--add", component});
  const optional<Path>& installer = snapshot.visual_studio.installer;
  if (instance && installer) {
    Strings command = {*installer, "modify", "--installPath", snapshot.platform.written(*instance)};
    append(command, options);
    return command_fix(format("Add {}, as an administrator", {what}), command);
  }
  append(options, {"--add", "Microsoft.VisualStudio.Workload.VCTools", "--wait"});
  return command_fix(
      format("Install the Build Tools of Visual Studio 2022, with {}", {what}),
      {"winget", "install", "--id", "Microsoft.VisualStudio.2022.BuildTools", "--override", join(options, " ")});
}

}  // namespace

Fix install_toolset_fix(const Snapshot& snapshot, const Toolkit& toolkit) {
  const Offer& offer = offer_for(toolkit);
  Strings components = {offer.component};
  if (!snapshot.visual_studio.sdk_headers) components.emplace_back(sdk_component);
  return add_components(snapshot, instance_of_2022(snapshot.visual_studio), format("MSVC {}", {offer.release}),
                        components);
}

Fix install_sdk_fix(const Snapshot& snapshot, const Toolset& toolset) {
  // Visual Studio 2019 does not offer this release.
  const optional<Path> instance =
      toolset.version.minor >= 30 ? toolset.instance : instance_of_2022(snapshot.visual_studio);
  return add_components(snapshot, instance, "the Windows SDK", {sdk_component});
}

}  // namespace accel

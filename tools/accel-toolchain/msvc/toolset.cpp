#include "msvc/toolset.h"

namespace accel {

optional<Toolset> toolset_of(const Path& compiler) {
  const Path folder = parent(compiler, 4);
  const optional<Version> version = parse_dotted_version(base_name(folder));
  const bool is_cl = lower(base_name(compiler)) == "cl.exe";
  if (!is_cl || !version || version->major != 14 || version->minor > 99) return {};
  return Toolset{parent(folder, 4), folder, *version, lower(base_name(parent(compiler)))};
}

string native_target(const Platform& platform) { return platform.processor == "aarch64" ? "arm64" : "x64"; }

}  // namespace accel

// Windows stops at paths of 260 characters, unless it has been told otherwise.
#include "msvc/toolset.h"

namespace accel {

// torch's build puts each source's whole path beneath build/ in the same project (facebookresearch/xformers#1168).
Findings check_path_length(const Machine& machine) {
  constexpr size_t limit = 260;
  constexpr size_t room_for_a_source = 70;
  constexpr size_t between = string_view("/build/temp.win-amd64-cpython-312/Release/").size();
  // pip-install-XXXXXXXX, and in it the package's name with 32 digits.
  constexpr size_t pips_folders = 64;
  const optional<Path>& folder = machine.snapshot.visual_studio.build_folder;
  const bool is_pips = machine.request.command_fetches_source;
  Findings findings;
  if (!folder) return findings;
  const size_t used = 2 * (folder->size() + (is_pips ? pips_folders : 0)) + between;
  if (used + room_for_a_source <= limit) return findings;

  Fix fix = advice("Move the project to a shorter folder");
  if (is_pips) {
    const string shorter = machine.snapshot.platform.written(before(*folder, "/") + "/t");
    fix = set_variable_fix("Give pip a shorter one", "TMP", shorter).then_run({"mkdir", shorter});
    fix.remedies[0].variables.push_back({"TEMP", shorter});
  }
  fix.or_else(command_fix("Allow long paths, as an administrator",
                          {"reg", "add", R"(HKLM\SYSTEM\CurrentControlSet\Control\FileSystem)", "/v",
                           "LongPathsEnabled", "/t", "REG_DWORD", "/d", "1", "/f"}));
  findings.warn(
      Code::path_too_long,
      format("an extension that is built in {} has that folder twice in each object's path, which leaves {} of "
             "{} characters for a source's own",
             {*folder, std::to_string(used < limit ? limit - used : 0), std::to_string(limit)}),
      fix);
  return findings;
}

}  // namespace accel

// The setup.py in the working folder, for a command that may build it. It is read, and never run.
#include "probe/full/further.h"

namespace accel {

optional<SetupScript> read_setup_script(Probe probe) {
  SetupScript script{probe.system.absolute_path("setup.py")};
  string code;
  for (const string& line : lines(probe.read_head(script.path))) code += before(line, "#") + "\n";
  if (!contains(code, "cpp_extension")) return {};
  // Most scripts that ask also take a variable that overrides the answer, or ask only to choose architectures.
  script.needs_device = contains(code, ".is_available()") && !contains(code, "FORCE_") && !contains(code, "_ARCH_LIST");
  // With several, it chooses among them.
  for (string rest = after(code, "std=c++"); !rest.empty(); rest = after(rest, "std=c++")) {
    const optional<Integer> standard = leading_number(rest);
    if (!standard) return SetupScript{script.path, script.needs_device};
    if (standard > script.cxx_standard) script.cxx_standard = standard;
  }
  return script;
}

}  // namespace accel

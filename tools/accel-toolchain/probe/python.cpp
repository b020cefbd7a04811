// The interpreter whose packages count, asked once where it would find them.
#include "probe/torch_files.h"

#include "base/quoting.h"
#include "python_programs.h"

namespace accel {
namespace {

constexpr string_view answer_marker("\0accel-python\0", 14);
constexpr size_t facts_before_packages = 5;

// conda's Python finds the libstdc++ of its own environment first, whatever an extension was linked against.
optional<Version> own_cxx_library(Probe& probe, const Path& base) {
  const optional<Path> file = probe.find_path(base, {"lib/libstdc++.so.6"});
  if (!file || !probe.exists(base + "/conda-meta")) return {};
  return parse_dotted_version(after(base_name(probe.real_path(*file)), ".so."));
}

Probed<Python> run_python(Probe& probe, const Path& interpreter, const Strings& packages, const StringMap& changes) {
  Strings words = {interpreter, probe.spares_hooks ? "-BS" : "-B", "-c", locate_packages_py};
  append(words, packages);
  const ProcessResult result = probe.run({words, changes});
  // Where no Python is installed, Windows has a python.exe that only offers one from its Store.
  constexpr int store_offer = 9009;
  if (result.status == store_offer) return Absent{};
  const Strings facts = fields(probe.platform.to_path(after(result.out, answer_marker)), '\0');
  if (!result.ok()) return Absent{format("{} {}", {interpreter, result.problem})};
  if (facts.size() < facts_before_packages + packages.size()) {
    return Absent{format("{} is not Python 3 (it printed '{}')", {interpreter, excerpt(result.out)})};
  }
  Python python;
  python.version = join(split(facts[0]), " ");
  python.prefix = facts[1];
  python.is_conda = probe.exists(python.prefix + "/conda-meta");
  python.module_path = probe.platform.split_paths(facts[2]);
  python.headers = facts[3];
  if (!probe.skipping_closed().exists(facts[3] + "/Python.h")) python.headers = Absent{facts[3] + " has no Python.h"};
  python.cxx_library = own_cxx_library(probe, facts[4]);
  for (size_t at = 0; at < packages.size(); ++at) {
    const Path& folder = facts[facts_before_packages + at];
    if (!folder.empty()) python.package_folders[packages[at]] = folder;
  }
  return python;
}

}  // namespace

Probed<Python> ask_python(Probe& probe, const optional<Path>& interpreter, const Strings& packages,
                          const StringMap& environment_changes) {
  if (!interpreter) return Absent{};
  return examine<Python>([&] { return run_python(probe, *interpreter, packages, environment_changes); });
}

}  // namespace accel

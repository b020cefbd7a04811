#include "watch/leftovers.h"

#include "probe/torch_files.h"
#include "system/full/operations.h"
#include "vendors/registry.h"

namespace accel {
namespace {

Strings removal_of(const Platform& platform, const Paths& paths) {
  Strings command = split(platform.shell == Shell::posix ? "rm -r" : "cmake -E rm -r");
  append(command, paths);
  return command;
}

bool holds(Probe& probe, const Path& file, const string& text) {
  bool is_found = false;
  probe.scan_file(file, text, 0, [&](string_view /*rest*/) { return is_found = true; });
  return is_found;
}

// An object names the headers that it was made from. For a torch that was replaced in its place, the time tells.
bool is_for_another_torch(Probe& probe, const Torch& torch, const Path& object) {
  if (!holds(probe, object, "/torch/include/")) return false;
  const optional<Path> record = probe.find_path(parent(torch.folder), {"torch-[0-9]*.dist-info/RECORD"});
  const Operations& operations = probe.system.operations();
  const bool is_older = record && operations.time_of_writing(object) < operations.time_of_writing(*record);
  return is_older || !holds(probe, object, torch.folder + "/include/");
}

// The newest object speaks for its folder, since one whose source is gone is never made again.
void find_old_objects(Probe& probe, const Plan& plan, const ProjectFiles& files, Findings& findings) {
  const Operations& operations = probe.system.operations();
  StringMap newest;
  for (const Path& object : files.objects) {
    if (!contains(object, "/build/temp.")) continue;
    Path& known = newest[before(object, "/build/temp.") + "/build"];
    if (known.empty() || operations.time_of_writing(known) < operations.time_of_writing(object)) known = object;
  }
  for (const auto& [folder, object] : newest) {
    if (!is_for_another_torch(probe, *plan.torch, object)) continue;
    findings.warn(Code::build_dir_stale,
                  format("the build folder {}/ holds objects that were made for another torch than {}, and a build "
                         "outside exec would install them again",
                         {folder, plan.torch->version.text}),
                  command_fix("Remove it", removal_of(plan.platform, {folder})));
  }
}

// CMAKE_CXX_COMPILER:FILEPATH=/usr/bin/c++
string cached_value(const string& cache, const string& variable) {
  return trim(after(between(cache, format("\n{}:", {variable}), "\n"), "="));
}

bool is_chosen_compiler(Probe& probe, const Plan& plan, const Path& compiler) {
  const Toolkit& toolkit = plan.build->toolkit;
  // Our trees of links have one name for one toolkit, in whichever folder they are.
  if (contains(compiler, format("/{}/", {base_name(plan.settings.tree_folder)}))) return true;
  if (!toolkit.shares_root() && is_within(probe.real_path(compiler), toolkit.root)) return true;
  return probe.real_path(compiler) == probe.real_path(toolkit.language_compiler().path);
}

void check_cmake_cache(Probe& probe, const Plan& plan, const Path& file, Findings& findings) {
  const string cache = probe.read_text(file).value_or("");
  string stale;
  const Path torch = cached_value(cache, "Torch_DIR");
  if (plan.settings.torch_cmake_folder && starts_with(torch, "/") && !contains(torch, "/torch-") &&
      probe.real_path(torch) != plan.torch->cmake_folder) {
    stale = format("the torch in {}, and the choice is {}", {torch, plan.torch->folder});
  }
  if (plan.build && vendor_for(plan.backend)->language) {
    const Path compiler = cached_value(cache, format("CMAKE_{}_COMPILER", {*vendor_for(plan.backend)->language}));
    if (contains(compiler, "/") && !is_chosen_compiler(probe, plan, compiler)) {
      stale = format("{}, and the choice is {}", {compiler, plan.build->toolkit.language_compiler().path});
    }
  }
  if (stale.empty()) return;
  findings.warn(Code::build_dir_stale, format("the build folder {} was set up with {}", {parent(file), stale}),
                command_fix("CMake keeps what it found first. Clear that, if this build uses the folder",
                            removal_of(plan.platform, {file, parent(file) + "/CMakeFiles"})));
}

// An older torch waits for as long as the file exists, and its owner keeps it open. A newer one leaves it behind.
void find_dead_locks(Probe& probe, const Plan& plan, Findings& findings) {
  const Path own = value_or(get(plan.settings.environment, "TORCH_EXTENSIONS_DIR"),
                            probe.variable("TORCH_EXTENSIONS_DIR").value_or(""));
  const Path usual =
      probe.variable("XDG_CACHE_HOME").value_or(probe.system.home_folder() + "/.cache") + "/torch_extensions";
  const string label =
      plan.release ? vendor_for(plan.backend)->label + replace_all(plan.release->text, ".", "") : "cpu";
  Paths locks = probe.find_paths(own, {"*/lock"});
  append(locks, probe.find_paths(usual, {format("py*_{}/*/lock", {label})}));
  if (locks.empty() || !contains(read_cpp_extension(probe, *plan.torch), "FileBaton(")) return;

  const optional<Paths> open = probe.system.operations().open_files();
  for (const Path& lock : open ? locks : Paths()) {
    if (has(*open, probe.real_path(lock))) continue;
    findings.warn(Code::lock_stale,
                  format("no process on this machine holds {}, and torch would wait for it for ever", {lock}),
                  command_fix("Remove it, unless another machine is building there", {"rm", lock}));
  }
}

}  // namespace

Findings find_leftovers(const System& system, const Plan& plan, const ProjectFiles& files) {
  Probe probe = Probe(system).skipping_unanswered();
  Findings findings;
  if (plan.torch.is_known()) {
    find_old_objects(probe, plan, files, findings);
    find_dead_locks(probe, plan, findings);
  }
  for (const Path& cache : files.cmake_caches) check_cmake_cache(probe, plan, cache, findings);
  return findings;
}

}  // namespace accel

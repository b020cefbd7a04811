// How a library that the loader lacks or refuses gets onto this machine.
#include "choose/full/further_checks.h"

namespace accel {
namespace {

constexpr SystemLibrary system_libraries[] = {
    {"z", "zlib1g", "libzlib"},
    {"glib-2 gthread-2 gobject-2 gio-2", "libglib2.0-0", "libglib"},
    {"mpi mpi_cxx", "libopenmpi3", "openmpi"},
    {"gomp", "", "libgomp"},
    {"numa", "", "libnuma"},
    {"GL", "", "libgl"},
    {"EGL", "", "libegl"},
    {"X11", "", "xorg-libx11"},
    {"openblas", "", "libopenblas"},
    {"sndfile", "", "libsndfile"},
    {"ibverbs rdmacm", "", "rdma-core"},
};

SystemLibrary system_library(const string& soname) {
  std::vector<SystemLibrary> rows = extras().system_libraries;
  rows.insert(rows.end(), std::begin(system_libraries), std::end(system_libraries));
  for (const SystemLibrary& row : rows) {
    if (has(split(row.stems), library_stem(soname))) return row;
  }
  return {};
}

// dnf finds a package by the soname itself.
string system_package(const Installers& installers, const string& soname) {
  if (installers.system == Installer::dnf) return soname + "()(64bit)";
  const string stem = replace_all(lower(before(soname, ".so")), "_", "-");
  const string number = starts_with(stem, "libpython") ? "" : after(soname, ".so.");
  const bool needs_dash = !number.empty() && contains(digits, stem.substr(stem.size() - 1));
  return value_or(system_library(soname).debians, stem + (needs_dash ? "-" : "") + number);
}

Fix from_system(const Installers& installers, const Strings& sonames, const string& summary) {
  Strings packages;
  for (const string& soname : sonames) {
    const bool is_soname =
        starts_with(soname, "lib") && contains(soname, ".so") && consists_of(soname, string(name_characters) + ".+-");
    if (!is_soname || !installers.system) return advice(summary);
    add_once(packages, system_package(installers, soname));
  }
  return install_fix(summary, {*installers.system, packages});
}

// At the end, where they shadow nothing that is there.
SetVariable longer_list(const Machine& machine, const string& variable, const Paths& entries) {
  const Platform& platform = machine.snapshot.platform;
  Paths all = platform.split_paths(get(machine.request.environment, variable));
  for (const Path& entry : entries) add_once(all, entry);
  return {variable, platform.join_paths(all)};
}

Fix from_folders(const Machine& machine, const LoadFailure& failure) {
  Paths folders;
  for (const LibraryLead& lead : failure.leads) {
    if (!lead.folder) return {};
    add_once(folders, *lead.folder);
  }
  Fix fix = advice(failure.leads.size() == 1 ? "Show the loader the folder that has it"
                                             : "Show the loader the folders that have them");
  fix.remedies[0].variables = {longer_list(machine, "LD_LIBRARY_PATH", folders)};
  return fix;
}

// What is at hand is not fetched again.
Fix from_wheels(const Machine& machine, const LoadFailure& failure) {
  const auto is_fetched = [](const LibraryLead& lead) { return lead.wheel && (lead.wheel_is_found || !lead.folder); };
  optional<Path> apart;
  bool lacks_requirements = false;
  for (const LibraryLead& lead : failure.leads) {
    const bool is_placed = lead.wheel || lead.folder;
    if (!is_placed && failure.unmet_requirements.empty()) return {};
    if (!is_placed || has(failure.unmet_requirements, lead.wheel.value_or(""))) lacks_requirements = true;
    if (is_fetched(lead) && lead.wheel_needs_place) apart = format("{}/{}", {parent(lead.wheel_site), lead.name});
  }
  // The loader names only what is linked, and Python may want the other requirements too.
  Strings wheels = lacks_requirements && !apart ? failure.unmet_requirements : Strings();
  Paths folders;
  for (const LibraryLead& lead : failure.leads) {
    const optional<PublishedLibrary> published = published_library(lead.name, lead.major);
    if (!is_fetched(lead) || !published) {
      add_once(folders, lead.folder.value_or(""));
      continue;
    }
    add_once(wheels, *lead.wheel);
    if (lead.wheel_is_found && !apart) continue;
    add_once(folders, format("{}/{}", {apart.value_or(lead.wheel_site), published->wheel_folder}));
  }
  if (wheels.empty()) return {};
  const Strings options = apart ? Strings{"--no-deps", "--target", *apart} : Strings();
  Fix fix = install_fix(apart ? "Install what is missing apart, since it would replace another package's files"
                              : "Install what is missing",
                        python_install(machine.snapshot.installers, wheels, options));
  if (!folders.empty()) fix.remedies[0].variables = {longer_list(machine, "LD_LIBRARY_PATH", folders)};
  return fix;
}

Fix from_conda(const Installers& installers, const LoadFailure& failure) {
  Strings packages;
  for (const LibraryLead& lead : failure.leads) {
    const optional<PublishedLibrary> published = published_library(lead.name, lead.major);
    const Strings own = published ? published->conda_packages : split(system_library(lead.name).condas);
    if (own.empty()) return {};
    for (const string& package : own) add_once(packages, package);
  }
  if (!installers.conda_prefix) return {};
  return install_fix("Install what is missing from conda-forge", {Installer::conda, packages, installers.conda_prefix});
}

}  // namespace

Fix reinstall_fix(const Installers& installers, const Strings& packages) {
  return install_fix(packages.size() == 1 ? "Install it again" : "Install them again",
                     python_install(installers, packages, {"--force-reinstall", "--no-deps", "--no-cache-dir"}));
}

Fix missing_libraries_fix(const Machine& machine, const LoadFailure& failure) {
  const Installers& installers = machine.snapshot.installers;
  Strings damaged;
  Strings unplaced = failure.leads.empty() ? failure.missing_libraries : Strings();
  for (const LibraryLead& lead : failure.leads) {
    add_once(damaged, lead.lost_by.value_or(""));
    if (!lead.wheel && !lead.folder) unplaced.push_back(lead.name);
  }
  // An installer takes those for satisfied.
  if (!damaged.empty()) {
    return reinstall_fix(installers, damaged).preceded_by(format("A file of {} has been deleted.", {join(damaged)}));
  }

  Fix fix;
  if (!failure.leads.empty()) {
    const Fix condas = from_conda(installers, failure);
    if (failure.is_condas) fix.or_else(condas);
    fix.or_else(from_wheels(machine, failure)).or_else(from_folders(machine, failure));
    if (!failure.is_condas) fix.or_else(condas);
  }
  if (unplaced.empty()) return fix;
  const string summary = format(
      "Install the system's package with {}, or add the folder that has it to LD_LIBRARY_PATH", {join(unplaced)});
  return fix.or_else(from_system(installers, unplaced, summary));
}

Fix tools_library_fix(const Installers& installers, const string& soname) {
  const string summary = format("Install the system's package with {}, without which it cannot start", {soname});
  return from_system(installers, {soname}, summary)
      .or_else(advice(format("Take {} from elsewhere, and add its folder to LD_LIBRARY_PATH", {soname})));
}

Fix refusal_fix(const Machine& machine, const LoadFailure& failure) {
  if (failure.refusal == Refusal::executable_stack) {
    return command_fix("Clear that flag, which is rarely meant, with patchelf 0.18 or later",
                       {"patchelf", "--clear-execstack", failure.file});
  }
  if (failure.refusal != Refusal::static_tls) return {};
  Fix fix = advice("Load it as Python starts, when there is room");
  fix.remedies[0].variables = {longer_list(machine, "LD_PRELOAD", {failure.file})};
  return fix;
}

}  // namespace accel

#include "choose/fixes.h"

#include "base/secrets.h"
#include "choose/project_support.h"
#include "choose/variant.h"
#include "vendors/needs.h"

namespace accel {
namespace {

// Those that the vendor has a recipe for.
Strings library_entries(const Machine& machine, const Vendor& vendor, const Version& release, const Strings& names) {
  Strings entries;
  for (const string& asked : names) {
    const string name = library_meant(vendor, machine.snapshot, asked, release);
    const string part = has(machine.snapshot.installers.libraries_without_headers, name) ? name + headers_ending : name;
    if (vendor.fixes.recipe(release, name).exists()) add_once(entries, library_entry(vendor.backend, release, part));
  }
  return entries;
}

Strings libraries_not_at_hand(const Machine& machine, const Vendor& vendor) {
  Strings names = required_libraries(vendor, machine.request, machine.snapshot);
  append(names, usual_libraries(vendor, machine.request, machine.snapshot));
  Strings missing;
  for (const string& name : names) {
    if (!has(machine.snapshot.installers.libraries_at_hand, name)) missing.push_back(name);
  }
  return missing;
}

optional<Install> system_gcc(const optional<Integer>& newest, const Installers& installers) {
  const string major = newest ? std::to_string(*newest) : "";
  if (installers.system == Installer::dnf) {
    return Install{Installer::dnf, {newest ? "gcc-toolset-" + major : "gcc-c++"}};
  }
  if (installers.system == Installer::apt) return Install{Installer::apt, {newest ? "g++-" + major : "g++"}};
  return {};
}

bool is_on_offer(const Install& install, const Installers& installers) {
  for (const string& package : install.packages) {
    if (!has(installers.system_packages, package)) return false;
  }
  return true;
}

void fit_install(const Snapshot& snapshot, const Remedy& remedy, Install& install) {
  const Installers& installers = snapshot.installers;
  if (install.installer == Installer::conda) {
    install.program = installers.conda;
    install.packages = conda_packages_for(install.packages, snapshot);
  }
  if (install.installer != Installer::uv) return;
  install.program = installers.uv;
  if (!installers.uv_project || install.environment != installers.uv_environment || !install.options.empty()) return;
  install.project = installers.uv_project;
  // The project's own users need none of the rest.
  if (!remedy.replacement) install.options = {"--dev"};
}

Fix with_replacements(const Machine& machine, const Fix& fix) {
  Fix possible;
  Fix impossible;
  for (Remedy remedy : fix.remedies) {
    const bool is_possible = !remedy.replacement || registry().choose_replacement(machine, remedy);
    (is_possible ? possible : impossible).remedies.push_back(remedy);
  }
  return possible.or_else(impossible);
}

}  // namespace

Fix store_fix(const Machine& machine, const string& what, const Strings& entries) {
  const Snapshot& snapshot = machine.snapshot;
  // What it fetches is for this machine's processor.
  if (snapshot.store.problem || snapshot.platform.system == "darwin" ||
      machine.request.foreign_processor(snapshot.platform)) {
    return {};
  }
  // A release without its minor, as an edited saved machine can have, names nothing that could be installed.
  for (const string& entry : entries) {
    if (!parse_entry_name(entry)) return {};
  }
  Fix fix;
  if (snapshot.installers.helper) {
    Strings command = {*snapshot.installers.helper, "install"};
    const optional<Setting>& store = machine.request.store;
    if (store && get(machine.request.environment, store->name).empty()) command.push_back("--store=" + store->value);
    append(command, entries);
    fix = command_fix(format("Install {} into your own store, which needs no root", {what}), command);
  } else {
    fix = set_variable_fix(format("Let the next run install {} into your own store, which needs no root", {what}),
                           "ACCEL_INSTALL", "1");
  }
  fix.remedies[0].store_entries = entries;
  return fix;
}

Fix toolkit_fix(const Machine& machine, const Vendor& vendor, const optional<Version>& release) {
  Probed<Demand> demand = demand_on(vendor, machine.snapshot);
  // Most frameworks name only a major.
  if (demand->release && !demand->release->minor) {
    const bool is_usual = vendor.usual_release && vendor.usual_release->major == demand->release->major;
    demand->release = is_usual ? vendor.usual_release : Version(demand->release->major, 0);
  }
  optional<Version> wanted = release ? release : vendor.usual_release;
  if (demand.is_known()) wanted = demand->release;
  const optional<Version> named = named_release(machine.request, vendor);
  if (named) wanted = named;
  if (const optional<string> processor = machine.request.foreign_processor(machine.snapshot.platform)) {
    return advice(
        format("Install a {} with its runtime for {}, as its vendor's packages for cross builds have it, and name it "
               "with ACCEL_TOOLKIT",
               {trim(format("{} {}", {vendor.title, release_text(wanted)})), *processor}));
  }
  Fix fix;
  if (wanted && vendor.fixes.recipe(*wanted, "").exists()) {
    Strings entries = {toolkit_entry(vendor.backend, *wanted)};
    append(entries, library_entries(machine, vendor, *wanted, libraries_not_at_hand(machine, vendor)));
    fix = store_fix(machine, format("{} {}", {vendor.title, release_text(wanted)}), entries);
  }
  if (!named) fix.or_else(vendor.fixes.install_toolkit(*demand, machine.snapshot.installers));
  if (!fix.remedies.empty()) return fix;
  const string title = format("{} {}", {vendor.title, release_text(wanted)});
  if (machine.snapshot.store.problem) {
    fix = advice("Name a usable store with ACCEL_STORE, which can then take " + title);
  }
  return fix.or_else(advice(format("Install {} from its vendor", {title})));
}

Fix supported_toolkit_fix(const Machine& machine, const Vendor& vendor) {
  const optional<Version> release = release_in_range(machine.request, vendor.backend);
  Fix fix;
  if (release && vendor.fixes.recipe(*release, "").exists()) {
    fix = store_fix(machine, format("{} {}", {vendor.title, release->text}), {toolkit_entry(vendor.backend, *release)});
  }
  const Probed<Demand> demand = demand_on(vendor, machine.snapshot);
  if (!fix.remedies.empty() && demand->release && demand->release->major != release->major) {
    Remedy both = replacement_fix({demand->framework, vendor.backend, release}).remedies[0];
    both.command = fix.remedies[0].command;
    both.variables = fix.remedies[0].variables;
    fix = {{both}};
  }
  return fix.or_else(advice(format("Use a {} in that range, and a torch for it", {vendor.title})));
}

Fix parts_fix(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Strings& names) {
  const auto install = vendor.fixes.install_libraries;
  Strings meant;
  for (const string& name : names) meant.push_back(library_meant(vendor, machine.snapshot, name, toolkit.version));
  const optional<Fix> fix = install != nullptr ? install(toolkit, meant, machine.snapshot.installers) : std::nullopt;
  // An entry of the store is replaced whole, and never added to.
  const bool is_stored =
      !machine.snapshot.store.folder.empty() && is_within(toolkit.root, machine.snapshot.store.folder);
  const bool is_foreign = machine.request.foreign_processor(machine.snapshot.platform).has_value();
  return fix && !is_stored && !is_foreign ? *fix : install_by_hand(vendor, toolkit, names);
}

Fix libraries_fix(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Strings& names) {
  const Strings entries = library_entries(machine, vendor, toolkit.version, names);
  Fix in_place = parts_fix(machine, vendor, toolkit, names);
  bool can_be_stored = entries.size() == names.size();
  for (const string& name : names) can_be_stored = can_be_stored && !named_library_file(machine.request, name);
  Fix fix = can_be_stored ? store_fix(machine, join(names), entries) : Fix();
  // Beside a command, a remedy that only names them adds nothing.
  if (!fix.remedies.empty() && !in_place.remedies[0].install) in_place.remedies.erase(in_place.remedies.begin());
  return fix.or_else(in_place);
}

Fix host_compiler_fix(const Machine& machine, const Toolkit& toolkit) {
  const optional<Integer>& newest = toolkit.driver().gcc.newest;
  Fix fix;
  if (!machine.request.is_cross_compiling()) fix = store_fix(machine, "a g++ that it takes", {compiler_entry(newest)});
  if (const optional<Install> install = system_gcc(newest, machine.snapshot.installers)) {
    fix.or_else(install_fix("Install one for the whole system", *install));
  }
  const string which = newest ? std::to_string(*newest) + " or older" : "or clang++";
  return fix.or_else(advice(format("Name a g++ {} with ACCEL_HOST_COMPILER", {which})));
}

Fix other_build_fix(const Machine& machine, const Vendor& vendor) {
  const Demand demand = *demand_in(machine.snapshot);
  const VendorSnapshot* own = snapshot_of(machine.snapshot, vendor.backend);
  optional<Version> release;
  if (const Toolkit* toolkit = own != nullptr ? first_usable(own->search) : nullptr) release = toolkit->version;
  if (vendor.fixes.install_plugin == nullptr || demand.framework != "torch") {
    return replacement_fix({demand.framework, vendor.backend, release});
  }
  return vendor.fixes.install_plugin(release, demand, machine.snapshot.installers);
}

Fix without_demand_fix(const Machine& machine) {
  const Request& request = machine.request;
  if (request.needs_torch || request.needs_jax || request.framework || style_needs_torch(request)) return {};
  if (machine.snapshot.frameworks.empty()) return set_variable_fix("Build without torch", "ACCEL_TORCH", "none");
  return set_variable_fix("Build without " + machine.snapshot.frameworks[0].name, "ACCEL_FRAMEWORK", "none");
}

Fix drop_flags(const Machine& machine, const string& variable, const Strings& unwanted, string summary) {
  Strings kept;
  Strings dropped;
  for (const string& word : quoted_words(get(machine.request.environment, variable))) {
    // A folder may be a word of its own, after its option.
    const bool follows_option = !starts_with(word, "-") && !kept.empty() && starts_with(kept.back(), "-");
    if (!has(unwanted, word)) {
      kept.push_back(word);
      continue;
    }
    if (follows_option) {
      dropped.push_back(kept.back());
      kept.pop_back();
    }
    dropped.push_back(word);
  }
  const string rest = machine.snapshot.platform.command_line(kept);
  // The other flags could not be shown, and a command without them would harm.
  if (!are_harmless_flags(rest)) return advice(format("{} of {}: {}", {summary, variable, join(dropped, " ")}));
  return set_variable_fix(std::move(summary), variable, non_empty(rest));
}

void also_unpin(const Request& request, const Setting& pin, string_view how, Fix& fix) {
  fix.preceded_by(how);
  for (Remedy& remedy : fix.remedies) {
    remedy.undoes_pin = true;
    const bool has_steps = remedy.install || !remedy.command.empty() || !remedy.variables.empty();
    if (has_steps && request.from_environment({pin.name})) remedy.variables.push_back({pin.name, {}});
  }
}

Fix fitted_to_machine(const Fix& fix, const Machine& machine) {
  const Installers& installers = machine.snapshot.installers;
  Fix ready;
  Fix after_a_step;
  for (Remedy remedy : fix.remedies) {
    optional<Install>& install = remedy.install;
    for (Install& earlier : remedy.earlier_installs) fit_install(machine.snapshot, remedy, earlier);
    if (install) fit_install(machine.snapshot, remedy, *install);
    if (install && installers.new_environment) registry().move_to_new_environment(machine, remedy);
    if (!install || !install->is_systems() || is_on_offer(*install, installers)) {
      ready.remedies.push_back(remedy);
    } else if (install->repository) {
      if (!install->needs_package_lists) remedy.summary += format(". First add {}", {*install->repository});
      install->needs_package_lists = true;
      after_a_step.remedies.push_back(remedy);
    } else if (installers.lacks_package_lists && fix.remedies.size() == 1) {
      install->needs_package_lists = true;
      after_a_step.remedies.push_back(remedy);
    } else if (fix.remedies.size() == 1) {
      return advice(
          format("{}. This system's repositories do not offer {}", {remedy.summary, join(install->packages)}));
    }
  }
  return ready.or_else(after_a_step);
}

void fit_fixes_to_machine(const Machine& machine, Findings& findings) {
  for (Finding& finding : findings.all) {
    finding.fix = with_replacements(machine, finding.fix);
    if (machine.snapshot.installers.is_complete) finding.fix = fitted_to_machine(finding.fix, machine);
  }
}

Strings entries_that_cure(const Findings& findings) {
  Strings entries;
  for (const Finding& finding : findings.all) {
    for (const Remedy& remedy : finding.fix.remedies) {
      if (remedy.undoes_pin) continue;
      for (const string& entry : remedy.store_entries) {
        if (parse_entry_name(entry)->kind == EntryKind::toolkit) return remedy.store_entries;
        add_once(entries, entry);
      }
    }
  }
  return entries;
}

}  // namespace accel

#include "install/installing.h"

#include <algorithm>

#include "base/errors.h"
#include "base/quoting.h"
#include "choose/choose.h"
#include "choose/fixes.h"
#include "choose/full/further_checks.h"
#include "install/open_store.h"
#include "install/routes.h"
#include "output/findings_text.h"
#include "probe/machine.h"
#include "probe/store_probe.h"
#include "system/full/operations.h"

namespace accel {
namespace {

void say(System& system, const string& text) { system.print(Stream::errors, text); }

void require_known_store(const Machine& machine) {
  if (machine.snapshot.left_unknown) throw Unanswered(*machine.snapshot.left_unknown);
}

// Every name is checked before anything is fetched.
InstallRequests requests_for(const Strings& names) {
  InstallRequests all;
  for (const string& name : names) all.push_back(install_request_for(name));
  return all;
}

InstallRequests lacking_requests(const System& system, const Store& store, const InstallRequests& all) {
  InstallRequests lacking;
  for (const InstallRequest& wanted : all) {
    const bool is_marked = Probe(system).exists(store.marker_of(wanted.name));
    if (!is_marked || store.problem || fault_in_entry(system, wanted, store.folder_of(wanted.name))) {
      lacking.push_back(wanted);
    }
  }
  return lacking;
}

string announcement(const Store& store, const InstallRequest& wanted, const Route& route) {
  string text = format(
      "To be installed: {}, into {}\n  packages  {}{}\n  from      {}\n  licence   {}\n",
      {wanted.title, store.folder_of(wanted.name), join(route.packages, " "),
       wanted.recipe.without_dependencies ? "" : ", and what they depend on", route.source, wanted.recipe.licence});
  if (route.fetch_rattler && !has(store.entries, rattler_entry)) {
    text += "  first     py-rattler from PyPI, under the BSD licence, since there is no conda here\n";
  }
  return text;
}

// The result of the first step that fails, or else of the last.
ProcessResult follow_route(System& system, OpenStore& open, const InstallRequest& wanted, const Route& route) {
  // The package manager's own failures, a timeout too, are in its result.
  Probe probe = Probe(system).skipping_unanswered();
  if (route.fetch_rattler && !open.has_entry(rattler_entry)) {
    open.begin_entry(rattler_entry);
    ProcessResult fetched = probe.run(*route.fetch_rattler);
    if (!fetched.ok()) return fetched;
    open.finish_entry(rattler_entry, "PyPI", {route.fetch_rattler->words.back()});
  }
  open.begin_entry(wanted.name);
  return probe.run(route.command);
}

void fetch_entry(System& system, const Store& store, OpenStore& open, const InstallRequest& wanted,
                 const Routes& routes) {
  string problems;
  for (const Route& route : routes) {
    if (!problems.empty()) say(system, "That failed. " + announcement(store, wanted, route));
    const ProcessResult result = follow_route(system, open, wanted, route);
    const optional<string> fault =
        result.ok() ? fault_in_entry(system, wanted, store.folder_of(wanted.name)) : std::nullopt;
    if (result.ok() && !fault) {
      open.finish_entry(wanted.name, route.source, route.packages);
      say(system, format("Installed {}\n", {wanted.title}));
      return;
    }
    const FailureCause kind = cause_of(result.err, system.operations().free_bytes(store.folder));
    const string cause =
        fault ? "what came is unfit: " + *fault : explain_failure(kind, result, store.folder, route.packages);
    problems += format(" From {}: {}.", {route.source, cause});
    if (kind == FailureCause::disk_full) break;
  }
  throw Failure(format("{} could not be installed.{}", {wanted.title, problems}));
}

Strings lacking_now(const System& system, Machine& machine) {
  machine.snapshot = probe_machine(system, machine.request, Scope::build);
  look_up_what_fixes_need(system, choose(machine), {}, machine);
  return choose(machine).lacking_entries;
}

// Building for other machines is a fair use, so this stops nothing.
void warn_if_demand_cannot_run(System& system, Machine machine, const Strings& names) {
  const auto is_toolkit = [](const string& name) { return parse_entry_name(name)->kind == EntryKind::toolkit; };
  if (std::none_of(names.begin(), names.end(), is_toolkit)) return;
  const auto warnings = [&] {
    Plan plan = choose(machine);
    const Inventory* inventory =
        plan.backend ? inventory_of(machine.snapshot.inventories, plan.backend->name) : nullptr;
    const bool is_demanded = inventory != nullptr && plan.release && plan.demand->backend == plan.backend;
    plan.findings = is_demanded ? check_demand_runs(machine, plan, *inventory) : Findings();
    for (Finding& finding : plan.findings.all) finding.severity = Severity::warning;
    return plan;
  };
  if (!look_up_what_fixes_need(system, warnings(), system.own_path(), machine)) return;
  Plan plan = warnings();
  fit_fixes_to_machine(machine, plan.findings);
  say(system, format("{} cannot run here, and no toolkit changes that:\n{}",
                     {one_line(plan.demand->title()), findings_text(plan.findings, {plan.platform})}));
}

// Only a toolkit's own files say which g++ it takes, and without one it would lose to any toolkit that works.
Strings compiler_for(const System& system, const Machine& machine, const string& name) {
  const EntryName entry = *parse_entry_name(name);
  if (entry.kind != EntryKind::toolkit) return {};
  Probe probe(system);
  Request request = machine.request;
  request.backend = entry.backend;
  request.toolkit =
      Setting{name, roots_in_entry(probe, *vendor_for(entry.backend), machine.snapshot.store.folder_of(name))[0]};
  request.torch = Setting{name, "none"};
  request.release.reset();
  request.libraries.clear();
  request.named_entries.clear();
  return choose({request, probe_machine(system, request, Scope::toolkits)}).lacking_entries;
}

}  // namespace

Strings fetch_entries(System& system, const Machine& machine, const InstallRequests& requests) {
  const Store& store = machine.snapshot.store;
  if (lacking_requests(system, store, requests).empty()) return {};
  require_usable(system, store);
  OpenStore open(system, store);
  // Whoever held the lock may have done the work, and another user may have made the folder.
  require_usable(system, read_store(system, machine.request));
  const InstallRequests all = lacking_requests(system, store, requests);
  for (const InstallRequest& wanted : all) open.require_changeable(wanted.name);
  std::vector<Routes> routes;
  for (const InstallRequest& wanted : all) routes.push_back(routes_for(system, machine.snapshot, wanted));
  for (size_t at = 0; at < all.size(); ++at) say(system, announcement(store, all[at], routes[at][0]));
  Strings fetched;
  for (size_t at = 0; at < all.size(); ++at) {
    fetch_entry(system, store, open, all[at], routes[at]);
    fetched.push_back(all[at].name);
  }
  return fetched;
}

Strings install_entries(System& system, Machine& machine, const Strings& names) {
  if (!names.empty()) require_known_store(machine);
  warn_if_demand_cannot_run(system, machine, names);
  Strings fetched;
  Strings tried;
  for (Strings wanted = names; !wanted.empty();) {
    append(fetched, fetch_entries(system, machine, requests_for(wanted)));
    append(tried, wanted);
    Strings next;
    for (const string& name : wanted) append(next, compiler_for(system, machine, name));
    if (next.empty() && machine.request.installs) next = lacking_now(system, machine);
    wanted.clear();
    for (const string& name : next) {
      if (!has(tried, name)) add_once(wanted, name);
    }
  }
  return fetched;
}

PlannedInstall plan_install(System& system, const Machine& machine, const Strings& names) {
  require_known_store(machine);
  warn_if_demand_cannot_run(system, machine, names);
  const Store& store = machine.snapshot.store;
  PlannedInstall planned;
  bool has_rattler = has(store.entries, rattler_entry);
  for (const InstallRequest& wanted : lacking_requests(system, store, requests_for(names))) {
    const Route route = routes_for(system, machine.snapshot, wanted)[0];
    planned.announcement += announcement(store, wanted, route);
    if (route.fetch_rattler && !has_rattler) planned.commands.push_back(route.fetch_rattler->words);
    has_rattler = has_rattler || route.fetch_rattler;
    planned.commands.push_back(route.command.words);
    if (wanted.entry.kind == EntryKind::toolkit) {
      planned.announcement += "  then      a g++ from conda-forge, if it takes none of those that are here\n";
    }
  }
  return planned;
}

}  // namespace accel

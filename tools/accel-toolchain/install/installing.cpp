#include "install/installing.h"

#include "base/errors.h"
#include "choose/choose.h"
#include "install/entry_check.h"
#include "install/failure_cause.h"
#include "install/open_store.h"
#include "install/routes.h"
#include "probe/installers.h"
#include "probe/machine.h"
#include "probe/store_probe.h"

namespace accel {
namespace {

void say(System& system, const string& text) { system.print(Stream::errors, text); }

void require_known_store(const Machine& machine) {
  if (machine.snapshot.left_unknown) throw Unanswered(*machine.snapshot.left_unknown);
}

// Every name is checked before anything is fetched.
Orders orders_to_fill(const System& system, const Store& store, const Strings& names) {
  Orders orders;
  for (const string& name : names) {
    const Order order = order_for(name);
    const Path folder = store.folder_of(name);
    const bool is_marked = Probe(system).exists(store.marker_of(name));
    if (!is_marked || store.problem || fault_in_entry(system, order, folder)) orders.push_back(order);
  }
  return orders;
}

string announcement(const Store& store, const Order& order, const Route& route) {
  string text =
      format("To be installed: {}, into {}\n  packages  {}, and what they depend on\n  from      {}\n  licence   {}\n",
             {order.title, store.folder_of(order.name), join(route.packages, " "), route.source, order.recipe.licence});
  if (route.fetch_rattler && !has(store.entries, rattler_entry)) {
    text += "  first     py-rattler from PyPI, under the BSD licence, since there is no conda here\n";
  }
  return text;
}

// The result of the first step that fails, or else of the last.
ProcessResult follow_route(System& system, OpenStore& open, const Order& order, const Route& route) {
  // The package manager's own failures, a timeout too, are in its result.
  Probe probe = Probe(system).skipping_unanswered();
  if (route.fetch_rattler && !open.has_entry(rattler_entry)) {
    open.begin_entry(rattler_entry);
    ProcessResult fetched = probe.run(*route.fetch_rattler);
    if (!fetched.ok()) return fetched;
    open.finish_entry(rattler_entry, "PyPI", {route.fetch_rattler->words.back()});
  }
  open.begin_entry(order.name);
  return probe.run(route.command);
}

void fill_order(System& system, const Store& store, OpenStore& open, const Order& order, const Routes& routes) {
  string problems;
  for (const Route& route : routes) {
    if (!problems.empty()) say(system, "That failed. " + announcement(store, order, route));
    const ProcessResult result = follow_route(system, open, order, route);
    const optional<string> fault =
        result.ok() ? fault_in_entry(system, order, store.folder_of(order.name)) : std::nullopt;
    if (result.ok() && !fault) {
      open.finish_entry(order.name, route.source, route.packages);
      say(system, format("Installed {}\n", {order.title}));
      return;
    }
    const FailureCause kind = cause_of(result.err, system.free_bytes(store.folder));
    const string cause =
        fault ? "what came is unfit: " + *fault : explain_failure(kind, result, store.folder, route.packages);
    problems += format(" From {}: {}.", {route.source, cause});
    if (kind == FailureCause::disk_full) break;
  }
  throw Failure(format("{} could not be installed.{}", {order.title, problems}));
}

Strings fetch(System& system, const Machine& machine, const Strings& names) {
  const Store& store = machine.snapshot.store;
  if (orders_to_fill(system, store, names).empty()) return {};
  require_usable(system, store);
  OpenStore open(system, store);
  // Whoever held the lock may have done the work, and another user may have made the folder.
  require_usable(system, read_store(system, machine.request));
  const Orders orders = orders_to_fill(system, store, names);
  for (const Order& order : orders) open.require_changeable(order.name);
  std::vector<Routes> routes;
  for (const Order& order : orders) routes.push_back(routes_for(system, machine.snapshot, order));
  for (size_t at = 0; at < orders.size(); ++at) say(system, announcement(store, orders[at], routes[at][0]));
  Strings fetched;
  for (size_t at = 0; at < orders.size(); ++at) {
    fill_order(system, store, open, orders[at], routes[at]);
    fetched.push_back(orders[at].name);
  }
  return fetched;
}

Strings lacking_now(const System& system, Machine& machine) {
  machine.snapshot = probe_machine(system, machine.request, Scope::build);
  return judge_with_fixes(system, machine).lacking_entries;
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

Strings install_entries(System& system, Machine& machine, const Strings& names) {
  if (!names.empty()) require_known_store(machine);
  Strings fetched;
  Strings tried;
  for (Strings wanted = names; !wanted.empty();) {
    append(fetched, fetch(system, machine, wanted));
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
  const Store& store = machine.snapshot.store;
  PlannedInstall planned;
  bool has_rattler = has(store.entries, rattler_entry);
  for (const Order& order : orders_to_fill(system, store, names)) {
    const Route route = routes_for(system, machine.snapshot, order)[0];
    planned.announcement += announcement(store, order, route);
    if (route.fetch_rattler && !has_rattler) planned.commands.push_back(route.fetch_rattler->words);
    has_rattler = has_rattler || route.fetch_rattler;
    planned.commands.push_back(route.command.words);
    if (order.entry.kind == EntryKind::toolkit) {
      planned.announcement += "  then      a g++ from conda-forge, if it takes none of those that are here\n";
    }
  }
  return planned;
}

}  // namespace accel

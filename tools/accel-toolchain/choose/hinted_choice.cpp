// Without a pin: a hint is used if it works, and otherwise the nearest to torch's is, the first in order of place.
#include "choose/ranking.h"

#include "choose/fixes.h"
#include "vendors/needs.h"

namespace accel {
namespace {

bool lies_beside_torch(Source source) {
  return source == Source::conda_environment || source == Source::pip_wheels || source == Source::store;
}

const Assessment* first_working_hint(const Ranking& ranking) {
  for (const Hint& hint : ranking.search.hints) {
    const Assessment* hinted = ranking.at(hint.installation);
    if (hinted == nullptr || hinted->findings.failed()) continue;
    if (hinted->is_whole || !ranking.best()->is_whole) return hinted;
  }
  return nullptr;
}

// Whoever put it beside torch or into the store meant it, where a hint may be an image's preset.
const Assessment* exact_beside_torch(const Ranking& ranking) {
  for (size_t position = 0; position < ranking.search.installations.size(); ++position) {
    const Assessment* next = ranking.at(position);
    if (next != nullptr && lies_beside_torch(next->source) && ranking.fits_demand_exactly(*next)) return next;
  }
  return nullptr;
}

// Of a toolkit that could not be inspected.
bool could_have_won(const Ranking& ranking, Source source, bool comes_first, const Assessment* chosen) {
  if (chosen == nullptr || chosen->findings.failed()) return true;
  if (ranking.fits_demand_exactly(*chosen)) return false;
  if (comes_first || !chosen->is_whole) return true;
  if (chosen->source == Source::hint) return chosen->distance > 0 && lies_beside_torch(source);
  return chosen->distance > 0 || (source == Source::standard_folder && chosen->source == source);
}

// Returns whether there is any.
bool report_unknown_toolkit(const Ranking& ranking, const Assessment* chosen, Findings& findings) {
  bool comes_first = true;
  for (size_t position = 0; position < ranking.search.installations.size(); ++position) {
    const Installation& installation = ranking.search.installations[position];
    if (chosen != nullptr && ranking.at(position) == chosen) comes_first = false;
    if (!installation.toolkit.is_unknown() || !could_have_won(ranking, installation.source, comes_first, chosen)) {
      continue;
    }
    findings.error(Code::answer_unknown,
                   format("the {} in {} could be the right one, but {}",
                          {ranking.vendor.title, installation.root, installation.toolkit.reason()}),
                   unknown_fix().or_else(advice("Name what is meant, with ACCEL_TOOLKIT or ACCEL_BACKEND")));
    return true;
  }
  return false;
}

bool has_entry_for(const Ranking& ranking, const Setting& list, const Assessment* chosen) {
  for (const Hint& hint : ranking.search.hints) {
    if (chosen != nullptr && hint.setting.name == list.name && ranking.at(hint.installation) == chosen) return true;
  }
  return false;
}

// Hints after the one that is followed do not matter.
void report_hints(const Ranking& ranking, const Assessment* chosen, Findings& findings) {
  for (const Hint& hint : ranking.search.hints) {
    const Assessment* hinted = ranking.at(hint.installation);
    if (hinted != chosen && has_entry_for(ranking, hint.setting, chosen)) continue;
    if (hint.installation && hinted != chosen) {
      findings.explained_roots.push_back(ranking.search.installations[*hint.installation].root);
    }
    if (hinted == nullptr) {
      report_ignored_hint(hint, why_unusable(ranking.vendor, ranking.search, hint), findings);
    } else if (hinted != chosen) {
      report_ignored_hint(hint, *ranking.why_rejected(*hint.installation, chosen), findings);
    } else {
      if (hint.repaired) {
        findings.warn(Code::hint_repaired, format("{} was read as {}", {hint.setting.text(), *hint.repaired}),
                      set_variable_fix("Other tools will not read it so", hint.setting.name, hint.repaired));
      }
      if (!chosen->findings.failed()) return;
    }
  }
}

// Where only the hints keep torch's own toolkit from winning, installing another would be a waste.
Findings findings_of_chosen(const Ranking& ranking, const Assessment& chosen) {
  Findings findings = chosen.findings;
  const Assessment& best = *ranking.best();
  if (chosen.distance == 0 || !ranking.fits_demand_exactly(best)) return findings;
  Fix fix = advice(format("Let the {} in {} be taken", {ranking.vendor.title, best.build.toolkit.root}));
  for (const string& name : ranking.vendor.places.hints) {
    if (ranking.machine.request.from_environment({name})) fix.remedies[0].variables.push_back({name, {}});
  }
  for (Finding& finding : findings.all) {
    if (has({Code::toolkit_minor_mismatch, Code::toolkit_unpaired}, finding.code)) finding.fix = fix;
  }
  return findings;
}

void report_no_toolkit(const Ranking& ranking, Findings& findings) {
  constexpr size_t most_named = 3;
  const Vendor& vendor = ranking.vendor;
  const Probed<Demand> demand = demand_on(vendor, ranking.machine.snapshot);
  string wanted = short_runtime_title(vendor.backend, demand->release) + " is needed";
  if (demand.is_known()) wanted += " for " + demand->title();
  if (const optional<Version> named = named_release(ranking.machine.request, vendor)) {
    wanted = format("{} asks for {} {}", {ranking.machine.request.release->setting.text(), vendor.title, named->text});
  }
  Strings broken;
  for (const Installation& installation : ranking.search.installations) {
    if (broken.size() < most_named) {
      findings.explained_roots.push_back(installation.root);
      broken.push_back(format("{} ({})", {installation.root, installation.toolkit.reason()}));
    }
  }
  string found = format("no {} is in torch's environment, on PATH or in the usual folders", {vendor.compiler});
  if (!broken.empty()) found = "none is usable: " + join(broken);
  const string lacking = between(found, "while loading shared libraries: ", ":");
  Fix fix = lacking.empty() ? Fix() : registry().tools_library_fix(ranking.machine.snapshot.installers, lacking);
  fix.or_else(toolkit_fix(ranking.machine, vendor)).or_else(advice("Say where it is, with ACCEL_SEARCH_PATH"));
  findings.error(Code::no_toolkit, format("{}, but {}", {wanted, found}), fix);
}

}  // namespace

void report_ignored_hint(const Hint& hint, const string& reason, Findings& findings) {
  findings.warn(Code::hint_ignored, format("{} was passed over: {}", {hint.setting.text(), reason}),
                set_variable_fix("Other tools still follow it, so correct it, or", hint.setting.name, std::nullopt));
}

const Assessment* follow_hints(const Ranking& ranking, Findings& findings) {
  const Assessment* chosen = first_working_hint(ranking);
  if (chosen == nullptr) chosen = ranking.best();
  const Assessment* exact = exact_beside_torch(ranking);
  if (exact != nullptr && chosen->distance > 0) chosen = exact;
  report_hints(ranking, chosen, findings);
  const bool is_unknown = report_unknown_toolkit(ranking, chosen, findings);
  if (chosen != nullptr) {
    findings.add(findings_of_chosen(ranking, *chosen));
  } else if (!is_unknown) {
    report_no_toolkit(ranking, findings);
  }
  return chosen;
}

}  // namespace accel

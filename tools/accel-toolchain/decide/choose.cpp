#include "decide/choose.h"

#include "base/quoting.h"
#include "decide/assess.h"

namespace accel {
namespace {

// One for each toolkit of the search; a broken toolkit's has no build.
using Assessments = std::vector<Assessment>;

string described(const Given& given) { return fill("{}={}", {given.source, given.value}); }

string why_unusable(const VendorFacts& vendor, const Lead& lead) {
  if (lead.toolkit < 0) return fill("there is no {} there", {vendor.vendor->compiler});
  return vendor.search.toolkits[static_cast<size_t>(lead.toolkit)].broken;
}

const Assessment* assessment_of(const Lead& lead, const Assessments& all) {
  if (lead.toolkit < 0) return nullptr;
  const Assessment& assessment = all[static_cast<size_t>(lead.toolkit)];
  return assessment.build.toolkit == nullptr ? nullptr : &assessment;
}

bool beats(const Assessment& later, const Assessment& earlier) {
  if (later.findings.failed() != earlier.findings.failed()) return earlier.findings.failed();
  if (later.distance != earlier.distance) return later.distance < earlier.distance;
  const Toolkit& challenger = *later.build.toolkit;
  const Toolkit& holder = *earlier.build.toolkit;
  if (challenger.found_by != standard_place || holder.found_by != standard_place) return false;
  // 8.0.RC3, which has no third number, precedes 8.0.0.
  const Version theirs(challenger.version);
  const Version ours(holder.version);
  return theirs.release() != ours.release() ? theirs.compare(ours) > 0 : theirs.patch > ours.patch;
}

const Assessment* best_by_rank(const Assessments& all) {
  const Assessment* best = nullptr;
  for (const Assessment& next : all) {
    if (next.build.toolkit != nullptr && (best == nullptr || beats(next, *best))) best = &next;
  }
  return best;
}

const Assessment* follow_pins(const Request& request, const Facts& facts, const VendorFacts& vendor,
                              const Assessments& all, Findings& findings) {
  const Lead& first = vendor.search.pins[0];
  const Assessment* pinned = assessment_of(first, all);
  const Assessment* best = best_by_rank(all);
  const string& language = vendor.vendor->language;
  string way_out = fill("Correct or unset {}.", {first.given.source});
  if (request.language_enabled(language)) {
    way_out = fill(
        "{} was enabled before the choice was made. Move find_package(AccelToolchain) above the project() or "
        "enable_language() that enables it, and configure a new build folder.",
        {language});
  }
  const bool has_better = best != nullptr && best != pinned && !best->findings.failed();
  if (has_better) {
    way_out +=
        fill(" {} {} in {} would do.", {vendor.vendor->title, best->build.toolkit->version, best->build.toolkit->root});
  }

  for (const Lead& pin : vendor.search.pins) {
    if (assessment_of(pin, all) == nullptr) {
      findings.error("no-toolkit",
                     fill("{} pins a {} toolkit that is not usable: {}",
                          {described(pin.given), vendor.vendor->title, why_unusable(vendor, pin)}),
                     &pin != &first ? fill("Correct or unset {}.", {pin.given.source})
                     : has_better
                         ? way_out
                         : fill("{} {}", {way_out, vendor.vendor->toolkit_fix(facts.torch, facts.installers)}));
    } else if (pinned != nullptr && pin.toolkit != first.toolkit) {
      findings.error(
          "pin-conflict", fill("{} and {} are different toolkits", {described(first.given), described(pin.given)}),
          request.language_enabled(language) ? way_out : "Keep one of them; the other is then set to match.");
    }
  }
  if (pinned == nullptr) return nullptr;
  for (Finding finding : pinned->findings.all) {
    if (finding.severity == Severity::error && (has_better || request.language_enabled(language))) {
      finding.message += fill(" (pinned by {})", {first.given.source});
      finding.fix = has_better ? way_out : fill("{}\n{}", {way_out, finding.fix});
    }
    findings.all.push_back(finding);
  }
  return pinned;
}

const Assessment* follow_hints(const Facts& facts, const VendorFacts& vendor, const Assessments& all,
                               Findings& findings) {
  const Assessment* chosen = nullptr;
  for (const Lead& hint : vendor.search.hints) {
    const Assessment* hinted = assessment_of(hint, all);
    if (chosen == nullptr && hinted != nullptr && !hinted->findings.failed()) chosen = hinted;
  }
  if (chosen == nullptr) chosen = best_by_rank(all);

  for (const Lead& hint : vendor.search.hints) {
    const Assessment* hinted = assessment_of(hint, all);
    if (hinted == nullptr || hinted != chosen) {
      report_ignored_hint(vendor, hint, hinted == nullptr ? "" : hinted->findings.first_error()->message, findings);
      continue;
    }
    if (!hint.repaired.empty()) {
      findings.warn(
          "hint-repaired", fill("{} was read as {}", {described(hint.given), hint.repaired}),
          fill("Other tools will not read it so:\n  export {}={}", {hint.given.source, shell_quoted(hint.repaired)}));
    }
    if (!chosen->findings.failed()) break;
  }
  if (chosen != nullptr) {
    findings.add(chosen->findings);
    return chosen;
  }
  const Vendor& maker = *vendor.vendor;
  const bool for_torch = vendor_of(facts.torch) == &maker;
  Words broken;
  for (const Toolkit& toolkit : vendor.search.toolkits) {
    if (broken.size() < 3) broken.push_back(fill("{} ({})", {toolkit.root, toolkit.broken}));
  }
  findings.error(
      "no-toolkit",
      fill("{} is needed{}, but {}",
           {trim(fill("{} {}", {maker.title, for_torch ? maker.torch_release(facts.torch) : ""})),
            for_torch ? " for torch " + facts.torch.version : "",
            broken.empty() ? fill("no {} is in torch's environment, on PATH or in the usual folders", {maker.compiler})
                           : "none is usable: " + join(broken)}),
      maker.toolkit_fix(facts.torch, facts.installers) + "\nOr say where it is, with ACCEL_SEARCH_PATH.");
  return nullptr;
}

string why_it_lost(const VendorFacts& vendor, const Assessment& loser, const Assessment* winner) {
  if (const Finding* error = loser.findings.first_error()) return error->message;
  if (!vendor.search.pins.empty()) return vendor.search.pins[0].given.source + " pins another";
  const Toolkit& chosen = *winner->build.toolkit;
  if (loser.distance > winner->distance) return fill("{} fits torch better", {chosen.version});
  return fill("{}, found by {}, comes first", {chosen.version, chosen.found_by});
}

void check_flags(const VendorFacts& vendor, Verdict& verdict) {
  const Toolkit& toolkit = *verdict.build.toolkit;
  Words own = toolkit.include_dirs;
  append(own, toolkit.library_dirs);
  Words blamed;
  for (const FlagLead& lead : vendor.flag_leads) {
    if (has(own, lead.folder) || has(own, lead.real_folder) || has(blamed, lead.variable)) continue;
    blamed.push_back(lead.variable);
    verdict.findings.warn(
        "flags-conflict",
        fill("{} leads to another {} in {}, not to {}",
             {lead.variable, vendor.vendor->title, lead.folder, toolkit.root}),
        fill("Take that folder out of {}; if an active conda environment put it there, deactivate that.",
             {lead.variable}));
  }
}

}  // namespace

void report_ignored_hint(const VendorFacts& vendor, const Lead& hint, const string& reason, Findings& findings) {
  findings.warn("hint-ignored",
                fill("{} was passed over: {}", {described(hint.given), either(reason, why_unusable(vendor, hint))}),
                fill("Other tools still follow it, so correct it, or:\n  unset {}", {hint.given.source}));
}

void choose_toolkit(const Request& request, const Facts& facts, const VendorFacts& vendor, Verdict& verdict) {
  const Search& search = vendor.search;
  if (!search.over_limit.empty()) {
    verdict.findings.error("limit-exceeded", search.over_limit, "Shorten PATH or ACCEL_SEARCH_PATH.");
    return;
  }
  Assessments all;
  for (const Toolkit& toolkit : search.toolkits) {
    all.push_back(toolkit.usable() ? assess(request, facts, vendor, toolkit) : Assessment());
  }
  const Assessment* chosen = search.pins.empty() ? follow_hints(facts, vendor, all, verdict.findings)
                                                 : follow_pins(request, facts, vendor, all, verdict.findings);
  for (size_t at = 0; at < all.size(); ++at) {
    const Toolkit& toolkit = search.toolkits[at];
    const string reason = &all[at] == chosen ? ""
                          : toolkit.usable() ? why_it_lost(vendor, all[at], chosen)
                                             : toolkit.broken;
    verdict.candidates.push_back({vendor.vendor, &toolkit, reason});
  }
  if (chosen == nullptr) return;
  verdict.build = chosen->build;
  check_flags(vendor, verdict);
}

}  // namespace accel

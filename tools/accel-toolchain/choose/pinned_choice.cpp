// A pin binds: its toolkit is used or it is an error, and nothing else is tried.
#include "choose/ranking.h"

#include "choose/fixes.h"

namespace accel {
namespace {

// How to get rid of the first pin, and what would then be taken.
string how_to_unpin(const Ranking& ranking, const Assessment* better) {
  const Vendor& vendor = ranking.vendor;
  string steps = "Correct or unset " + ranking.search.pins[0].setting.name;
  if (ranking.machine.request.has_enabled(vendor.language)) {
    steps = *vendor.language +
            " was enabled before the choice was made. Move find_package(AccelToolchain) above the project() or "
            "enable_language() that enables it, and configure a new build folder";
  }
  if (better == nullptr) return steps;
  const Toolkit& toolkit = better->build.toolkit;
  return format("{}. {} {} in {} would do", {steps, vendor.title, toolkit.version.text, toolkit.root});
}

// For a finding that only another toolkit ends: one that is there, or else the one that `installing` brings.
Fix replace_pinned(const Ranking& ranking, const Assessment* better, Fix installing) {
  const Setting& pin = ranking.search.pins[0].setting;
  if (better != nullptr) return unset_fix(how_to_unpin(ranking, better), ranking.machine.request, pin);
  also_unpin(ranking.machine.request, pin, how_to_unpin(ranking, nullptr) + ".", installing);
  return installing;
}

void check_pin(const Ranking& ranking, const Hint& pin, const Assessment* better, Findings& findings) {
  const Hint& first = ranking.search.pins[0];
  if (pin.installation && ranking.search.installations[*pin.installation].toolkit.is_unknown()) {
    findings.error(Code::answer_unknown,
                   format("{} pins a {} toolkit, but {}", {pin.setting.text(), ranking.vendor.title,
                                                           why_unusable(ranking.vendor, ranking.search, pin)}),
                   unknown_fix());
  } else if (ranking.at(pin.installation) == nullptr) {
    const Fix fix = &pin == &first
                        ? replace_pinned(ranking, better, toolkit_fix(ranking.machine, ranking.vendor))
                        : unset_fix("Correct or unset " + pin.setting.name, ranking.machine.request, pin.setting);
    findings.error(
        Code::no_toolkit,
        format("{} pins a {} toolkit that is not usable: {}",
               {pin.setting.text(), ranking.vendor.title, why_unusable(ranking.vendor, ranking.search, pin)}),
        fix);
  } else if (ranking.at(first.installation) != nullptr && pin.installation != first.installation) {
    const bool is_fixed = ranking.machine.request.has_enabled(ranking.vendor.language);
    findings.error(
        Code::pin_conflict, format("{} and {} are different toolkits", {first.setting.text(), pin.setting.text()}),
        advice(is_fixed ? how_to_unpin(ranking, better) : "Keep one of them; the other is then set to match"));
  }
}

}  // namespace

const Assessment* follow_pins(const Ranking& ranking, Findings& findings) {
  const Hint& first = ranking.search.pins[0];
  const Assessment* pinned = ranking.at(first.installation);
  const Assessment* better = ranking.best();
  if (better == pinned || better->findings.failed()) better = nullptr;
  for (const Hint& pin : ranking.search.pins) check_pin(ranking, pin, better, findings);
  if (pinned == nullptr) return nullptr;

  const bool pin_is_the_cause = better != nullptr || ranking.machine.request.has_enabled(ranking.vendor.language);
  for (Finding finding : pinned->findings.all) {
    const bool is_error = finding.severity == Severity::error;
    const bool needs_another = has({Code::toolkit_major_mismatch, Code::toolkit_minor_mismatch, Code::toolkit_too_old,
                                    Code::headers_mismatch, Code::toolkit_unsupported, Code::toolkit_version_mismatch},
                                   finding.code);
    if (is_error && pin_is_the_cause) finding.message += format(" (pinned by {})", {first.setting.name});
    if (needs_another || (is_error && better != nullptr)) {
      const bool better_cures = better != nullptr && (is_error || better->distance == 0);
      finding.fix = replace_pinned(ranking, better_cures ? better : nullptr, finding.fix);
    } else if (is_error && pin_is_the_cause) {
      finding.fix.preceded_by(how_to_unpin(ranking, nullptr) + ".");
    }
    findings.add(finding.severity, finding.code, finding.message, finding.fix);
  }
  return pinned;
}

}  // namespace accel

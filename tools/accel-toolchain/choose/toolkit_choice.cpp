// Which of a vendor's toolkits wins, and why the others lose.
#include "choose/choose.h"

#include "choose/fixes.h"
#include "choose/ranking.h"

namespace accel {
namespace {

Candidate candidate_for(const VendorSnapshot& own, const Installation& installation, optional<string> rejected) {
  return {own.backend,
          installation.root,
          installation.version,
          installation.compiler_version,
          installation.found_by(),
          std::move(rejected)};
}

// A project's own search would follow the variable.
void check_library_hints(const Request& request, const Toolkit& toolkit, Findings& findings) {
  for (const UnfitLibrary& library : toolkit.unfit_libraries) {
    for (const char* ending : library_prefix_endings) {
      const Strings name = {upper(library.name) + ending};
      const optional<Setting> hint =
          request.from_cmake(name) ? request.from_cmake(name) : request.from_environment(name);
      if (!hint || !is_within(library.file, unquote(hint->value))) continue;
      findings.warn(Code::hint_ignored,
                    format("{} was passed over: {} {}", {hint->text(), library.file, library.problem}),
                    unset_fix("Other tools still follow it, so correct it, or unset it", request, *hint));
    }
  }
}

void check_flag_folders(const Machine& machine, const VendorSnapshot& own, const Toolkit& toolkit, Findings& findings) {
  const Vendor& vendor = *vendor_for(own.backend);
  Paths folders = toolkit.include_dirs;
  append(folders, toolkit.library_dirs);
  for (const string& variable : flag_variables(vendor)) {
    Paths others;
    Strings flags;
    for (const FlagFolder& flag : own.search->flag_folders) {
      if (flag.variable != variable || has(folders, flag.folder) || has(folders, flag.real_folder)) continue;
      others.push_back(flag.folder);
      flags.push_back(flag.flag);
    }
    if (others.empty()) continue;
    findings.warn(Code::flags_conflict,
                  format("{} leads to another {} in {}, not to {}", {variable, vendor.title, others[0], toolkit.root}),
                  drop_flags(machine, variable, flags, "Take that folder out")
                      .or_else(advice("Deactivate the conda environment that put it there, if one did")));
  }
}

}  // namespace

void report_stale_hint(const VendorSnapshot& own, const Hint& hint, Findings& findings) {
  report_ignored_hint(hint, why_unusable(*vendor_for(own.backend), *own.search, hint), findings);
}

void choose_toolkit(const Machine& machine, const VendorSnapshot& own, Plan& plan) {
  if (own.search.is_unknown()) {
    plan.findings.error(
        Code::answer_unknown,
        format("the {} toolkits are unknown: {}", {vendor_for(own.backend)->title, own.search.reason()}),
        unknown_fix());
    return;
  }
  if (own.search->over_limit) {
    plan.findings.error(Code::limit_exceeded, *own.search->over_limit, advice("Shorten PATH or ACCEL_SEARCH_PATH"));
    return;
  }
  const Ranking ranking(machine, own);
  const Assessment* chosen =
      own.search->pins.empty() ? follow_hints(ranking, plan.findings) : follow_pins(ranking, plan.findings);
  for (size_t at = 0; at < own.search->installations.size(); ++at) {
    plan.candidates.push_back(candidate_for(own, own.search->installations[at], ranking.why_rejected(at, chosen)));
    plan.candidates.back().is_in_a_finding = has(plan.findings.explained_roots, plan.candidates.back().root);
  }
  if (chosen == nullptr) return;
  plan.build.emplace(chosen->build);
  if (plan.build->toolkit.has_unknown_architectures()) {
    plan.findings.error(
        Code::answer_unknown,
        format("the architectures that {} builds are unknown: {}",
               {plan.build->toolkit.root, plan.build->toolkit.language_compiler().architectures.reason()}),
        unknown_fix());
  }
  check_library_hints(machine.request, plan.build->toolkit, plan.findings);
  check_flag_folders(machine, own, plan.build->toolkit, plan.findings);
}

void list_unchosen(const VendorSnapshot& own, Plan& plan) {
  if (own.search.is_unknown()) return;
  for (const Installation& installation : own.search->installations) {
    const string other_backend = "the backend is " + (plan.backend ? plan.backend->name : "unknown");
    plan.candidates.push_back(candidate_for(own, installation, value_or(installation.toolkit.reason(), other_backend)));
  }
}

}  // namespace accel

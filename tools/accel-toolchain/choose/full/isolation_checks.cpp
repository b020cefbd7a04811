// An isolated build that hides the installed torch, or has another.
#include "base/secrets.h"
#include "choose/fixes.h"
#include "choose/full/further_checks.h"

namespace accel {
namespace {

// The build requirements must then be in the user's own environment.
Fix build_without_isolation(const Isolation& isolation, const Installers& installers) {
  Fix fix = advice("Build without build isolation, which hides the installed torch");
  Remedy& remedy = fix.remedies[0];
  Strings requirements;
  for (const string& requirement : isolation.requirements) {
    if (asks_index_for_us(requirement)) {
      remedy.summary += ". It needs this package there, from its checkout";
    } else if (Secrets().hidden_in(requirement) != requirement) {
      remedy.summary += format(". First install {} from its URL in pyproject.toml", {trim(before(requirement, "@"))});
    } else {
      requirements.push_back(requirement);
    }
  }
  remedy.install = python_install(installers, requirements);
  const Path& python = isolation.interpreter;
  const string uv = installers.uv.value_or("uv");
  switch (isolation.frontend) {
    case Frontend::pip:
      return fix.then_run({python, "-m", "pip", "install", "--no-build-isolation", "."});
    case Frontend::build:
      return fix.then_run({python, "-m", "build", "--no-isolation"});
    case Frontend::uv:
      break;
  }
  remedy.install = Install{Installer::uv, requirements, python};
  remedy.summary += ". uv build takes the same option";
  return fix.then_run({uv, "pip", "install", "--python", python, "--no-build-isolation", "."});
}

string runtimes_text(const Torch& torch) {
  string text;
  for (const NamedVersion& runtime : torch.runtimes) text += format("{} {} ", {runtime.name, text_of(runtime.version)});
  return text;
}

}  // namespace

Findings check_isolation(const Machine& machine) {
  const Snapshot& snapshot = machine.snapshot;
  Findings findings;
  const Probed<Torch>& inside = snapshot.torch;
  const Probed<Torch>& outside = snapshot.torch_outside_isolation;
  if (snapshot.isolation && outside.is_unknown()) {
    findings.error(Code::answer_unknown, "the torch outside this isolated build is unknown: " + outside.reason(),
                   unknown_fix());
  }
  if (!outside.is_known()) return findings;
  const Isolation isolation = snapshot.isolation.value_or(Isolation{Frontend::pip, "python3", {}});
  if (inside->version.text == outside->version.text && runtimes_text(*inside) == runtimes_text(*outside)) {
    return findings;
  }
  const string has_here = inside.is_known() ? "torch " + inside->version.text : "no torch";
  const string consent = inside.is_known() ? "ACCEL_ALLOW=torch-isolated" : "ACCEL_TORCH=none";
  Fix fix = build_without_isolation(isolation, snapshot.installers);
  if (inside.is_known() || !without_demand_fix(machine).remedies.empty()) {
    fix.or_else(advice("Say that this is meant, with " + consent));
  }
  findings.error(Code::torch_isolated,
                 format("this isolated build has {}, but torch {} is installed in {}",
                        {has_here, outside->version.text, outside->folder}),
                 fix);
  return findings;
}

}  // namespace accel

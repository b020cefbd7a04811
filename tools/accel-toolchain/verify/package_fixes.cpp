#include "verify/package_fixes.h"

#include "choose/full/further_checks.h"
#include "verify/wheel_claims.h"

namespace accel {

optional<string> wanted_torch(const Target& target, const Snapshot& snapshot) {
  optional<Requirement> pin = pin_on("torch", target.package, snapshot);
  const string built = release_text(parse_version(get(target.record, "torch")));
  const string& stable = get(target.record, "torch_stable_abi");
  if (!built.empty()) pin = parse_requirement(stable.empty() ? format("torch=={}.*", {built}) : "torch>=" + stable);
  if (!pin || (snapshot.torch.is_known() && pin->admits(snapshot.torch->version.text))) return {};
  return pin->text();
}

// One's own builds, and those with a label, are on no index that we know.
optional<string> release_for_this_torch(const Target& target, const Snapshot& snapshot) {
  const Distribution& package = target.package;
  if (target.kind != TargetKind::installed || package.origin != Origin::index || !target.record.empty()) return {};
  if (!snapshot.torch.is_known() || snapshot.torch->is_condas()) return {};
  // Its last releases have no pin, so the installer would take them for satisfied. Until then it kept torch's numbers.
  if (package.name == "torchaudio" && snapshot.torch->version.is_before(Version(2, 11))) {
    return format("torchaudio=={}.*", {snapshot.torch->version.release().text});
  }
  if (package.name != "torchaudio" && !wanted_torch(target, snapshot)) return {};
  return format("{}!={}", {package.name, *package.version});
}

// With torch held, the installer looks for releases whose pins take it.
Fix install_for_this_torch(Strings requirements, const Snapshot& snapshot) {
  requirements.push_back("torch==" + before(snapshot.torch->version.text, "+"));
  return install_fix("Let the installer find a release that takes this torch; without one it changes nothing",
                     python_install(snapshot.installers, requirements));
}

Fix rebuild_package(const Target& target) {
  return advice(
      format("Rebuild {} from its source, with accel-toolchain exec --install -- pip install --no-deps SOURCE",
             {target.package.name}));
}

Fix match_torch(const Target& target, const Snapshot& snapshot) {
  Fix fix;
  if (const optional<string> release = release_for_this_torch(target, snapshot)) {
    fix = install_for_this_torch({*release}, snapshot);
  }
  // A companion has a release for each torch, and another torch would take the sound companions with it.
  const bool follows_torch = !fix.remedies.empty() && has(extras().torches.companions, target.package.name);
  const optional<string> wanted = wanted_torch(target, snapshot);
  if (wanted && !follows_torch) fix.or_else(replacement_fix({*wanted}));
  return fix.or_else(rebuild_package(target))
      .or_else(advice(format("See whether the makers of {} have a build for torch {}",
                             {target.package.name, snapshot.torch->version.text})));
}

Fix restore_package(const Target& target, const Snapshot& snapshot) {
  const Distribution& package = target.package;
  if (target.kind != TargetKind::installed) return advice("Download or build it again, for this machine");
  if (package.origin == Origin::index) return reinstall_fix(snapshot.installers, {package.pinned()});
  return advice(format("Install it again from where it came, with {}--force-reinstall",
                       {package.origin == Origin::conda ? "conda's " : ""}));
}

}  // namespace accel

#include "verify/package_fixes.h"

#include "verify/wheel_claims.h"

namespace accel {

optional<string> wanted_torch(const Target& target, const Snapshot& snapshot) {
  optional<string> pin = torch_pin(target.package);
  const string built = release_text(parse_version(get(target.record, "torch")));
  const string& stable = get(target.record, "torch_stable_abi");
  if (!built.empty()) pin = stable.empty() ? format("=={}.*", {built}) : ">=" + stable;
  if (!pin || (snapshot.torch.is_known() && pin_admits(*pin, snapshot.torch->version))) return {};
  return "torch" + *pin;
}

Fix replace_torch(const string& requirement, const Snapshot& snapshot) {
  const string summary = snapshot.torch.is_known()
                             ? format("Replace torch {} with the one that is wanted, which other packages may not take",
                                      {snapshot.torch->version.text})
                             : "Install torch";
  return install_fix(summary, python_install(snapshot.installers, {requirement}));
}

Fix rebuild_package(const Target& target) {
  return advice(format(
      "Rebuild {} from its source, with accel-toolchain exec -- pip install --no-build-isolation --no-deps SOURCE",
      {target.package.name}));
}

Fix match_torch(const Target& target, const Snapshot& snapshot) {
  const optional<string> wanted = wanted_torch(target, snapshot);
  Fix fix;
  // With torch held, the installer looks for a release whose pin takes it. One's own builds are on no index.
  if (wanted && target.kind == TargetKind::installed && target.record.empty() && snapshot.torch.is_known()) {
    const string torch = "torch==" + before(snapshot.torch->version.text, "+");
    fix = install_fix(format("Install the release of {} for this torch", {target.package.name}),
                      python_install(snapshot.installers, {target.package.name, torch}));
  }
  if (wanted) fix.or_else(replace_torch(*wanted, snapshot));
  if (!wanted) {
    fix = advice(format("Install a build of {} that was made for torch {}",
                        {target.package.name, snapshot.torch->version.text}));
  }
  return fix.or_else(rebuild_package(target));
}

Fix restore_package(const Target& target, const Snapshot& snapshot) {
  if (target.kind != TargetKind::installed || !target.package.version || asks_index_for_us(target.package.name)) {
    return advice("Download or build it again, for this machine");
  }
  const Strings options = {"--force-reinstall", "--no-deps", "--no-cache-dir"};
  return install_fix("Install it again", python_install(snapshot.installers, {target.package.pinned()}, options));
}

}  // namespace accel

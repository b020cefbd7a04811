// A project's version without its variant, on each channel.
#include "packaging/packaging.h"

#include <ctime>

#include "base/errors.h"
#include "probe/full/packages.h"
#include "system/full/operations.h"

namespace accel {
namespace {

string build_date(const System& system, const char* pattern) {
  const string fixed = unquote(get(system.environment(), "SOURCE_DATE_EPOCH"));
  const optional<Integer> seconds = fixed.empty() ? system.operations().seconds_since_epoch() : parse_number(fixed);
  const std::time_t time = seconds.value_or(0);
  const std::tm* parts = std::gmtime(&time);
  if (!seconds || parts == nullptr) {
    throw UsageError(format("SOURCE_DATE_EPOCH takes seconds since 1970, not '{}'", {fixed}));
  }
  char text[64];
  return {text, std::strftime(text, sizeof text, pattern, parts)};
}

string ask_git(Probe& probe, const Path& folder, string_view question, string_view remedy) {
  Strings words = {probe.named_program("git"), "-C", folder};
  append(words, split(question));
  const ProcessResult result = probe.run({words});
  if (!result.ok()) {
    throw Failure(format("the version comes from git, but in {} git {}; {}", {folder, result.problem, remedy}));
  }
  return trim(result.out);
}

void require_history(Probe& probe, const Path& folder) {
  const string_view remedy = "work in a git checkout, or give --base on the release channel";
  if (ask_git(probe, folder, "rev-parse --is-shallow-repository", remedy) == "true") {
    throw Failure(
        format("{} is a shallow clone, so its commits cannot be counted; run git fetch --unshallow --tags", {folder}));
  }
}

// An unpacked sdist has no history, and knows its version.
optional<string> sdist_version(Probe& probe, const Path& folder) {
  if (probe.exists(folder + "/.git")) return {};
  return metadata_version(probe, folder + "/PKG-INFO");
}

PackageVersion tagged_version(Probe& probe, const Path& folder) {
  const string description = ask_git(probe, folder, "describe --tags --long --dirty --always --match *[0-9]*",
                                     "work in a git checkout, or give --base");
  const optional<PackageVersion> version = version_from_git(description, build_date(probe.system, "%Y%m%d"));
  // On the tag itself, no history is needed.
  if (!contains(description, "-0-g")) require_history(probe, folder);
  if (version) return *version;
  throw Failure(
      format("no tag in {} is a version (git describes it as {}); tag a commit, as in git tag v0.1.0, or give --base",
             {folder, description}));
}

}  // namespace

Strings channel_names() { return {"release", "nightly", "test"}; }

optional<PackageVersion> version_that_pip_expects(const System& system, const Path& source) {
  const string folder = base_name(parent(source));
  const bool is_pips =
      starts_with(folder, "pip-install-") || starts_with(folder, "pip-wheel-") || starts_with(folder, "pip-download-");
  Probe probe(system);
  return is_pips ? parse_package_version(sdist_version(probe, source).value_or("")) : std::nullopt;
}

PackageVersion channel_version(const System& system, const Path& source, Channel channel,
                               const optional<PackageVersion>& base) {
  if (channel == Channel::release && base) return *base;
  Probe probe(system);
  // An sdist was given its date or count when it was made.
  if (const optional<string> packed = sdist_version(probe, source)) return require_package_version(*packed, "PKG-INFO");
  if (channel == Channel::nightly) return require_package_version(build_date(system, "%Y.%m.%d"), "the date");
  PackageVersion version = base ? *base : tagged_version(probe, source);
  if (channel == Channel::test) {
    require_history(probe, source);
    version.dev = ".dev" + ask_git(probe, source, "rev-list --count HEAD", "make a commit first");
  }
  return version;
}

}  // namespace accel

// Whether a wheel's tags are honest, and ask for no newer a system than its torch does.
#include <algorithm>

#include "verify/ship_audit.h"
#include "verify/wheel_claims.h"

namespace accel {
namespace {

// The minor of glibc on the oldest systems that have a symbol version, as manylinux's policies give it.
struct Policy {
  Integer libc_minor;
  const char* newest_versions;
};

constexpr Policy policies[] = {
    {17, "GLIBCXX_3.4.19 CXXABI_1.3.7 GCC_4.8"},   {24, "GLIBCXX_3.4.22 CXXABI_1.3.10 GCC_4.8"},
    {27, "GLIBCXX_3.4.24 CXXABI_1.3.11 GCC_7.0"},  {31, "GLIBCXX_3.4.28 CXXABI_1.3.12 GCC_7.0"},
    {34, "GLIBCXX_3.4.29 CXXABI_1.3.13 GCC_7.0"},  {35, "GLIBCXX_3.4.30 CXXABI_1.3.13 GCC_12.0"},
    {39, "GLIBCXX_3.4.33 CXXABI_1.3.15 GCC_14.0"},
};

Integer libc_minor_for(const string& symbol_version) {
  const string family = before(symbol_version, "_") + "_";
  const optional<Version> needed = parse_version(after(symbol_version, "_"));
  if (!needed) return 0;
  if (family == "GLIBC_") return needed->minor.value_or(0);
  Integer beyond = 0;
  for (const Policy& policy : policies) {
    const optional<Version> newest = parse_version(after(policy.newest_versions, family));
    if (!newest) return 0;
    // Every tag in use is for these, or later ones.
    if (needed->compare(*newest) <= 0) return beyond == 0 ? 0 : policy.libc_minor;
    beyond = policy.libc_minor + 1;
  }
  return beyond;
}

optional<Integer> libc_minor_of_tag(const string& platform) {
  const StringMap older_names = {{"manylinux1", "5"}, {"manylinux2010", "12"}, {"manylinux2014", "17"}};
  return leading_number(value_or(after(platform, "manylinux_2_"), get(older_names, before(platform, "_"))));
}

// That of its oldest torch. A torch that the table lacks is taken to be like the newest.
optional<Integer> libc_minor_of_torch(const ShippedWheel& wheel, const WheelClaims& claims) {
  if (!claims.torch && wheel.torch_minors.empty()) return {};
  const string oldest = claims.torch ? claims.torch->text : wheel.torch_minors[0];
  const TorchBuilds builds = extras().torches.builds(Absent{});
  optional<Integer> minor;
  for (const TorchBuild& build : builds) {
    const bool is_its =
        release_text(build.version) == oldest && build.platform == "linux-" + wheel.libraries[0].processor;
    if (is_its && claims.covers(build.runtime) && build.oldest_libc) minor = std::max(minor, build.oldest_libc->minor);
  }
  return minor ? minor : builds[0].oldest_libc->minor;
}

optional<string> fault_in_tag(const ShippedLibrary& library, const Strings& tag) {
  const optional<string> python = python_tag_of_module(library.native.path);
  if (python && !has(split(tag[1], "."), *python)) return "is for " + *python + " alone";
  for (const string& platform : split(tag[2], ".")) {
    // A package may carry a folder for each processor.
    const bool is_kept_apart = contains(parent(library.native.path), library.processor);
    if (!contains(platform, "linux") || (!ends_with(platform, library.processor) && !is_kept_apart)) {
      return "is for Linux on " + library.processor;
    }
    for (const string& version : library.needed_versions) {
      const optional<Integer> promised = libc_minor_of_tag(platform);
      if (promised && libc_minor_for(version) > *promised) return "needs " + version;
    }
  }
  return {};
}

void check_against_torchs_libc(const ShippedWheel& wheel, const Strings& tag, ShipAudit& audit) {
  // PyTorch's own floor since 2.7, and the oldest for which a compiler of today can be had.
  constexpr Integer usual_floor = 28;
  optional<Integer> needed;
  string cause = "its tag";
  for (const string& platform : split(tag[2], ".")) {
    const optional<Integer> minor = libc_minor_of_tag(platform);
    if (minor && (!needed || minor < needed)) needed = minor;
  }
  for (const ShippedLibrary& library : wheel.libraries) {
    for (const string& version : library.needed_versions) {
      if (libc_minor_for(version) < needed.value_or(1)) continue;
      needed = libc_minor_for(version);
      cause = format("{} in {}", {version, library.native.path});
    }
  }
  const optional<Integer> torchs = libc_minor_of_torch(wheel, audit.claims);
  if (!torchs || needed <= torchs) return;
  audit.findings.add(*needed > usual_floor ? Severity::error : Severity::warning, Code::libc_too_new,
                     format("{} needs a system with glibc 2.{}, for {}, but its torch runs from 2.{} on",
                            {audit.name, std::to_string(*needed), cause, std::to_string(*torchs)}),
                     *needed > usual_floor ? release_fix("Build it in a manylinux_2_28 container")
                                           : advice("Build it in a manylinux2014 container, if those systems matter"));
}

}  // namespace

void audit_platform(const ShippedWheel& wheel, ShipAudit& audit) {
  const Strings& tags = wheel.target.package.tags;
  const Strings tag = split(tags.empty() ? "" : tags[0], "-");
  if (tag.size() != 3) {
    audit.findings.error(Code::tag_mismatch, audit.name + " has no tags in its name",
                         advice("Give it back the name that its build gave it"));
    return;
  }
  if (wheel.libraries.empty()) return;
  for (const ShippedLibrary& library : wheel.libraries) {
    const optional<string> fault = fault_in_tag(library, tag);
    if (!fault) continue;
    audit.findings.error(Code::tag_mismatch,
                         format("{} is tagged {}, but {} {}", {audit.name, tags[0], library.native.path, *fault}),
                         release_fix("Let the build and auditwheel choose the tags"));
    break;
  }
  if (starts_with(tag[2], "linux_")) {
    audit.findings.note(Code::tag_mismatch, format("PyPI refuses the tag {}, which names no glibc", {tag[2]}));
  }
  check_against_torchs_libc(wheel, tag, audit);
}

}  // namespace accel

// The forms are those of the Python Packaging specifications for compatibility tags.
#include "verify/wheel_claims.h"

#include <algorithm>

#include "probe/full/packages.h"

namespace accel {
namespace {

bool suits_python(const string& interpreter, const string& abi, const Python& python) {
  const optional<Version> own = parse_version(python.version);
  if (!own) return true;
  if (abi != "none" && abi != "abi3") return abi == python_tag(python);
  const bool is_generic = starts_with(interpreter, "py3");
  if (!is_generic && !starts_with(interpreter, "cp3")) return false;
  const optional<Integer> minor = parse_number(interpreter.substr(3));
  if (abi == "abi3" && ends_with(python_tag(python), "t")) return false;
  return is_generic || abi == "abi3" ? minor <= own->minor : minor == own->minor;
}

TagFit fit_of_platform(const string& tag, const Snapshot& snapshot) {
  const Platform& platform = snapshot.platform;
  // The tags of macOS are not read.
  if (tag == "any" || platform.system == "darwin") return TagFit::fits;
  if (platform.system == "windows") {
    return tag == (platform.processor == "x86_64" ? "win_amd64" : "win_arm64") ? TagFit::fits : TagFit::other_platform;
  }
  const bool is_for_this_libc =
      starts_with(tag, "linux_") || starts_with(tag, snapshot.system.libc ? "manylinux" : "musllinux");
  if (!is_for_this_libc || !ends_with(tag, "_" + platform.processor)) return TagFit::other_platform;
  const optional<Integer> minor = leading_number(after(tag, "manylinux_2_"));
  return minor && snapshot.system.libc->is_before(Version(2, minor)) ? TagFit::needs_newer_libc : TagFit::fits;
}

}  // namespace

Requirement bounds_on(const string& name, const Distribution& package, const StringMap& variables) {
  Requirement bounds{name};
  for (const Requirement& each : requirements_that_hold(package.requirements, {}, variables)) {
    if (package_key(each.name) != name) continue;
    bounds.specifiers.insert(bounds.specifiers.end(), each.specifiers.begin(), each.specifiers.end());
  }
  return bounds;
}

optional<Requirement> pin_on(const string& name, const Distribution& package, const Snapshot& snapshot) {
  Requirement pin = bounds_on(name, package, marker_variables(*snapshot.python, snapshot.platform));
  if (pin.specifiers.empty()) return {};
  return pin;
}

string python_tag(const Python& python) {
  const bool is_free_threaded = contains(python.version, "free-threading");
  return format("cp{}{}",
                {replace_all(release_text(parse_version(python.version)), ".", ""), is_free_threaded ? "t" : ""});
}

optional<string> python_tag_of_module(const Path& file) {
  const string numbers = before(before(after(base_name(file), ".cpython-"), "-"), ".");
  if (numbers.empty()) return {};
  return "cp" + numbers;
}

TagFit fit_of_tags(const Strings& tags, const Snapshot& snapshot) {
  optional<TagFit> best;
  for (const string& tag : tags) {
    const Strings parts = split(tag, "-");
    if (parts.size() != 3) continue;
    bool is_for_python = false;
    for (const string& interpreter : split(parts[0], ".")) {
      for (const string& abi : split(parts[1], ".")) {
        is_for_python = is_for_python || suits_python(interpreter, abi, *snapshot.python);
      }
    }
    for (const string& platform : split(parts[2], ".")) {
      const TagFit fit =
          std::max(fit_of_platform(platform, snapshot), is_for_python ? TagFit::fits : TagFit::other_python);
      best = std::min(fit, best.value_or(fit));
    }
  }
  return best.value_or(TagFit::fits);
}

string machine_tags_text(const Snapshot& snapshot) {
  Strings parts;
  if (snapshot.python.is_known()) parts.push_back(python_tag(*snapshot.python));
  parts.push_back(snapshot.platform.processor);
  if (snapshot.system.libc) parts.push_back("glibc " + snapshot.system.libc->text);
  return join(parts);
}

}  // namespace accel

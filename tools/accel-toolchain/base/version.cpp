#include "base/version.h"

namespace accel {
namespace {

// Takes a number and the dot after it off the text. Without a dot, no further number is read.
optional<Integer> take_version_part(string_view& text) {
  constexpr size_t most_digits = 9;
  const string run = leading(text, digits);
  const bool continues = text.substr(run.size(), 1) == ".";
  if (run.empty() || run.size() > most_digits) {
    text = {};
    return {};
  }
  text = continues ? text.substr(run.size() + 1) : string_view();
  return parse_number(run);
}

int compare_parts(const optional<Integer>& own, const optional<Integer>& wanted) {
  if (!wanted || own.value_or(0) == *wanted) return 0;
  return own.value_or(0) < *wanted ? -1 : 1;
}

}  // namespace

Version::Version(Integer major_number, optional<Integer> minor_number, optional<Integer> patch_number)
    : text(std::to_string(major_number)), major(major_number), minor(minor_number), patch(patch_number) {
  if (minor) text += "." + std::to_string(*minor);
  if (patch) text += "." + std::to_string(*patch);
}

Version Version::numbers() const { return Version(major, minor, patch); }

Version Version::release() const { return Version(major, minor); }

bool Version::has_release_of(const Version& other) const { return release().text == other.release().text; }

int Version::compare(const Version& wanted) const {
  int order = compare_parts(major, wanted.major);
  if (order == 0) order = compare_parts(minor, wanted.minor);
  if (order == 0) order = compare_parts(patch, wanted.patch);
  return order;
}

bool Version::meets(string_view relation, const Version& bound) const {
  const int order = compare(bound);
  if (relation == "!=") return order != 0;
  if (order == 0) return contains(relation, "=");
  return contains(relation, order < 0 ? "<" : ">");
}

optional<Version> parse_version(string_view text) {
  string_view rest = text;
  const optional<Integer> major = take_version_part(rest);
  if (!major) return {};
  const optional<Integer> minor = take_version_part(rest);
  const optional<Integer> patch = take_version_part(rest);
  Version version(*major, minor, patch);
  version.text = text;
  return version;
}

optional<Version> parse_dotted_version(string_view text) {
  optional<Version> version = parse_version(text);
  if (version && !version->minor) version.reset();
  return version;
}

optional<Version> parse_version_numbers(string_view text) {
  const optional<Version> version = parse_dotted_version(text);
  if (!version) return {};
  return version->numbers();
}

string text_of(const optional<Version>& version) { return version ? version->text : string(); }

string release_text(const optional<Version>& version) { return version ? version->release().text : string(); }

}  // namespace accel

#include "base/pep440.h"

#include "base/errors.h"

namespace accel {
namespace {

struct PartSpelling {
  string_view written;
  string_view normal;
};

string without_leading_zeros(const string& run) {
  const size_t first = run.find_first_not_of('0');
  return first == string::npos ? "0" : run.substr(first);
}

string take_digits(string_view& text) {
  const string run = leading(text, digits);
  text.remove_prefix(run.size());
  return run.empty() ? run : without_leading_zeros(run);
}

// Takes a separator off the text if a number follows it.
bool take_separator_before_number(string_view& text, string_view separator) {
  if (!starts_with(text, separator) || leading(text.substr(1), digits).empty()) return false;
  text.remove_prefix(1);
  return true;
}

string_view past_separator(string_view text) {
  const bool has_separator = !text.empty() && contains(".-_", text.substr(0, 1));
  return text.substr(has_separator ? 1 : 0);
}

// A longer spelling must come before one that it starts with.
string take_part(string_view& text, std::initializer_list<PartSpelling> spellings) {
  for (const PartSpelling& spelling : spellings) {
    if (!starts_with(past_separator(text), spelling.written)) continue;
    text = past_separator(past_separator(text).substr(spelling.written.size()));
    return string(spelling.normal) + value_or(take_digits(text), "0");
  }
  return {};
}

}  // namespace

string PackageVersion::text() const {
  const string public_part = epoch + release + pre + post + dev;
  return local.empty() ? public_part : format("{}+{}", {public_part, local});
}

optional<string> normalize_local_part(string_view text) {
  Strings segments = fields(replace_all(replace_all(lower(text), "-", "."), "_", "."), '.');
  for (string& segment : segments) {
    if (!consists_of(segment, name_characters)) return {};
    if (consists_of(segment, digits)) segment = without_leading_zeros(segment);
  }
  return join(segments, ".");
}

optional<PackageVersion> parse_package_version(string_view text) {
  const string whole = lower(trim(text));
  const string public_part = before(whole, "+");
  string_view rest = public_part;
  if (starts_with(rest, "v")) rest.remove_prefix(1);

  PackageVersion version;
  version.release = take_digits(rest);
  if (!version.release.empty() && starts_with(rest, "!")) {
    rest.remove_prefix(1);
    if (version.release != "0") version.epoch = version.release + "!";
    version.release = take_digits(rest);
  }
  if (version.release.empty()) return {};
  while (take_separator_before_number(rest, ".")) version.release += "." + take_digits(rest);

  version.pre = take_part(rest, {{"alpha", "a"},
                                 {"beta", "b"},
                                 {"preview", "rc"},
                                 {"pre", "rc"},
                                 {"rc", "rc"},
                                 {"a", "a"},
                                 {"b", "b"},
                                 {"c", "rc"}});
  if (take_separator_before_number(rest, "-")) {
    version.post = ".post" + take_digits(rest);
  } else {
    version.post = take_part(rest, {{"post", ".post"}, {"rev", ".post"}, {"r", ".post"}});
  }
  version.dev = take_part(rest, {{"dev", ".dev"}});
  if (!rest.empty()) return {};

  if (contains(whole, "+")) {
    const optional<string> local = normalize_local_part(after(whole, "+"));
    if (!local) return {};
    version.local = *local;
  }
  return version;
}

PackageVersion require_package_version(const string& text, string_view source) {
  const optional<PackageVersion> version = parse_package_version(unquote(text));
  if (!version) {
    throw UsageError(format("{} takes a PEP 440 version such as 1.2.0 or 1.2.0rc1, not '{}'", {source, text}));
  }
  return *version;
}

}  // namespace accel

#include "decide/package_version.h"

#include <algorithm>

#include "base/errors.h"
#include "decide/variant.h"

namespace accel {
namespace {

constexpr View version_separators = ".-_";

string without_leading_zeros(const string& run) {
  return run.substr(std::min(run.find_first_not_of('0'), run.size() - 1));
}

string take_digits(View& text) {
  const string run = leading(text, digits);
  text.remove_prefix(run.size());
  return run.empty() ? run : without_leading_zeros(run);
}

View past_separator(View text) {
  return !text.empty() && contains(version_separators, text.substr(0, 1)) ? text.substr(1) : text;
}

// `spellings` pairs each word with its normal form, longer words first.
string take_part(View& text, View spellings) {
  for (const string& pair : split(spellings)) {
    const string word = before(pair, "=");
    if (!starts_with(past_separator(text), word)) continue;
    text = past_separator(past_separator(text).substr(word.size()));
    return after(pair, "=") + either(take_digits(text), "0");
  }
  return {};
}

string normal_local(View text) {
  Words segments = fields(replace_all(replace_all(lower(text), "-", "."), "_", "."), '.');
  for (string& segment : segments) {
    if (!consists_of(segment, name_characters)) return {};
    if (consists_of(segment, digits)) segment = without_leading_zeros(segment);
  }
  return join(segments, ".");
}

// Adds one to the number that the text ends with.
void bump(string& text) {
  size_t at = text.size();
  for (; at > 0 && text[at - 1] == '9'; --at) text[at - 1] = '0';
  if (at > 0 && contains(digits, text.substr(at - 1, 1))) {
    ++text[at - 1];
  } else {
    text.insert(at, "1");
  }
}

}  // namespace

string PackageVersion::text() const {
  return fill("{}{}{}{}{}{}{}", {epoch, release, pre, post, dev, local.empty() ? "" : "+", local});
}

PackageVersion parse_package_version(View text) {
  const string whole = lower(trim(text));
  const string public_part = before(whole, "+");
  View rest = View(public_part).substr(starts_with(whole, "v") ? 1 : 0);
  PackageVersion version;
  version.release = take_digits(rest);
  if (!version.release.empty() && starts_with(rest, "!")) {
    rest.remove_prefix(1);
    if (version.release != "0") version.epoch = version.release + "!";
    version.release = take_digits(rest);
  }
  if (version.release.empty()) return {};
  const auto number_follows = [&](View separator) {
    return starts_with(rest, separator) && !leading(rest.substr(1), digits).empty();
  };
  while (number_follows(".")) {
    rest.remove_prefix(1);
    version.release += "." + take_digits(rest);
  }
  version.pre = take_part(rest, "alpha=a beta=b preview=rc pre=rc rc=rc a=a b=b c=rc");
  if (number_follows("-")) {
    rest.remove_prefix(1);
    version.post = ".post" + take_digits(rest);
  } else {
    version.post = take_part(rest, "post=.post rev=.post r=.post");
  }
  version.dev = take_part(rest, "dev=.dev");
  version.local = normal_local(after(whole, "+"));
  return rest.empty() && contains(whole, "+") != version.local.empty() ? version : PackageVersion();
}

PackageVersion valid_version(const string& text, View source) {
  PackageVersion version = parse_package_version(unquote(text));
  if (version.release.empty()) {
    throw UsageError(fill("{} takes a PEP 440 version such as 1.2.0 or 1.2.0rc1, not '{}'", {source, text}));
  }
  return version;
}

PackageVersion version_from_git(View description, View date) {
  Words parts = fields(trim(description), '-');
  const bool dirty = parts.back() == "dirty";
  if (dirty) parts.pop_back();
  if (parts.size() < 3) return {};
  const string commit = parts.back();
  const string distance = parts[parts.size() - 2];
  parts.resize(parts.size() - 2);

  // A tag may start with the project's name.
  PackageVersion version;
  for (; version.release.empty() && !parts.empty(); parts.erase(parts.begin())) {
    const string tag = before(join(parts, "-"), "+");
    version = parse_package_version(tag.substr(tag.rfind('/') + 1));
  }
  if (version.release.empty() || number(distance) < 0 || !starts_with(commit, "g") ||
      !consists_of(commit.substr(1), "0123456789abcdef")) {
    return {};
  }
  Words local;
  if (distance != "0") {
    if (version.dev.empty()) {
      bump(!version.post.empty() ? version.post : !version.pre.empty() ? version.pre : version.release);
    }
    version.dev = ".dev" + std::to_string(number(distance) + std::max(number(after(version.dev, "v")), 0L));
    local.push_back(commit);
  }
  if (dirty) local.push_back(fill("d{}", {date}));
  version.local = join(local, ".");
  return version;
}

PackageVersion with_variant(PackageVersion version, View variant) {
  const string label = normal_local(variant.substr(1));
  const bool repeated = starts_with(version.local + ".", label + ".");
  const string rest =
      trim(View(version.local).substr(repeated ? label.size() : read_variant(version.local).length), ".");
  version.local = rest.empty() ? label : fill("{}.{}", {label, rest});
  return version;
}

bool names_another_variant(const PackageVersion& version, View variant) {
  return starts_with(variant, "+") && !read_variant(version.local).backend.empty() &&
         with_variant(version, variant).text() != version.text();
}

}  // namespace accel

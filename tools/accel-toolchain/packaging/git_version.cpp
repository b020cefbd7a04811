// A package's version from its git tags, by setuptools-scm's rules.
#include "packaging/packaging.h"

#include "base/paths.h"

namespace accel {
namespace {

// Adds one to the number that the text ends with, which may be of any length.
void increment(string& text) {
  size_t at = text.size();
  for (; at > 0 && text[at - 1] == '9'; --at) text[at - 1] = '0';
  if (at > 0 && contains(digits, text.substr(at - 1, 1))) {
    ++text[at - 1];
  } else {
    text.insert(at, "1");
  }
}

string& last_part(PackageVersion& version) {
  if (!version.post.empty()) return version.post;
  return version.pre.empty() ? version.release : version.pre;
}

// A tag may start with the project's name, or with a folder.
optional<PackageVersion> version_in_tag(Strings words) {
  for (; !words.empty(); words.erase(words.begin())) {
    const string tag = before(join(words, "-"), "+");
    if (optional<PackageVersion> version = parse_package_version(base_name(tag))) return version;
  }
  return {};
}

}  // namespace

optional<PackageVersion> version_from_git(string_view description, string_view date) {
  string text = trim(description);
  const bool is_dirty = remove_suffix(text, "-dirty");
  Strings words = fields(text, '-');
  if (words.size() < 3) return {};
  const string commit = words.back();
  const optional<Integer> distance = parse_number(words[words.size() - 2]);
  words.resize(words.size() - 2);
  optional<PackageVersion> version = version_in_tag(words);
  const bool is_commit = starts_with(commit, "g") && consists_of(commit.substr(1), "0123456789abcdef");
  if (!version || !distance || !is_commit) return {};

  Strings local;
  if (*distance > 0) {
    if (version->dev.empty()) increment(last_part(*version));
    const Integer earlier = parse_number(after(version->dev, ".dev")).value_or(0);
    version->dev = ".dev" + std::to_string(earlier + *distance);
    local.push_back(commit);
  }
  if (is_dirty) local.push_back(format("d{}", {date}));
  version->local = join(local, ".");
  return version;
}

}  // namespace accel

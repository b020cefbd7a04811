
#include "base/full/specifiers.h"

namespace accel {
namespace {

// Text that sorts as the number does, however long that is.
string sortable_number(string_view number) { return string(number.size(), '1') + "0" + string(number); }

string sortable_part(const string& part) {
  const size_t start = part.find_first_of(digits);
  return part.substr(0, start) + sortable_number(part.substr(start));
}

// "!" sorts before every part, and "~" after.
Strings sort_key(const PackageVersion& version) {
  Strings numbers = fields(version.release, '.');
  while (!numbers.empty() && numbers.back() == "0") numbers.pop_back();
  for (string& number : numbers) number = sortable_number(number);
  Strings key = {sortable_number(value_or(leading(version.epoch, digits), "0")), join(numbers, "!")};

  const bool is_dev_alone = version.post.empty() && !version.dev.empty();
  const string without_pre = is_dev_alone ? "!" : "~";
  key.push_back(version.pre.empty() ? without_pre : sortable_part(version.pre));
  key.push_back(version.post.empty() ? "!" : sortable_part(version.post));
  key.push_back(version.dev.empty() ? "~" : sortable_part(version.dev));
  for (const string& segment : split(version.local, ".")) {
    key.push_back(consists_of(segment, digits) ? "~" + sortable_number(segment) : segment);
  }
  return key;
}

bool has_prefix(const PackageVersion& version, const string& epoch, const string& prefix) {
  const Strings wanted = fields(prefix, '.');
  Strings numbers = fields(version.release, '.');
  numbers.resize(wanted.size(), "0");
  return version.epoch == epoch && numbers == wanted;
}

// <2 leaves out the pre-releases of 2.
bool is_below(const PackageVersion& version, PackageVersion bound) {
  if (bound.pre.empty() && bound.dev.empty()) bound.dev = ".dev0";
  return compare_versions(version, bound) < 0;
}

// >2 leaves out the post-releases of 2.
bool is_above(PackageVersion version, const PackageVersion& bound) {
  if (compare_versions(version, bound) <= 0) return false;
  if (!bound.post.empty() || version.post.empty()) return true;
  version.post.clear();
  version.dev.clear();
  return compare_versions(version, bound) != 0;
}

}  // namespace

int compare_versions(const PackageVersion& left, const PackageVersion& right) {
  const Strings one = sort_key(left);
  const Strings other = sort_key(right);
  if (one == other) return 0;
  return one < other ? -1 : 1;
}

bool Specifier::admits(string_view candidate) const {
  if (relation == "===") return lower(candidate) == lower(version);
  optional<PackageVersion> found = parse_package_version(candidate);
  const PackageVersion bound = *parse_package_version(before(version, ".*"));
  if (!found) return false;
  if (bound.local.empty()) found->local.clear();
  const int order = compare_versions(*found, bound);

  if (relation == "==" || relation == "!=") {
    const bool is_equal = ends_with(version, ".*") ? has_prefix(*found, bound.epoch, bound.release) : order == 0;
    return is_equal == (relation == "==");
  }
  if (relation == "~=") {
    return order >= 0 && has_prefix(*found, bound.epoch, bound.release.substr(0, bound.release.rfind('.')));
  }
  if (relation == "<=") return order <= 0;
  if (relation == ">=") return order >= 0;
  return relation == "<" ? is_below(*found, bound) : is_above(*found, bound);
}

optional<Specifier> parse_specifier(string_view text) {
  const string clause = trim(text);
  const string relation = leading(clause, "<>=!~");
  const Specifier specifier = {relation, trim(clause.substr(relation.size()))};
  const bool is_one_word = !leading(specifier.version, name_characters).empty() && split(specifier.version).size() == 1;
  if (relation == "===" && is_one_word) return specifier;
  if (!has(split("== != <= >= < > ~="), relation)) return {};

  string number = specifier.version;
  const bool has_wildcard = remove_suffix(number, ".*");
  const optional<PackageVersion> version = parse_package_version(number);
  if (!version) return {};
  if (has_wildcard && version->text() != version->epoch + version->release) return {};
  if ((has_wildcard || !version->local.empty()) && relation != "==" && relation != "!=") return {};
  if (relation == "~=" && !contains(version->release, ".")) return {};
  return specifier;
}

}  // namespace accel

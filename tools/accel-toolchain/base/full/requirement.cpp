#include "base/full/requirement.h"

#include "base/limits.h"

namespace accel {
namespace {

string normal_extra(string_view name) { return lower(join(split(name, "-_."), "-")); }

bool relation_holds(const string& left, const string& relation, const string& right) {
  if (relation == "in") return contains(right, left);
  if (relation == "not in") return !contains(right, left);
  const optional<Specifier> specifier = parse_specifier(relation + right);
  if (specifier && parse_package_version(left)) return specifier->admits(left);
  if (relation == "!=") return left != right;
  return left == right && contains(relation, "=");
}

struct MarkerReader {
  string rest;
  const StringMap& environment;
  bool is_valid = true;

  bool take(string_view word) {
    const bool is_next = remove_prefix(rest, word);
    rest = trim(rest);
    return is_next;
  }

  string value() {
    const string quote = rest.substr(0, 1);
    if (quote != "'" && quote != "\"") {
      const string name = leading(rest, string(name_characters) + ".");
      const string variable = replace_all(name, ".", "_");
      is_valid = take(name) && is_valid && (environment.count(variable) > 0 || variable == "extra");
      return get(environment, variable);
    }
    string text = between(rest, quote, quote);
    is_valid = take(quote + text + quote) && is_valid;
    return text;
  }

  string relation() {
    if (take("in")) return "in";
    if (take("not") && take("in")) return "not in";
    string signs = leading(rest, "<>=!~");
    is_valid = take(signs) && is_valid && !signs.empty();
    return signs;
  }

  bool comparison(size_t depth) {
    if (depth < limits::json_depth && take("(")) {
      const bool holds = any_of(depth + 1);
      is_valid = take(")") && is_valid;
      return holds;
    }
    bool is_of_extra = starts_with(rest, "extra");
    const string left = value();
    const string signs = relation();
    is_of_extra = is_of_extra || starts_with(rest, "extra");
    const string right = value();
    if (is_of_extra) return relation_holds(normal_extra(left), signs, normal_extra(right));
    return relation_holds(left, signs, right);
  }

  bool all_of(size_t depth) {
    bool holds = comparison(depth);
    while (take("and")) holds = comparison(depth) && holds;
    return holds;
  }

  bool any_of(size_t depth) {
    bool holds = all_of(depth);
    while (take("or")) holds = all_of(depth) || holds;
    return holds;
  }
};

}  // namespace

bool Requirement::admits(string_view version) const {
  for (const Specifier& specifier : specifiers) {
    if (!specifier.admits(version)) return false;
  }
  return true;
}

string Requirement::text() const {
  const string subject = extras.empty() ? name : format("{}[{}]", {name, join(extras, ",")});
  if (url) return format("{} @ {}", {subject, *url});
  Strings clauses;
  for (const Specifier& specifier : specifiers) clauses.push_back(specifier.relation + specifier.version);
  return subject + join(clauses, ",");
}

optional<Requirement> parse_requirement(string_view text) {
  string rest = trim(text);
  Requirement requirement{leading(rest, string(name_characters) + ".-")};
  if (requirement.name.empty() || requirement.name != trim(requirement.name, "._-")) return {};
  rest = trim(rest.substr(requirement.name.size()));
  if (starts_with(rest, "[")) {
    if (!contains(rest, "]")) return {};
    requirement.extras = split(between(rest, "[", "]"), ", \t");
    rest = trim(after(rest, "]"));
  }
  if (remove_prefix(rest, "@")) {
    // A URL may hold a semicolon, so a blank ends it.
    requirement.url = before(trim(rest), " ");
    requirement.marker = trim(after(after(trim(rest), " "), ";"));
    return requirement;
  }
  requirement.marker = trim(after(rest, ";"));
  for (const string& clause : split(trim(before(rest, ";"), " \t()"), ",")) {
    const optional<Specifier> specifier = parse_specifier(clause);
    if (!specifier) return {};
    requirement.specifiers.push_back(*specifier);
  }
  return requirement;
}

std::vector<Requirement> requirements_that_hold(const Strings& lines, Strings extras, StringMap environment) {
  extras.emplace_back("");
  std::vector<Requirement> holding;
  for (const string& line : lines) {
    const optional<Requirement> requirement = parse_requirement(line);
    for (const string& extra : requirement ? extras : Strings()) {
      environment["extra"] = extra;
      if (marker_holds(requirement->marker, environment) != true) continue;
      holding.push_back(*requirement);
      break;
    }
  }
  return holding;
}

optional<bool> marker_holds(string_view marker, const StringMap& environment) {
  if (trim(marker).empty()) return true;
  MarkerReader reader{trim(marker), environment};
  const bool holds = reader.any_of(0);
  if (!reader.is_valid || !reader.rest.empty()) return {};
  return holds;
}

}  // namespace accel

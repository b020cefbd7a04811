// What `env` and `exec` export is marked, so that it is never taken for the user's own.
//
// Beside each variable X, _ACCEL_SET_X has the value that we gave it, and _ACCEL_WAS_X the one that it had, if any.
#include "base/quoting.h"
#include "output/full/for_programs.h"

namespace accel {
namespace {

// Empty for a variable that is no list.
string separator_of(const Platform& platform, const string& name) {
  if (ends_with(name, "FLAGS")) return " ";
  return ends_with(name, "PATH") || name == "INCLUDE" || name == "LIB" ? platform.list_separator : "";
}

string without_added_entries(const string& list, const Strings& ours, const Strings& earlier, const string& separator) {
  Strings kept;
  for (const string& entry : fields(list, separator[0])) {
    if (!has(ours, entry) || has(earlier, entry)) kept.push_back(entry);
  }
  return join(kept, separator);
}

}  // namespace

StringMap without_exports(const Platform& platform, StringMap environment, MarkedOptions options) {
  const StringMap marked = environment;
  for (const auto& [mark, ours] : marked) {
    string name = mark;
    if (!remove_prefix(name, set_mark)) continue;
    const bool is_unchanged = marked.count(name) > 0 && get(marked, name) == ours;
    if (is_unchanged && options == MarkedOptions::stay && starts_with(name, "ACCEL_")) continue;
    const string& earlier = get(marked, was_mark + name);
    const string separator = separator_of(platform, name);
    if (is_unchanged && marked.count(was_mark + name) > 0) {
      environment[name] = earlier;
    } else if (is_unchanged) {
      environment.erase(name);
    } else if (marked.count(name) > 0 && !separator.empty()) {
      environment[name] =
          without_added_entries(get(marked, name), split(ours, separator), split(earlier, separator), separator);
    }
    environment.erase(mark);
    environment.erase(was_mark + name);
  }
  return environment;
}

StringMap with_exports(const Platform& platform, StringMap environment, const StringMap& exports) {
  for (const auto& [spelled, value] : exports) {
    const string name = platform.key(spelled);
    const bool is_users = environment.count(name) > 0 && environment.count(set_mark + name) == 0;
    if (is_users) environment[was_mark + name] = get(environment, name);
    environment[set_mark + name] = value;
    environment[name] = value;
  }
  return environment;
}

EnvironmentChanges changes_between(const StringMap& present, const StringMap& wanted) {
  EnvironmentChanges changes;
  for (const auto& entry : present) {
    if (wanted.count(entry.first) == 0) changes.unset.push_back(entry.first);
  }
  for (const auto& [name, value] : wanted) {
    if (present.count(name) == 0 || get(present, name) != value) changes.set[name] = value;
  }
  return changes;
}

StringMap exports_variables(const EarlierExports& exports) {
  Strings parts = {exports.helper, exports.compiler, exports.torch, exports.is_exec ? "exec" : "env"};
  for (string& part : parts) part = percent_encoded(part, "/.+-");
  return {{"_ACCEL_FOR", join(parts, ":")}};
}

optional<EarlierExports> exports_in(const StringMap& environment) {
  const Strings parts = fields(get(environment, "_ACCEL_FOR"), ':');
  if (parts.size() != 4) return {};
  return EarlierExports{percent_decoded(parts[0]), percent_decoded(parts[1]), percent_decoded(parts[2]),
                        parts[3] == "exec"};
}

}  // namespace accel

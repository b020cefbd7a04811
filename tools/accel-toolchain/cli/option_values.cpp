#include "cli/option_values.h"

#include "base/errors.h"
#include "base/limits.h"
#include "choose/options.h"
#include "probe/probe.h"

namespace accel {

optional<Setting> option_value(const System& system, const Arguments& arguments, const string& option) {
  const string& typed = get(arguments.options, option);
  if (!unquote(typed).empty()) return Setting{"--" + option, typed};
  // A replay reads no variable.
  if (arguments.given("replay")) return {};
  const string variable = Option{option.c_str()}.variable();
  const StringMap kept = kept_variables(arguments.cmake, system.environment());
  for (const StringMap* variables : {&arguments.cmake, &system.environment(), &kept}) {
    if (!unquote(get(*variables, variable)).empty()) return Setting{variable, get(*variables, variable)};
  }
  return {};
}

bool is_switched_on(const System& system, const Arguments& arguments, const string& option) {
  const optional<Setting> given = option_value(system, arguments, option);
  return given && read_switch(*given);
}

bool read_switch(const Setting& given) {
  const string word = lower(unquote(given.value));
  if (!is_cmake_true(word)) return false;
  if (has(split("on yes true y"), word) || parse_number(word)) return parse_number(word) != Integer{0};
  throw UsageError(
      format("{} takes 1 or 0, on or off, yes or no, or true or false, not '{}'", {given.name, unquote(given.value)}));
}

size_t position_among(const Setting& given, const Strings& choices) {
  const string value = lower(unquote(given.value));
  for (size_t at = 0; at < choices.size(); ++at) {
    if (choices[at] == value) return at;
  }
  const string hint = value_or(suggestion(value, choices), "; it takes " + join(choices));
  throw UsageError(format("'{}' is unknown for {}{}", {unquote(given.value), given.name, hint}));
}

Strings bounded(Strings entries, const Setting& given) {
  if (entries.size() <= limits::list_entries) return entries;
  throw UsageError(
      format("{} has more than the limit of {} entries", {given.name, std::to_string(limits::list_entries)}));
}

Strings bounded_list(const optional<Setting>& given) {
  return given ? bounded(list_items(given->value), *given) : Strings();
}

Path typed_path(const System& system, const string& typed) {
  const bool is_there = Probe(system).skipping_closed().exists(typed);
  const Path path = system.platform().to_path(is_there ? typed : unquote(typed));
  return !is_there && starts_with(path, "~/") ? system.home_folder() + path.substr(1) : path;
}

}  // namespace accel

// Which of the environment's variables a request holds, and what of them is secret.
#include "cli/request_reader.h"

#include "choose/options.h"
#include "vendors/registry.h"

namespace accel {
namespace {

bool is_known(const string& name) {
  for (const Option& option : common_options()) {
    if (name == option.variable()) return true;
  }
  static const Strings others = split(
      "ACCEL_CHANNEL ACCEL_MAIN_VARIANT ACCEL_PACKAGES ACCEL_RECORD ACCEL_PIN ACCEL_HELPER ACCEL_REQUIRE "
      "ACCEL_TEST_TARGETS ACCEL_SAVE");
  return has(others, name) || is_known_variable(name);
}

// A URL is reduced wherever it is shown.
bool is_harmless(const string& name, const string& value) {
  const string ending = name.substr(name.rfind('_') + 1);
  const bool is_place = has(split("HOME ROOT PATH DIR"), ending) && starts_with(value, "/");
  const bool is_url = starts_with(value, "http") && contains(value, "://") && split(value).size() == 1;
  return is_plain_value(value) || is_place || is_url;
}

}  // namespace

StringMap build_variables(const StringMap& environment) {
  StringMap variables;
  for (const auto& [name, value] : environment) {
    if (is_known(name)) {
      variables[name] = value;
    } else if (is_related_variable(name)) {
      variables[name] = is_harmless(name, value) ? value : hidden_secret;
    }
  }
  return variables;
}

Secrets secrets_of(const StringMap& environment, const Strings& arguments) {
  Secrets secrets;
  secrets.allow_urls(registry().public_urls);
  for (const auto& [name, value] : environment) {
    if (is_known(name) || ends_with(name, "FLAGS") || contains(value, "://")) secrets.add_setting(name, value);
    if (!is_known(name)) secrets.add_foreign_value(value);
  }
  for (const string& word : arguments) secrets.add_setting("", starts_with(word, "-") ? after(word, "=") : word);
  return secrets;
}

void add_secrets(const Request& request, Secrets& secrets) {
  for (const Departure& departure : request.departures) secrets.add_setting("", departure.value);
  for (const StringMap* variables : {&request.environment, &request.cmake}) {
    // CMake separates a compiler from its flags with semicolons.
    for (const auto& [name, value] : *variables) secrets.add_setting(name, replace_all(value, ";-", " -"));
  }
}

}  // namespace accel

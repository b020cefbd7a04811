#include "cli/arguments.h"

#include <getopt.h>

#include "base/errors.h"
#include "base/quoting.h"

namespace accel {
namespace {

const Command& command_named(const string& name) {
  Words names;
  for (const Command& command : commands()) {
    if (name == command.name) return command;
    if (command.summary != nullptr) names.emplace_back(command.name);
  }
  throw UsageError(
      fill("unknown command '{}'{}", {name, either(suggestion(name, names), "; the commands are " + join(names))}));
}

void store(Arguments& arguments, const string& name, const string& value) {
  if (name == "cmake" || name == "cmake-flag") {
    (name == "cmake" ? arguments.cmake : arguments.flags)[before(value, "=")] = from_hex(after(value, "="));
  } else if (name == "flag") {
    if (!contains(value, "=") || value[0] == '=') throw UsageError(fill("--flag takes NAME=VALUE, not '{}'", {value}));
    arguments.flags[before(value, "=")] = after(value, "=");
  } else if (arguments.given(name) && has(split("arch need allow search-path packages"), name)) {
    arguments.options[name] += (name == "search-path" ? ":" : ",") + value;
  } else {
    arguments.options[name] = value;
  }
}

void check_operands(const Arguments& arguments) {
  const Command& command = *arguments.command;
  const string usage = command.usage;
  const bool several = ends_with(usage, "...");
  const size_t wanted = several || (!usage.empty() && usage[0] != '-') ? 1 : 0;
  if (arguments.given("help")) return;
  if (arguments.operands.size() < wanted) throw UsageError(fill("usage: accel-toolchain {} {}", {command.name, usage}));
  if (arguments.operands.size() > wanted && !several) {
    throw UsageError(
        fill("{} does not take '{}'; quote a value that holds blanks", {command.name, arguments.operands[wanted]}));
  }
}

}  // namespace

const string& Arguments::required(const string& option) const {
  if (get(options, option).empty()) throw UsageError(fill("{} needs --{}", {command->name, option}));
  return get(options, option);
}

bool is_own_option(const Option& option, const Command& command) {
  return option.commands != nullptr && has(split(option.commands), command.name);
}

string variable_of(View option) { return "ACCEL_" + upper(replace_all(option, "-", "_")); }

Arguments parse_arguments(const Words& words) {
  Arguments arguments;
  arguments.command = &command_named(words[0]);
  Words names;
  std::vector<option> table;
  for (const Option& known : options()) {
    if (known.commands != nullptr && !is_own_option(known, *arguments.command)) continue;
    names.push_back(fill("--{}", {known.name}));
    table.push_back({known.name, known.value != nullptr ? required_argument : no_argument, nullptr, 0});
  }
  table.push_back({});
  std::vector<char*> pointers;
  for (const string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  const int count = static_cast<int>(pointers.size());
  pointers.push_back(nullptr);

  // `+` stops at a command to be run, and `-` hands over the other operands in order.
  const char* mode = ends_with(arguments.command->usage, "COMMAND...") ? "+:h" : "-:h";
  int index = 0;
  opterr = optind = 0;
  for (int next = 1, found = 0; (found = getopt_long(count, pointers.data(), mode, table.data(), &index)) != -1;
       next = optind) {
    const string typed = before(words[static_cast<size_t>(next)], "=");
    if (found == 1) {
      arguments.operands.emplace_back(optarg);
    } else if (found == 'h') {
      arguments.options["help"] = "1";
    } else if (!has(names, typed)) {
      // An abbreviation would stop working when a later option shares it.
      throw UsageError(
          fill("{} has no option '{}'{}", {words[0], typed, either(suggestion(typed, names), "; see --help")}));
    } else if (found != 0 || (optarg != nullptr && has(names, optarg))) {
      throw UsageError(fill(found == '?' ? "{} takes no value" : "{} needs a value", {typed}));
    } else {
      store(arguments, typed.substr(2), optarg != nullptr ? optarg : "1");
    }
  }
  for (int at = optind; at < count; ++at) arguments.operands.push_back(words[static_cast<size_t>(at)]);
  check_operands(arguments);
  return arguments;
}

}  // namespace accel

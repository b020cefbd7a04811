#include "cli/arguments.h"

#include "base/errors.h"
#include "base/quoting.h"

namespace accel {
namespace {

const Option* option_spelled(const Options& options, string_view word) {
  for (const Option& option : options) {
    if (word == format("--{}", {option.name})) return &option;
  }
  return nullptr;
}

const Option& require_option(const Arguments& arguments, const Options& options, const string& word) {
  if (const Option* option = option_spelled(options, word == "-h" ? "--help" : word)) return *option;
  Strings spellings;
  for (const Option& option : options) spellings.push_back(format("--{}", {option.name}));
  throw UsageError(format("{} has no option '{}'{}",
                          {arguments.command->name, word, value_or(suggestion(word, spellings), "; see --help")}));
}

void store(Arguments& arguments, const Option& option, const string& value) {
  const string name = option.name;
  const string key = before(value, "=");
  if (name == "cmake") {
    arguments.cmake[key] = from_hex(after(value, "="));
  } else if (name == "cmake-flag") {
    arguments.flags[key] = from_hex(after(value, "="));
  } else if (name == "flag") {
    if (key.empty() || key == value) throw UsageError(format("--flag takes NAME=VALUE, not '{}'", {value}));
    arguments.flags[key] = after(value, "=");
  } else if (arguments.given(name) && (option.is(Option::adds_items) || option.is(Option::adds_paths))) {
    // A semicolon separates paths on every system.
    arguments.options[name] += (option.is(Option::adds_paths) ? ";" : ",") + value;
  } else {
    arguments.options[name] = value;
  }
}

// Returns the number of words that it took.
size_t read_option(const Strings& words, size_t at, const Options& options, Arguments& arguments) {
  const string& word = words[at];
  const string spelling = before(word, "=");
  const Option& option = require_option(arguments, options, spelling);
  const bool is_switch = option.value == nullptr;
  if (is_switch && spelling != word) throw UsageError(format("{} takes no value", {spelling}));
  if (is_switch || spelling != word) {
    store(arguments, option, is_switch ? "1" : after(word, "="));
    return 1;
  }
  if (at + 1 == words.size() || option_spelled(options, words[at + 1]) != nullptr) {
    throw UsageError(format("{} needs a value", {spelling}));
  }
  store(arguments, option, words[at + 1]);
  return 2;
}

void check_operands(const Arguments& arguments) {
  const Subcommand& command = *arguments.command;
  if (command.operands == Operands::any) return;
  const size_t least = command.operands == Operands::none ? 0 : 1;
  if (arguments.operands.size() < least && command.operands != Operands::at_most_one) {
    throw UsageError(format("usage: accel-toolchain {} {}", {command.name, command.usage}));
  }
  const bool takes_more = command.operands == Operands::several || command.operands == Operands::command;
  if (arguments.operands.size() > least && !takes_more) {
    throw UsageError(
        format("{} does not take '{}'; quote a value that holds blanks", {command.name, arguments.operands[least]}));
  }
}

}  // namespace

const string& Arguments::required(string_view option) const {
  if (get(options, option).empty()) throw UsageError(format("{} needs --{}", {command->name, option}));
  return get(options, option);
}

optional<string> Arguments::if_given(string_view option) const {
  if (!given(option)) return {};
  if (get(options, option).empty()) throw UsageError(format("--{} needs a value", {option}));
  return get(options, option);
}

const FullSteps& full_steps(const Edition& edition) {
  if (edition.full == nullptr) throw NeedsFullEdition();
  return *edition.full;
}

const Subcommand& subcommand_named(const Edition& edition, const string& name) {
  Strings names;
  for (const Subcommand& command : edition.subcommands) {
    if (name == command.name) return command;
    if (command.summary != nullptr) names.emplace_back(command.name);
  }
  if (edition.full == nullptr) throw NeedsFullEdition();
  const string hint = value_or(suggestion(name, names), "; the commands are " + join(names));
  throw UsageError(format("unknown command '{}'{}", {name, hint}));
}

Arguments parse_arguments(const Edition& edition, const Strings& words) {
  Arguments arguments;
  arguments.edition = &edition;
  arguments.command = &subcommand_named(edition, words[0]);
  Options options = arguments.command->options;
  for (const Option& option : common_options()) options.push_back(option);
  options.insert(options.end(), {{"cmake", "NAME=HEX"}, {"after-install"}, {"help"}});

  bool options_have_ended = false;
  for (size_t at = 1; at < words.size();) {
    const string& word = words[at];
    if (!options_have_ended && word == "--") {
      options_have_ended = true;
      ++at;
    } else if (!options_have_ended && starts_with(word, "-") && word != "-") {
      at += read_option(words, at, options, arguments);
    } else {
      // What follows the name of a command to be run is that command's.
      if (arguments.command->operands == Operands::command) options_have_ended = true;
      arguments.operands.push_back(words[at++]);
    }
  }
  if (!arguments.given("help")) check_operands(arguments);
  return arguments;
}

}  // namespace accel

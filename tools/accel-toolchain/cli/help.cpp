// --help, drawn from the grammar.
#include "cli/arguments.h"
#include "output/verdict.h"

namespace accel {
namespace {

string options_text(const Command* command) {
  std::vector<Words> rows;
  for (const Option& option : options()) {
    if (option.help == nullptr ||
        (command != nullptr ? !is_own_option(option, *command) : option.commands != nullptr)) {
      continue;
    }
    rows.push_back({trim(fill("--{} {}", {option.name, option.value != nullptr ? option.value : ""})),
                    command != nullptr && option.has_variable ? fill("{} ({})", {option.help, variable_of(option.name)})
                                                              : option.help});
  }
  return columns_text(rows, "  ");
}

}  // namespace

string help_text(const Command* command) {
  const string common = fill(
      "\nCommon options, each also a variable such as ACCEL_HOST_COMPILER:\n{}\n"
      "Exit status: 0 yes or fine, 1 no or an error finding, 2 bad usage.\n",
      {options_text(nullptr)});
  if (command != nullptr) {
    const string own = options_text(command);
    return fill("Usage: {}\n\n{}.\n{}{}{}",
                {trim(fill("accel-toolchain {} [options] {}", {command->name, command->usage})),
                 command->summary != nullptr ? command->summary : "For the package's own use",
                 own.empty() ? "" : "\nOptions:\n", own, common});
  }
  std::vector<Words> rows;
  for (const Command& known : commands()) {
    if (known.summary != nullptr) rows.push_back({known.name, known.summary});
  }
  return fill(
      "Usage: accel-toolchain COMMAND [options]\n       accel-toolchain --version\n\n"
      "Chooses the GPU toolkit that fits the installed PyTorch, and says why.\n\nCommands:\n{}{}",
      {columns_text(rows, "  "), common});
}

}  // namespace accel

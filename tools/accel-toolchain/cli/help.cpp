#include "cli/help.h"

#include "output/columns.h"
#include "vendors/registry.h"

namespace accel {
namespace {

string options_text(const Options& options, bool with_variables) {
  Rows rows;
  for (const Option& option : options) {
    if (option.help == nullptr) continue;
    string spelling = format("--{}", {option.name});
    if (option.value != nullptr) spelling += format(" {}", {option.value});
    string help = option.help;
    if (with_variables && option.has_variable) help += format(" ({})", {variable_of(option.name)});
    rows.push_back({spelling, help});
  }
  return columns_text(rows, "  ");
}

string common_help() {
  return format(
      "\nCommon options, each also a variable such as ACCEL_HOST_COMPILER:\n{}\n"
      "Backends: {}.\nExit status: 0 yes or fine, 1 no or an error finding, 2 bad usage.\n",
      {options_text(common_options(), false), join(backend_names())});
}

}  // namespace

string program_help(const Edition& edition) {
  Rows rows;
  for (const Subcommand& command : edition.subcommands) {
    if (command.summary != nullptr) rows.push_back({command.name, command.summary});
  }
  return format(
      "Usage: accel-toolchain COMMAND [options]\n       accel-toolchain --version\n\n"
      "Chooses the GPU toolkit that fits the installed PyTorch, and says why.\n\nCommands:\n{}{}",
      {columns_text(rows, "  "), common_help()});
}

string command_help(const Subcommand& command) {
  const string usage = trim(format("accel-toolchain {} [options] {}", {command.name, command.usage}));
  string text =
      format("Usage: {}\n\n{}.\n", {usage, command.summary != nullptr ? command.summary : "For the package's own use"});
  const string own = options_text(command.options, true);
  if (!own.empty()) text += "\nOptions:\n" + own;
  return text + common_help();
}

}  // namespace accel

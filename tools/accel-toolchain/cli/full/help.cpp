// --help, and the table of options as JSON.
#include "cli/full/full_commands.h"

#include "cli/editions.h"
#include "output/findings_text.h"
#include "vendors/registry.h"

namespace accel {
namespace {

string options_text(const Options& options, bool with_variables) {
  Rows rows;
  for (const Option& option : options) {
    if (option.help == nullptr) continue;
    string spelling = format("--{}", {option.name});
    if (option.value != nullptr) spelling += format(" {}", {option.value});
    string help = replace_all(option.help, "`", "");
    if (with_variables && option.is(Option::has_variable)) help += format(" ({})", {option.variable()});
    rows.push_back({spelling, help});
  }
  return columns_text(rows, "  ");
}

string common_help() {
  Options common = common_options();
  common.push_back({"help", nullptr, "Prints this help"});
  return format(
      "\nCommon options, each also a variable such as ACCEL_HOST_COMPILER:\n{}\n"
      "Backends: {}.\nExit status: 0 yes or fine, 1 no or an error finding, 2 bad usage.\n",
      {options_text(common, false), join(backend_names())});
}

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

int run_options(System& system, const Arguments& /*arguments*/) {
  Options all = common_options();
  const Subcommand versions = package_version_command();
  for (const Option& option : versions.options) {
    if (option.is(Option::by_project)) all.push_back(option);
  }
  Json list = Json::array();
  for (size_t at = 0; at < all.size(); ++at) {
    const Option& option = all[at];
    Json entry;
    entry.set("name", option.name).set("value", option.value != nullptr ? Json(option.value) : Json());
    entry.set("help", option.help).set("variable", option.variable());
    entry.set("is_common", Json::boolean(at < common_options().size()));
    list.push(entry.set("by_project", Json::boolean(option.is(Option::by_project))));
  }
  system.print_json(list);
  return 0;
}

}  // namespace

string help_text(const string& command) {
  return command.empty() ? program_help(full_edition()) : command_help(subcommand_named(full_edition(), command));
}

// For the metadata provider, and for the test of the manual.
Subcommand options_command() { return {"options", run_options, nullptr, {json_option}}; }

}  // namespace accel

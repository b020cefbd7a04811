// Tab completion. Each shell only hands over the line, so all of them follow the command table.
#include "cli/full/full_commands.h"
#include "cli/option_values.h"
#include "vendors/registry.h"

namespace accel {
namespace {

// Where there is no candidate, each shell falls back on file names. bash ends a word at an equals sign.
const StringMap& completion_scripts() {
  static const StringMap scripts = {
      {"bash", R"sh(_accel_toolchain() {
  local IFS=$'\n'
  COMPREPLY=($("$1" complete -- "${COMP_LINE:0:COMP_POINT}" 2>/dev/null))
  COMPREPLY=("${COMPREPLY[@]#*=}")
}
complete -o default -F _accel_toolchain accel-toolchain
)sh"},
      {"zsh", R"sh(_accel_toolchain() {
  compadd -- ${(f)"$($words[1] complete -- "${words[1,CURRENT]}" 2>/dev/null)"} || _files
}
compdef _accel_toolchain accel-toolchain
)sh"},
      {"fish", R"sh(complete -c accel-toolchain -a '(accel-toolchain complete -- (commandline -cp) 2>/dev/null)'
)sh"},
      {"powershell", R"sh(Register-ArgumentCompleter -Native -CommandName accel-toolchain -ScriptBlock {
  param($word, $command, $cursor)
  $length = $cursor - $command.Extent.StartOffset
  accel-toolchain complete -- "$command".PadRight($length).Substring(0, $length)
}
)sh"}};
  return scripts;
}

Strings completion_shells() {
  Strings names;
  for (const auto& script : completion_scripts()) names.push_back(script.first);
  return names;
}

Strings values_of_option(string_view spelling) {
  for (const Option& option : common_options()) {
    if (option.choices != nullptr && spelling == format("--{}", {option.name})) return option.choices();
  }
  return {};
}

// `earlier` starts with the command's name.
Strings candidates_after(const Edition& edition, const Strings& earlier, const string& typed) {
  Strings words;
  Options options = common_options();
  options.push_back({"help", nullptr, ""});
  for (const Subcommand& command : edition.subcommands) {
    if (earlier.empty() && command.summary != nullptr) words.emplace_back(command.name);
    if (!earlier.empty() && earlier[0] == command.name) {
      options.insert(options.end(), command.options.begin(), command.options.end());
    }
  }
  if (earlier.empty() || has(earlier, "--")) return words;
  if (!starts_with(typed, "-")) {
    if (earlier.back() == "pick") return {"torch"};
    return earlier.back() == "completion" ? completion_shells() : values_of_option(earlier.back());
  }
  const string name = before(typed, "=");
  if (name != typed) {
    for (const string& value : values_of_option(name)) words.push_back(format("{}={}", {name, value}));
    return words;
  }
  for (const Option& option : options) {
    if (option.help != nullptr) words.push_back(format("--{}", {option.name}));
  }
  return words;
}

int run_complete(System& system, const Arguments& arguments) {
  // Only our own words are printed, and what has been typed of one is no secret.
  system.secrets = {};
  const string line = join(arguments.operands, " ");
  Strings words = split(line);
  if (ends_with(line, " ")) words.emplace_back();
  if (words.size() < 2) return 0;
  const Strings earlier(words.begin() + 1, words.end() - 1);
  for (const string& word : candidates_after(*arguments.edition, earlier, words.back())) {
    if (starts_with(word, words.back())) print_line(system, word);
  }
  return 0;
}

int run_completion(System& system, const Arguments& arguments) {
  const Strings shells = completion_shells();
  const string& shell = shells[position_among({"the shell", arguments.operands[0]}, shells)];
  system.print(Stream::output, get(completion_scripts(), shell));
  return 0;
}

}  // namespace

Subcommand completion_command() {
  return {"completion", run_completion, "Print tab completion for bash, zsh, fish or powershell",
          {},           Operands::one,  "SHELL"};
}

Subcommand complete_command() { return {"complete", run_complete, nullptr, {}, Operands::command, "-- LINE"}; }

}  // namespace accel

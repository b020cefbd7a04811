#include "base/shells.h"

#include "base/quoting.h"

namespace accel {
namespace {

string shell_word(Shell shell, const string& word) {
  if (shell == Shell::posix) return posix_shell_visible(word);
  // PowerShell cuts an option at a dot or a colon, and reads 1.10 as a number.
  const bool is_cut = starts_with(word, "-") && word.find_first_of(".:") != string::npos;
  const bool is_plain = consists_of(word, string(name_characters) + "/\\.:+-") && leading(word, digits).empty();
  if (is_plain && !is_cut) return word;
  return shell == Shell::powershell ? powershell_quoted(word) : cmd_quoted(word);
}

// No shell has quotes for a name, and one from a saved machine can be any text.
string variable_name(string_view text) {
  string name(text);
  for (char& letter : name) {
    if (name_characters.find(letter) == string_view::npos) letter = '_';
  }
  return name;
}

}  // namespace

string cmd_assignment(string_view name, string_view value, string_view percent) {
  if (value.find_first_of("\"%\n") == string_view::npos) return format("set \"{}={}\"", {name, value});
  string escaped(value);
  for (const char* special : {"^", "&", "|", "<", ">", "(", ")", "\""}) {
    escaped = replace_all(escaped, special, format("^{}", {special}));
  }
  return format("set {}={}", {name, replace_all(replace_all(escaped, "%", percent), "\n", "^\r\n\r\n")});
}

Strings shell_names() { return {"posix", "powershell", "cmd"}; }

string shell_command(Shell shell, const Strings& words) {
  Strings quoted;
  for (const string& word : words) quoted.push_back(shell_word(shell, word));
  // PowerShell would print a quoted program's name, and not run it.
  const bool needs_call = shell == Shell::powershell && !words.empty() && quoted[0] != words[0];
  return (needs_call ? "& " : "") + join(quoted, " ");
}

string set_variable_line(Shell shell, string_view variable, string_view value) {
  const string name = variable_name(variable);
  if (shell == Shell::posix) return format("export {}={}", {name, posix_shell_visible(value)});
  if (shell == Shell::powershell) return format("$env:{} = {}", {name, powershell_quoted(value)});
  return cmd_assignment(name, value, "^%");
}

string unset_variable_line(Shell shell, string_view variable) {
  const string name = variable_name(variable);
  if (shell == Shell::cmd) return cmd_assignment(name, "", "");
  return format(shell == Shell::posix ? "unset {}" : "$env:{} = $null", {name});
}

string activating_line(Shell shell, const string& folder) {
  if (shell == Shell::cmd) return "call " + shell_word(shell, folder + "/activate.bat");
  return ". " + shell_word(shell, folder + (shell == Shell::posix ? "/activate" : "/Activate.ps1"));
}

string evaluating_line(Shell shell, string_view command) {
  if (shell == Shell::cmd) return format(R"({} > "%TEMP%\accel.bat" && call "%TEMP%\accel.bat")", {command});
  return format(shell == Shell::posix ? "eval \"$({})\"" : "{} | Out-String | Invoke-Expression", {command});
}

}  // namespace accel

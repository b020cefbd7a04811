#include "output/findings_text.h"

#include <algorithm>

#include "base/quoting.h"

namespace accel {
namespace {

Strings installer_words(const Install& install) {
  const Path environment = install.environment.value_or("python3");
  switch (install.installer) {
    case Installer::pip:
      if (install.environment) return {environment, "-m", "pip", "install"};
      break;
    case Installer::uv:
      return {install.program.value_or("uv"), "pip", "install", "--python", environment};
    case Installer::conda:
      return {install.program.value_or("conda"), "install", "-y", "-p", environment, "-c", "conda-forge"};
    case Installer::apt:
      return split("apt install -y");
    case Installer::dnf:
      return split("dnf install -y");
  }
  return split("pip install");
}

Strings removal_words(const Install& install) {
  Strings words = installer_words(install);
  std::replace(words.begin(), words.end(), string("install"), string("uninstall"));
  if (install.installer == Installer::pip) words.emplace_back("-y");
  append(words, install.removed_first);
  return words;
}

string pasted_line(const Strings& words, bool needs_root, const Platform& platform) {
  return (needs_root && !platform.user_is_root ? "sudo " : "") + platform.typed_command(words);
}

Strings remedy_lines(const Remedy& remedy, const Platform& platform) {
  Strings commands;
  if (optional<Install> install = remedy.install) {
    Strings& packages = install->packages;
    packages.erase(std::remove_if(packages.begin(), packages.end(), asks_index_for_us), packages.end());
    if (install->needs_package_lists && install->installer == Installer::apt) {
      commands.push_back(pasted_line({"apt", "update"}, true, platform));
    }
    if (!install->removed_first.empty()) commands.push_back(platform.typed_command(removal_words(*install)));
    if (!install->packages.empty()) {
      commands.push_back(pasted_line(install_words(*install), install->is_systems(), platform));
    }
  }
  for (const SetVariable& variable : remedy.variables) {
    commands.push_back(variable.value ? set_variable_line(platform.shell, variable.name, *variable.value)
                                      : unset_variable_line(platform.shell, variable.name));
  }
  if (remedy.command.empty()) return commands;
  const string line = pasted_line(remedy.command, remedy.command_needs_root, platform);
  commands.push_back(remedy.evaluates_output ? evaluating_line(platform.shell, line) : line);
  return commands;
}

string heading_text(const Finding& finding, const TextStyle& style) {
  return format("{} [{}]: {}\n", {painted_status(severity_name(finding.severity), style), code_name(finding.code),
                                  one_line(finding.message)});
}

string labelled_fix(string_view label, const Fix& fix, const TextStyle& style) {
  const string text = printable(fix_text(fix, style.platform));
  return text.empty() ? text : format("  {}: {}\n", {label, replace_all(text, "\n", "\n       ")});
}

}  // namespace

Strings install_words(const Install& install) {
  Strings words = installer_words(install);
  append(words, install.options);
  append(words, install.packages);
  return words;
}

string fix_text(const Fix& fix, const Platform& platform) {
  Strings paragraphs;
  for (const Remedy& remedy : fix.remedies) {
    string text = one_line(remedy.summary);
    if (!paragraphs.empty()) text = format("Or {}{}", {lower(text.substr(0, 1)), text.substr(1)});
    const Strings commands = remedy_lines(remedy, platform);
    text += commands.empty() ? "." : ":";
    for (const string& command : commands) text += "\n  " + command;
    paragraphs.push_back(text);
  }
  return join(paragraphs, "\n");
}

string painted_status(string_view status, const TextStyle& style) {
  if (!style.colour) return string(status);
  const StringMap colours = {{"error", ";31"}, {"warning", ";33"}, {"ok", ";32"}};
  return format("\x1b[1{}m{}\x1b[0m", {get(colours, status), status});
}

string findings_text(const Findings& findings, const TextStyle& style, Severity least, Severity most) {
  const Finding* worst = nullptr;
  for (const Finding& finding : findings.all) {
    const bool is_shown = finding.severity >= least && finding.severity <= most;
    if (is_shown && (worst == nullptr || finding.severity > worst->severity)) worst = &finding;
  }
  if (worst == nullptr) return {};
  string text;
  for (const Severity severity : {Severity::note, Severity::warning, Severity::error}) {
    for (const Finding& finding : findings.all) {
      if (finding.severity != severity || severity < least || severity > most || &finding == worst) continue;
      text += heading_text(finding, style) + labelled_fix("fix", finding.fix, style);
    }
  }
  Fix best;
  Fix others;
  for (const Remedy& remedy : worst->fix.remedies) (best.remedies.empty() ? best : others).remedies.push_back(remedy);
  return text + heading_text(*worst, style) + labelled_fix("other ways", others, style) +
         labelled_fix("fix", best, style);
}

}  // namespace accel

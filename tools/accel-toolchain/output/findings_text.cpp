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
      if (install.project) return {install.program.value_or("uv"), "add", "--project", *install.project};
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

Strings removal_words(Install install) {
  install.project.reset();
  Strings words = installer_words(install);
  std::replace(words.begin(), words.end(), string("install"), string("uninstall"));
  if (install.installer == Installer::pip) words.emplace_back("-y");
  append(words, install.removed_first);
  return words;
}

string pasted_line(const Strings& words, bool needs_root, const Platform& platform) {
  return (needs_root && !platform.user_is_root ? "sudo " : "") + platform.typed_command(words);
}

void add_install_lines(const Install& install, const Platform& platform, Strings& lines) {
  const bool is_posix = platform.shell == Shell::posix;
  string assignments;
  for (const auto& [name, value] : install.variables) {
    const string line = set_variable_line(platform.shell, name, value);
    if (is_posix) assignments += after(line, "export ") + " ";
    if (!is_posix) lines.push_back(line);
  }
  for (const Strings& words : install_commands(install)) {
    lines.push_back(assignments + pasted_line(words, install.is_systems(), platform));
  }
  if (install.base_python) lines.push_back(activating_line(platform.shell, parent(*install.environment)));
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
  // With a name, uv notes in the project which packages are to come from it.
  if (install.index && install.project) {
    append(words, {"--index", format("{}={}", {base_name(trim(*install.index, "/")), *install.index})});
  }
  if (install.index && !install.project) append(words, {"--index-url", *install.index});
  append(words, install.options);
  append(words, install.packages);
  return words;
}

std::vector<Strings> install_commands(Install install) {
  Strings& packages = install.packages;
  packages.erase(std::remove_if(packages.begin(), packages.end(), asks_index_for_us), packages.end());
  std::vector<Strings> commands;
  if (install.needs_package_lists && install.installer == Installer::apt) commands.push_back({"apt", "update"});
  if (install.base_python) {
    commands.push_back({*install.base_python, "-m", "venv", "--system-site-packages", parent(*install.environment, 2)});
  }
  if (!install.removed_first.empty()) commands.push_back(removal_words(install));
  if (!packages.empty()) commands.push_back(install_words(install));
  return commands;
}

Strings remedy_lines(const Remedy& remedy, const Platform& platform) {
  Strings commands;
  for (const Install& install : remedy.earlier_installs) add_install_lines(install, platform, commands);
  if (remedy.install) add_install_lines(*remedy.install, platform, commands);
  for (const SetVariable& variable : remedy.variables) {
    commands.push_back(variable.value ? set_variable_line(platform.shell, variable.name, *variable.value)
                                      : unset_variable_line(platform.shell, variable.name));
  }
  if (remedy.command.empty()) return commands;
  const string line = pasted_line(remedy.command, remedy.command_needs_root, platform);
  commands.push_back(remedy.evaluates_output ? evaluating_line(platform.shell, line) : line);
  return commands;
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

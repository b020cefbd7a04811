#include "install/wheel_installer.h"

#include "install/open_store.h"
#include "probe/store_probe.h"
#include "probe/torch_files.h"
#include "python_programs.h"

namespace accel {
namespace {

// By its name in a variable, without PIP_ or UV_.
bool is_network_setting(const string& name) {
  static const Strings words =
      split("CACHE CERT CERTS CONCURRENT CREDENTIALS HOST HTTP INDEX KEYRING LINKS OFFLINE PROXY RETRIES TIMEOUT TLS");
  for (const string& word : split(name, "_")) {
    if (has(words, word)) return true;
  }
  return name == "USE_FEATURE" || name == "CONFIG_FILE" || name == "NO_CONFIG";
}

StringMap without_other_settings(const System& system, const string& prefix) {
  StringMap changes;
  for (const auto& variable : system.environment()) {
    string name = variable.first;
    if (remove_prefix(name, prefix) && !is_network_setting(name)) changes[variable.first] = "";
  }
  return changes;
}

// No variable can undo a setting in pip's files. So those are switched off, and what is wanted of them is passed on.
//   global.index-url='https://mirror.example/simple'
StringMap pips_environment(Probe& probe, const Path& python) {
  StringMap changes = without_other_settings(probe.system, "PIP_");
  const string listed = probe.run({{python, "-I", "-m", "pip", "config", "list"}, changes, Timeout::job}).out;
  for (const char* section : {"global.", "install.", ":env:."}) {
    for (string line : lines(listed)) {
      if (!remove_prefix(line, section)) continue;
      const string name = upper(replace_all(before(line, "="), "-", "_"));
      // The value is written as Python would write it.
      const string value =
          replace_all(replace_all(replace_all(unquote(after(line, "=")), "\\\\", "\f"), "\\n", " "), "\f", "\\");
      if (is_network_setting(name)) changes["PIP_" + name] = trim(value);
    }
  }
  changes["PIP_CONFIG_FILE"] = lower(probe.platform.null_device);
  changes["PIP_ROOT_USER_ACTION"] = "ignore";
  return changes;
}

// -I keeps out the working folder, where a pip.py could lie, and the variables by which an isolated build hides pip.
WheelInstaller with_pip(Probe& probe, const Path& python) {
  Strings words = {python};
  append(words,
         split("-I -m pip install --no-user --no-compile --no-input --no-warn-conflicts --disable-pip-version-check"));
  return {"pip", python, {words, pips_environment(probe, python), Timeout::download}};
}

// uv reads a project's settings from the folder that it works in and from all above it, so it works in the top one.
WheelInstaller with_uv(const Probe& probe, const Path& uv, const Path& python) {
  const Path top = probe.platform.has_drive_letters ? before(python, "/") + "/" : "/";
  const Strings words = {uv, "pip", "install", "--directory", top, "--python", python, "--link-mode=copy"};
  return {"uv", python, {words, without_other_settings(probe.system, "UV_"), Timeout::download}};
}

}  // namespace

Command WheelInstaller::fetching(const Strings& wheels, const Store& store, const string& entry) const {
  Command result = command;
  append(result.words, {"--only-binary", ":all:", "--target", store.folder_of(entry) + "/site-packages"});
  append(result.words, wheels);
  result.environment["TMPDIR"] = store.folder_of(scratch_name);
  return result;
}

optional<WheelInstaller> find_wheel_installer(Probe& probe, const Snapshot& snapshot, Integer oldest_minor) {
  Paths pythons;
  add_once(pythons, snapshot.installers.python.value_or(""));
  for (const Path& python : default_interpreters(probe, {})) add_once(pythons, python);
  const optional<Path> uv = find_uv(probe);
  for (const Path& python : pythons) {
    if (!probe.skipping_closed().is_program(python)) continue;
    const ProcessResult answer = probe.run({{python, "-I", "-c", has_pip_py, std::to_string(oldest_minor)}});
    if (!answer.ok()) continue;
    const bool has_pip = contains(answer.out, "True");
    // Whoever made the environment with uv has told uv of their mirrors.
    if (uv && (snapshot.installers.uv_environment || !has_pip)) return with_uv(probe, *uv, python);
    if (has_pip) return with_pip(probe, python);
  }
  return {};
}

}  // namespace accel

// How to end a finding, as data that can be printed, run or tested.
#pragma once

#include "base/paths.h"
#include "base/version.h"
#include "model/backend.h"

namespace accel {

struct Request;
struct Setting;

enum class Installer { pip, uv, conda, apt, dnf };

struct Install {
  Installer installer = Installer::pip;
  Strings packages;
  optional<Path> environment{};  // pip's interpreter, or the prefix for uv and conda
  Strings options{};
  optional<string> repository{};  // where apt or dnf gets them, if that is not the distribution's own
  optional<string> program{};     // what stands for conda or uv on this machine
  bool needs_package_lists = false;
  Strings removed_first{};       // by pip or uv
  optional<string> index{};      // in place of PyPI
  optional<Path> project{};      // uv's, which must record it, or the next sync would undo it
  optional<Path> base_python{};  // from which the interpreter's environment is made first
  StringMap variables{};         // for the installer alone

  [[nodiscard]] bool is_systems() const { return installer == Installer::apt || installer == Installer::dnf; }
};

struct SetVariable {
  string name;
  optional<string> value;  // none: unset it
};

// A framework to install, in place of any that is there. Its build is chosen later, for the whole machine.
struct Replacement {
  string requirement = "torch";
  optional<Backend> backend{};  // none: whichever runs here
  optional<Version> toolkit{};  // that it should go with
  bool keeps_toolkit = false;   // so it must
  bool is_chosen = false;       // and the remedy has its install, if any build fits
};

// One way to end a finding. Its installs come first, then its variables, then its command.
struct Remedy {
  string summary;  // sentences, without the last full stop
  optional<Install> install{};
  std::vector<SetVariable> variables{};
  Strings command{};
  bool command_needs_root = false;
  Strings store_entries{};        // what it puts into the store
  bool evaluates_output = false;  // of its command, in the shell
  bool undoes_pin = false;        // without which that would go unused
  std::vector<Install> earlier_installs{};
  optional<Replacement> replacement{};
};

struct Fix {
  std::vector<Remedy> remedies;  // alternatives, the best first

  Fix& or_else(const Fix& alternative);
  // Puts a sentence before the first remedy's summary.
  Fix& preceded_by(string_view sentence);
  // Ends the last remedy with a command.
  Fix& then_run(Strings command);
};

// A step that only a person can take.
Fix advice(string summary);
// For a question that went unanswered.
Fix unknown_fix();
Fix install_fix(string summary, Install install);
Fix replacement_fix(Replacement replacement);
Fix set_variable_fix(string summary, string name, optional<string> value);
// A setting of the environment is unset by a command. One of CMake's, or an option, takes a person.
Fix unset_fix(string summary, const Request& request, const Setting& setting);
Fix command_fix(string summary, Strings command);
Fix root_command_fix(string summary, Strings command);

// How software gets onto this machine, so that a fix can be pasted.
struct Installers {
  optional<Path> python;          // whose pip to run
  optional<Path> uv_environment;  // uv made it, so it has no pip
  optional<Path> uv_project;      // whose environment that is
  optional<Path> conda_prefix;
  optional<Installer> system;  // apt or dnf

  // The rest is looked up only when a fix calls for it. Programs go by their bare names where PATH finds them.
  bool is_complete = false;
  optional<string> helper;  // one that has the install command
  optional<string> conda;   // micromamba, mamba or conda
  optional<string> uv;
  Strings system_packages;  // those that were asked about, and that apt or dnf offers
  bool lacks_package_lists = false;
  optional<Path> new_environment;     // a free place for one, where the system's Python refuses pip
  bool lacks_venv = false;            // and cannot make it yet
  Strings libraries_at_hand;          // which a toolkit put into the store would find
  Strings libraries_without_headers;  // in torch's environment
};

// Whoever registered our name on an index would get to run code, so no command that we print has such a requirement.
bool asks_index_for_us(string_view requirement);

// Into the interpreter's environment, by pip or uv.
Install python_install(const Installers& installers, Strings packages, Strings options = {});

}  // namespace accel

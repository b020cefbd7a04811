// The conventions of an operating system, as a value. A saved snapshot carries those of the machine that it describes.
#pragma once

#include "base/paths.h"
#include "base/shells.h"

namespace accel {

constexpr const char* special_to_shell = "$`\"\\";

// The defaults are Linux's.
struct Platform {
  string system = "linux";  // as in wheel names: "linux", "darwin", "windows"
  string processor;         // "x86_64", "aarch64"
  string list_separator = ":";
  bool has_drive_letters = false;  // and backslashes, in paths as the system writes them
  bool ignores_case = false;       // in the names of files and of variables
  bool has_links = true;
  bool uses_msvc = false;  // where otherwise host compilers are of gcc's kind
  string program_suffix;
  string library_prefix = "lib";
  string shared_library_suffix = ".so";
  string static_library_suffix = ".a";
  Path environment_programs = "bin";  // where a Python environment keeps its interpreter
  Path null_device = "/dev/null";
  string home_variable = "HOME";
  Shell shell = Shell::posix;
  bool user_is_root = false;  // who needs no sudo

  // Through which compilers find more headers, and linkers more libraries.
  [[nodiscard]] string header_variable() const { return uses_msvc ? "INCLUDE" : "CPATH"; }
  [[nodiscard]] string library_variable() const { return uses_msvc ? "LIB" : "LIBRARY_PATH"; }

  [[nodiscard]] bool is_absolute(string_view path) const;
  // Whether it survives the shell to which device compilers hand paths unescaped.
  [[nodiscard]] bool is_plain(string_view path) const {
    return !has_links || path.find_first_of(special_to_shell) == string::npos;
  }
  // From a path as the system or a user writes it, and back.
  [[nodiscard]] Path to_path(string_view written) const;
  [[nodiscard]] string written(string_view path) const;
  // Lists such as PATH.
  [[nodiscard]] Paths split_paths(string_view list) const;
  [[nodiscard]] string join_paths(const Paths& paths) const;
  // The name of a file or a variable, in the form in which equal names compare equal.
  [[nodiscard]] string key(string_view name) const;

  // The file names for "g++" and for "z".
  [[nodiscard]] string program(string_view name) const;
  [[nodiscard]] string shared_library(string_view name) const;
  [[nodiscard]] string static_library(string_view name) const;
  // "g++" for a path to that program.
  [[nodiscard]] string program_name(string_view path) const;

  // As programs split it, and as build tools do with a variable of flags.
  [[nodiscard]] string command_line(const Strings& words) const;
  // As it can be pasted into the shell.
  [[nodiscard]] string typed_command(Strings words) const;
};

// Its name in wheels, for any of the names that systems give a 64-bit processor.
optional<string> known_processor(string_view name);
// The same for the number in an ELF header.
string elf_processor(std::uint64_t machine);

}  // namespace accel

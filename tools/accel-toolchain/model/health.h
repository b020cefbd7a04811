// Whether torch loads, and what is amiss among the libraries around it.
#pragma once

#include "base/paths.h"

namespace accel {

// Whose symbol it is.
enum class SymbolOwner { torch, python, cxx_library, other };

// What the loader's listing does not show.
enum class Refusal { none, executable_stack, static_tls, no_entry_point, other_python };

// What this machine has towards a library that the loader does not find.
struct LibraryLead {
  string name;
  optional<Integer> major{};       // of the runtime that it is wanted for
  optional<string> lost_by{};      // the package, with its version, that lists it
  optional<Path> folder{};         // that has it, and would shadow nothing
  optional<string> wheel{};        // a requirement
  Path wheel_site{};               // where that would be installed
  bool wheel_is_found = false;     // there, without LD_LIBRARY_PATH
  bool wheel_needs_place = false;  // of its own, since it would replace another's files
};

// Why the loader would refuse a library. Only the first kind of problem that it would meet is filled in.
struct LoadFailure {
  Path file;                  // the library itself, or one that it needs
  optional<string> damage{};  // worded to follow the file's name
  Strings missing_libraries{};
  Strings missing_versions{};  // such as GLIBC_2.38
  Path outdated_library{};     // which lacks those
  Integer symbol_count = 0;
  Strings symbols{};  // a few of the unresolved ones, demangled
  SymbolOwner owner = SymbolOwner::other;
  Refusal refusal = Refusal::none;
  std::vector<LibraryLead> leads{};
  optional<string> package{};    // that has the file, with its version, if an index can restore it
  Strings unmet_requirements{};  // of the package that loads it
  bool is_condas = false;        // that package
};

// A library that two packages have installed. Each is named as in a requirement, with its version.
struct SharedFile {
  Path file;
  string kept;  // the one that torch or the caller needs, if either is
  string other;
};

struct Health {
  optional<string> unknown;  // why nothing of this could be found out
  optional<LoadFailure> torch_failure;
  // What torch takes from LD_LIBRARY_PATH in place of its own. After a failure, only if it loads without their folders.
  Paths shadowing_files;
  optional<Path> driver_stub;
  std::vector<SharedFile> shared_files;
  Strings other_majors_wheels;  // of the vendor's runtime
  Strings their_users;          // the packages that require or load any of those
};

}  // namespace accel

// One vendor's compiler with its headers and libraries, and where it was found.
#pragma once

#include "base/probed.h"
#include "base/version.h"
#include "model/request.h"

namespace accel {

enum class CompilerFamily { gcc, clang, msvc };

string family_name(CompilerFamily family);

// The majors of a host compiler that a device compiler takes. For MSVC they are values of _MSC_VER, such as 1944.
struct HostCompilerRange {
  optional<Integer> newest;
  optional<Integer> oldest;
};

// A compiler for device code.
struct Compiler {
  Path path;
  optional<Version> version{};
  Probed<Strings> architectures = Absent{};  // those it builds; absent if it does not say
  HostCompilerRange gcc{};
  HostCompilerRange clang{};
  HostCompilerRange msvc{};

  // For one that is no part of the toolkit, and that the user named in place of its own.
  optional<Setting> named_by{};
  optional<string> problem{};      // why it cannot compile with this toolkit
  optional<string> apt_package{};  // that would end the problem
  optional<string> caution{};      // what it says of the toolkit, although it can
};

// A library of a toolkit. One that is headers alone has its header as its file.
struct Library {
  string name;
  Path file;
  optional<Path> prefix{};           // of one that lies apart from the toolkit, with its headers in include/
  bool is_made_from_header = false;  // `file` is that header, and a build gets a stub
  bool shares_prefix = false;        // with a runtime, whose files must not reach the build
  Paths own_headers{};               // those that may, in that case
};

// One that lies apart from the toolkit, and is for another major of it or for another processor.
struct UnfitLibrary {
  string name;
  Path file;
  string problem;  // worded to follow the file's name
};

// A part of a toolkit that is missing, or that is of another release than its compiler.
struct FaultyPart {
  string name;     // as its vendor's fixes know it
  string problem;  // worded to follow the toolkit's name
  bool stops_every_build = false;
};

enum class Packager { vendor, conda, wheels, distribution };

// Keys of Toolkit::folders on Windows: where its DLLs are, and its files for Visual Studio's own build system.
constexpr const char* dll_folder = "dlls";
constexpr const char* msbuild_folder = "msbuild";

struct Toolkit {
  Path root;
  Paths other_prefixes;  // where parts of it lie that are not beneath the root
  Packager packager = Packager::vendor;

  Version version;                   // the release, as users know it
  optional<Version> api_version;     // the major.minor that must agree with torch's
  optional<Version> header_version;  // the same, as the headers have it

  // Never empty. The first is the one that users run, and the last the one that CMake's language takes.
  std::vector<Compiler> compilers;
  Paths include_dirs;      // never empty
  Paths shadowed_headers;  // which a compiler would take from another toolkit
  Paths library_dirs;
  std::vector<Library> libraries;  // those that were asked about and are there

  std::vector<UnfitLibrary> unfit_libraries;
  std::vector<FaultyPart> faulty_parts;
  StringMap folders;    // others that its vendor's rules need, by names that the vendor gives them
  StringMap links;      // the tree of links that makes it usable, if it needs one
  Paths watched_paths;  // when one changes, CMake must run again

  [[nodiscard]] const Compiler& driver() const { return compilers.front(); }
  [[nodiscard]] const Compiler& language_compiler() const { return compilers.back(); }
  [[nodiscard]] bool uses_clang() const { return !compilers.empty() && compilers.back().named_by; }
  // Empty if its compiler does not say, or a saved machine does not. The second is an error for the toolkit that wins.
  [[nodiscard]] Strings architectures() const {
    return has_unknown_architectures() ? Strings() : *language_compiler().architectures;
  }
  [[nodiscard]] bool has_unknown_architectures() const { return language_compiler().architectures.is_unknown(); }
  [[nodiscard]] const Library* library(string_view name) const;
  [[nodiscard]] const UnfitLibrary* unfit_library(string_view name) const;
  // The environment of a toolkit from conda, which on Windows keeps it in Library.
  [[nodiscard]] Path conda_prefix() const { return base_name(root) == "Library" ? parent(root) : root; }
  // Whether the root is /usr or a conda environment, with much else in it.
  [[nodiscard]] bool shares_root() const { return packager == Packager::conda || packager == Packager::distribution; }
};

// In the order in which places are searched, but for the store, which comes last.
enum class Source {
  pin,
  hint,
  conda_environment,
  pip_wheels,
  store,
  path,
  search_path,
  default_link,
  standard_folder,
  installer_record,
  other_conda_environment,
};

// A compiler that the search came upon, and what became of it.
struct Installation {
  Source source = Source::path;
  optional<string> setting;  // the name of the pin or hint
  Path root;
  // Known even for some that are broken.
  optional<Version> version;
  optional<Version> compiler_version;
  Probed<Toolkit> toolkit;  // absent if it cannot compile

  // "PATH", "pip wheels", or the setting's name.
  [[nodiscard]] string found_by() const;
};

struct CompilerIdentity {
  CompilerFamily family = CompilerFamily::gcc;
  Version version;
};

// A C++ compiler that a device compiler could hand its host code to.
struct HostCompiler {
  Path path;
  Probed<CompilerIdentity> identity{};
  optional<Version> cxx_library{};   // libstdc++'s file version; asked for only where Python brings its own
  optional<Version> sysroot_libc{};  // the glibc that it links in place of the system's, as conda's compilers do
  bool is_in_store = false;
  Paths library_dirs{};  // those it links from by itself; known only for one that is not the project's
  // The oldest release of each other compiler that MSVC's standard library takes, as in {"Clang", "19.0.0"}.
  StringMap oldest_compilers{};

  [[nodiscard]] optional<Version> version() const {
    return identity.is_known() ? optional(identity->version) : std::nullopt;
  }
  [[nodiscard]] bool is_msvc() const { return identity.is_known() && identity->family == CompilerFamily::msvc; }
};

}  // namespace accel

// What only the full edition knows of vendors: trial compiles, capabilities, built code, and the devices that have no
// toolkit of ours. A vendor's part lies in its subfolder `full`.
#pragma once

#include "base/full/byte_source.h"
#include "extras/signature.h"
#include "extras/torch_builds.h"
#include "vendors/registry.h"

namespace accel {

enum class Compression { zlib, zstd };

struct PackedCode {
  Extent extent;
  Compression method = Compression::zstd;
};

// The device code in one section of a library.
struct EmbeddedCode {
  Architectures architectures;
  optional<Version> portable_release;  // the oldest toolkit release that reads its portable code
  std::vector<PackedCode> packed;      // whose architectures show only at the start of their unpacked bytes
  Strings archives;  // that hold it instead: paths from the library's folder, with * for an architecture
  bool is_corrupt = false;
};

struct VariantProperties {
  Strings lines;
  Strings left_out{};  // architectures that no property names without offering the wheel to a device that it fails on
};

struct BinaryRules {
  Backend backend;
  string section;
  EmbeddedCode (*read_code)(const ByteSource& file, Extent section) = nullptr;
  Architectures (*read_unpacked)(string_view start) = nullptr;
  // As the vendor's provider of wheel variants names them.
  VariantProperties (*variant_properties)(const Version& release, const Architectures& architectures) = nullptr;
  // The wheel with a package's archive for one architecture.
  string (*device_wheel)(const string& package, const string& architecture) = nullptr;
};

// Where a vendor publishes a library.
struct PublishedLibrary {
  Backend backend;
  Integer major = 0;             // of the runtime that it is for
  bool tells_major = false;      // by its name alone
  bool is_toolkits = false;      // and not one that is installed apart
  bool is_essential = false;     // so a package that opens it has no use for a device without it
  bool is_for_clusters = false;  // so most users of a package that opens it do without
  string wheel{};                // a requirement
  Path wheel_folder{};           // beneath site-packages
  Strings conda_packages{};
  bool is_loaded_by_torch = false;  // by every release, when it is imported
};

struct LibraryTable {
  // `major` settles it for a name that several majors have.
  optional<PublishedLibrary> (*find)(string_view soname, optional<Integer> major) = nullptr;
  // By its name as the linker's -l takes it.
  optional<PublishedLibrary> (*find_by_stem)(string_view stem, Integer major) = nullptr;
  // The name of the toolkit's library in a wheel, if it has one.
  optional<string> (*library_in)(const string& wheel) = nullptr;
};

// Debian names a library's package after its soname, and conda-forge often after its stem. This one differs.
struct SystemLibrary {
  string_view stems;
  string_view debians;  // empty where that follows the rule
  string_view condas;
};

struct TrialCompile {
  string file_name;
  string source;
  Strings command;             // the source file and the output are appended
  bool makes_library = false;  // a shared one, where otherwise it makes an object file
  // What an extension of this vendor's torch includes and links.
  optional<string> torch_header{};
  Strings torch_libraries{};
  StringMap environment{};
  // Where its compiler only compiles, as in torch's builds: the host compiler's command, which gets the object first.
  Strings link_command{};
  Strings load_command{};  // the library is appended
  // The files that fit these patterns must come from one of the places.
  Strings toolkits_headers{};
  Strings toolkits_libraries{};
  Paths chosen_places{};

  Strings& linker() { return link_command.empty() ? command : link_command; }
};

// How a vendor's files and options show in the steps of a build.
struct StepRules {
  Strings kernel_suffixes;
  Strings architecture_options;
  Strings own_headers{};        // the patterns of those that come with its compiler, and that no project would call so
  StringMap library_headers{};  // by library, the patterns of its entries in an include folder
  Strings header_subfolders{};  // that only its own compiler searches, or that some sources leave out
  // With these, its parts can be merged into one root. They are the patterns of its entries in bin.
  Strings programs{};
  string torchs_compiler_variable{};  // the command that torch's builds run for its kernels
  Strings cmake_variables{};          // of the environment, which CMake and Meson read and other builds do not
};

// What follows the colon of a capability.
struct CapabilityArgument {
  string text;  // without the `+`
  bool at_least = false;

  [[nodiscard]] bool admits(const optional<Version>& version) const;
};

// A capability beyond those that each kind, compiler and library gets by itself. Every part that is set must hold.
struct CapabilityRule {
  string name;
  string example{};                                                     // of one with an argument
  bool (*accepts)(const CapabilityArgument& argument) = nullptr;        // null: it takes no argument
  optional<string> device_kind{};                                       // one must be visible
  bool (*suits)(const CapabilityArgument&, const Device&) = nullptr;    // and each must meet this
  optional<Backend> toolkit{};                                          // one must be usable
  optional<string> (*toolkit_lacks)(const Toolkit& toolkit) = nullptr;  // and why that does not do
  bool needs_llvm = false;
  Strings variables{};        // must be set
  optional<string> target{};  // its word in ACCEL_TEST_TARGETS, if that is not its device kind
};

struct FrameworkRules {
  string name;
  // Returns whether the distribution, named by its package_key, is a build of it. If so, it fills in the runtime.
  bool (*read)(Probe&, const string& distribution, const Path& metadata_folder, Framework&) = nullptr;
  // A requirement for its build for that runtime, if PyPI has one.
  optional<string> (*other_build)(const Framework&, const Backend&, Integer major) = nullptr;
};

struct Extras {
  TorchTable torches;
  std::vector<FrameworkRules> frameworks;
  std::vector<CapabilityRule> capabilities;
  std::vector<BinaryRules> binary_rules;
  std::vector<LibraryTable> library_tables;
  std::vector<SystemLibrary> system_libraries;
  std::map<string, StepRules> step_rules;  // by backend
  Signatures signatures;
};

const Extras& extras();
// Also fills those in.
void add_full_vendors(Registry& list);

optional<PublishedLibrary> published_library(string_view soname, optional<Integer> major = {});
// As the linker's -l takes it: z for libz.so.1, and for a bundled libz-1a2b3c4d.so.1.
string library_stem(string_view file_name);
bool is_api_kind(string_view name);
const StepRules& step_rules(const Vendor& vendor);
bool is_kernel_file(string_view name);
bool matches_any(string_view name, const Strings& patterns);
// The library that a header, as a source includes it, belongs to. Null for the toolkit's own and for any other.
const KnownLibrary* library_of_header(const Vendor& vendor, string_view header);
// Whether a name, as the linker's -l takes it, is one of this library's files.
bool is_file_of(const KnownLibrary& library, string_view file);
// Whether the toolkit would build it, had it not been released later.
bool is_dropped(const Vendor& vendor, const Toolkit& toolkit, const Architecture& architecture);

// For a vendor's add_full.
Vendor& listed_vendor(Registry& list, string_view backend);
DeviceKind& listed_kind(Registry& list, string_view name);

}  // namespace accel

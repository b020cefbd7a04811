// What only the full edition knows of vendors: trial compiles, capabilities, built code, and the devices that have no
// toolkit of ours. A vendor's part lies in its subfolder `full`.
#pragma once

#include "base/full/byte_source.h"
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
  bool is_corrupt = false;
};

struct BinaryRules {
  Backend backend;
  string section;
  EmbeddedCode (*read_code)(const ByteSource& file, Extent section) = nullptr;
  Architectures (*read_unpacked)(string_view start) = nullptr;
  // As the vendor's provider of wheel variants names them.
  Strings (*variant_properties)(const Version& release, const Architectures& architectures) = nullptr;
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
  Strings load_command{};  // the library is appended
};

// Why a compile failed, and what to do.
struct Diagnosis {
  string cause;
  Fix fix;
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

struct Extras {
  std::vector<CapabilityRule> capabilities;
  std::vector<BinaryRules> binary_rules;
};

const Extras& extras();
// Also fills those in.
void add_full_vendors(Registry& list);

bool is_api_kind(string_view name);

// For a vendor's add_full.
Vendor& listed_vendor(Registry& list, string_view backend);

}  // namespace accel

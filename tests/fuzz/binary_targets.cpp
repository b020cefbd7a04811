#include "fuzz/binary_targets.h"

#include <stdexcept>

#include "binaries/torch_import.h"
#include "extras/extras.h"
#include "vendors/registry.h"
#include "verify/wheel_claims.h"

namespace accel {
namespace {

struct MemoryBytes final : ByteSource {
  explicit MemoryBytes(string_view content) : bytes(content) {}
  [[nodiscard]] size_t size() const override { return bytes.size(); }
  [[nodiscard]] string read(Extent extent) const override {
    return extent.offset < bytes.size() ? bytes.substr(extent.offset, extent.size) : "";
  }
  string bytes;
};

void insist(bool condition, const char* promise) {
  if (!condition) throw std::logic_error(promise);
}

// Numbers of one width, little-endian.
string packed(size_t width, std::initializer_list<std::uint64_t> numbers) {
  string bytes;
  for (const std::uint64_t number : numbers) {
    for (size_t at = 0; at < width; ++at) bytes += static_cast<char>(number >> (8 * at));
  }
  return bytes;
}

}  // namespace

string small_library(bool with_gnu_table) {
  constexpr size_t size = 900;
  string file(size, '\0');
  const auto put = [&](size_t at, const string& bytes) { file.replace(at, bytes.size(), bytes); };
  put(0, "\177ELF\2\1\1");
  put(16, packed(2, {3, 62}));
  put(32, packed(8, {64, 768}));
  put(56, packed(2, {2, 64, 2, 1}));
  put(64, packed(8, {1, 0, 0, 0, size, size, 0, 2, 192, 192, 0, 128, 128, 0}));
  put(192, packed(8, {1, 1, 5, 400, 6, 448, with_gnu_table ? 0x6ffffef5U : 4U, 560, 0x6ffffffe, 640, 0x6ffffffc, 700,
                      29, 25}));
  put(401, replace_all("libn.so wanted given V1 $ORIGIN .dynsym", " ", string(1, '\0')));
  put(472, packed(4, {9, 0x10}) + packed(8, {0, 0}) + packed(4, {16, 0x10010}));
  const std::uint64_t all = 0xffffffff;
  put(560,
      with_gnu_table ? packed(4, {1, 2, 1, 6, all, all, 2, Symbol("given").hash | 1U}) : packed(4, {1, 3, 2, 0, 0, 1}));
  put(640, packed(4, {0x10001, 1, 16, 0, 0, 0, 22, 0}));
  put(700, packed(4, {1, 0, 0, 20, 0, 22}));
  put(768, packed(8, {33, 0, 0, 448, 72}));
  put(832, packed(8, {0, 0, 0, 400, 48}));
  return file;
}

void fuzz_elf(string_view input) {
  const Probed<ElfFile> file = ElfFile::read(std::make_shared<MemoryBytes>(input));
  insist(file.is_known() || !file.reason().empty(), "a refusal has its reason");
  const bool is_seed = input == small_library(true) || input == small_library(false);
  if (!file.is_known()) return insist(!is_seed, "the seeds are read");
  Strings names = file->imports();
  const bool is_as_made =
      names == Strings{"wanted"} && file->exports(Symbol("given")) && !file->exports(Symbol("wanted"));
  insist(!is_seed || (is_as_made && file->runpath == "$ORIGIN" && file->needed_versions()[0].version == "V1"),
         "the seeds are read right");
  append(names, file->needed);
  append(names, file->defined_versions());
  for (const VersionNeed& need : file->needed_versions()) names.push_back(need.version);
  for (const string& name : names) insist(contains(input, name), "every name is in the file");
  insist(!file->exports(Symbol("given")) || contains(input, "given"), "an export is in the file");
  const optional<Extent> section = file->section(".dynsym");
  insist(!section || file->bytes().holds(*section), "a section lies within the file");
}

Strings device_code_seeds() {
  const string entry = packed(4, {0x10001, 48, 8, 0, 0, 0, 0x80005, 90, 0, 0, 0x100000, 0, 0, 0});
  const string id = "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-";
  return {packed(4, {0xBA55ED50, 0x100001, 56, 0}) + entry + packed(8, {0}),
          "__CLANG_OFFLOAD_BUNDLE__" + packed(8, {1, 90, 4, id.size()}) + id,
          "CCOB" + packed(2, {2, 1}) + packed(4, {28, 99, 0, 0, 7})};
}

void fuzz_device_code(string_view input) {
  const MemoryBytes file(input);
  for (const BinaryRules& rules : extras().binary_rules) {
    const EmbeddedCode code = rules.read_code(file, {0, input.size()});
    const ArchitectureRules& spelling = vendor_for(rules.backend)->architectures;
    insist(spelling.parse_all(code.architectures.names()).names() == code.architectures.names(),
           "each is an architecture");
    for (const PackedCode& part : code.packed) {
      insist(code.is_corrupt || file.holds(part.extent), "packed code lies within the file");
    }
    if (rules.read_unpacked != nullptr) rules.read_unpacked(input);
  }
}

void fuzz_metadata(string_view input) {
  const Version torch(2, 6, 0);
  Distribution package{"fuzzed"};
  package.requirements = lines(input);
  const string pin = torch_pin(package).value_or("");
  insist(!pin_admits(pin + ",<2.6", torch), "one failing bound is enough");
  Snapshot snapshot;
  snapshot.python = Python{"3.11.2", "/usr", false, {}};
  snapshot.system.libc = Version(2, 36);
  insist(fit_of_tags({string(input), "py3-none-any"}, snapshot) == TagFit::fits, "one fitting tag is enough");
  for (const auto& entry : parse_loader_list(input)) {
    insist(starts_with(entry.second, "/"), "the loader gives whole paths");
  }
  for (const Preload& preload : parse_preloads(input)) {
    insist(starts_with(preload.pattern, "lib"), "a preload is a library");
  }
}

}  // namespace accel

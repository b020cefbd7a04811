#include "fuzz/binary_targets.h"

#include <stdexcept>

#include "binaries/opened_names.h"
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

string small_library() {
  constexpr size_t size = 900;
  string file(size, '\0');
  const auto put = [&](size_t at, const string& bytes) { file.replace(at, bytes.size(), bytes); };
  put(0, "\177ELF\2\1\1");
  put(16, packed(2, {3, 62}));
  put(32, packed(8, {64, 768}));
  put(56, packed(2, {2, 64, 2, 1}));
  put(64, packed(8, {1, 0, 0, 0, size, size, 0, 2, 192, 192, 0, 128, 128, 0}));
  put(192, packed(8, {1, 1, 5, 400, 10, 48, 29, 25}));
  put(401, replace_all("libn.so wanted given V1 $ORIGIN .dynsym", " ", string(1, '\0')));
  put(472, packed(4, {9, 0x10}) + packed(8, {0, 0}) + packed(4, {16, 0x10010}));
  put(768, packed(8, {33, 0, 0, 448, 72}));
  put(832, packed(8, {0, 0, 0, 400, 48}));
  return file;
}

void fuzz_elf(string_view input) {
  const Probed<ElfFile> file = ElfFile::read(std::make_shared<MemoryBytes>(input));
  insist(file.is_known() || !file.reason().empty(), "a refusal has its reason");
  const bool is_seed = input == small_library();
  if (!file.is_known()) return insist(!is_seed, "the seed is read");
  Strings names = file->imports();
  insist(!is_seed || (names == Strings{"wanted"} && file->has_symbol("given") && file->run_path == "$ORIGIN"),
         "the seed is read right");
  append(names, file->needed);
  append(names, file->needed_versions());
  append(names, read_constants({"fuzzed", file}).library_names);
  for (const string& name : names) insist(contains(input, name), "every name is in the file");
  const optional<Extent> section = file->section(".dynsym");
  insist(!section || file->bytes().holds(*section), "a section lies within the file");
}

Strings device_code_seeds() {
  const string entry = packed(4, {0x10001, 48, 8, 0, 0, 0, 0x80005, 90, 0, 0, 0x100000, 0, 0, 0});
  const string id = "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-";
  return {packed(4, {0xBA55ED50, 0x100001, 56, 0}) + entry + packed(8, {0}),
          "__CLANG_OFFLOAD_BUNDLE__" + packed(8, {1, 90, 4, id.size()}) + id,
          "\x81\xa1k\x91\xb3"
          "a/x_@GFXARCH@.kpack",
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
  Snapshot snapshot;
  snapshot.python = Python{"3.11.2", "/usr", false, {}};
  snapshot.system.libc = Version(2, 36);
  Distribution package{"fuzzed"};
  package.requirements = lines(input);
  package.requirements.emplace_back("torch<2.6");
  insist(!pin_on("torch", package, snapshot)->admits("2.6.0"), "one failing bound is enough");
  insist(fit_of_tags({string(input), "py3-none-any"}, snapshot) == TagFit::fits, "one fitting tag is enough");
  for (const auto& entry : parse_loader_output(input, input).found) {
    insist(contains(input, entry.second), "the loader's paths are in its output");
  }
  for (const Preload& preload : parse_preloads(input)) {
    insist(starts_with(preload.pattern, "lib"), "a preload is a library");
  }
}

}  // namespace accel

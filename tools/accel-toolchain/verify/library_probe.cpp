// Reading a target's libraries.
#include "verify/verify_probe.h"

#include <algorithm>

#include "base/quoting.h"
#include "binaries/torch_import.h"
#include "python_programs.h"
#include "verify/native_code.h"

namespace accel {
namespace {

void unpack_code(const System& system, const Snapshot& snapshot, const BinaryRules& rules, NativeLibrary& library) {
  constexpr size_t most_unpacked = 128;
  if (library.code.packed.empty() || !snapshot.interpreter) return;
  Strings words = {*snapshot.interpreter, "-I", "-S", "-c", unpack_starts_py, library.path};
  for (size_t at = 0; at < std::min(library.code.packed.size(), most_unpacked); ++at) {
    const PackedCode& packed = library.code.packed[at];
    words.push_back(
        format("{}:{}", {packed.method == Compression::zlib ? "zlib" : "zstd", std::to_string(packed.extent.offset)}));
  }
  for (const string& line : lines(Probe(system).run({words}).out)) {
    library.code.architectures.add_all(rules.read_unpacked(from_hex(line)));
  }
}

void read_use_of_torch(const ElfFile& elf, NativeLibrary& library) {
  for (const string& name : elf.imports()) {
    if (owner_of_symbol(name) != SymbolOwner::torch) continue;
    const bool is_stable = starts_with(name, "aoti_torch_") || starts_with(name, "torch_");
    library.torch_use = std::max(library.torch_use, is_stable ? TorchUse::stable_abi : TorchUse::cxx);
    // A std::string by reference, as each ABI mangles it.
    if (contains(name, "RKSs")) library.cxx11_abi = false;
    if (contains(name, "RKNSt7__cxx1112basic_string")) library.cxx11_abi = true;
  }
}

NativeLibrary describe_library(const System& system, const Snapshot& snapshot, const Binary& binary) {
  NativeLibrary library{binary.path};
  if (!binary.elf.is_known()) return library;
  library.bytes = binary.elf->bytes().size();
  library.needed = binary.elf->needed;
  read_use_of_torch(*binary.elf, library);
  for (const BinaryRules& rules : extras().binary_rules) {
    const optional<Extent> section = binary.elf->section(rules.section);
    if (!section) continue;
    library.backend = rules.backend;
    const Architectures in_other_sections = library.code.architectures;
    library.code = rules.read_code(binary.elf->bytes(), *section);
    library.code.architectures.add_all(in_other_sections);
    unpack_code(system, snapshot, rules, library);
  }
  return library;
}

// auditwheel puts them into a folder of this name. They count through the libraries that need them.
bool is_bundled(const Path& file) { return ends_with(parent(file), ".libs"); }

// A module's name holds the Python that imports it:  _C.cpython-311-x86_64-linux-gnu.so
bool is_for_another_python(const Path& file, const Python& python) {
  const string tag = leading(after(base_name(file), ".cpython-"), digits);
  return !tag.empty() && !python.version.empty() &&
         tag != replace_all(release_text(parse_version(python.version)), ".", "");
}

// What is named like a library and is only text: a linker script, or a file that holds just a record.
bool is_text_by_design(Probe& probe, const Binary& binary) {
  if (binary.elf.is_known() || probe.type_of(binary.path) != FileType::regular) return false;
  const string head = probe.read_head(binary.path);
  if (!binary.starts_as_elf && (contains(head, "INPUT") || contains(head, "GROUP"))) return true;
  return !binary.is_cut_short && probe.scan_file(binary.path, record_marker, 1, [](string_view) { return true; });
}

LoadEnvironment environment_of(const System& system, const Machine& machine, const Target& target,
                               const Path& unpacked_folder) {
  LoadEnvironment environment;
  for (const Path& file : target.package.libraries) environment.own_libraries[base_name(file)] = file;
  for (const Vendor& vendor : vendors()) {
    const optional<string>& finder = vendor.loading.library_finder;
    if (!finder || !target.package.requires_package(*finder)) continue;
    environment.searched_folders = wheel_library_folders(system, machine.snapshot);
    const optional<Setting> hint = machine.request.from_environment(vendor.places.hints);
    if (hint) append(environment.searched_folders, {hint->value + "/lib64", hint->value + "/lib"});
  }
  environment.unpacked_folder = unpacked_folder;
  for (const Path& folder : machine.snapshot.python->module_path) {
    if (ends_with(folder, "-packages") && environment.install_folder.empty()) environment.install_folder = folder;
  }
  return environment;
}

bool reads_symbols(const System& system) { return system.platform().system == "linux"; }

}  // namespace

bool has_accelerator_code(const System& system, const Target& target) {
  for (const Path& file : target.package.libraries) {
    const Binary binary = read_binary(system, file);
    for (const string& name : binary.elf->needed) {
      if (is_torch_library(name) || vendor_of_library(name) != nullptr) return true;
    }
    for (const BinaryRules& rules : extras().binary_rules) {
      if (binary.elf.is_known() && binary.elf->section(rules.section)) return true;
    }
    // Nothing says what a damaged one holds, or one of another format.
    const bool is_damaged = !binary.elf.is_known() && (binary.starts_as_elf || !Probe(system).exists(file));
    if ((is_damaged || !reads_symbols(system)) && target.package.requires_package("torch")) return true;
  }
  return !target.record.empty();
}

bool follows_torch(const System& system, const Target& target) {
  for (const Path& file : target.package.libraries) {
    const Binary binary = read_binary(system, file);
    for (const string& name : binary.elf->needed) {
      if (is_torch_library(name)) return true;
    }
  }
  return target.package.requires_package("torch") || !get(target.record, "torch").empty();
}

Inspection inspect_target(const System& system, const Machine& machine, const Target& target,
                          const ProcessImage& process, const Path& unpacked_folder) {
  Probe probe(system);
  Inspection inspection{target};
  inspection.symbols_were_read = reads_symbols(system);
  if (!inspection.symbols_were_read) return inspection;
  const LoadEnvironment environment = environment_of(system, machine, target, unpacked_folder);
  const bool is_named = target.kind == TargetKind::file && target.package.libraries.size() == 1;
  ProcessImage own = process;
  for (const Path& file : target.package.libraries) {
    const Binary binary = read_binary(system, file);
    if (is_text_by_design(probe, binary)) continue;
    if (!is_named && (is_bundled(file) || is_for_another_python(file, *machine.snapshot.python))) continue;
    NativeLibrary& library = inspection.libraries.emplace_back(describe_library(system, machine.snapshot, binary));
    library.failure = own.load(file, environment);
  }
  return inspection;
}

}  // namespace accel

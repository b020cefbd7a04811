// Reading a target's libraries.
#include "verify/verify_probe.h"

#include <algorithm>

#include "base/quoting.h"
#include "binaries/opened_names.h"
#include "probe/full/packages.h"
#include "python_programs.h"
#include "verify/python_code.h"
#include "verify/wheel_claims.h"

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

void read_archives(const System& system, const BinaryRules& rules, NativeLibrary& library) {
  for (const string& archive : library.code.archives) {
    const Path path = system.absolute_path(format("{}/{}", {parent(library.path), archive}));
    for (const Path& file : Probe(system).find_paths(parent(path), {base_name(path)})) {
      string architecture = base_name(file);
      remove_prefix(architecture, before(base_name(path), "*"));
      remove_suffix(architecture, after(base_name(path), "*"));
      library.code.architectures.add_all(vendor_for(rules.backend)->architectures.parse_all({architecture}));
    }
  }
}

void read_imports(const ElfFile& elf, NativeLibrary& library) {
  for (const string& name : elf.imports()) {
    if (owner_of_symbol(name) == SymbolOwner::python) library.is_module = true;
    if (owner_of_symbol(name) != SymbolOwner::torch) continue;
    library.torch_use = std::max(library.torch_use, torch_use_of(name));
    // A std::string by reference, as each ABI mangles it.
    if (contains(name, "RKSs")) library.cxx11_abi = false;
    if (contains(name, "RKNSt7__cxx1112basic_string")) library.cxx11_abi = true;
  }
}

// auditwheel puts them into a folder of this name.
bool is_bundled(const Path& file) { return ends_with(parent(file), ".libs"); }

bool is_for_another_python(const Path& file, const Python& python) {
  const optional<string> tag = python_tag_of_module(file);
  return tag && !python.version.empty() && tag != python_tag(python);
}

// A package may carry a folder for each processor, to cross-compile with.
bool is_kept_for_another_processor(const Binary& binary, const Target& target, const string& processor) {
  if (!binary.elf.is_known() || binary.elf->processor == processor) return false;
  const auto is_apart = [&](const Path& file) { return contains(parent(file), binary.elf->processor); };
  const Paths& files = target.package.libraries;
  return is_apart(binary.path) && !std::all_of(files.begin(), files.end(), is_apart);
}

// What is named like a library and is only text: a linker script, or a file that holds just a record.
bool is_text_by_design(Probe& probe, const Binary& binary) {
  if (binary.elf.is_known() || probe.type_of(binary.path) != FileType::regular) return false;
  const string head = probe.read_head(binary.path);
  if (!binary.starts_as_elf && (contains(head, "INPUT") || contains(head, "GROUP"))) return true;
  return !binary.is_cut_short && probe.scan_file(binary.path, record_marker, 1, [](string_view) { return true; });
}

void mark_links_to_torch(NativeLibraries& libraries) {
  Strings linking;
  const auto leads_to_torch = [&](const string& name) {
    return is_torch_library(name) || has(linking, library_stem(name));
  };
  for (size_t known = 0, round = 0; round == 0 || linking.size() > known; ++round) {
    known = linking.size();
    for (NativeLibrary& library : libraries) {
      library.links_torch = std::any_of(library.needed.begin(), library.needed.end(), leads_to_torch);
      if (library.links_torch) add_once(linking, library_stem(base_name(library.path)));
    }
  }
}

void read_libraries(Probe& probe, const Snapshot& snapshot, Inspection& inspection) {
  const Target& target = inspection.target;
  const bool is_named = target.kind == TargetKind::file && target.package.libraries.size() == 1;
  Paths files = target.package.libraries;
  sort_naturally(files);
  Strings needed;
  for (const Path& file : files) {
    const string name = base_name(file);
    const bool is_vendors = vendor_of_library(name) != nullptr || is_torch_library(name);
    if (!is_named && ((is_bundled(file) && is_vendors) || is_for_another_python(file, *snapshot.python))) continue;
    const Binary binary = read_binary(probe.system, file);
    if (is_text_by_design(probe, binary) || is_kept_for_another_processor(binary, target, probe.platform.processor)) {
      continue;
    }
    NativeLibrary& library = inspection.libraries.emplace_back(describe_library(probe.system, snapshot, binary));
    for (const string& each : library.needed) add_once(needed, each);
    // torch links what it needs, and its constants are a gigabyte.
    if (is_torch_itself(target)) continue;
    Constants constants = read_constants(binary);
    library.opened = std::move(constants.library_names);
    library.is_for_numpy_1 = constants.is_for_numpy_1;
  }
  for (NativeLibrary& library : inspection.libraries) {
    const bool is_needed =
        has(needed, base_name(library.path)) || has(needed, read_binary(probe.system, library.path).elf->soname);
    library.is_dependency = !is_named && (is_needed || is_bundled(library.path));
  }
  mark_links_to_torch(inspection.libraries);
}

LoadFailure refused(const Path& file, Refusal refusal) {
  LoadFailure failure{file};
  failure.refusal = refusal;
  return failure;
}

// Those that the package imports come first, in its order.
void mark_imported(Probe& probe, const Paths& modules, const Python& python, Inspection& inspection) {
  NativeLibraries& libraries = inspection.libraries;
  size_t next = 0;
  for (const Path& module : modules) {
    const auto is_its = [&](const NativeLibrary& library) { return module_path_of(library.path) == module; };
    auto library = std::find_if(libraries.begin(), libraries.end(), is_its);
    for (const Path& file : library == libraries.end() ? inspection.target.package.libraries : Paths()) {
      if (library != libraries.end() || module_path_of(file) != module || !is_for_another_python(file, python)) {
        continue;
      }
      library = libraries.insert(libraries.end(), NativeLibrary{file});
      library->failure = refused(file, Refusal::other_python);
    }
    if (library == libraries.end()) continue;
    library->is_imported = true;
    library->is_dependency = false;
    const Binary binary = read_binary(probe.system, library->path);
    const string name = base_name(module);
    if (!library->failure && !binary.elf->has_symbol("PyInit_" + name) &&
        !binary.elf->has_symbol("PyModExport_" + name)) {
      library->failure = refused(library->path, Refusal::no_entry_point);
    }
    std::rotate(libraries.begin() + static_cast<std::ptrdiff_t>(next++), library, library + 1);
  }
  for (const Path& file : inspection.target.package.libraries) {
    if (!libraries.empty() || !is_for_another_python(file, python)) continue;
    libraries.emplace_back(NativeLibrary{file}).failure = refused(file, Refusal::other_python);
  }
}

void read_numpy(const Surroundings& around, Inspection& inspection) {
  const Distribution* numpy = around.installed.find("numpy");
  const NativeLibraries& libraries = inspection.libraries;
  if (numpy == nullptr ||
      std::none_of(libraries.begin(), libraries.end(), [](auto& one) { return one.is_for_numpy_1; })) {
    return;
  }
  inspection.numpy = parse_version(numpy->version.value_or(""));
  for (const auto& [key, package] : around.installed.all()) {
    const optional<Requirement> pin = pin_on("numpy", package, around.machine.snapshot);
    if (pin && !pin->admits("1.26.4")) inspection.users_of_numpy_2.push_back(package.name);
  }
}

// What a real import has left in its process.
ProcessImage image_after(Probe& probe, const Surroundings& around, Inspection& inspection) {
  ImportTrial& trial = *inspection.import;
  ProcessImage image = around.without_torch;
  for (const Path& file : trial.mapped) {
    image.loaded.emplace(value_or(read_binary(probe.system, file).elf->soname, file), file);
  }
  for (const Path& file : around.with_torch.global) {
    if (has(trial.mapped, probe.real_path(file))) image.global.push_back(file);
  }
  for (NativeLibrary& library : inspection.libraries) {
    if (!has(trial.mapped, probe.real_path(library.path))) continue;
    trial.has_loaded_own = library.loads = true;
    library.is_for_numpy_1 = false;
    library.failure.reset();
  }
  return image;
}

void find_machine_folders(Probe& probe, const ProcessImage& before, Inspection& inspection) {
  for (const NativeLibrary& library : inspection.libraries) {
    const Binary binary = read_binary(probe.system, library.path);
    const Paths written = split(binary.elf->run_path, ":");
    for (const string& name : library.loads ? library.needed : Strings()) {
      const optional<Path> file = probe.find_path_in(binary.run_folders(), {name});
      const bool is_machines = file && has(written, parent(*file)) && !is_systems_library(name);
      if (is_machines && before.loaded.count(name) == 0) inspection.machine_folders[name] = parent(*file);
    }
  }
}

bool names_a_gpu(const Distribution& package) {
  for (const string& word : split(package_key(package.name), "_")) {
    const string bare = trim(word, "0123456789x");
    const auto is_vendors = [&](const Vendor& vendor) { return bare == vendor.backend.name || bare == vendor.label; };
    if (word == "gpu" || std::any_of(vendors().begin(), vendors().end(), is_vendors)) return true;
  }
  return false;
}

}  // namespace

NativeLibrary describe_library(const System& system, const Snapshot& snapshot, const Binary& binary) {
  NativeLibrary library{binary.path};
  if (!binary.elf.is_known()) {
    library.failure = {binary.path, binary.elf.reason()};
    return library;
  }
  if (binary.elf->processor != system.platform().processor) {
    library.failure = {
        binary.path, format("is for {}, and this machine is {}", {binary.elf->processor, system.platform().processor})};
  }
  library.bytes = binary.elf->bytes().size();
  library.needed = binary.elf->needed;
  read_imports(*binary.elf, library);
  for (const BinaryRules& rules : extras().binary_rules) {
    const optional<Extent> section = binary.elf->section(rules.section);
    if (!section) continue;
    library.backend = rules.backend;
    const Architectures in_other_sections = library.code.architectures;
    library.code = rules.read_code(binary.elf->bytes(), *section);
    library.code.architectures.add_all(in_other_sections);
    unpack_code(system, snapshot, rules, library);
    read_archives(system, rules, library);
  }
  return library;
}

TorchUse torch_use_of(const string& symbol) {
  if (owner_of_symbol(symbol) != SymbolOwner::torch) return TorchUse::none;
  return starts_with(symbol, "aoti_torch_") || starts_with(symbol, "torch_") ? TorchUse::stable_abi : TorchUse::cxx;
}

bool is_torch_itself(const Target& target) {
  return target.kind == TargetKind::installed && package_key(target.package.name) == "torch";
}

bool has_accelerator_code(const System& system, const Target& target) {
  for (const Path& file : target.package.libraries) {
    const Binary binary = read_binary(system, file);
    for (const string& name : binary.elf->needed) {
      if (is_torch_library(name) || vendor_of_library(name) != nullptr || is_driver_library(name)) return true;
    }
    for (const BinaryRules& rules : extras().binary_rules) {
      if (binary.elf.is_known() && binary.elf->section(rules.section)) return true;
    }
    // Nothing says what a damaged one holds, or one of another format.
    const bool is_damaged = !binary.elf.is_known() && (binary.starts_as_elf || !Probe(system).exists(file));
    if ((is_damaged || system.platform().system != "linux") && target.package.requires_package("torch")) return true;
  }
  return !target.record.empty() || (!target.package.libraries.empty() && names_a_gpu(target.package));
}

void inspect_target(const Surroundings& around, Inspection& inspection) {
  Probe probe(around.loader.system);
  const Snapshot& snapshot = around.machine.snapshot;
  Target& target = inspection.target;
  find_lost_files(probe, target);
  inspection.unmet_requirements = around.installed.required_by(target.package).unmet;
  inspection.not_examined = around.loader.why_unusable();
  if (target.kind == TargetKind::wheel && fit_of_tags(target.package.tags, snapshot) >= TagFit::other_python) {
    inspection.not_examined = "it is for another Python or platform, whose loader is not here";
  }
  if (probe.platform.system != "linux") return;

  // torch loads its other libraries when they are needed, and the health of the environment covers its import.
  if (is_torch_itself(target) && !inspection.not_examined) {
    Paths& files = target.package.libraries;
    const auto is_idle = [&](const Path& file) { return around.with_torch.loaded.count(base_name(file)) == 0; };
    files.erase(std::remove_if(files.begin(), files.end(), is_idle), files.end());
  }
  read_libraries(probe, snapshot, inspection);
  if (inspection.not_examined) {
    for (NativeLibrary& library : inspection.libraries) {
      if (library.bytes > 0) library.failure.reset();
    }
    return;
  }

  Distribution as_installed = target.package;
  add_files(probe.platform, target.lost_files, as_installed);
  const PlainImports imports = is_torch_itself(target) ? PlainImports() : read_plain_imports(probe, as_installed);
  for (const Path& file : target.lost_files) {
    if (has(imports.native_modules, module_path_of(file)) && ends_with(file, ".so")) inspection.has_lost_module = true;
  }
  inspection.module = value_or(imports.module, "MODULE");
  mark_imported(probe, imports.native_modules, *snapshot.python, inspection);
  read_numpy(around, inspection);
  inspection.imports_torch = has(imports.others, "torch");
  for (const string& requirement : inspection.unmet_requirements) {
    const string name = required_package(requirement);
    if (has(imports.others, name) && around.installed.find(name) == nullptr) add_once(inspection.absent_imports, name);
  }
  bool follows_torch = inspection.imports_torch || is_torch_itself(target) ||
                       target.package.requires_package("torch") || !get(target.record, "torch").empty();
  // One that starts with a module of its own may have torch for an option.
  for (const NativeLibrary& library : imports.native_modules.empty() ? inspection.libraries : NativeLibraries()) {
    follows_torch = follows_torch || library.links_torch;
  }
  ProcessImage before = follows_torch ? around.with_torch : around.without_torch;
  if (inspection.import && inspection.import->outcome != ImportOutcome::fails) {
    const ProcessImage real = image_after(probe, around, inspection);
    if (inspection.import->has_loaded_own) before = real;
  }
  load_package(around, before, inspection);
  if (target.kind == TargetKind::wheel) find_machine_folders(probe, before, inspection);
}

}  // namespace accel

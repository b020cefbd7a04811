#include "binaries/loader.h"

#include <algorithm>
#include <tuple>

#include "vendors/registry.h"

namespace accel {
namespace {

// LD_PRELOAD is split at these, or has them expanded.
constexpr const char* not_preloadable = " :$";

// The interpreter's own program, where the one that users run may be a script.
optional<Binary> python_program(const System& system, const Snapshot& snapshot) {
  const Path& prefix = snapshot.python->prefix;
  for (const Path& program : {snapshot.interpreter.value_or(""), prefix + "/bin/python", prefix + "/bin/python3"}) {
    const Binary binary = read_binary(system, program);
    if (snapshot.python.is_known() && binary.elf.is_known()) return binary;
  }
  return {};
}

// torch's come first, since they say the most about the cause.
LoadFailure symbol_failure(const System& system, const Path& file, Strings unresolved) {
  constexpr size_t most_shown = 2;
  constexpr size_t longest_shown = 160;
  std::sort(unresolved.begin(), unresolved.end(), [](const string& one, const string& other) {
    return std::tuple(owner_of_symbol(one), one.size(), one) < std::tuple(owner_of_symbol(other), other.size(), other);
  });
  LoadFailure failure{file};
  failure.symbol_count = static_cast<Integer>(unresolved.size());
  failure.owner = owner_of_symbol(unresolved[0]);
  for (size_t at = 0; at < std::min(unresolved.size(), most_shown); ++at) {
    const string bare = before(unresolved[at], "@");
    string name = system.operations().demangled(bare) + unresolved[at].substr(bare.size());
    name = replace_all(name, "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
                       "std::__cxx11::string");
    failure.symbols.push_back(printable(name.size() > longest_shown ? name.substr(0, longest_shown) + "..." : name));
  }
  return failure;
}

// Without those that an absent driver, or an absent Python, would have.
Strings unexcused(const System& system, const Path& file, const Strings& symbols, const Loading& loading,
                  bool lacks_python) {
  bool lacks_driver = false;
  for (const string& name : Strings(read_binary(system, file).elf->needed)) {
    lacks_driver = lacks_driver || has(loading.absent_drivers, name);
  }
  Strings left;
  for (const string& name : symbols) {
    const SymbolOwner owner = owner_of_symbol(name);
    const bool may_be_drivers = lacks_driver && owner == SymbolOwner::other && !starts_with(name, "_Z");
    if (!may_be_drivers && (owner != SymbolOwner::python || !lacks_python)) left.push_back(name);
  }
  return left;
}

// The listing does not say which file lacks them.
LoadFailure library_failure(const System& system, const Path& file, const StringMap& found, const Strings& missing) {
  Paths candidates = {file};
  for (const auto& entry : found) candidates.push_back(entry.second);
  LoadFailure failure{file, {}, missing};
  for (const Path& candidate : candidates) {
    if (!has(read_binary(system, candidate).elf->needed, missing[0])) continue;
    failure.file = candidate;
    break;
  }
  return failure;
}

// With LD_DEBUG=libs it names each file before it opens it.
optional<LoadFailure> damaged_among(const System& system, Paths files, string_view log) {
  for (const string& line : lines(log)) add_once(files, after(line, "trying file="));
  for (const Path& file : files) {
    if (!Probe(system).skipping_closed().exists(file)) continue;
    const Binary binary = read_binary(system, file);
    if (binary.is_cut_short || !binary.starts_as_elf) return LoadFailure{file, binary.elf.reason()};
  }
  return {};
}

bool is_in(const ProcessImage& image, const Path& file) {
  return std::any_of(image.loaded.begin(), image.loaded.end(), [&](const auto& entry) { return entry.second == file; });
}

}  // namespace

bool is_driver_library(string_view name) {
  for (const Vendor& vendor : vendors()) {
    if (has(vendor.loading.driver_libraries, name)) return true;
  }
  return false;
}

Loader::Loader(System& asked, const Snapshot& snapshot) : system(asked), writable_(asked) {
  if (system.platform().system != "linux") {
    why_unusable_ = "libraries and symbols are resolved on Linux alone";
    return;
  }
  const optional<Binary> python = python_program(system, snapshot);
  const Binary host = python ? *python : read_binary(system, system.own_path());
  python_ = Probe(system).real_path(host.path);
  loader_ = host.elf->interpreter;
  if (loader_.empty() || contains(base_name(loader_), "musl")) {
    why_unusable_ = format("only glibc's loader can resolve libraries and symbols without running them, and {} {}",
                           {python_, loader_.empty() ? "is linked statically" : "uses musl's"});
  }
  const optional<Version> libc = system.identity().libc;
  const bool is_tuned = contains(get(system.environment(), "GLIBC_TUNABLES"), "execstack=2");
  refuses_executable_stack_ =
      libc && !libc->is_before(Version(2, 41)) && !is_tuned && !host.elf->wants_executable_stack;
}

// The link is to its folder, so that $ORIGIN still leads to its neighbours.
Path Loader::preloadable(const Path& file) {
  if (file.find_first_of(not_preloadable) == string::npos) return file;
  const std::lock_guard<std::mutex> lock(aliases_mutex_);
  if (!aliases_folder_) aliases_folder_.emplace(writable_);
  add_once(aliased_, parent(file));
  const Path link = format("{}/{}", {aliases_folder_->path, short_hash(parent(file))});
  Path alias = format("{}/{}", {link, base_name(file)});
  if (alias.find_first_of(not_preloadable) != string::npos) {
    refuse_unknown(format("the loader cannot be given {}, which has a blank, a colon or a $", {alias}));
  }
  writable_.write_link(link, parent(file));
  return alias;
}

string Loader::without_aliases(string text) {
  const std::lock_guard<std::mutex> lock(aliases_mutex_);
  for (const Path& folder : aliased_) {
    const string link = format("{}/{}/", {aliases_folder_->path, short_hash(folder)});
    text = replace_all(text, link, format("{}/", {folder}));
  }
  return text;
}

LoaderOutput Loader::ask(const Question& question) {
  Strings preloaded = split(get(system.environment(), "LD_PRELOAD"), " :");
  for (const Path& file : question.preloaded) preloaded.push_back(preloadable(file));
  const string binds = question.binds ? "1" : "";
  Command command = {{loader_, question.program},
                     {{"LD_TRACE_LOADED_OBJECTS", "1"},
                      {"LD_PRELOAD", join(preloaded, ":")},
                      {"LD_BIND_NOW", binds},
                      {"LD_WARN", binds}}};
  for (const char* name : {"LD_AUDIT", "LD_DEBUG", "LD_DEBUG_OUTPUT", "LD_PROFILE", "LD_VERBOSE"}) {
    command.environment[name] = "";
  }
  if (question.library_path) command.environment["LD_LIBRARY_PATH"] = *question.library_path;
  command.role = question.preloaded.empty() ? question.program : question.preloaded.back();

  Probe probe(system);
  const ProcessResult result = probe.run(command);
  LoaderOutput output = parse_loader_output(without_aliases(result.out), without_aliases(result.err));
  for (auto& entry : output.found) {
    if (!starts_with(entry.second, "/")) entry.second = system.absolute_path(entry.second);
  }
  if (result.ok()) return output;

  // A file that is cut short makes it crash.
  command.environment["LD_DEBUG"] = "libs";
  const optional<LoadFailure> damaged =
      damaged_among(system, question.preloaded, without_aliases(probe.run(command).err));
  if (!damaged) refuse_unknown(format("the loader {}", {result.problem}));
  return {{}, {}, {}, {{damaged->file, *damaged}}};
}

// The loader sets aside about 1.7 KB for all the libraries that come later.
optional<LoadFailure> Loader::refusal_among(const StringMap& files, const ProcessImage& image) const {
  constexpr size_t spare_tls_bytes = 2048;
  const bool has_more_tls = contains(get(system.environment(), "GLIBC_TUNABLES"), "optional_static_tls");
  for (const auto& [name, file] : files) {
    if ((image.is_sound ? image.loaded : image.at_start).count(name) > 0) continue;
    const Binary binary = read_binary(system, file);
    LoadFailure failure{file};
    if (binary.elf->wants_executable_stack && refuses_executable_stack_) failure.refusal = Refusal::executable_stack;
    if (binary.elf->static_tls_bytes > spare_tls_bytes && !has_more_tls) failure.refusal = Refusal::static_tls;
    if (failure.refusal != Refusal::none) return failure;
  }
  return {};
}

// A process takes a library that it has loaded for any later need of that name. So those that the listing takes from
// elsewhere, or lacks, are preloaded too, until nothing changes.
Loading Loader::settle(Question question, const Paths& files, const ProcessImage& image,
                       const LibrarySupplier& supplier) {
  const bool binds = std::exchange(question.binds, false);
  const bool is_program = question.program != python_;
  Loading loading;
  Paths earlier = image.global;
  LoaderOutput output;
  for (size_t known = 0, round = 0; round == 0 || earlier.size() > known; ++round) {
    known = earlier.size();
    question.preloaded = earlier;
    if (!is_program) append(question.preloaded, files);
    output = ask(question);
    for (const auto& [name, file] : output.found) {
      const Path& loaded = get(image.loaded, name);
      if (loaded != file && !has(files, file)) add_once(earlier, loaded);
    }
    for (const string& name : output.missing) add_once(earlier, get(image.loaded, name));
    for (const string& name : supplier&& earlier.size() == known ? output.missing : Strings()) {
      const optional<Path> file = supplier(name);
      if (file) add_once(loading.supplied, name);
      add_once(earlier, file.value_or(""));
    }
  }

  Strings missing;
  for (const string& name : output.missing) {
    (is_driver_library(name) ? loading.absent_drivers : missing).push_back(name);
  }
  question.binds = binds && missing.empty() && !output.found.empty();
  if (question.binds) output = ask(question);
  loading.files = output.found;
  for (const auto& [file, symbols] : output.undefined_symbols) {
    const Strings left = unexcused(system, file, symbols, loading, python_ == system.own_path());
    if (!left.empty()) output.failures.try_emplace(file, symbol_failure(system, file, left));
  }

  optional<LoadFailure> shared;
  for (const auto& [file, failure] : output.failures) {
    const bool is_users_preload = failure.damage && contains(get(system.environment(), "LD_PRELOAD"), file);
    if (!shared && !has(files, file) && !is_users_preload && !(image.is_sound && is_in(image, file))) shared = failure;
  }
  if (!shared && question.binds && !is_program) shared = refusal_among(output.found, image);
  for (const Path& file : files) {
    if (!missing.empty()) {
      loading.failures[file] = library_failure(system, file, output.found, missing);
    } else if (output.failures.count(file) > 0) {
      loading.failures[file] = output.failures[file];
    } else if (shared && (shared->file == file || !has(files, shared->file))) {
      loading.failures[file] = *shared;
    }
  }
  return loading;
}

ProcessImage Loader::start_python(const optional<string>& library_path) {
  const StringMap files = ask({python_, {}, library_path}).found;
  return {{}, files, library_path, true, files};
}

Loading Loader::load(const Paths& files, const ProcessImage& image, const LibrarySupplier& supplier) {
  return settle({python_, {}, image.library_path, true}, files, image, supplier);
}

Loading Loader::list(const Paths& files, const ProcessImage& image, const LibrarySupplier& supplier) {
  return settle({python_, {}, image.library_path}, files, image, supplier);
}

Loading Loader::start(const Binary& program) {
  // The loader would run either.
  if (program.elf->names_auditor) refuse_unknown(program.path + " names an audit library, which would run");
  if (program.elf->interpreter.empty() || program.elf->needed.empty()) return {};
  const Path path = Probe(system).real_path(program.path);
  Loading loading = settle({path, {}, {}, true}, {path}, {}, {});
  if (path != program.path && loading.failures.count(path) > 0) loading.failures[program.path] = loading.failures[path];
  return loading;
}

StringMap Loader::find(const Strings& names, const ProcessImage& image, const Paths& run_path) {
  Paths folders = run_path;
  const string own = image.library_path.value_or(get(system.environment(), "LD_LIBRARY_PATH"));
  if (!own.empty()) folders.insert(folders.begin(), own);
  StringMap found;
  Strings asked;
  for (const string& name : names) {
    if (image.loaded.count(name) > 0) found[name] = get(image.loaded, name);
    if (found.count(name) == 0) asked.push_back(name);
  }
  const StringMap listed = asked.empty() ? StringMap() : ask({python_, asked, join(folders, ":")}).found;
  for (const string& name : asked) {
    if (listed.count(name) > 0) found[name] = get(listed, name);
  }
  return found;
}

}  // namespace accel

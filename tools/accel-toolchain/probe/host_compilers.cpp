#include "probe/host_compilers.h"

#include "base/limits.h"
#include "base/line_formats.h"
#include "probe/toolkit_probe.h"

namespace accel {
namespace {

// People write CXX="ccache g++ -m64", and device compilers take a folder too.
Path compiler_named(Probe& probe, const string& value) {
  if (probe.is_folder(value)) {
    return probe.system.absolute_path(format("{}/{}", {value, probe.platform.program("g++")}));
  }
  if (probe.exists(value)) return probe.named_program(value);
  for (const string& word : quoted_words(value)) {
    if (!ends_with(word, "ccache") && base_name(word) != "distcc") return probe.named_program(word);
  }
  return value;
}

// conda's compilers are <prefix>/bin/<triple>-g++, and link the glibc in <prefix>/<triple>/sysroot.
optional<Version> sysroot_libc(Probe& probe, const Path& compiler) {
  const Path real = probe.real_path(compiler);
  if (!contains(base_name(real), "-conda-")) return {};
  const string features = probe.read_first(parent(real, 2), {"*-conda-linux-gnu/sysroot/usr/include/features.h"});
  const optional<Integer> minor = parse_number(defined_value(features, "__GLIBC_MINOR__"));
  if (!minor) return {};
  return Version(2, minor);
}

HostCompiler identify_by_macros(Probe& probe, const Path& path) {
  const ProcessResult result = probe.run({{path, "-dM", "-E", "-x", "c++", probe.platform.null_device}});

  if (!result.ok()) return {path, Absent{result.problem}};
  const optional<CompilerIdentity> identity = parse_compiler_macros(result.out);
  if (!identity) return {path, Absent{"is neither gcc nor clang"}};
  return {path, *identity, {}, sysroot_libc(probe, path)};
}

// gcc's banner comes sooner than its macros. Any other compiler, and one that fails, is then asked for those.
HostCompiler identify_by_banner(Probe& probe, const Strings& command) {
  const Path& path = command[0];
  const ProcessResult result = probe.run({command});
  const optional<CompilerIdentity> identity = parse_gcc_banner(result.err);
  if (!result.ok() || !identity) return identify_by_macros(probe, path);
  return {path, *identity, {}, sysroot_libc(probe, path)};
}

// For a compiler that CMake has seen to work. Its driver answers alone.
HostCompiler identify_working_compiler(Probe& probe, const Path& path) {
  return identify_by_banner(probe, {path, "-v"});
}

// The driver of a gcc without C++ answers too, so cc1plus must be seen to start. Given --version it ends at once.
HostCompiler identify_compiler(Probe& probe, const Path& path) {
  const string name = base_name(probe.real_path(path));
  if (!contains(name, "g++") || contains(name, "clang")) return identify_by_macros(probe, path);
  return identify_by_banner(probe, {path, "-v", "-E", "-x", "c++", "-Wp,--version", probe.platform.null_device});
}

// One that does not answer is listed too, as unknown.
HostCompiler examined(const Path& path, const std::function<HostCompiler()>& identify) {
  HostCompiler compiler;
  optional<string> reason = unanswered_in([&] { compiler = identify(); });
  return reason ? HostCompiler{path, Unknown{"gave no answer: " + *reason}} : compiler;
}

// From the line:  libraries: =/usr/lib/gcc/x86_64-linux-gnu/12/:/usr/lib/
Paths compiler_library_dirs(Probe& probe, const Path& path) {
  const string listed = labelled_value(probe.run({{path, "-print-search-dirs"}}).out, "libraries");
  Paths folders;
  for (const Path& folder : split(listed, "=" + probe.platform.list_separator)) {
    if (probe.is_folder(folder)) add_once(folders, probe.real_path(folder));
  }
  return folders;
}

// g++-13 and clang++-17, newest first.
Paths numbered_compilers(Probe& probe, const string& name) {
  Strings names;
  for (const Path& folder : probe.system.path_folders()) {
    for (const Path& path : probe.find_paths(folder, {name + "-[0-9]*"})) add_once(names, base_name(path));
  }
  sort_naturally(names);
  Paths paths;
  for (size_t at = names.size(); at-- > 0;) add_once(paths, probe.find_program(names[at]).value_or(""));
  return paths;
}

Paths list_host_compilers(Probe probe, const Vendor& vendor, const Request& request, const ToolkitSearch& search,
                          const Store& store, const optional<Path>& preferred) {
  Paths bundled;
  for (const Installation& installation : search.installations) {
    if (!installation.toolkit.is_known()) continue;
    append(bundled, probe.find_paths(installation.root, {"bin/*-conda-linux-gnu-g++", "bin/g++"}));
  }
  Paths paths;
  if (const optional<string> suggested = suggested_host_compiler(vendor, request)) {
    paths.push_back(compiler_named(probe, *suggested));
  }
  // conda's compilers link against an older glibc of their own, which the system's C++ library does not work with.
  if (preferred && contains(probe.real_path(*preferred), "-conda-")) append(paths, bundled);
  for (const Path& folder : probe.system.path_folders()) {
    append(paths, probe.find_paths(folder, {probe.platform.program("g++")}));
  }
  append(paths, numbered_compilers(probe, "g++"));
  append(paths, bundled);
  append(paths, probe.find_system_paths({"opt/rh/*toolset-*/root/usr/bin/g++"}));
  for (const string& entry : store.entries) {
    const optional<EntryName> name = parse_entry_name(entry);
    if (name && name->kind == EntryKind::host_compiler) paths.push_back(store.folder_of(entry) + "/bin/g++");
  }
  add_once(paths, probe.find_program("clang++").value_or(""));
  append(paths, numbered_compilers(probe, "clang++"));
  return paths;
}

}  // namespace

optional<CompilerIdentity> parse_compiler_macros(string_view macros) {
  const auto version_in = [&](string_view major, string_view minor, string_view patch) {
    return parse_version(
        format("{}.{}.{}", {defined_value(macros, major), defined_value(macros, minor), defined_value(macros, patch)}));
  };
  // clang defines gcc's macros too.
  if (const optional<Version> version = version_in("__clang_major__", "__clang_minor__", "__clang_patchlevel__")) {
    return CompilerIdentity{CompilerFamily::clang, version->numbers()};
  }
  if (const optional<Version> version = version_in("__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__")) {
    return CompilerIdentity{CompilerFamily::gcc, version->numbers()};
  }
  return {};
}

optional<CompilerIdentity> parse_gcc_banner(string_view banner) {
  for (string line : lines(banner)) {
    if (!remove_prefix(line, "gcc version ")) continue;
    const optional<Version> version = parse_version_numbers(before(line, " "));
    if (version && version->patch) return CompilerIdentity{CompilerFamily::gcc, *version};
  }
  return {};
}

optional<Version> linked_cxx_library(Probe& probe, const HostCompiler& compiler) {
  if (!compiler.identity.is_known()) return {};
  const Path file = trim(probe.run({{compiler.path, "-print-file-name=libstdc++.so"}}).out);
  return parse_dotted_version(after(base_name(probe.real_path(file)), ".so."));
}

optional<Setting> host_compiler_pin(const Vendor& vendor, const Request& request) {
  optional<Setting> pin = request.host_compiler;
  if (!pin) pin = request.from_cmake(vendor.variables.host_compiler_pins);
  if (!pin) pin = request.from_environment(vendor.variables.host_compiler_pins);
  return pin;
}

HostCompilers find_preferred_host_compiler(Probe& probe, const Vendor& vendor, const Request& request) {
  const optional<Setting> projects = request.from_cmake({"CMAKE_CXX_COMPILER"});
  HostCompilers compilers;
  compilers.pin = host_compiler_pin(vendor, request);
  // No other compiler on this machine builds for the target.
  if (!compilers.pin && request.is_cross_compiling()) compilers.pin = projects;

  optional<Setting> named = compilers.pin ? compilers.pin : projects;
  if (!named) named = request.from_environment({"CXX"});
  optional<Path> path = named ? compiler_named(probe, named->value) : probe.find_program("g++");
  if (!path) path = probe.find_program("c++");
  if (!path) return compilers;
  const bool is_in_use = projects && projects->value == *path && request.has_enabled("CXX");
  const auto identify = is_in_use ? identify_working_compiler : identify_compiler;
  compilers.all.push_back(examined(*path, [&] { return identify(probe, *path); }));
  return compilers;
}

void add_other_host_compilers(Probe& probe, const Vendor& vendor, const Request& request, const ToolkitSearch& search,
                              const Store& store, HostCompilers& compilers) {
  optional<Path> preferred;
  if (!compilers.all.empty()) preferred = compilers.all[0].path;
  Paths others;
  for (const Path& path : list_host_compilers(probe.skipping_closed(), vendor, request, search, store, preferred)) {
    if (path != preferred && others.size() < limits::candidates) add_once(others, path);
  }
  const size_t first = compilers.all.size();
  for (const Path& path : others) compilers.all.push_back({path});
  parallel_for(others.size(), [&](size_t at) {
    compilers.all[first + at] = examined(others[at], [&] {
      HostCompiler compiler = identify_compiler(probe, others[at]);
      compiler.is_in_store = is_within(compiler.path, store.folder);
      if (compiler.identity.is_known()) compiler.library_dirs = compiler_library_dirs(probe, compiler.path);
      return compiler;
    });
  });
}

optional<string> suggested_host_compiler(const Vendor& vendor, const Request& request) {
  const Strings& variables = vendor.variables.compiler_flags;
  return variables.empty() ? std::nullopt : vendor.host_compiler_in(get(request.environment, variables[0]));
}

HostCompiler identify_named_compiler(Probe& probe, const string& name) {
  HostCompiler compiler = identify_compiler(probe, compiler_named(probe, name));
  compiler.path = name;
  return compiler;
}

}  // namespace accel

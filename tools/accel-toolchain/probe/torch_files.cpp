#include "probe/torch_files.h"

#include "base/line_formats.h"
#include "base/quoting.h"
#include "probe/toolkit_probe.h"
#include "vendors/registry.h"

namespace accel {
namespace {

constexpr const char* torch_config = "share/cmake/Torch/TorchConfig.cmake";

string python_string(string_view text, string_view name) {
  const string value = assigned_value(text, name);
  return value == "None" ? string() : value;
}

StringMap parse_build_strings(string_view macros) {
  StringMap entries;
  for (const string& entry : fields(macros, '{')) {
    if (!starts_with(entry, "\"") || !contains(entry, "\",")) continue;
    entries[before(entry.substr(1), "\"")] = trim(between(entry, "\",", "}"), " \t\"R()");
  }
  return entries;
}

Unknown not_a_version(const string& value) {
  return {format("has '{}' where a version such as 12.1 belongs", {excerpt(value)})};
}

optional<Version> parse_runtime_version(const string& field, const string& value) {
  for (const Vendor& vendor : vendors()) {
    if (vendor.torch.has_packed_version && has(vendor.torch.version_fields, field)) return parse_version(value);
  }
  return parse_dotted_version(value);
}

Probed<Torch> make_torch(const string& version, const StringMap& runtime_fields) {
  if (version.empty()) return Unknown{"gives no torch version"};
  Torch torch;
  const optional<Version> own = parse_dotted_version(version);
  if (!own) return not_a_version(version);
  torch.version = *own;
  for (const auto& [field, value] : runtime_fields) {
    if (value.empty()) continue;
    const optional<Version> runtime = parse_runtime_version(field, value);
    if (!runtime) return not_a_version(value);
    torch.runtimes.push_back({field, runtime});
  }
  return torch;
}

// Users name the package, its site-packages, libtorch, a conda prefix, or a CMake folder inside any of them.
Path torch_folder_for(Probe& probe, const string& given) {
  Path folder = probe.system.absolute_path(given);
  if (const optional<string> real = probe.read_text(format("{}/{}", {folder, torch_pointer_file}))) return *real;
  remove_suffix(folder, "/share/cmake/Torch");
  remove_suffix(folder, "/share/cmake");
  optional<Path> package = probe.find_path(folder, {"torch/version.py"});
  if (!package) package = find_installed_torch(probe, folder);
  return package ? parent(*package) : folder;
}

optional<Setting> torch_among_prefixes(Probe& probe, const Paths& prefixes) {
  for (const Path& prefix : prefixes) {
    if (probe.find_path(prefix, {torch_config, "Torch/TorchConfig.cmake"})) return Setting{"CMAKE_PREFIX_PATH", prefix};
  }
  return {};
}

// How this function's std::string is mangled shows the ABI; "__cxx11" alone may be a static libstdc++'s.
optional<bool> read_abi(Probe& probe, const Path& folder, string_view config) {
  optional<bool> is_new;
  const Path library = format("{}/lib/{}", {folder, probe.platform.shared_library("c10")});
  probe.scan_file(library, "torchCheckFailEPKcS2_jRK", 10, [&](string_view type) {
    if (starts_with(type, "NSt7__cxx1")) is_new = true;
    if (starts_with(type, "Ss")) is_new = false;
    return is_new.has_value();
  });
  const optional<Integer> declared = leading_number(after(config, "_GLIBCXX_USE_CXX11_ABI="));
  if (!is_new && declared) is_new = *declared != 0;
  return is_new;
}

void read_build_details(Probe& probe, Torch& torch) {
  string config;
  if (const optional<Path> file = probe.find_path(torch.folder, {torch_config})) {
    // conda's package folder only links to the CMake files, which find the rest from where they really are.
    torch.cmake_folder = probe.real_path(parent(*file));
    config = probe.read_head(*file);
  }
  torch.cxx11_abi = read_abi(probe, torch.folder, config);
  // From 2.16 on it is a compile feature:  target_compile_features(torch INTERFACE cxx_std_20)
  torch.requirements.cxx_standard = leading_number(word_after(config, " CXX_STANDARD "));
  if (!torch.requirements.cxx_standard) torch.requirements.cxx_standard = leading_number(after(config, "cxx_std_"));
  // #if !defined(__clang__) && __GNUC__ < 9
  const string floors = probe.read_head(torch.prefix() + "/include/c10/util/C++17.h");
  torch.requirements.oldest_gcc = leading_number(after(floors, "__GNUC__ < "));
  torch.requirements.oldest_clang = leading_number(after(floors, "__clang_major__ < "));

  const optional<Path> records =
      probe.find_path(parent(torch.folder), {format("torch-{}.dist-info", {torch.version.text}),
                                             format("torch-{}.dist-info", {before(torch.version.text, "+")})});
  if (!records) return;
  torch.came_as_wheel = has(split("pip uv"), trim(probe.read_head(*records + "/INSTALLER")));
  // Tag: cp312-cp312-manylinux_2_28_x86_64
  const optional<Integer> minor = leading_number(after(probe.read_head(*records + "/WHEEL"), "manylinux_2_"));
  if (minor) torch.requirements.oldest_libc = Version(2, minor);
}

Probed<Torch> read_versions(Probe& probe, const Path& folder) {
  Path file = folder + "/version.py";
  const optional<string> version_py = probe.read_text(file);
  Probed<Torch> torch = Unknown{"does not exist"};
  if (version_py) {
    torch = parse_version_py(*version_py);
  } else {
    const string macros = probe.read_head(folder + "/include/caffe2/core/macros.h");
    if (!macros.empty() || probe.exists(folder + "/build-version")) {
      file = folder;
      torch = parse_libtorch(probe.read_head(folder + "/build-version"), macros);
    }
  }
  if (!torch.is_known()) return Unknown{format("{} {}", {file, torch.reason()})};
  torch->folder = folder;
  for (Path above = folder; above != parent(above) && !torch->conda_prefix; above = parent(above)) {
    if (probe.is_folder(above + "/conda-meta")) torch->conda_prefix = above;
  }
  return torch;
}

// Those that the interpreter finds; for a named torch, those that lie beside it.
void find_plugins(Probe& probe, const Python* python, Torch& torch) {
  for (const Vendor& vendor : vendors()) {
    if (!vendor.torch.plugin) continue;
    const string& name = *vendor.torch.plugin;
    Path folder = format("{}/{}", {parent(torch.folder), name});
    if (python != nullptr) folder = get(python->package_folders, name);
    if (folder.empty() || (python == nullptr && !probe.exists(folder + "/__init__.py"))) continue;
    torch.plugin_folders.push_back(folder);
    torch.plugins.push_back(
        {name, parse_version(python_string(probe.read_text(folder + "/version.py").value_or(""), "__version__"))});
  }
}

}  // namespace

Probed<Torch> parse_version_py(string_view text) {
  StringMap runtime_fields;
  Strings standard_fields;
  Strings unassigned;
  for (const Vendor& vendor : vendors()) {
    for (const string& field : vendor.torch.version_fields) runtime_fields[field] = python_string(text, field);
    if (vendor.torch.version_fields.empty() || vendor.torch.is_late_addition) continue;
    standard_fields.push_back(vendor.torch.version_fields[0]);
    if (assigned_value(text, standard_fields.back()).empty()) unassigned.push_back(standard_fields.back());
  }
  Probed<Torch> torch = make_torch(python_string(text, "__version__"), runtime_fields);
  if (!torch.is_known()) return torch;
  // A file that was cut short must not pass for a CPU build.
  if (!unassigned.empty() && torch->runtimes.empty() && !contains(torch->version.text, "+cpu")) {
    return Unknown{unassigned.size() == 1 ? "does not set " + unassigned[0]
                                          : "sets neither " + join(unassigned, " nor ")};
  }

  return torch;
}

Probed<Torch> parse_libtorch(string_view build_version, string_view macros) {
  const StringMap build_strings = parse_build_strings(macros);
  const string version = value_or(bare_value(build_version), get(build_strings, "TORCH_VERSION"));
  const string label = after(version, "+");
  StringMap runtime_fields;
  for (const Vendor& vendor : vendors()) {
    for (const auto& [field, value] : vendor.libtorch_fields(label, build_strings)) {
      runtime_fields[field] = value;
    }
  }
  return make_torch(version, runtime_fields);
}

string read_cpp_extension(Probe& probe, const Torch& torch) {
  return probe.read_text(torch.folder + "/utils/cpp_extension.py").value_or("");
}

Strings python_list(string_view source, const string& name) {
  Strings items;
  for (const string& line : lines(between(source, name + " = [", "]"))) append(items, list_items(before(line, "#")));
  return items;
}

Strings torch_packages() {
  Strings packages = {"torch"};
  for (const Vendor& vendor : vendors()) add_once(packages, vendor.torch.plugin.value_or(""));
  return packages;
}

optional<Setting> named_torch(Probe& probe, const Request& request) {
  if (request.torch) return request.torch;
  if (optional<Setting> folder = request.from_cmake({"Torch_DIR", "Torch_ROOT"})) return folder;
  if (request.python && !request.python_is_cmakes) return {};
  return torch_among_prefixes(probe, split(get(request.cmake, "CMAKE_PREFIX_PATH"), ";"));
}

Probed<Torch> find_torch(Probe& probe, const Request& request, const Probed<Python>& python) {
  if (request.ignores_torch()) return Absent{};
  optional<Setting> named = named_torch(probe, request);
  if (!named && !python.reason().empty()) return Unknown{"the interpreter " + python.reason()};
  Path folder = named ? "" : get(python->package_folders, "torch");
  // Python passes in silence over what it cannot read.
  const optional<Path> unseen =
      named || !folder.empty() ? std::nullopt : probe.find_path_in(python->module_path, {"torch/__init__.py"});
  if (unseen) return Unknown{format("Python does not find {}, although it is there", {parent(*unseen)})};
  // Stock find_package(Torch) would look in the environment's prefixes too.
  if (!named && folder.empty() && !request.cmake.empty()) {
    named = torch_among_prefixes(probe, probe.platform.split_paths(get(request.environment, "CMAKE_PREFIX_PATH")));
  }
  if (named) {
    folder = torch_folder_for(probe, named->value);
    if (!probe.find_path(folder, {"version.py", "build-version", torch_config})) {
      return Unknown{format("{} names {}, which is neither a torch package nor libtorch", {named->name, named->value})};
    }
  }
  if (folder.empty()) return Absent{};

  Probed<Torch> torch = read_versions(probe, folder);
  if (!torch.is_known()) return torch;
  read_build_details(probe, *torch);
  registry().read_published_builds(probe, *torch);
  find_plugins(probe, named ? nullptr : &*python, *torch);
  if (const Vendor* vendor = vendor_of(torch)) vendor->toolkit_probe.read_torch(probe, *torch);
  return torch;
}

}  // namespace accel

#include "torch/torch.h"

#include "base/paths.h"
#include "base/quoting.h"
#include "base/settings.h"
#include "base/version.h"
#include "host/files.h"

namespace accel {
namespace {

constexpr const char* torch_config = "share/cmake/Torch/TorchConfig.cmake";

string python_string(View text, View name) {
  const string value = assigned_value(text, name);
  return value == "None" ? string() : value;
}

// From an entry {"NAME", "value"}, whose value may be a raw string.
string build_string(View macros, View name) {
  return trim(before(after(macros, fill("{\"{}\",", {name})), "}"), " \t\"R()");
}

bool is_torch_folder(const string& folder) {
  return !host::find_path(folder, {"version.py", "build-version", torch_config}).empty();
}

// Users name the package, its site-packages, libtorch, a conda prefix, or a CMake folder inside any of them.
string torch_folder_for(const string& given) {
  string folder = host::absolute_path(given);
  for (const char* inside : {"/share/cmake/Torch", "/share/cmake"}) {
    if (ends_with(folder, inside)) folder.resize(folder.size() - View(inside).size());
  }
  const string package = host::find_path(folder, {"torch/version.py", "lib/python3*/site-packages/torch/version.py"});
  return package.empty() ? folder : parent(package);
}

Given torch_among_prefixes(View prefixes, View separator) {
  for (const string& prefix : split(prefixes, separator)) {
    if (!host::find_path(prefix, {torch_config, "Torch/TorchConfig.cmake"}).empty()) {
      return {prefix, "CMAKE_PREFIX_PATH"};
    }
  }
  return {};
}

string read_abi(const string& folder, View config) {
  // How this function's std::string is mangled shows the ABI; "__cxx11" alone may be a static libstdc++'s.
  string abi;
  host::scan_file(folder + "/lib/libc10.so", "torchCheckFailEPKcS2_jRK", 10, [&](View type) {
    abi = starts_with(type, "NSt7__cxx1") ? "true" : starts_with(type, "Ss") ? "false" : "";
    return !abi.empty();
  });
  const string declared = leading(after(config, "_GLIBCXX_USE_CXX11_ABI="), digits);
  return either(abi, declared == "1" ? "true" : declared == "0" ? "false" : "");
}

string text_after(const string& file, View marker) {
  string text;
  host::scan_file(file, marker, 512, [&](View found) { return !(text = found).empty(); });
  return text;
}

void read_architecture_grammars(Torch& torch) {
  // conda-forge's build has a copy of the function, with a narrower pattern, that takes precedence.
  for (const char* file : {"public/utils.cmake", "Modules_CUDA_fix/upstream/FindCUDA/select_compute_arch.cmake"}) {
    const string pattern =
        text_after(fill("{}/Caffe2/{}", {parent(torch.cmake_folder), file}), "arch_name MATCHES \"^(");
    torch.cmake_architecture_pattern = either(torch.cmake_architecture_pattern, before(pattern, "\""));
  }
  torch.python_architectures =
      list_items(before(text_after(torch.path + "/utils/cpp_extension.py", "supported_arches = ["), "]"));
}

void read_build_details(Torch& torch) {
  for (string folder = torch.path; folder.size() > 1; folder = parent(folder)) {
    if (!host::is_folder(folder + "/conda-meta")) continue;
    torch.conda_prefix = folder;
    break;
  }
  // conda's package folder only links to the CMake files, which find the rest from where they really are.
  const string config_file = host::find_path(torch.path, {torch_config});
  if (!config_file.empty()) torch.cmake_folder = host::real_path(parent(config_file));
  const string prefix = config_file.empty() ? torch.path : parent(torch.cmake_folder, 3);

  const string config = host::read_head(config_file);
  torch.cxx11_abi = read_abi(torch.path, config);
  torch.cxx_standard = leading(word_after(config, " CXX_STANDARD "), digits);
  const string flags = defined_value(host::read_head(prefix + "/include/ATen/cuda/CUDAConfig.h"), "NVCC_FLAGS_EXTRA");
  for (const string& flag : split(flags, ";,")) add_once(torch.architectures, after(flag, "code="));
  if (!torch.cuda.empty()) read_architecture_grammars(torch);
}

void read_versions(Torch& torch) {
  string file = torch.path + "/version.py";
  const host::FileText version_py = host::read_text(file);
  const string build_version = host::read_head(torch.path + "/build-version");
  const string macros = host::read_head(torch.path + "/include/caffe2/core/macros.h");
  if (version_py.absent && (!macros.empty() || host::exists(torch.path + "/build-version"))) {
    file = torch.path;
    parse_libtorch(build_version, macros, torch);
  } else if (!version_py.problem.empty()) {
    torch.problem = fill("{} {}", {file, version_py.problem});
    return;
  } else {
    parse_version_py(version_py.text, torch);
  }
  if (!torch.problem.empty()) torch.problem = fill("{} {}", {file, torch.problem});
}

void require_versions(Torch& torch) {
  if (torch.version.empty()) torch.problem = "gives no torch version";
  for (const string* value : {&torch.version, &torch.cuda, &torch.hip, &torch.rocm}) {
    if (!value->empty() && Version(*value).minor < 0) {
      torch.problem = fill("has '{}' where a version such as 12.1 belongs", {excerpt(*value)});
    }
  }
  if (!torch.problem.empty()) torch.version = torch.cuda = torch.hip = torch.rocm = "";
}

}  // namespace

void parse_version_py(View text, Torch& torch) {
  torch.version = python_string(text, "__version__");
  torch.cuda = python_string(text, "cuda");
  torch.hip = python_string(text, "hip");
  torch.rocm = python_string(text, "rocm");
  torch.xpu = python_string(text, "xpu");
  // Every torch assigns one of the two, so a file without either was cut short and must not pass for CPU.
  if (assigned_value(text, "cuda").empty() && assigned_value(text, "hip").empty() && !contains(torch.version, "+cpu")) {
    torch.problem = "sets neither cuda nor hip";
  }
  require_versions(torch);
}

void parse_libtorch(View build_version, View macros, Torch& torch) {
  torch.version = either(bare_value(build_version), build_string(macros, "TORCH_VERSION"));
  const string label = after(torch.version, "+");
  const string cuda_digits = leading(after(label, "cu"), digits);
  if (is_true(either(build_string(macros, "USE_CUDA"), "1"))) torch.cuda = build_string(macros, "CUDA_VERSION");
  if (torch.cuda.empty() && starts_with(label, "cu") && cuda_digits.size() > 1) {
    const size_t major_digits = cuda_digits.size() > 2 ? 2 : 1;
    torch.cuda = fill("{}.{}", {cuda_digits.substr(0, major_digits), cuda_digits.substr(major_digits)});
  }
  // libtorch records the ROCm release alone, so its HIP version stays unknown.
  if (is_true(either(build_string(macros, "USE_ROCM"), "1"))) torch.rocm = build_string(macros, "ROCM_VERSION");
  if (Version(torch.rocm).minor < 0) torch.rocm = Version(after(label, "rocm")).text();
  if (starts_with(label, "xpu")) torch.xpu = label;
  require_versions(torch);
}

string package_version(const string& folder) {
  return python_string(host::read_text(folder + "/version.py").text, "__version__");
}

Given named_torch(const Request& request) {
  if (request.torch) return request.torch;
  if (Given folder = request.from_cmake({"Torch_DIR", "Torch_ROOT"})) return folder;
  const bool python_was_named = request.python && !ends_with(request.python.source, "_EXECUTABLE");
  return python_was_named ? Given() : torch_among_prefixes(get(request.cmake, "CMAKE_PREFIX_PATH"), ";");
}

Torch find_torch(const Request& request, const Python& python, const Words& plugins) {
  Torch torch;
  Given named = named_torch(request);
  if (lower(named.value) == "none") return torch;
  if (!named && !python.problem.empty()) {
    torch.problem = fill("the interpreter {} {}", {python.executable, python.problem});
    return torch;
  }
  // Stock find_package(Torch) would look in the environment's prefixes too.
  if (!named && get(python.package_folders, "torch").empty() && !request.cmake.empty()) {
    named = torch_among_prefixes(get(request.environment, "CMAKE_PREFIX_PATH"), ":");
  }
  torch.path = named ? torch_folder_for(named.value) : get(python.package_folders, "torch");
  if (torch.path.empty()) return torch;
  if (named && !is_torch_folder(torch.path)) {
    torch.problem = fill("{} names {}, which is neither a torch package nor libtorch", {named.source, named.value});
    return torch;
  }
  read_versions(torch);
  if (torch.found()) read_build_details(torch);
  for (const string& plugin : plugins) {
    const string beside = host::find_path(parent(torch.path), {plugin + "/__init__.py"});
    const string folder = named ? (beside.empty() ? "" : parent(beside)) : get(python.package_folders, plugin);
    if (!folder.empty()) torch.plugins[plugin] = either(package_version(folder), "unknown");
  }
  return torch;
}

}  // namespace accel

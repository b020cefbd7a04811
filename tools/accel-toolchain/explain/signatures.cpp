#include "explain/signatures.h"

#include "extras/extras.h"

namespace accel {
namespace {

void add_source_signatures(Signatures& table) {
  table
      .add(Stage::build, Check::torch_since, "THC/THC.h", "the project includes headers that torch 1.11 removed",
           {Code::source_error})
      .with("error")
      .about("1.11")
      .mended_by("Take a later release of the project, or port it to ATen");
  // mit-han-lab/torchsparse#344
  table
      .add(Stage::build, Check::torch_since, "DeprecatedTypeProperties",
           "the project dispatches on type(), which torch 2.6 no longer takes", {Code::source_error})
      .with("cannot convert|no suitable conversion|no viable conversion")
      .about("2.6")
      .mended_by("Replace type() with scalar_type() in its AT_DISPATCH macros, or use torch 2.5");
}

void add_python_signatures(Signatures& table) {
  const Stage build = Stage::build;
  table.add(build, Check::module, "Error: No module named '", "build isolation hides torch, or a build tool is missing",
            {Code::build_requirement_missing, Code::torch_isolated, Code::torch_missing});
  table
      .add(build, Check::module, "invalid command 'bdist_wheel'|Cannot import 'setuptools.build_meta'",
           "setuptools is missing or too old", {Code::build_requirement_missing})
      .about("setuptools");
  // open-mmlab/mmcv#2271
  table
      .add(build, Check::module, "cannot import name 'packaging' from 'pkg_resources'|has no attribute 'version'",
           "setuptools is too new for this torch", {Code::build_requirement_missing})
      .with("pkg_resources|distutils")
      .about("pkg_resources");
  table.add(build, Check::ninja, "Ninja is required to load|build program corresponding to \"Ninja\"",
            "ninja is missing", {Code::build_requirement_missing});
  table.add(build, Check::toolkit, "provided by \"Torch\"", "CMake was not told where torch is",
            {Code::choice_unused, Code::torch_missing});
}

void add_compiler_signatures(Signatures& table) {
  const Stage build = Stage::build;
  // clang takes the newest gcc's folder, whether or not its C++ headers are installed.
  table
      .add(build, Check::words, "'cmath' file not found|' file not found|Could not find standard C++ header",
           "clang takes a gcc whose C++ headers are not installed", {Code::compile_failed})
      .with(
          "'cmath'|'thread'|'cstdlib'|'cstdio'|'cstddef'|'cstdint'|'new'|'algorithm'|'memory'|'string'|'vector'|'"
          "iostream'")
      .mended_by("Install them; on Debian and Ubuntu the package is libstdc++-{}-dev");
  table.add(build, Check::header, "fatal error: |cannot open source file|Cannot open include file",
            "a header of the toolkit or of Python is missing",
            {Code::library_missing, Code::toolkit_incomplete, Code::python_headers_missing});
  table.add(build, Check::library, "cannot find -l|unable to find library -l",
            "a library of the toolkit is missing, or its link", {Code::library_missing});
  table.add(build, Check::standard, "or later compatible compiler is required|You need C++17 to compile PyTorch",
            "the project's C++ standard is below torch's", {Code::standard_too_old});
  table.add(build, Check::host_compiler, "with a too old version of|cc1plus': execvp|cc1plus\xE2\x80\x99: execvp",
            "the C++ compiler is too old, or missing", {Code::host_compiler_unsupported});
  table.add(build, Check::verdict, "error while loading shared libraries", "the compiler cannot start",
            {Code::no_toolkit, Code::host_compiler_unsupported});
  table.add(build, Check::memory,
            "Killed\n|Killed signal terminated|died due to signal 9|virtual memory exhausted|"
            "catastrophic error: out of memory|cc1plus: out of memory|code=137]",
            "a compiler ran out of memory", {Code::out_of_memory});
  table
      .add(build, Check::words, "No space left on device|Disk quota exceeded", "a disk is full", {Code::compile_failed})
      .mended_by("Free some space, or point TMPDIR at a larger disk");
}

void add_import_signatures(Signatures& table) {
  const Stage import = Stage::import;
  table.add(import, Check::loader, "undefined symbol|torchvision::nms does not exist",
            "the package is for another torch or C++ ABI, or LD_LIBRARY_PATH replaces a library",
            {Code::torch_version_mismatch, Code::abi_mismatch, Code::library_shadowed});
  table.add(import, Check::loader, "cannot open shared object file", "the package is for another runtime than torch",
            {Code::toolkit_major_mismatch, Code::torch_backend_mismatch, Code::library_missing});
  table
      .add(import, Check::loader, "GLIBCXX_3.|CXXABI_1.", "Python loads too old a libstdc++",
           {Code::cxx_library_too_old})
      .with("not found");
  table.add(import, Check::loader, "GLIBC_2.", "the wheel was built on a newer system", {Code::libc_too_old})
      .with("not found");
  table
      .add(import, Check::words, "is not a supported wheel on this platform",
           "the wheel is for another Python, processor or glibc", {Code::tag_mismatch})
      .mended_by("Run accel-toolchain verify on its file, to learn which");
}

}  // namespace

const std::vector<Signature>& signatures() {
  static const std::vector<Signature> all = [] {
    Signatures table = extras().signatures;
    table.backend.reset();
    add_source_signatures(table);
    add_python_signatures(table);
    add_compiler_signatures(table);
    add_import_signatures(table);
    table.add(Stage::build, Check::context, "std=c++|std=gnu++|std:c++", "", {});
    table.add(Stage::build, Check::context, "Selected GCC installation: ", "", {});
    table.add(Stage::build, Check::context, "error:|error :|Error:|: error C|fatal  |undefined reference|CMake Error",
              "", {});
    return table.all;
  }();
  return all;
}

const Signature& any_error() { return signatures().back(); }

const StringMap& build_tools_by_module() {
  // setuptools 70 dropped what torch before 2.3 imports from pkg_resources, and 82 all of it.
  static const StringMap tools = {
      {"Cython", "cython"},
      {"ninja", "ninja"},
      {"numpy", "numpy"},
      {"packaging", "packaging"},
      {"psutil", "psutil"},
      {"pkg_resources", "setuptools<70"},
      {"pybind11", "pybind11"},
      {"wheel", "wheel"},
      {"setuptools", "setuptools>=70.1"},
      {"setuptools_scm", "setuptools-scm"},
  };
  return tools;
}

}  // namespace accel

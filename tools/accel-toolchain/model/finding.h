#pragma once

#include "model/fix.h"

// Every finding code. Users see each with `-` for `_`, and docs/findings.md explains it.
#define ACCEL_FOR_EACH_CODE(CODE) \
  CODE(torch_missing)             \
  CODE(torch_unreadable)          \
  CODE(torch_isolated)            \
  CODE(torch_cpu_only)            \
  CODE(torch_backend_mismatch)    \
  CODE(torch_plugin_mismatch)     \
  CODE(framework_missing)         \
  CODE(framework_conflict)        \
  CODE(no_torch_fits)             \
  CODE(table_outdated)            \
  CODE(backend_unsupported)       \
  CODE(backend_ambiguous)         \
  CODE(no_toolkit)                \
  CODE(toolkit_major_mismatch)    \
  CODE(toolkit_minor_mismatch)    \
  CODE(toolkit_version_mismatch)  \
  CODE(toolkit_unpaired)          \
  CODE(toolkit_incomplete)        \
  CODE(toolkit_too_old)           \
  CODE(python_headers_missing)    \
  CODE(cxx_library_too_old)       \
  CODE(sysroot_mismatch)          \
  CODE(jobs_limited)              \
  CODE(headers_mismatch)          \
  CODE(library_missing)           \
  CODE(hint_ignored)              \
  CODE(hint_repaired)             \
  CODE(exports_stale)             \
  CODE(pin_conflict)              \
  CODE(flags_conflict)            \
  CODE(host_compiler_unsupported) \
  CODE(host_compiler_changed)     \
  CODE(sdk_missing)               \
  CODE(generator_mismatch)        \
  CODE(path_too_long)             \
  CODE(compiler_unsupported)      \
  CODE(compile_failed)            \
  CODE(limit_exceeded)            \
  CODE(answer_unknown)            \
  CODE(cache_unusable)            \
  CODE(store_unusable)            \
  CODE(install_failed)            \
  CODE(arch_invalid)              \
  CODE(arch_unsupported)          \
  CODE(arch_default)              \
  CODE(arch_rerouted)             \
  CODE(probe_failed)              \
  CODE(device_order_unknown)      \
  CODE(no_device)                 \
  CODE(no_code_for_device)        \
  CODE(driver_too_old)            \
  CODE(ptx_newer_than_driver)     \
  CODE(build_dir_stale)           \
  CODE(choice_overridden)         \
  CODE(foreign_toolkit_file)      \
  CODE(standard_too_old)          \
  CODE(project_needs_device)      \
  CODE(kernels_left_out)          \
  CODE(step_cured)                \
  CODE(set_aside)                 \
  CODE(choice_unused)             \
  CODE(source_error)              \
  CODE(out_of_memory)             \
  CODE(lock_stale)                \
  CODE(cause_unknown)             \
  CODE(toolkit_unsupported)       \
  CODE(launcher_missing)          \
  CODE(build_requirement_missing) \
  CODE(path_unsupported)          \
  CODE(variant_mismatch)          \
  CODE(abi_unknown)               \
  CODE(target_unreadable)         \
  CODE(torch_version_mismatch)    \
  CODE(abi_mismatch)              \
  CODE(torch_broken)              \
  CODE(library_shadowed)          \
  CODE(files_overlap)             \
  CODE(runtimes_mixed)            \
  CODE(driver_is_stub)            \
  CODE(symbol_missing)            \
  CODE(libc_too_old)              \
  CODE(tag_mismatch)              \
  CODE(binary_mismatch)           \
  CODE(load_refused)              \
  CODE(ffi_too_new)               \
  CODE(files_missing)             \
  CODE(numpy_mismatch)            \
  CODE(machine_path)              \
  CODE(pin_mismatch)              \
  CODE(library_unreachable)       \
  CODE(runtime_bundled)           \
  CODE(libc_too_new)              \
  CODE(import_failed)

namespace accel {

enum class Code {
#define ACCEL_ENUMERATOR(name) name,
  ACCEL_FOR_EACH_CODE(ACCEL_ENUMERATOR)
#undef ACCEL_ENUMERATOR
};

using Codes = std::vector<Code>;

// In the order of the enum.
Strings code_names();
string code_name(Code code);

bool has(const Codes& codes, Code code);

enum class Severity { note, warning, error };

string severity_name(Severity severity);

struct Finding {
  Code code;
  Severity severity;
  string message;
  Fix fix;
};

struct Findings {
  std::vector<Finding> all;
  Paths explained_roots{};  // of the toolkits for which one of them says why they lost

  void add(Severity severity, Code code, string message, Fix fix);
  // Those that are not here already.
  void add(const Findings& more);
  void error(Code code, string message, Fix fix);
  void warn(Code code, string message, Fix fix);
  void note(Code code, string message, Fix fix = {});
  // Turns the errors with these codes into warnings.
  void allow(const Codes& codes);

  // The first error whose code is not among these.
  [[nodiscard]] const Finding* first_error(const Codes& ignored = {}) const;
  [[nodiscard]] bool failed() const { return first_error() != nullptr; }
  // "ok", "warning" or "error". A note leaves it ok.
  [[nodiscard]] string status() const;
};

// A note of the questions that went unanswered, if there are any.
Findings passed_over(Strings reasons);

}  // namespace accel

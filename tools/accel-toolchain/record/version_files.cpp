// The files that carry a build record into a project.
#include "record/build_record.h"

#include "base/quoting.h"
#include "vendors/registry.h"

namespace accel {
namespace {

// Without the epoch; zero for no version.
Version macro_numbers(const string& version) {
  return parse_version(contains(version, "!") ? after(version, "!") : version).value_or(Version());
}

string version_macros(string_view name, const string& version) {
  const Version numbers = macro_numbers(version);
  string text = format("#define {} {}\n", {name, c_quoted(version)});
  text += format("#define {}_MAJOR {}\n", {name, std::to_string(numbers.major)});
  return text + format("#define {}_MINOR {}\n", {name, std::to_string(numbers.minor.value_or(0))});
}

}  // namespace

string version_header(const BuildRecord& record, const string& prefix) {
  const string guard = prefix + "_GENERATED_VERSION_H";
  string text = format("/* {} */\n#ifndef {}\n#define {}\n\n", {generated_notice, guard, guard});
  if (record.count("version") > 0) {
    const string& version = get(record, "version");
    text += version_macros(prefix + "_VERSION", version);
    text += format("#define {}_VERSION_PATCH {}\n", {prefix, std::to_string(macro_numbers(version).patch.value_or(0))});
  }
  text += format("#define {}_VARIANT {}\n", {prefix, c_quoted(get(record, "variant"))});
  text += format("#define {}_BACKEND {}\n", {prefix, c_quoted(get(record, "backend"))});
  for (const string& backend : backend_names()) {
    const bool is_chosen = backend == get(record, "backend");
    text += format("#define {}_BACKEND_{} {}\n", {prefix, upper(backend), is_chosen ? "1" : "0"});
  }
  text += version_macros(prefix + "_TOOLKIT_VERSION", get(record, "toolkit"));
  text += version_macros(prefix + "_TORCH_VERSION", get(record, "torch"));
  return text + "\n#endif\n";
}

string record_source(const BuildRecord& record) {
  const string text = record_text(record);
  // With its final zero, and padded to a multiple of four as a note must be.
  const string size = std::to_string((text.size() + 4) / 4 * 4);
  return format(R"(/* {} */
struct accel_build_note {
  unsigned int owner_size, text_size, type;
  char owner[8];
  char text[{}];
};
/* Each form outlasts strip, link-time optimisation and the linker's removal of what is unused. */
#if defined(_MSC_VER)
#pragma comment(linker, "/include:accel_build_record")
#ifdef __cplusplus
extern "C"
#endif
__declspec(selectany)
#elif defined(__ELF__)
__attribute__((section(".note.accel"), aligned(4), used)) static
#else
__attribute__((used)) static
#endif
const struct accel_build_note accel_build_record = {6, {}, 1, "Accel", {}};
)",
                {generated_notice, size, size, c_quoted(text)});
}

}  // namespace accel

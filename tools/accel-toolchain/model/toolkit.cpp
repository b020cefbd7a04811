#include "model/toolkit.h"

namespace accel {

string family_name(CompilerFamily family) {
  if (family == CompilerFamily::msvc) return "MSVC";
  return family == CompilerFamily::gcc ? "gcc" : "clang";
}

const Library* Toolkit::library(string_view name) const {
  for (const Library& found : libraries) {
    if (found.name == name) return &found;
  }
  return nullptr;
}

const UnfitLibrary* Toolkit::unfit_library(string_view name) const {
  for (const UnfitLibrary& found : unfit_libraries) {
    if (found.name == name) return &found;
  }
  return nullptr;
}

string Installation::found_by() const {
  switch (source) {
    case Source::pin:
    case Source::hint:
      break;
    case Source::conda_environment:
      return "conda environment";
    case Source::pip_wheels:
      return "pip wheels";
    case Source::store:
      return "store";
    case Source::path:
      return "PATH";
    case Source::search_path:
      return "search path";
    case Source::default_link:
      return "default link";
    case Source::standard_folder:
      return "standard folder";
    case Source::installer_record:
      return "installer's record";
    case Source::other_conda_environment:
      return "other conda environment";
  }
  return setting.value_or("a setting");
}

}  // namespace accel

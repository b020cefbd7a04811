// Which of a package's libraries must load. No package says so, and its imports and failures have to show it.
#include <algorithm>
#include "verify/native_code.h"

namespace accel {
namespace {

// A backend among the words of its name.
optional<Backend> backend_in_name(const NativeLibrary& library) {
  const Strings names = backend_names();
  for (const string& word : split(base_name(library.path), "0123456789_-.")) {
    if (has(names, word)) return Backend{word};
  }
  return {};
}

// A package with builds for several vendors takes torch's, or without torch whichever loads.
NativeLibraries for_this_backend(const NativeLibraries& libraries, const optional<Backend>& torchs) {
  Strings named;
  for (const NativeLibrary& library : libraries) add_once(named, backend_in_name(library).value_or(Backend{""}).name);
  const bool has_processors = has(named, Backend::cpu().name);
  if (named.size() < (has_processors ? 3U : 2U)) return libraries;
  NativeLibraries kept;
  for (const NativeLibrary& library : libraries) {
    const optional<Backend> backend = backend_in_name(library);
    if (!backend || backend->is_cpu() || (torchs ? backend == torchs : !library.failure)) kept.push_back(library);
  }
  return kept.empty() ? libraries : kept;
}

// One that has found all its libraries has come further than one that has not, whatever then stops it.
size_t distance_from_loading(const NativeLibrary& library) {
  if (!library.failure) return 0;
  return 1 + library.failure->missing_libraries.size();
}

bool are_alternatives(const NativeLibrary& one, const NativeLibrary& other) {
  return one.is_dependency == other.is_dependency && family_of(one.path) == family_of(other.path);
}

// Of those that fail alike, the last is for the latest release.
NativeLibraries without_spare_alternatives(const NativeLibraries& libraries) {
  NativeLibraries kept;
  for (const NativeLibrary& library : libraries) {
    const auto is_better = [&](const NativeLibrary& other) {
      if (&other == &library || !are_alternatives(library, other)) return false;
      if (!library.failure) return !library.loads && other.loads;
      return std::pair(distance_from_loading(other), &library) < std::pair(distance_from_loading(library), &other);
    };
    const bool must_load = library.is_imported || (library.failure && library.failure->damage);
    if (must_load || std::none_of(libraries.begin(), libraries.end(), is_better)) kept.push_back(library);
  }
  return kept;
}

// torch, the toolkit, Python or the system's own libraries are the cause, where otherwise a third party's library is.
bool is_basic_failure(const LoadFailure& failure) {
  for (const string& name : failure.missing_libraries) {
    if (!is_torch_library(name) && !is_toolkit_library(name)) return false;
  }
  return failure.symbol_count == 0 || failure.owner != SymbolOwner::other;
}

bool brings_device_code(const NativeLibrary& library, const NativeLibraries& all) {
  for (const NativeLibrary& other : all) {
    if (other.backend && (&other == &library || has(library.needed, base_name(other.path)))) return true;
  }
  return false;
}

// What the package has without its failing libraries.
struct Remainder {
  bool has_any = false;
  bool has_core = false;  // a module that it imports, device code, or code for torch
  bool has_device_code = false;
  bool has_basic_failure = false;
  bool is_without_torch_by_design = false;
};

NativeLibraries& role_of(const NativeLibrary& library, const NativeLibraries& all, const Remainder& rest,
                         LibraryRoles& roles) {
  if (!library.failure || library.failure->damage || library.is_imported) return roles.required;
  const LoadFailure& failure = *library.failure;
  const bool lacks_libraries = !failure.missing_libraries.empty();
  const bool uses_torch = library.torch_use != TorchUse::none;
  if (uses_torch && rest.is_without_torch_by_design && rest.has_core) return roles.optional;
  if (brings_device_code(library, all) && !rest.has_device_code) return roles.required;
  if (is_basic_failure(failure)) {
    const bool is_plugin = rest.has_core && lacks_libraries && !library.is_module && !uses_torch;
    return is_plugin ? roles.doubtful : roles.required;
  }
  if (rest.has_basic_failure && !rest.has_core) return roles.optional;
  if (!rest.has_any) return roles.required;
  return rest.has_core && lacks_libraries && !library.backend ? roles.optional : roles.doubtful;
}

}  // namespace

string family_of(const Path& library) { return join(split(library, digits), ""); }

LibraryRoles assign_roles(const Inspection& inspection, const Probed<Torch>& torch) {
  const optional<Backend> torchs = torch.is_known() ? optional(demand_of(torch)->backend) : std::nullopt;
  const NativeLibraries relevant = without_spare_alternatives(for_this_backend(inspection.libraries, torchs));
  Remainder rest;
  rest.is_without_torch_by_design = !torch.is_known() && !inspection.target.package.requires_package("torch");
  for (const NativeLibrary& library : relevant) {
    rest.has_basic_failure = rest.has_basic_failure || (library.failure && is_basic_failure(*library.failure));
    if (!library.loads) continue;
    rest.has_any = true;
    rest.has_device_code = rest.has_device_code || library.backend;
    rest.has_core = rest.has_core || library.is_imported || library.backend || library.torch_use != TorchUse::none;
  }
  LibraryRoles roles;
  roles.has_alternatives = relevant.size() < inspection.libraries.size();
  for (const NativeLibrary& library : inspection.libraries) {
    const auto stands_for_it = [&](const NativeLibrary& other) {
      return other.failure && other.path != library.path && are_alternatives(library, other);
    };
    if (library.failure && std::any_of(relevant.begin(), relevant.end(), stands_for_it)) {
      roles.spare.insert(roles.spare.begin(), library);
    }
  }
  for (const NativeLibrary& library : relevant) role_of(library, relevant, rest, roles).push_back(library);
  return roles;
}

void add_missing(const LoadFailure& more, optional<LoadFailure>& all) {
  if (!all) all = more;
  for (const LibraryLead& lead : more.leads) {
    if (!has(all->missing_libraries, lead.name)) all->leads.push_back(lead);
    add_once(all->missing_libraries, lead.name);
    for (LibraryLead& known : all->leads) {
      if (known.name == lead.name && !lead.wheel_is_found) known.wheel_is_found = false;
    }
  }
  for (const string& requirement : more.unmet_requirements) add_once(all->unmet_requirements, requirement);
}

}  // namespace accel

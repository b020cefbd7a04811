// Which of a package's libraries must load. No package says so, and the names and failures have to show it.
#include "verify/native_code.h"

namespace accel {
namespace {

// Alternatives differ in their numbers alone, as libx_cuda124.so and libx_cuda130.so do.
string family_of(const NativeLibrary& library) {
  return format("{}/{}", {parent(library.path), join(split(base_name(library.path), digits), "")});
}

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

NativeLibraries without_spare_alternatives(const NativeLibraries& libraries) {
  Strings working;
  for (const NativeLibrary& library : libraries) {
    if (!library.failure) add_once(working, family_of(library));
  }
  NativeLibraries kept;
  for (const NativeLibrary& library : libraries) {
    if (library.failure && !library.failure->damage && has(working, family_of(library))) continue;
    kept.push_back(library);
    add_once(working, family_of(library));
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

bool is_main_library(const NativeLibrary& library, const NativeLibraries& all) {
  for (const NativeLibrary& other : all) {
    if (other.bytes > library.bytes) return starts_with(base_name(library.path), "_C.");
  }
  return true;
}

}  // namespace

LibraryRoles assign_roles(const NativeLibraries& libraries, const Probed<Torch>& torch) {
  const optional<Backend> torchs = torch.is_known() ? optional(demand_of(torch)->backend) : std::nullopt;
  const NativeLibraries relevant = without_spare_alternatives(for_this_backend(libraries, torchs));
  bool any_loads = false;
  bool any_basic = false;
  for (const NativeLibrary& library : relevant) {
    any_loads = any_loads || !library.failure;
    any_basic = any_basic || (library.failure && is_basic_failure(*library.failure));
  }
  LibraryRoles roles;
  roles.has_alternatives = relevant.size() < libraries.size();
  for (const NativeLibrary& library : relevant) {
    const bool lacks_an_extra = library.failure && !is_basic_failure(*library.failure);
    const bool is_optional = lacks_an_extra && (any_loads || any_basic) && !is_main_library(library, relevant);
    (is_optional ? roles.optional : roles.required).push_back(library);
  }
  return roles;
}

}  // namespace accel

// The order of the search is that of ld.so(8).
#include "binaries/process_image.h"

#include <algorithm>
#include <utility>

#include "base/quoting.h"
#include "probe/probe.h"
#include "system/full/operations.h"
#include "vendors/registry.h"

namespace accel {
namespace {

bool is_driver_library(const string& name) {
  for (const Vendor& vendor : vendors()) {
    if (has(vendor.loading.driver_libraries, name)) return true;
  }
  return false;
}

// torch's come first, since they say the most about the cause.
LoadFailure symbol_failure(const System& system, const Path& file, Strings unresolved) {
  constexpr size_t most_shown = 2;
  constexpr size_t longest_shown = 160;
  std::stable_sort(unresolved.begin(), unresolved.end(), [](const string& one, const string& other) {
    return std::pair(owner_of_symbol(one), one.size()) < std::pair(owner_of_symbol(other), other.size());
  });
  LoadFailure failure{file};
  failure.symbol_count = static_cast<Integer>(unresolved.size());
  failure.owner = owner_of_symbol(unresolved[0]);
  for (size_t at = 0; at < std::min(unresolved.size(), most_shown); ++at) {
    string name = system.operations().demangled(unresolved[at]);
    name = replace_all(name, "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
                       "std::__cxx11::string");
    failure.symbols.push_back(printable(name.size() > longest_shown ? name.substr(0, longest_shown) + "..." : name));
  }
  return failure;
}

}  // namespace

// A C++ name starts with _Z, a few letters, and then each namespace after its length:  _ZNK3c105Error4whatEv
SymbolOwner owner_of_symbol(string_view name) {
  if (starts_with(name, "Py") || starts_with(name, "_Py")) return SymbolOwner::python;
  if (starts_with(name, "aoti_torch_") || starts_with(name, "torch_") || starts_with(name, "THP")) {
    return SymbolOwner::torch;
  }
  if (!starts_with(name, "_Z")) return SymbolOwner::other;
  const string_view scope = name.substr(std::min(name.find_first_of("123456789S"), name.size()));
  for (const string_view start : {"2at", "3c10", "4c10d", "5torch", "6caffe2", "8pybind11"}) {
    if (starts_with(scope, start)) return SymbolOwner::torch;
  }
  if (contains(name, "THP")) return SymbolOwner::torch;
  return starts_with(scope, "S") ? SymbolOwner::cxx_library : SymbolOwner::other;
}

ProcessImage::ProcessImage(LibrarySearch& search, Paths library_path, bool is_python)
    : search_(&search), library_path_(std::move(library_path)), is_python_(is_python) {
  // It runs, so its symbols need no check.
  global_.push_back(add(search.host(), "", {}, {}));
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
  for (size_t at = 0; at < global_.size(); ++at) add_needed(global_[at], {}, global_);
  for (Object& object : objects_) object.is_checked = true;
}

Paths ProcessImage::run_folders(const Binary& binary, const string& list, const LoadEnvironment& environment) const {
  Paths origins = {parent(binary.path)};
  if (!environment.unpacked_folder.empty() && is_within(binary.path, environment.unpacked_folder)) {
    origins.push_back(environment.install_folder + origins[0].substr(environment.unpacked_folder.size()));
  }
  Paths folders;
  for (const string& entry : split(replace_all(list, "${ORIGIN}", "$ORIGIN"), ":")) {
    add_once(folders, replace_all(entry, "$ORIGIN", origins[0]));
    // The package's folder is not there yet, so a path through it is shortened as text.
    if (origins.size() > 1) add_once(folders, search_->system.absolute_path(replace_all(entry, "$ORIGIN", origins[1])));
  }
  return folders;
}

const Binary* ProcessImage::find_nearby(const Object& asker, const string& name, const LoadEnvironment& environment) {
  if (contains(name, "/")) return search_->find_in({parent(name)}, base_name(name));
  const string& runpath = asker.binary->elf->runpath;
  Paths folders = runpath.empty() ? asker.inherited_rpath : Paths();
  append(folders, library_path_);
  append(folders, run_folders(*asker.binary, runpath, environment));
  return search_->find_in(folders, name);
}

const Binary* ProcessImage::find_afar(const string& name, const LoadEnvironment& environment) {
  const Path& own = get(environment.own_libraries, name);
  if (!own.empty()) return &search_->open(own);
  const Binary* binary = search_->find_by_loader(name);
  return binary != nullptr ? binary : search_->find_in(environment.searched_folders, name);
}

const Binary* ProcessImage::find(const string& name) {
  const Binary* binary = find_nearby(objects_[0], name, {});
  return binary != nullptr ? binary : search_->find_by_loader(name);
}

size_t ProcessImage::add(const Binary& binary, const string& name, const Paths& askers_rpath,
                         const LoadEnvironment& environment) {
  const auto [entry, is_new] = positions_.emplace(Probe(search_->system).real_path(binary.path), objects_.size());
  if (is_new) {
    Object& object = objects_.emplace_back(Object{&binary, run_folders(binary, binary.elf->rpath, environment)});
    for (const Path& folder : askers_rpath) add_once(object.inherited_rpath, folder);
  }
  for (const string& alias : {name, binary.elf->soname}) {
    if (!alias.empty()) positions_.emplace(alias, entry->second);
  }
  return entry->second;
}

// Adds what an object needs to the group, loading what is not there yet.
optional<LoadFailure> ProcessImage::add_needed(size_t position, const LoadEnvironment& environment,
                                               std::vector<size_t>& group) {
  const Object asker = objects_[position];
  const Binary& own = *asker.binary;
  if (!own.elf.is_known()) return LoadFailure{own.path, own.elf.reason()};
  Strings afar;
  for (const string& name : own.elf->needed) {
    if (positions_.count(name) == 0 && find_nearby(asker, name, environment) == nullptr) afar.push_back(name);
  }
  search_->ask_loader(afar);

  LoadFailure failure{own.path};
  for (const string& name : own.elf->needed) {
    if (positions_.count(name) == 0) {
      const Binary* binary = has(afar, name) ? find_afar(name, environment) : find_nearby(asker, name, environment);
      if (binary != nullptr) add(*binary, name, asker.inherited_rpath, environment);
    }
    if (positions_.count(name) > 0) {
      if (std::count(group.begin(), group.end(), positions_[name]) == 0) group.push_back(positions_[name]);
    } else if (is_driver_library(name)) {
      objects_[position].lacks_driver = true;
    } else {
      failure.missing_libraries.push_back(name);
    }
  }
  if (failure.missing_libraries.empty()) return {};
  return failure;
}

optional<LoadFailure> ProcessImage::check_versions(const Object& object) const {
  LoadFailure failure{object.binary->path};
  string library;
  Strings defined;
  for (const VersionNeed& need : object.binary->elf->needed_versions()) {
    if (positions_.count(need.library) == 0) continue;
    const Binary& provider = *objects_[positions_.at(need.library)].binary;
    if (need.library != library) {
      if (!failure.missing_versions.empty()) break;
      library = need.library;
      defined = provider.elf->defined_versions();
      failure.outdated_library = provider.path;
    }
    if (!defined.empty() && !has(defined, need.version)) failure.missing_versions.push_back(need.version);
  }
  if (failure.missing_versions.empty()) return {};
  sort_naturally(failure.missing_versions);
  return failure;
}

optional<LoadFailure> ProcessImage::check_symbols(const Object& object, const std::vector<size_t>& group,
                                                  const LoadEnvironment& environment) {
  // Any provider will do, and a library takes most names from a few. So the latest to have had one is asked first.
  std::vector<size_t> providers = group;
  providers.insert(providers.end(), global_.begin(), global_.end());
  const auto is_resolved = [&](const Symbol& symbol) {
    for (auto provider = providers.begin(); provider != providers.end(); ++provider) {
      if (!objects_[*provider].binary->elf->exports(symbol)) continue;
      std::rotate(providers.begin(), provider, provider + 1);
      return true;
    }
    for (const auto& own : environment.own_libraries) {
      if (search_->open(own.second).elf->exports(symbol)) return true;
    }
    return false;
  };
  Strings unresolved;
  for (const string& name : object.binary->elf->imports()) {
    const SymbolOwner owner = owner_of_symbol(name);
    const bool may_be_drivers = object.lacks_driver && owner == SymbolOwner::other && !starts_with(name, "_Z");
    if (may_be_drivers || (owner == SymbolOwner::python && !is_python_)) continue;
    if (!is_resolved(Symbol(name))) unresolved.push_back(name);
  }
  if (unresolved.empty()) return {};
  return symbol_failure(search_->system, object.binary->path, std::move(unresolved));
}

optional<LoadFailure> ProcessImage::try_to_load(const Path& file, const LoadEnvironment& environment,
                                                std::vector<size_t>& group) {
  const Binary& binary = search_->open(file);
  if (binary.elf.is_known() && binary.elf->processor != search_->system.platform().processor) {
    return LoadFailure{file, format("is for {}, and this machine is {}",
                                    {binary.elf->processor, search_->system.platform().processor})};
  }
  group.push_back(add(binary, "", Paths(objects_[0].inherited_rpath), environment));
  for (size_t at = 0; at < group.size(); ++at) {
    if (optional<LoadFailure> failure = add_needed(group[at], environment, group)) return failure;
  }
  for (const size_t position : group) {
    if (objects_[position].is_checked) continue;
    if (optional<LoadFailure> failure = check_versions(objects_[position])) return failure;
  }
  for (const size_t position : group) {
    if (std::exchange(objects_[position].is_checked, true)) continue;
    if (optional<LoadFailure> failure = check_symbols(objects_[position], group, environment)) return failure;
  }
  return {};
}

optional<LoadFailure> ProcessImage::load(const Path& file, const LoadEnvironment& environment) {
  const std::vector<size_t> global = global_;
  optional<LoadFailure> failure = load_globally(file, environment);
  global_ = global;
  return failure;
}

optional<LoadFailure> ProcessImage::load_globally(const Path& file, const LoadEnvironment& environment) {
  ProcessImage after = *this;
  std::vector<size_t> group;
  if (optional<LoadFailure> failure = after.try_to_load(file, environment, group)) return failure;
  after.global_.insert(after.global_.end(), group.begin(), group.end());
  *this = std::move(after);
  return {};
}

StringMap ProcessImage::files() const {
  StringMap paths;
  for (const auto& [name, position] : positions_) {
    if (!contains(name, "/")) paths[name] = objects_[position].binary->path;
  }
  return paths;
}

}  // namespace accel

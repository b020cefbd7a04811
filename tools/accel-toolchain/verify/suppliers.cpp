#include "verify/suppliers.h"

#include <algorithm>

#include "binaries/elf_file.h"
#include "extras/extras.h"
#include "probe/full/packages.h"

namespace accel {

Suppliers::Suppliers(const System& system, const Machine& machine, const InstalledSet& installed,
                     const Distribution& package)
    : probe_(system), machine_(machine), installed_(installed), package_(package), importers_{&package} {
  // NAME-bindings is imported through NAME, which brings NAME-libs.
  for (const auto& [key, other] : installed.all()) {
    const bool is_named_after = starts_with(package_key(package.name), key + "_");
    if (is_named_after && other.libraries.empty() && other.requires_package(package.name)) importers_.push_back(&other);
  }
  for (const Distribution* importer : importers_) {
    for (const Distribution* other : installed.required_by(*importer).installed) required_.push_back(other);
  }
  // One of its own extras counts where it is installed, and imported.
  for (const string& name : package.named_packages()) {
    const Distribution* extra = name == "torch" ? nullptr : installed.find(name);
    if (extra == nullptr || std::find(required_.begin(), required_.end(), extra) != required_.end()) continue;
    if (is_vendors_wheel(*extra) || !code_of(package).imports(*extra)) continue;
    required_.push_back(extra);
    for (const Distribution* other : installed.required_by(*extra).installed) required_.push_back(other);
  }
}

const LoadingCode& Suppliers::code_of(const Distribution& package) {
  if (package.unknown) refuse_unknown(*package.unknown);
  if (code_.count(&package) == 0) code_[&package] = read_loading_code(probe_, package);
  return code_[&package];
}

optional<Path> Suppliers::file_in(const Distribution& package, const string& name) {
  const string start = before(name, ".so") + ".so";
  for (const Path& file : package.libraries) {
    if (!starts_with(base_name(file), start) || !probe_.exists(file)) continue;
    if (base_name(file) == name || read_binary(probe_.system, file).elf->soname == name) return file;
  }
  return {};
}

bool Suppliers::has_finder() const {
  return std::any_of(vendors().begin(), vendors().end(), [&](const Vendor& vendor) {
    return vendor.loading.library_finder && package_.requires_package(*vendor.loading.library_finder);
  });
}

bool Suppliers::is_loaded_first(const Distribution& other) {
  for (const Distribution* importer : importers_) {
    if (code_of(*importer).imports(other) || !code_of(*importer).openers.empty()) return true;
  }
  return std::any_of(required_.begin(), required_.end(), [&](const Distribution* between) {
    return between->requires_package(other.name) && code_of(*between).imports(other);
  });
}

bool Suppliers::requires_wheel_of(const Distribution& package, const string& name) {
  const Required required = installed_.required_by(package);
  for (const string& requirement : required.unmet) {
    if (contains(requirement, lower(library_stem(name)))) return true;
  }
  return std::any_of(required.installed.begin(), required.installed.end(),
                     [&](const Distribution* wheel) { return file_in(*wheel, name); });
}

bool Suppliers::is_opened(const string& name) {
  for (const Distribution* importer : importers_) {
    if (code_of(*importer).opens(name)) return true;
  }
  return std::any_of(required_.begin(), required_.end(), [&](const Distribution* other) {
    if (other->libraries.empty() || is_vendors_wheel(*other)) return false;
    return requires_wheel_of(*other, name) && code_of(*other).opens(name) && is_loaded_first(*other);
  });
}

optional<Supply> Suppliers::supply(const string& name) {
  if (const optional<Path> own = file_in(package_, name)) {
    if (code_of(package_).openers.empty()) return {};
    return Supply{*own, code_of(package_).opens(name)};
  }
  for (const Distribution* other : required_) {
    const optional<Path> file = file_in(*other, name);
    if (!file) continue;
    if (is_vendors_wheel(*other) ? has_finder() || is_opened(name) : is_loaded_first(*other)) {
      return Supply{*file, true};
    }
  }
  for (const auto& [key, other] : installed_.all()) {
    const optional<Path> file = key == "torch" ? std::nullopt : file_in(other, name);
    if (!file) continue;
    if (has_finder() && published_library(name)) return Supply{*file, true};
    if (is_opened(name) || (!is_vendors_wheel(other) && code_of(package_).imports(other))) return Supply{*file};
  }
  for (const Vendor& vendor : vendors()) {
    const optional<Setting> hint = machine_.request.from_environment(vendor.places.hints);
    if (!hint || !vendor.loading.library_finder || !has_finder()) continue;
    if (optional<Path> file = probe_.find_path(hint->value, {"lib64/" + name, "lib/" + name})) {
      return Supply{*file, true};
    }
  }
  return {};
}

bool Suppliers::looks_in_wheels(const string& name) {
  const optional<PublishedLibrary> published = published_library(name);
  if (!published) return false;
  return has_finder() || (package_.requires_package(required_package(published->wheel)) && is_opened(name));
}

Paths Suppliers::loaded_globally() {
  Distributions packages = {&package_};
  for (const Distribution* other : required_) {
    if (!other->libraries.empty() && code_of(package_).imports(*other)) packages.push_back(other);
  }
  Paths files;
  for (const Distribution* package : packages) {
    const LoadingCode& code = code_of(*package);
    for (const Path& file : contains(code.openers, "rtld_global") ? package->libraries : Paths()) {
      const bool is_others_module = package != &package_ && !starts_with(base_name(file), "lib");
      if (!is_others_module && code.opens(base_name(file))) files.push_back(file);
    }
  }
  return files;
}

}  // namespace accel

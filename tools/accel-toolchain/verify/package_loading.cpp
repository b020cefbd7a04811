// Putting a package's libraries before the loader, as its Python would.
#include <algorithm>

#include "binaries/library_leads.h"
#include "binaries/opened_names.h"
#include "probe/full/packages.h"
#include "verify/suppliers.h"
#include "verify/verify_probe.h"

namespace accel {
namespace {

using Group = std::vector<NativeLibrary*>;

class PackageLoading {
 public:
  PackageLoading(const Surroundings& around, ProcessImage image, Inspection& inspection)
      : around_(around),
        probe_(around.loader.system),
        image_(std::move(image)),
        inspection_(inspection),
        suppliers_(probe_.system, around.machine, around.installed, inspection.target.package) {}

  void run() {
    mark_as_loading(image_.loaded);
    for (const Group& group : groups()) load(group);
    for (NativeLibrary& library : inspection_.libraries) {
      const bool lacks_symbols = library.failure && library.failure->symbol_count > 0;
      if (lacks_symbols && library.failure->owner == SymbolOwner::other) retry_among_globals(library);
      if (library.failure && !library.is_module) retry_after_modules(library);
    }
    for (NativeLibrary& library : inspection_.libraries) {
      if (library.failure) add_leads(*library.failure);
    }
    look_for_opened_libraries();
    look_for_required_libraries();
  }

 private:
  // Modules that need the same from the same place share a process. The libraries are in the order of importing.
  std::vector<Group> groups() {
    std::vector<Group> all;
    std::map<string, size_t> positions;
    for (NativeLibrary& library : inspection_.libraries) {
      if (library.loads || library.failure || library.is_dependency) continue;
      const Strings folders = read_binary(probe_.system, library.path).run_folders();
      Strings key = library.needed;
      for (const Path& folder : folders) key.push_back(probe_.system.absolute_path(folder));
      const size_t at = positions.emplace(library.is_module ? join(key) : library.path, all.size()).first->second;
      if (at == all.size()) all.emplace_back();
      all[at].push_back(&library);
    }
    return all;
  }

  LibrarySupplier supplier(bool takes_doubtful) {
    return [this, takes_doubtful](const string& name) -> optional<Path> {
      const optional<Supply> supply = suppliers_.supply(name);
      if (!supply || !(supply->is_sure || takes_doubtful)) return {};
      return supply->file;
    };
  }

  void mark_as_loading(const StringMap& files) {
    for (const auto& entry : files) {
      for (NativeLibrary& library : inspection_.libraries) {
        if (library.failure || base_name(library.path) != base_name(entry.second)) continue;
        if (probe_.real_path(library.path) == probe_.real_path(entry.second)) library.loads = true;
      }
    }
  }

  // One that links torch is loaded after it.
  [[nodiscard]] ProcessImage image_for(const NativeLibrary& library) const {
    ProcessImage image = image_;
    if (!library.links_torch) return image;
    image.global = around_.with_torch.global;
    image.loaded.insert(around_.with_torch.loaded.begin(), around_.with_torch.loaded.end());
    return image;
  }

  void load(const Group& group) {
    Paths files;
    for (const NativeLibrary* library : group) files.push_back(library->path);
    const Binary first = read_binary(probe_.system, files[0]);
    const bool is_program = !is_library_name(probe_.platform, files[0]) && first.elf->soname.empty() &&
                            (!first.elf->interpreter.empty() || first.elf->needed.empty());
    const ProcessImage image = image_for(*group[0]);
    Loading loading = is_program ? around_.loader.start(first) : around_.loader.load(files, image, supplier(false));

    Strings doubted = loading.failures.empty() ? Strings() : loading.failures.begin()->second.missing_libraries;
    const auto may_be_supplied = [&](const string& name) { return suppliers_.supply(name).has_value(); };
    if (std::any_of(doubted.begin(), doubted.end(), may_be_supplied)) {
      Loading hopeful = around_.loader.load(files, image, supplier(true));
      if (hopeful.failures.empty() || hopeful.failures.begin()->second.missing_libraries.empty()) loading = hopeful;
    }
    for (NativeLibrary* library : group) {
      if (loading.failures.count(library->path) > 0) library->failure = loading.failures[library->path];
      library->loads = !library->failure;
      library->absent_drivers = loading.absent_drivers;
      if (!library->failure || library->failure->missing_libraries.empty()) library->doubted = doubted;
    }
    if (loading.failures.size() == files.size()) return;
    mark_as_loading(loading.files);
    if (group[0]->is_module) with_modules_.insert(loading.files.begin(), loading.files.end());
    if (group[0]->is_imported && group[0]->loads) image_.loaded.insert(loading.files.begin(), loading.files.end());
  }

  // One that links too little works after another has been loaded for all, by Python or by a library that names it.
  void retry_among_globals(NativeLibrary& library) {
    Paths globals = suppliers_.loaded_globally();
    for (const NativeLibrary& other : inspection_.libraries) {
      for (const NativeLibrary& opener : inspection_.libraries) {
        if (&opener != &other && has(opener.opened, base_name(other.path))) add_once(globals, other.path);
      }
      if (!other.loads) globals.erase(std::remove(globals.begin(), globals.end(), other.path), globals.end());
    }
    if (globals.empty()) return;
    ProcessImage image = image_for(library);
    append(image.global, globals);
    if (!around_.loader.load({library.path}, image, supplier(true)).failures.empty()) return;
    library.failure.reset();
    library.loads = true;
  }

  // A plugin is opened by a module, and finds what that has brought.
  void retry_after_modules(NativeLibrary& library) {
    const Strings& missing = library.failure->missing_libraries;
    if (missing.empty() || with_modules_.count(missing[0]) == 0 || library.links_torch) return;
    ProcessImage image = image_;
    image.loaded.insert(with_modules_.begin(), with_modules_.end());
    Loading loading = around_.loader.load({library.path}, image, supplier(false));
    library.loads = loading.failures.empty();
    library.failure = library.loads ? std::nullopt : optional(loading.failures[library.path]);
  }

  void add_leads(LoadFailure& failure) {
    const auto looks_in_wheels = [&](const string& name) { return suppliers_.looks_in_wheels(name); };
    const LeadSearch search{probe_.system, around_.machine, around_.installed, around_.with_torch};
    search.add_leads(inspection_.target.package, looks_in_wheels, failure);
  }

  [[nodiscard]] bool is_linked_or_bundled(const string& stem) const {
    for (const NativeLibrary& library : inspection_.libraries) {
      for (const string& name : library.needed) {
        if (library_stem(name) == stem) return true;
      }
    }
    const Paths& files = inspection_.target.package.libraries;
    return std::any_of(files.begin(), files.end(),
                       [&](const Path& file) { return library_stem(base_name(file)) == stem; });
  }

  // Some put a name together from its stem, and show the rest in the wheels that they can be installed with.
  Strings names_opened_by(const NativeLibrary& library) {
    Strings names;
    for (const string& name : library.opened) {
      const optional<PublishedLibrary> published = published_library(name);
      if (published && !published->is_for_clusters && !is_linked_or_bundled(library_stem(name))) names.push_back(name);
    }
    for (const string& wheel : inspection_.target.package.named_packages()) {
      for (const LibraryTable& table : extras().library_tables) {
        const optional<string> name = table.library_in(wheel);
        if (!name || !published_library(*name)->is_essential) continue;
        if (has(names, *name) || is_linked_or_bundled(library_stem(*name))) continue;
        if (has_constant(read_binary(probe_.system, library.path), library_stem(*name))) names.push_back(*name);
      }
    }
    return names;
  }

  // Names of one stem are alternatives.
  void look_for_opened_libraries() {
    std::map<string, LoadFailure> lacking;
    Strings had;
    for (NativeLibrary& library : inspection_.libraries) {
      Strings names = library.loads ? names_opened_by(library) : Strings();
      if (names.empty()) continue;
      sort_naturally(names);
      Strings asked = names;
      for (const string& name : names) {
        if (has(library.opened, before(name, ".so") + ".so")) add_once(asked, before(name, ".so") + ".so");
      }
      const Paths run_path = read_binary(probe_.system, library.path).run_folders();
      const StringMap found = around_.loader.find(asked, image_, run_path);
      for (const auto& entry : found) add_once(had, library_stem(entry.first));
      for (const string& name : names) {
        const bool is_there = found.count(name) > 0 || suppliers_.supply(name);
        if (is_there) add_once(had, library_stem(name));
        if (is_there && published_library(name)->is_essential) add_once(inspection_.opened_essentials, name);
        lacking[library_stem(name)] = {library.path, {}, {name}};
      }
    }
    for (auto& [stem, failure] : lacking) {
      if (has(had, stem)) continue;
      add_leads(failure);
      const bool is_essential = published_library(failure.missing_libraries[0])->is_essential;
      add_missing(failure, is_essential ? inspection_.lacks_essentials : inspection_.lacks_others);
    }
  }

  // Whatever loads them, it has said that it needs them. The system's will do in place of the wheels.
  void look_for_required_libraries() {
    Strings names;
    for (const string& requirement : inspection_.unmet_requirements) {
      const string wheel = required_package(requirement);
      for (const LibraryTable& table : extras().library_tables) {
        const optional<string> name = around_.installed.find(wheel) == nullptr ? table.library_in(wheel) : std::nullopt;
        if (name && !is_linked_or_bundled(library_stem(*name)) && suppliers_.is_opened(*name)) add_once(names, *name);
      }
    }
    const StringMap found = around_.loader.find(names, image_);
    for (const string& name : names) {
      if (found.count(name) > 0 || suppliers_.supply(name) || inspection_.libraries.empty()) continue;
      LoadFailure failure{inspection_.libraries[0].path, {}, {name}};
      add_leads(failure);
      add_missing(failure, inspection_.lacks_essentials);
    }
  }

  const Surroundings& around_;
  Probe probe_;
  ProcessImage image_;
  Inspection& inspection_;
  Suppliers suppliers_;
  StringMap with_modules_;  // what those of its modules that load bring
};

}  // namespace

void load_package(const Surroundings& around, const ProcessImage& before, Inspection& inspection) {
  PackageLoading(around, before, inspection).run();
}

}  // namespace accel

#include "choose/needs.h"

#include "choose/architecture_choice.h"
#include "choose/host_compiler_choice.h"

namespace accel {
namespace {

bool concerns(const LibraryNeed& need, const Vendor& vendor) {
  return !need.backend || *need.backend == vendor.backend;
}

}  // namespace

const VendorSnapshot* snapshot_of(const Snapshot& snapshot, const Backend& backend) {
  for (const VendorSnapshot& own : snapshot.vendors) {
    if (own.backend == backend) return &own;
  }
  return nullptr;
}

const VendorSnapshot* demanded_vendor(const Request& request, const Snapshot& snapshot) {
  if (request.backend) return snapshot_of(snapshot, *request.backend);
  if (request.release && request.release->backend) return snapshot_of(snapshot, *request.release->backend);
  const Vendor* torchs = vendor_of(snapshot.torch);
  const VendorSnapshot* by_torch = torchs != nullptr ? snapshot_of(snapshot, torchs->backend) : nullptr;
  if (by_torch != nullptr && by_torch->binding_pin) return by_torch;
  for (const VendorSnapshot& own : snapshot.vendors) {
    if (own.binding_pin) return &own;
  }
  return by_torch;
}

const Toolkit* first_usable(const Probed<ToolkitSearch>& search) {
  if (search.is_unknown()) return nullptr;
  for (const Installation& installation : search->installations) {
    if (installation.toolkit.is_known()) return &*installation.toolkit;
  }
  return nullptr;
}

bool is_partly_unknown(const Probed<ToolkitSearch>& search) {
  if (search.is_unknown() || search->over_limit) return true;
  for (const Installation& installation : search->installations) {
    if (installation.toolkit.is_unknown()) return true;
  }
  return false;
}

Snapshot without_unknown_torch(Snapshot snapshot) {
  if (!snapshot.torch.is_unknown()) return snapshot;
  snapshot.torch = Absent{};
  if (snapshot.python.is_unknown()) snapshot.python = Absent{};
  return snapshot;
}

optional<Version> named_release(const Request& request, const Vendor& vendor) {
  const optional<NamedRelease>& release = request.release;
  if (!release || (release->backend && *release->backend != vendor.backend)) return {};
  return release->version;
}

Strings required_libraries(const Vendor& vendor, const Request& request, const Probed<Torch>& torch) {
  Strings names;
  for (const LibraryNeed& need : request.libraries) {
    if (need.is_required && concerns(need, vendor)) add_once(names, need.name);
  }
  if (request.needs_torch && vendor_of(torch) == &vendor) {
    for (const string& name : torch->libraries) add_once(names, name);
  }
  return names;
}

Strings required_libraries(const Vendor& vendor, const Request& request, const Probed<Torch>& torch,
                           const Toolkit& toolkit) {
  Strings names = required_libraries(vendor, request, torch);
  for (const string& name : vendor.second_compilers_libraries) {
    if (toolkit.has_second_compiler()) add_once(names, name);
  }
  return names;
}

Strings libraries_that_torch_uses(const Vendor& vendor, const Request& request, const Probed<Torch>& torch) {
  if (vendor_of(torch) != &vendor) return {};
  Strings names = torch->header_libraries;
  if (request.needs_torch && request.is_configuring()) append(names, torch->cmake_libraries);
  return names;
}

Strings libraries_to_look_for(const Vendor& vendor, const Request& request, const Probed<Torch>& torch) {
  Strings names = required_libraries(vendor, request, torch);
  for (const LibraryNeed& need : request.libraries) {
    if (concerns(need, vendor)) add_once(names, need.name);
  }
  for (const string& name : libraries_that_torch_uses(vendor, request, torch)) add_once(names, name);
  for (const string& name : vendor.torchs_libraries) {
    if (vendor_of(torch) == &vendor) add_once(names, name);
  }
  add_once(names, vendor.runtime_library);
  for (const string& name : vendor.implied_libraries) add_once(names, name);
  return names;
}

optional<Setting> named_library_file(const Request& request, const string& name) {
  for (const LibraryNeed& need : request.libraries) {
    if (need.name == name && need.file) return need.file;
  }
  return {};
}

bool needs_other_host_compilers(const VendorSnapshot& vendor, const Probed<Torch>& torch) {
  if (!vendor.host_compilers.is_known() || vendor.host_compilers->pin) return false;
  const std::vector<HostCompiler>& known = vendor.host_compilers->all;
  for (const Installation& installation : vendor.search->installations) {
    if (!installation.toolkit.is_known()) continue;
    if (known.empty() || !host_compiler_fits(known[0], *installation.toolkit)) return true;
    if (!torch_takes(known[0], *torch)) return true;
  }
  return false;
}

bool needs_device_tools(const Request& request, const Vendor& vendor) {
  return request.runtime || architectures_follow_devices(request, vendor);
}

}  // namespace accel

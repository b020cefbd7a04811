// What the name of a needed library says.
#include "verify/native_code.h"

namespace accel {
namespace {

// As the linker's -l takes it.
bool is_named(string_view name, string_view library) {
  const string start = format("lib{}", {library});
  return !library.empty() && (starts_with(name, start + ".") || starts_with(name, start + "-"));
}

const KnownLibrary* known_library(const Vendor& vendor, string_view name) {
  for (const KnownLibrary& known : vendor.libraries) {
    if (is_named(name, known.file)) return &known;
  }
  return nullptr;
}

}  // namespace

bool is_torch_library(string_view name) {
  for (const char* library : {"c10", "torch", "torch_cpu", "torch_python"}) {
    if (is_named(name, library)) return true;
  }
  // Those for a vendor, such as libc10_hip.so.
  for (const Vendor& vendor : vendors()) {
    for (const string& field : vendor.torch.version_fields) {
      if (is_named(name, "c10_" + field) || is_named(name, "torch_" + field)) return true;
    }
  }
  return false;
}

bool is_systems_library(string_view name) {
  static const Strings names = split(
      "libc.so.6 libm.so.6 libmvec.so.1 libdl.so.2 librt.so.1 libpthread.so.0 libutil.so.1 libnsl.so.1 libanl.so.1 "
      "libresolv.so.2 libstdc++.so.6 libgcc_s.so.1 libatomic.so.1 libz.so.1 libexpat.so.1 libX11.so.6 libXext.so.6 "
      "libXrender.so.1 libICE.so.6 libSM.so.6 libGL.so.1 libglib-2.0.so.0 libgobject-2.0.so.0 libgthread-2.0.so.0");
  return has(names, name) || starts_with(name, "ld-linux");
}

const Vendor* vendor_of_library(string_view name) {
  for (const Vendor& vendor : vendors()) {
    if (is_named(name, vendor.runtime_library) || known_library(vendor, name) != nullptr) return &vendor;
  }
  const optional<PublishedLibrary> published = published_library(name);
  return published ? vendor_for(published->backend) : nullptr;
}

bool is_toolkit_library(string_view name) {
  if (const optional<PublishedLibrary> published = published_library(name)) return published->is_toolkits;
  const Vendor* vendor = vendor_of_library(name);
  if (vendor == nullptr) return false;
  const KnownLibrary* known = known_library(*vendor, name);
  return known == nullptr || !known->shipped_apart;
}

optional<Integer> runtime_major(const Vendor& vendor, const Strings& names) {
  for (const string& name : names) {
    const optional<Integer> number = leading_number(after(name, ".so."));
    if (number && is_named(name, vendor.runtime_library)) return *number + vendor.loading.soname_offset;
  }
  return {};
}

}  // namespace accel

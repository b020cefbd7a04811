#include "extras/extras.h"
#include "vendors/vendor_list.h"

namespace accel {

#define ACCEL_DECLARE(folder)                    \
  namespace folder {                             \
  void add_full(Registry& list, Extras& extras); \
  }
ACCEL_FOR_EACH_VENDOR(ACCEL_DECLARE, ACCEL_DECLARE)
#undef ACCEL_DECLARE

static Extras& filled_extras() {
  static Extras all;
  return all;
}

void add_full_vendors(Registry& list) {
#define ACCEL_ADD(folder) folder::add_full(list, filled_extras());
  ACCEL_FOR_EACH_VENDOR(ACCEL_ADD, ACCEL_ADD)
#undef ACCEL_ADD
}

const Extras& extras() {
  registry();
  return filled_extras();
}

Vendor& listed_vendor(Registry& list, string_view backend) {
  size_t at = 0;
  while (list.vendors[at].backend.name != backend) ++at;
  return list.vendors[at];
}

DeviceKind& listed_kind(Registry& list, string_view name) {
  size_t at = 0;
  while (list.device_kinds[at].name != name) ++at;
  return list.device_kinds[at];
}

bool CapabilityArgument::admits(const optional<Version>& version) const {
  const optional<Version> wanted = parse_version(text);
  if (!version || !wanted) return version.has_value();
  const int order = version->compare(*wanted);
  return order == 0 || (order > 0 && at_least);
}

optional<PublishedLibrary> published_library(string_view soname, optional<Integer> major) {
  for (const LibraryTable& table : extras().library_tables) {
    if (optional<PublishedLibrary> published = table.find(soname, major)) return published;
  }
  return {};
}

string library_stem(string_view file_name) {
  constexpr size_t shortest_hash = 4;
  string stem = before(file_name, ".");
  remove_prefix(stem, "lib");
  const size_t dash = stem.rfind('-');
  const bool is_hashed = dash != string::npos && stem.size() - dash > shortest_hash &&
                         consists_of(stem.substr(dash + 1), "0123456789abcdef");
  return is_hashed ? stem.substr(0, dash) : stem;
}

bool is_api_kind(string_view name) {
  const DeviceKind* kind = device_kind_named(name);
  return kind != nullptr && kind->is_api;
}

const StepRules& step_rules(const Vendor& vendor) {
  static const StepRules none;
  const auto found = extras().step_rules.find(vendor.backend.name);
  return found == extras().step_rules.end() ? none : found->second;
}

bool is_kernel_file(string_view name) {
  for (const auto& entry : extras().step_rules) {
    for (const string& suffix : entry.second.kernel_suffixes) {
      if (ends_with(name, suffix)) return true;
    }
  }
  return false;
}

bool matches_any(string_view name, const Strings& patterns) {
  for (const string& pattern : patterns) {
    if (matches_wildcards(name, pattern)) return true;
  }
  return false;
}

const KnownLibrary* library_of_header(const Vendor& vendor, string_view header) {
  const string entry = before(header, "/");
  for (const auto& [name, patterns] : step_rules(vendor).library_headers) {
    if (matches_any(entry, split(patterns))) return vendor.library(name);
  }
  for (const KnownLibrary& library : vendor.libraries) {
    if (!entry.empty() && entry == before(library.header, "/")) return &library;
  }
  return nullptr;
}

// Some come as a family, such as NAMEw, NAME_static and NAME-builtins.
bool is_file_of(const KnownLibrary& library, string_view file) {
  if (library.file.empty() || library.header.empty()) return file == library.file;
  return file == library.file || starts_with(lower(file), library.name);
}

bool is_dropped(const Vendor& vendor, const Toolkit& toolkit, const Architecture& architecture) {
  const Strings buildable = toolkit.architectures();
  if (buildable.empty() || vendor.architectures.is_among(architecture, buildable)) return false;
  const optional<Integer> number = leading_number(architecture.name);
  if (!number) return false;
  if (parse_number(get(vendor.architectures.other_numbers, leading(architecture.name, digits))) > number) return true;
  for (const string& name : buildable) {
    if (leading_number(name) <= number) return false;
  }
  return true;
}

}  // namespace accel

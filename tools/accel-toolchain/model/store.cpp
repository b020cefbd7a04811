#include "model/store.h"

namespace accel {

Path Store::folder_of(string_view entry) const { return format("{}/{}", {folder, entry}); }

Path Store::marker_of(string_view entry) const { return format("{}/{}", {folder_of(entry), entry_marker}); }

string toolkit_entry(const Backend& backend, const Version& release) {
  return format("{}-{}", {backend.name, release.release().text});
}

string library_entry(const Backend& backend, const Version& release, string_view library) {
  return format("{}-{}", {toolkit_entry(backend, release), library});
}

string compiler_entry(optional<Integer> newest_major) {
  return newest_major ? "gcc-" + std::to_string(*newest_major) : "gcc";
}

optional<EntryName> parse_entry_name(const string& name) {
  const string rest = after(name, "-");
  const optional<Integer> major = parse_number(rest);
  if (name == compiler_entry(major)) return EntryName{EntryKind::host_compiler, {}, parse_version(rest)};

  EntryName entry{EntryKind::toolkit, {before(name, "-")}, parse_dotted_version(before(rest, "-")), after(rest, "-")};
  if (!entry.version || !consists_of(entry.backend.name, name_characters)) return {};
  if (name == toolkit_entry(entry.backend, *entry.version)) return entry;
  entry.kind = EntryKind::library;
  const bool is_library = name == library_entry(entry.backend, *entry.version, entry.library);
  if (is_library && consists_of(entry.library, name_characters)) return entry;
  return {};
}

}  // namespace accel

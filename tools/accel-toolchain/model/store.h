// The user's store of what `install` has fetched. docs/install.md describes its format.
#pragma once

#include "base/paths.h"
#include "base/version.h"
#include "model/backend.h"

namespace accel {

constexpr Integer store_format = 1;
// The first marks a folder as a store. The second is written last into an entry, which does not count without it.
constexpr const char* store_marker = "accel-store.json";
constexpr const char* entry_marker = "accel-entry.json";

struct Store {
  Path folder;
  Strings entries;           // the whole ones, in the order in which they were installed
  optional<string> problem;  // why it can be neither used nor added to

  [[nodiscard]] Path folder_of(string_view entry) const;
  [[nodiscard]] Path marker_of(string_view entry) const;
};

// The names of entries, as in cuda-12.4, cuda-12.4-cublas and gcc-13.
string toolkit_entry(const Backend& backend, const Version& release);
string library_entry(const Backend& backend, const Version& release, string_view library);
// Ends a library's name in the entry that has its headers alone.
constexpr const char* headers_ending = "_headers";
// For the newest g++ up to that major.
string compiler_entry(optional<Integer> newest_major);

enum class EntryKind { toolkit, library, host_compiler };

struct EntryName {
  EntryKind kind = EntryKind::toolkit;
  Backend backend{};
  optional<Version> version{};  // the toolkit's release, or the compiler's major
  string library{};
};
// Nothing unless it is a name that those functions give.
optional<EntryName> parse_entry_name(const string& name);

}  // namespace accel

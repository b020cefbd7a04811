#include "binaries/distribution.h"

#include "base/line_formats.h"
#include "probe/full/packages.h"

namespace accel {
namespace {

// A row is CSV, so its fields may be quoted:  "a,b.py",sha256=...,12
string path_in_record(string_view line) {
  if (!contains(line, ",")) return {};
  if (!starts_with(line, "\"")) return before(line, ",");
  return replace_all(before(line.substr(1), "\","), "\"\"", "\"");
}

}  // namespace

string Distribution::pinned() const { return version ? format("{}=={}", {name, *version}) : name; }

bool Distribution::requires_package(string_view package) const {
  for (const string& requirement : requirements) {
    if (required_package(requirement) == package_key(package) && !contains(after(requirement, ";"), "extra")) {
      return true;
    }
  }
  return false;
}

Strings Distribution::named_packages() const {
  Strings names;
  for (const string& requirement : requirements) add_once(names, required_package(requirement));
  return names;
}

// Python's extension modules end in .so on macOS too, and in .pyd on Windows.
bool is_library_name(const Platform& platform, string_view path) {
  const string name = base_name(path);
  return ends_with(name, ".so") || ends_with(name, ".pyd") || ends_with(name, platform.shared_library_suffix) ||
         consists_of(after(name, ".so."), "0123456789.");
}

Distribution read_metadata(Probe& probe, const Path& metadata_folder) {
  const string fields = before(metadata_text(probe, metadata_folder), "\n\n");
  Distribution distribution{value_or(labelled_value(fields, "Name"), before(base_name(metadata_folder), "-"))};
  distribution.version = non_empty(labelled_value(fields, "Version"));
  distribution.requirements = labelled_values(fields, "Requires-Dist");
  distribution.tags = labelled_values(probe.read_head(metadata_folder + "/WHEEL"), "Tag");
  distribution.metadata_folder = metadata_folder;
  const string direct = probe.read_head(metadata_folder + "/direct_url.json");
  distribution.is_editable = contains(join(split(direct), ""), "\"editable\":true");
  // PyPI takes no local version, and an index that does is not recorded.
  const bool is_public = distribution.version && !contains(*distribution.version, "+");
  if (direct.empty() && is_public && !asks_index_for_us(distribution.name)) distribution.origin = Origin::index;
  if (trim(probe.read_head(metadata_folder + "/INSTALLER")) == "conda") distribution.origin = Origin::conda;
  return distribution;
}

optional<Paths> recorded_files(Probe& probe, const Path& metadata_folder) {
  const Path record = metadata_folder + "/RECORD";
  const optional<FileType> type = probe.type_of(record);
  if (!type) return {};
  if (type != FileType::regular) refuse_unknown(record + " is not a regular file");
  constexpr size_t most_bytes = size_t{64} << 20;
  string text;
  probe.read_blocks(record, [&](string_view block) { return text.append(block).size() <= most_bytes; });
  if (text.size() > most_bytes) refuse_unknown(record + " is over the limit of 64 MiB");
  remove_prefix(text, "\xEF\xBB\xBF");

  const Path site = parent(metadata_folder) + "/";
  Paths files;
  for (const string& line : split(text, "\r\n")) {
    const string path = path_in_record(line);
    const bool is_inside = !path.empty() && !starts_with(path, "../") && !starts_with(path, "/");
    if (is_inside && !ends_with(path, ".pyc") && !contains(path, "/include/")) files.push_back(site + path);
  }
  return files;
}

void add_files(const Platform& platform, const Paths& files, Distribution& distribution) {
  for (const Path& file : files) {
    if (ends_with(file, ".py")) {
      distribution.sources.push_back(file);
    } else if (is_library_name(platform, file)) {
      add_once(distribution.libraries, file);
    }
  }
}

}  // namespace accel

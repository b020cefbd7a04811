#include "binaries/distribution.h"

#include "base/limits.h"
#include "base/line_formats.h"
#include "probe/packages.h"

namespace accel {

string Distribution::pinned() const { return version ? format("{}=={}", {name, *version}) : name; }

bool Distribution::requires_package(string_view package) const {
  for (const string& requirement : requirements) {
    if (required_package(requirement) == package_key(package) && !contains(after(requirement, ";"), "extra")) {
      return true;
    }
  }
  return false;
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
  distribution.is_editable = contains(probe.read_head(metadata_folder + "/direct_url.json"), "\"editable\": true");
  return distribution;
}

// A large package's list is longer than any text that is read whole.
void read_file_list(Probe& probe, const Path& metadata_folder, Distribution& distribution) {
  const Path site = parent(metadata_folder);
  const auto add = [&](string_view line) {
    if (!contains(line, ".so") && !contains(line, ".py") && !contains(line, probe.platform.shared_library_suffix)) {
      return;
    }
    const Path file = format("{}/{}", {site, unquote(before(line, contains(line, ",sha") ? ",sha" : ",,"))});
    if (ends_with(file, ".py")) distribution.sources.push_back(file);
    if (!ends_with(file, ".py") && is_library_name(probe.platform, file)) distribution.libraries.push_back(file);
  };
  string rest;
  probe.read_blocks(metadata_folder + "/RECORD", [&](string_view block) {
    rest += block;
    size_t start = 0;
    for (size_t end = rest.find('\n'); end != string::npos; start = end + 1, end = rest.find('\n', start)) {
      add(string_view(rest).substr(start, end - start));
    }
    rest.erase(0, start);
    return rest.size() < limits::head_bytes &&
           distribution.sources.size() + distribution.libraries.size() < limits::folder_entries;
  });
  add(rest);
}

}  // namespace accel

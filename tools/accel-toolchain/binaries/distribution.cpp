#include "binaries/distribution.h"

#include <algorithm>
#include "base/line_formats.h"
#include "probe/full/packages.h"
#include "python_programs.h"
#include "record/build_record.h"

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

FileLists list_files(Probe& probe, const Snapshot& snapshot, const Paths& metadata_folders, Searched searched) {
  // So many fit on any system's command line.
  constexpr size_t most_at_once = 100;
  Paths listed;
  FileLists lists;
  for (const Path& folder : metadata_folders) {
    const Probed<FileType> type = examine<FileType>([&]() -> Probed<FileType> {
      const optional<FileType> found = probe.type_of(folder + "/RECORD");
      return found ? Probed<FileType>(*found) : Absent{};
    });
    if (type.is_known() && *type == FileType::regular) listed.push_back(folder);
    lists[folder] = type.is_absent() ? Probed<Paths>(Absent{})
                                     : Unknown{value_or(type.reason(), folder + "/RECORD is not a regular file")};
  }
  for (size_t first = 0; first < listed.size(); first += most_at_once) {
    const size_t end = std::min(first + most_at_once, listed.size());
    Strings words = {*snapshot.interpreter, "-I", "-S", "-c", list_files_py, string(record_marker)};
    words.emplace_back(searched == Searched::version_files ? "version" : "");
    for (size_t at = first; at < end; ++at) words.push_back(listed[at]);
    const ProcessResult result = probe.run({words, {}, Timeout::job});
    if (!result.ok()) refuse_unknown(format("{} {}", {words[0], result.problem}));
    size_t at = first;
    Probed<Paths> files = Paths();
    for (const string& line : fields(result.out, '\n')) {
      if (at == end) break;
      if (line.empty()) {
        lists[listed[at++]] = std::exchange(files, Paths());
      } else if (starts_with(line, "!")) {
        files = Unknown{line.substr(1)};
      } else if (files.is_known()) {
        files->push_back(format("{}/{}", {parent(listed[at]), line}));
      }
    }
  }
  return lists;
}

void add_files(const Platform& platform, const Paths& files, Distribution& distribution) {
  for (const Path& file : files) {
    if (ends_with(file, ".py")) distribution.sources.push_back(file);
    if (is_library_name(platform, file)) add_once(distribution.libraries, file);
  }
}

}  // namespace accel

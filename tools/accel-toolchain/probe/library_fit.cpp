// Whether a library that lies apart from a toolkit can be used with it.
#include "base/quoting.h"
#include "probe/toolkit_probe.h"

#include <algorithm>

namespace accel {
namespace {

// The number after `start` in the one entry of the folder whose name fits.
optional<Integer> number_in_record(Probe& probe, const Path& folder, const string& start) {
  const Paths records = probe.find_paths(folder, {format("*{}[0-9]*", {start})});
  if (records.size() != 1) return {};
  return leading_number(after(base_name(records[0]), start));
}

// As in nvidia/cu13, nvidia_nccl_cu12-2.21.5.dist-info and conda-meta/cuda-version-12.9-0.json.
optional<Integer> major_by_package(Probe& probe, const Vendor& vendor, const Path& prefix) {
  string name = base_name(prefix);
  if (remove_prefix(name, vendor.label) && parse_number(name)) return parse_number(name);
  if (ends_with(parent(prefix, 2), "-packages")) {
    return number_in_record(probe, parent(prefix, 2), format("_{}_{}", {base_name(prefix), vendor.label}));
  }
  const Path environment = base_name(parent(prefix)) == "targets" ? parent(prefix, 2) : prefix;
  return number_in_record(probe, environment + "/conda-meta", vendor.backend.name + "-version-");
}

optional<Integer> major_in_text(const Vendor& vendor, string_view text) {
  for (const string& marker : vendor.major_markers) {
    for (size_t at = text.find(marker); at != string_view::npos; at = text.find(marker, at + 1)) {
      // The number must be seen to end, since the text may be cut in the middle of it.
      const string_view rest = text.substr(at + marker.size(), 8);
      const string number = leading(rest, digits);
      if (!number.empty() && number.size() < rest.size()) return parse_number(number);
    }
  }
  return {};
}

optional<Integer> major_in_file(Probe& probe, const Vendor& vendor, const Path& file) {
  constexpr size_t overlap = 64;
  optional<Integer> major = major_in_text(vendor, base_name(probe.real_path(file)) + " ");
  if (major || vendor.major_markers.empty()) return major;
  string window;
  probe.read_blocks(file, [&](string_view block) {
    window.erase(0, window.size() - std::min(window.size(), overlap));
    major = major_in_text(vendor, window.append(block));
    return !major;
  });
  return major;
}

// In a child process, since loading it runs its code.
optional<Integer> major_by_asking(Probe& probe, const Path& file, const char* function) {
  if (function == nullptr || !probe.system.has_real_root()) return {};
  const ProcessResult result =
      probe.run({{probe.system.own_path(), "ask-library", file, function}, {}, Timeout::query, file});
  const Integer version = parse_number(trim(result.out)).value_or(0);
  if (version < 1000) return {};
  return version / 1000;
}

}  // namespace

optional<string> wrong_processor(Probe& probe, const Request& request, const Path& file) {
  const optional<string> wanted = request.foreign_processor(probe.platform);
  if (!wanted) return {};
  // A static library holds such files too.
  const string header = after(probe.read_head(file), "\177ELF");
  const string found = elf_processor(number_at(header, 14, 2));
  if (header.empty() || found == *wanted) return {};
  return format("is for {}, and the build is for {}", {found, *wanted});
}

// Its package's name costs least to read, and its bytes most.
optional<string> wrong_major(Probe& probe, const Vendor& vendor, const Toolkit& toolkit, const Library& library) {
  const KnownLibrary& known = *vendor.library(library.name);
  // One without a header is the driver's, which serves every major.
  if (!toolkit.api_version || known.header.empty() || known.file.empty() || ends_with(parent(library.file), "/stubs")) {
    return {};
  }
  optional<Integer> major = library.prefix ? major_by_package(probe, vendor, *library.prefix) : std::nullopt;
  if (!major) major = major_by_asking(probe, library.file, known.runtime_function);
  if (!major) major = major_in_file(probe, vendor, library.file);
  if (!major || *major == toolkit.api_version->major) return {};
  return format("is for {} {}", {vendor.language.value_or(vendor.title), std::to_string(*major)});
}

}  // namespace accel

// The offsets and tags are those of the System V ABI and of glibc's elf.h.
#include "binaries/elf_file.h"

#include <algorithm>

#include "base/limits.h"
#include "base/platform.h"

namespace accel {
namespace {

constexpr size_t segment_header_size = 56;
constexpr size_t section_header_size = 64;
constexpr size_t symbol_size = 24;

constexpr std::uint64_t loaded_segment = 1;

string up_to_zero(const string& bytes) { return bytes.substr(0, bytes.find('\0')); }

// In the order of the file, where neighbours share one read: torch's libraries import some 40,000 names.
Strings read_names(const ByteSource& source, std::vector<size_t> offsets) {
  std::sort(offsets.begin(), offsets.end());
  Strings names;
  size_t bytes = 0;
  size_t start = 0;
  string block;
  for (const size_t offset : offsets) {
    if (block.find('\0', offset - start) == string::npos) {
      start = offset;
      block = source.read({start, limits::symbol_bytes});
    }
    names.emplace_back(block.c_str() + (offset - start));
    bytes += names.back().size();
    if (bytes >= 4 * limits::file_bytes) break;
  }
  return names;
}

}  // namespace

bool ElfFile::is_cut_short(const ByteSource& source) {
  const string header = source.read({0, 64});
  if (header.size() < 64) return starts_with(header, "\177ELF");
  if (!starts_with(header, "\177ELF\2\1")) return false;
  const Extent list = {number_at(header, 32, 8), number_at(header, 56, 2) * segment_header_size};
  if (!source.holds(list)) return true;
  const string headers = source.read(list);
  for (size_t at = 0; at < headers.size(); at += segment_header_size) {
    const Extent extent = {number_at(headers, at + 8, 8), number_at(headers, at + 32, 8)};
    if (number_at(headers, at, 4) == loaded_segment && !source.holds(extent)) return true;
  }
  return false;
}

Probed<ElfFile> ElfFile::read(std::shared_ptr<const ByteSource> source) {
  ElfFile file;
  file.source_ = std::move(source);
  file.header_ = file.source_->read({0, 64});
  const string& header = file.header_;
  if (!starts_with(header, "\177ELF")) return Absent{"is not an ELF file"};
  if (is_cut_short(*file.source_)) {
    return Absent{format("is cut short, at {} bytes", {std::to_string(file.source_->size())})};
  }
  if (header[4] == 1 || header[5] == 2) return Absent{"is for a 32-bit or big-endian processor"};
  if (header[4] != 2 || header[5] != 1) return Absent{"has a corrupt header"};
  file.processor = elf_processor(number_at(header, 18, 2));
  if (const optional<string> problem = file.read_segments()) return Absent{*problem};
  return file;
}

optional<string> ElfFile::read_segments() {
  constexpr std::uint64_t dynamic = 2;
  constexpr std::uint64_t names_loader = 3;
  constexpr std::uint64_t thread_local_data = 7;
  constexpr std::uint64_t stack = 0x6474e551;
  constexpr std::uint64_t executable = 1;
  const string headers = source_->read({number_at(header_, 32, 8), number_at(header_, 56, 2) * segment_header_size});
  std::vector<Segment> segments;
  optional<Extent> entries;
  // That is what this processor's ABI makes of a file that does not say.
  wants_executable_stack = processor == "x86_64";
  for (size_t at = 0; at < headers.size(); at += segment_header_size) {
    const std::uint64_t type = number_at(headers, at, 4);
    const Extent extent = {number_at(headers, at + 8, 8), number_at(headers, at + 32, 8)};
    if (type == loaded_segment) segments.push_back({number_at(headers, at + 16, 8), extent});
    if (type == dynamic) entries = extent;
    if (type == names_loader && interpreter.empty()) interpreter = up_to_zero(source_->read({extent.offset, 4096}));
    if (type == thread_local_data) static_tls_bytes = number_at(headers, at + 40, 8);
    if (type == stack) wants_executable_stack = (number_at(headers, at + 4, 4) & executable) != 0;
  }
  if (segments.empty()) return "has nothing to load: it is an object file, or corrupt";
  // A static program has none.
  if (!entries) return {};
  return read_dynamic_entries(*entries, segments);
}

optional<string> ElfFile::read_dynamic_entries(Extent extent, const std::vector<Segment>& segments) {
  constexpr std::uint64_t tag_needed = 1;
  constexpr std::uint64_t tag_names = 5;
  constexpr std::uint64_t tag_names_size = 10;
  constexpr std::uint64_t tag_soname = 14;
  constexpr std::uint64_t tag_rpath = 15;
  constexpr std::uint64_t tag_runpath = 29;
  constexpr std::uint64_t tag_flags = 30;
  constexpr std::uint64_t tag_needed_auditor = 0x6ffffefb;
  constexpr std::uint64_t tag_auditor = 0x6ffffefc;
  constexpr std::uint64_t static_tls = 0x10;

  const string list = source_->read({extent.offset, std::min(extent.size, limits::head_bytes)});
  std::map<std::uint64_t, std::uint64_t> entries;
  std::vector<size_t> needed_names;
  for (size_t at = 0; number_at(list, at, 8) != 0; at += 16) {
    const std::uint64_t tag = number_at(list, at, 8);
    entries[tag] = number_at(list, at + 8, 8);
    if (tag == tag_needed) needed_names.push_back(entries[tag]);
  }
  for (const Segment& segment : segments) {
    const size_t within = entries[tag_names] - segment.address;
    if (within < segment.extent.size) names_ = {segment.extent.offset + within, entries[tag_names_size]};
  }
  if (names_.offset == 0 || !source_->holds(names_)) return "has a corrupt dynamic section";
  for (const size_t index : needed_names) add_once(needed, name_at(index));
  if (entries.count(tag_soname) > 0) soname = name_at(entries[tag_soname]);
  for (const std::uint64_t tag : {tag_rpath, tag_runpath}) {
    if (entries.count(tag) > 0) run_path = name_at(entries[tag]);
  }
  names_auditor = entries.count(tag_auditor) + entries.count(tag_needed_auditor) > 0;
  if ((entries[tag_flags] & static_tls) == 0) static_tls_bytes = 0;
  return {};
}

string ElfFile::name_at(size_t index) const {
  constexpr size_t usual = 256;
  const string start = up_to_zero(source_->read({names_.offset + index, usual}));
  return start.size() < usual ? start : up_to_zero(source_->read({names_.offset + index, limits::symbol_bytes}));
}

optional<Extent> ElfFile::section(string_view name) const {
  constexpr std::uint64_t no_bytes = 8;
  const string headers = source_->read({number_at(header_, 40, 8), number_at(header_, 60, 2) * section_header_size});
  const size_t names_header = number_at(header_, 62, 2) * section_header_size;
  const size_t names_size = std::min<size_t>(number_at(headers, names_header + 32, 8), limits::head_bytes);
  const string names = source_->read({number_at(headers, names_header + 24, 8), names_size});
  for (size_t at = 0; at < headers.size(); at += section_header_size) {
    const size_t index = number_at(headers, at, 4);
    const Extent extent = {number_at(headers, at + 24, 8), number_at(headers, at + 32, 8)};
    const bool is_named = index < names.size() && up_to_zero(names.substr(index, name.size() + 1)) == name;
    if (is_named && number_at(headers, at + 4, 4) != no_bytes && source_->holds(extent)) return extent;
  }
  return {};
}

Strings ElfFile::imports() const {
  constexpr std::uint64_t global = 1;
  const Extent table = section(".dynsym").value_or(Extent());
  const string symbols = source_->read({table.offset, std::min(table.size, limits::imported_symbols * symbol_size)});
  std::vector<size_t> offsets;
  for (size_t at = symbol_size; at < symbols.size(); at += symbol_size) {
    const string_view symbol = string_view(symbols).substr(at, symbol_size);
    const bool is_import = number_at(symbol, 6, 2) == 0 && number_at(symbol, 4, 1) >> 4 == global;
    if (is_import) offsets.push_back(names_.offset + number_at(symbol, 0, 4));
  }
  return read_names(*source_, std::move(offsets));
}

//   library:  2 count (2)   8 offset of its first version (4)   12 offset of the next library (4)
//   version:  8 name (4)   12 offset of the next version (4)
Strings ElfFile::needed_versions() const {
  const Extent extent = section(".gnu.version_r").value_or(Extent());
  const string table = source_->read({extent.offset, std::min(extent.size, limits::head_bytes)});
  Strings names;
  size_t steps = 0;
  for (size_t library = 0, next = 1; next > 0 && library < table.size(); library += next) {
    size_t version = library + number_at(table, library + 8, 4);
    for (size_t left = number_at(table, library + 2, 2); left > 0 && ++steps < limits::list_entries; --left) {
      add_once(names, name_at(number_at(table, version + 8, 4)));
      version += number_at(table, version + 12, 4);
    }
    next = number_at(table, library + 12, 4);
  }
  return names;
}

bool ElfFile::has_symbol(const string& name) const {
  const string_view whole(name.c_str(), name.size() + 1);
  bool is_there = false;
  scan_extent(*source_, names_, whole.size(),
              [&](string_view block) { is_there = is_there || contains(block, whole); });
  return is_there;
}

Paths Binary::run_folders() const {
  Paths folders;
  for (const string& entry : split(replace_all(elf->run_path, "${ORIGIN}", "$ORIGIN"), ":")) {
    folders.push_back(replace_all(entry, "$ORIGIN", parent(path)));
  }
  return folders;
}

Binary read_binary(const System& system, const Path& path) {
  const Probed<std::shared_ptr<const ByteSource>> source = Probe(system).open_bytes(path);
  if (!source.is_known()) return {path, Absent{source.reason()}};
  return {path, ElfFile::read(*source), (*source)->read({0, 4}) == "\177ELF", ElfFile::is_cut_short(**source)};
}

void scan_extent(const ByteSource& source, Extent extent, size_t overlap,
                 const std::function<void(string_view)>& take) {
  constexpr size_t step = size_t{256} << 10;
  for (size_t at = 0; at < extent.size; at += step) {
    take(source.read({extent.offset + at, std::min(step + overlap, extent.size - at)}));
  }
}

}  // namespace accel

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

constexpr std::uint64_t tag_needed = 1;
constexpr std::uint64_t tag_old_hash = 4;
constexpr std::uint64_t tag_names = 5;
constexpr std::uint64_t tag_symbols = 6;
constexpr std::uint64_t tag_names_size = 10;
constexpr std::uint64_t tag_soname = 14;
constexpr std::uint64_t tag_rpath = 15;
constexpr std::uint64_t tag_runpath = 29;
constexpr std::uint64_t tag_gnu_hash = 0x6ffffef5;
constexpr std::uint64_t tag_defined_versions = 0x6ffffffc;
constexpr std::uint64_t tag_needed_versions = 0x6ffffffe;

// Real chains have a few entries, and real files a few dozen versions.
constexpr size_t longest_chain = 256;
constexpr size_t most_versions = 1024;

string up_to_zero(const string& bytes) { return bytes.substr(0, bytes.find('\0')); }

bool is_undefined(string_view symbol) { return number_at(symbol, 6, 2) == 0; }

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

Symbol::Symbol(string symbol_name) : name(std::move(symbol_name)) {
  for (const char letter : name) hash = hash * 33 + static_cast<unsigned char>(letter);
}

constexpr std::uint64_t loaded_segment = 1;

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
  if (const optional<string> problem = file.read_segments(header)) return Absent{*problem};
  return file;
}

optional<string> ElfFile::read_segments(string_view header) {
  constexpr std::uint64_t dynamic = 2;
  constexpr std::uint64_t names_loader = 3;
  const Extent list = {number_at(header, 32, 8), number_at(header, 56, 2) * segment_header_size};

  const string headers = source_->read(list);
  optional<Extent> entries;
  for (size_t at = 0; at < headers.size(); at += segment_header_size) {
    const std::uint64_t type = number_at(headers, at, 4);
    const Extent extent = {number_at(headers, at + 8, 8), number_at(headers, at + 32, 8)};
    if (type == loaded_segment) segments_.push_back({number_at(headers, at + 16, 8), extent});
    if (type == dynamic) entries = extent;
    if (type == names_loader && interpreter.empty()) interpreter = up_to_zero(source_->read({extent.offset, 4096}));
  }
  if (segments_.empty()) return "has nothing to load: it is an object file, or corrupt";
  // A static program has none.
  if (!entries) return {};
  return read_dynamic_entries(*entries);
}

optional<string> ElfFile::read_dynamic_entries(Extent extent) {
  const string list = source_->read({extent.offset, std::min(extent.size, limits::head_bytes)});
  std::vector<size_t> needed_names;
  for (size_t at = 0; number_at(list, at, 8) != 0; at += 16) {
    const std::uint64_t tag = number_at(list, at, 8);
    entries_[tag] = number_at(list, at + 8, 8);
    if (tag == tag_needed) needed_names.push_back(entries_[tag]);
  }
  if (!table(tag_names) || !table(tag_symbols)) return "has a corrupt dynamic section";
  names_ = *table(tag_names);
  symbols_ = *table(tag_symbols);
  for (const size_t index : needed_names) add_once(needed, name_at(index));
  if (entries_.count(tag_soname) > 0) soname = name_at(entries_[tag_soname]);
  if (entries_.count(tag_runpath) > 0) runpath = name_at(entries_[tag_runpath]);
  if (entries_.count(tag_rpath) > 0 && runpath.empty()) rpath = name_at(entries_[tag_rpath]);
  return read_hash_table();
}

// GNU's starts with the numbers of buckets, unhashed symbols and filter words. The old one has buckets and symbols.
optional<string> ElfFile::read_hash_table() {
  has_gnu_table_ = table(tag_gnu_hash).has_value();
  hashes_ = table(has_gnu_table_ ? tag_gnu_hash : tag_old_hash).value_or(0);
  hash_header_ = source_->read({hashes_, 16});
  const bool has_buckets = hashes_ != 0 && number_at(hash_header_, 0, 4) != 0;
  const size_t filter_bytes = has_gnu_table_ ? number_at(hash_header_, 8, 4) * 8 : 8;
  if (!has_buckets || filter_bytes == 0 || filter_bytes > limits::file_bytes) return "has a corrupt table of symbols";
  if (number_at(hash_header_, 4, 4) <= limits::imported_symbols) return {};
  return format("has more than the limit of {} symbols to resolve", {std::to_string(limits::imported_symbols)});
}

optional<size_t> ElfFile::table(std::uint64_t tag) const {
  if (entries_.count(tag) == 0) return {};
  const size_t address = entries_.at(tag);
  for (const Segment& segment : segments_) {
    if (address >= segment.address && address - segment.address < segment.extent.size) {
      return segment.extent.offset + (address - segment.address);
    }
  }
  return {};
}

string ElfFile::name_at(size_t index) const {
  constexpr size_t usual = 256;
  const string start = up_to_zero(source_->read({names_ + index, usual}));
  return start.size() < usual ? start : up_to_zero(source_->read({names_ + index, limits::symbol_bytes}));
}

optional<Extent> ElfFile::section(string_view name) const {
  const string headers = source_->read({number_at(header_, 40, 8), number_at(header_, 60, 2) * section_header_size});
  const size_t names_header = number_at(header_, 62, 2) * section_header_size;
  const string names = source_->read({number_at(headers, names_header + 24, 8), limits::head_bytes});
  for (size_t at = 0; at < headers.size(); at += section_header_size) {
    const size_t index = number_at(headers, at, 4);
    const Extent extent = {number_at(headers, at + 24, 8), number_at(headers, at + 32, 8)};
    const bool is_named = index < names.size() && up_to_zero(names.substr(index, name.size() + 1)) == name;
    if (is_named && source_->holds(extent)) return extent;
  }
  return {};
}

// GNU's table leaves out the undefined symbols, which come first.
Strings ElfFile::imports() const {
  constexpr std::uint64_t global = 1;
  size_t count = number_at(hash_header_, 4, 4);
  // Where a library exports nothing, GNU's linker does not say how many they are.
  const optional<Extent> whole = has_gnu_table_ && count <= 1 ? section(".dynsym") : std::nullopt;
  if (whole) count = std::min(whole->size / symbol_size, limits::imported_symbols);
  const string symbols = source_->read({symbols_, count * symbol_size});
  std::vector<size_t> offsets;
  for (size_t at = symbol_size; at < symbols.size(); at += symbol_size) {
    const string_view symbol = string_view(symbols).substr(at, symbol_size);
    const bool is_import = is_undefined(symbol) && number_at(symbol, 4, 1) >> 4 == global;
    if (is_import) offsets.push_back(names_ + number_at(symbol, 0, 4));
  }
  return read_names(*source_, std::move(offsets));
}

bool ElfFile::has_name(size_t offset, const string& name) const {
  if (offset == 0) return false;
  const string_view wanted(name.c_str(), name.size() + 1);
  if (offset < loaded_names_.size()) return string_view(loaded_names_).substr(offset, wanted.size()) == wanted;
  return source_->read({names_ + offset, wanted.size()}) == wanted;
}

bool ElfFile::defines(size_t index, const string& name) const {
  const string symbol = source_->read({symbols_ + index * symbol_size, symbol_size});
  return !is_undefined(symbol) && has_name(number_at(symbol, 0, 4), name);
}

bool ElfFile::exports(const Symbol& symbol) const {
  if (hashes_ == 0) return false;
  return has_gnu_table_ ? is_in_gnu_table(symbol) : is_in_old_table(symbol.name);
}

// Whole, since the filter lets through many names that a library lacks, and a read for each would take longer.
void ElfFile::load_gnu_chains() const {
  const size_t start = hashes_ + 16 + bloom_filter_.size();
  buckets_ = source_->read({start, std::min<size_t>(number_at(hash_header_, 0, 4) * 4, limits::file_bytes)});
  size_t last = 0;
  for (size_t at = 0; at < buckets_.size(); at += 4) last = std::max<size_t>(last, number_at(buckets_, at, 4));
  chains_ = source_->read({start + buckets_.size(), std::min((last + longest_chain) * 4, limits::file_bytes)});
}

// Four bytes of each symbol are kept, which saves a read for each name that is found.
void ElfFile::load_name_offsets() const {
  constexpr size_t symbols_per_read = 2048;
  const size_t start = symbols_ + number_at(hash_header_, 4, 4) * symbol_size;
  name_offsets_.resize(chains_.size() / 4);
  string block;
  for (size_t index = 0; index < name_offsets_.size(); ++index) {
    const size_t at = index % symbols_per_read * symbol_size;
    if (at == 0) block = source_->read({start + index * symbol_size, symbols_per_read * symbol_size});
    if (at >= block.size()) return;
    const string_view symbol = string_view(block).substr(at, symbol_size);
    if (!is_undefined(symbol)) name_offsets_[index] = static_cast<std::uint32_t>(number_at(symbol, 0, 4));
  }
}

// One read in place of thousands. torch's own libraries have several megabytes of names, which stay on disk.
void ElfFile::load_names_if_few() const {
  constexpr size_t most_bytes = size_t{1} << 20;
  const size_t size = entries_.count(tag_names_size) > 0 ? entries_.at(tag_names_size) : 0;
  if (size <= most_bytes) loaded_names_ = source_->read({names_, size});
}

// A filter rules out most names. A bucket then gives the first symbol of a chain of hashes, whose last is odd.
bool ElfFile::is_in_gnu_table(const Symbol& symbol) const {
  const size_t buckets = number_at(hash_header_, 0, 4);
  const size_t first_hashed = number_at(hash_header_, 4, 4);
  const size_t words = number_at(hash_header_, 8, 4);
  const size_t shift = number_at(hash_header_, 12, 4) % 32;
  if (bloom_filter_.empty()) bloom_filter_ = source_->read({hashes_ + 16, words * 8});
  const std::uint64_t word = number_at(bloom_filter_, symbol.hash / 64 % words * 8, 8);
  if (((word >> (symbol.hash % 64)) & (word >> ((symbol.hash >> shift) % 64)) & 1) == 0) return false;

  if (buckets_.empty()) load_gnu_chains();
  const size_t first = number_at(buckets_, symbol.hash % buckets * 4, 4);
  if (first == 0 || first < first_hashed) return false;
  const size_t start = first - first_hashed;
  for (size_t at = start; at < std::min(start + longest_chain, chains_.size() / 4); ++at) {
    const std::uint64_t hash = number_at(chains_, at * 4, 4);
    if ((hash | 1) == (symbol.hash | 1)) {
      if (name_offsets_.empty()) {
        load_name_offsets();
        load_names_if_few();
      }
      if (has_name(name_offsets_[at], symbol.name)) return true;
    }
    if ((hash & 1) != 0) break;
  }
  return false;
}

bool ElfFile::is_in_old_table(const string& name) const {
  std::uint32_t hash = 0;
  for (const char letter : name) {
    hash = (hash << 4) + static_cast<unsigned char>(letter);
    hash = (hash ^ ((hash & 0xf0000000) >> 24)) & 0x0fffffff;
  }
  const size_t buckets = number_at(hash_header_, 0, 4);
  const auto entry = [&](size_t index) { return number_at(source_->read({hashes_ + 8 + index * 4, 4}), 0, 4); };
  size_t index = entry(hash % buckets);
  for (size_t step = 0; index != 0 && step < longest_chain; ++step, index = entry(buckets + index)) {
    if (defines(index, name)) return true;
  }
  return false;
}

// A list of libraries, each with a list of versions. Each entry gives the distance to the next.
std::vector<VersionNeed> ElfFile::needed_versions() const {
  constexpr std::uint64_t weak = 2;
  std::vector<VersionNeed> needs;
  size_t steps = 0;
  for (optional<size_t> at = table(tag_needed_versions); at && steps < most_versions;) {
    const string library = source_->read({*at, 16});
    size_t distance = number_at(library, 8, 4);
    for (size_t place = *at + distance; ++steps < most_versions && distance != 0; place += distance) {
      const string version = source_->read({place, 16});
      distance = number_at(version, 12, 4);
      if ((number_at(version, 4, 2) & weak) != 0) continue;
      needs.push_back({name_at(number_at(library, 4, 4)), name_at(number_at(version, 8, 4))});
    }
    if (number_at(library, 12, 4) == 0) break;
    *at += number_at(library, 12, 4);
  }
  return needs;
}

const Strings& ElfFile::defined_versions() const {
  Strings& versions = defined_versions_;
  if (!versions.empty()) return versions;
  for (optional<size_t> at = table(tag_defined_versions); at && versions.size() < most_versions;) {
    const string version = source_->read({*at, 20});
    versions.push_back(name_at(number_at(source_->read({*at + number_at(version, 12, 4), 4}), 0, 4)));
    if (number_at(version, 16, 4) == 0) break;
    *at += number_at(version, 16, 4);
  }
  return versions;
}

}  // namespace accel

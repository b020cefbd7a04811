// Reading a shared library or program as the loader does. The format is ELF's, for 64 bits and little-endian.
#pragma once

#include <memory>

#include "base/full/byte_source.h"
#include "base/paths.h"
#include "base/probed.h"

namespace accel {

// A version of another library's symbols, such as GLIBC_2.34 of libc.so.6.
struct VersionNeed {
  string library;
  string version;
};

// A name to look up, hashed once for all the libraries that are asked.
struct Symbol {
  explicit Symbol(string symbol_name);
  string name;
  std::uint32_t hash = 5381;
};

class ElfFile {
 public:
  // Absent, with the reason, if it is not ELF, or is cut, corrupt or of a kind that is not read.
  static Probed<ElfFile> read(std::shared_ptr<const ByteSource> source);
  static bool is_cut_short(const ByteSource& source);

  string processor;  // as in wheel names
  Path interpreter;  // the loader that a program asks for
  string soname;
  Strings needed;
  string rpath;
  string runpath;

  [[nodiscard]] const ByteSource& bytes() const { return *source_; }
  [[nodiscard]] optional<Extent> section(string_view name) const;

  // Those that must be resolved, which leaves out the weak ones.
  [[nodiscard]] Strings imports() const;
  [[nodiscard]] bool exports(const Symbol& symbol) const;
  [[nodiscard]] std::vector<VersionNeed> needed_versions() const;
  [[nodiscard]] const Strings& defined_versions() const;

 private:
  struct Segment {
    size_t address = 0;
    Extent extent;
  };

  // Each returns what is wrong with the file.
  optional<string> read_segments(string_view header);
  optional<string> read_dynamic_entries(Extent extent);
  optional<string> read_hash_table();

  // Where in the file the table lies that a dynamic entry points to.
  [[nodiscard]] optional<size_t> table(std::uint64_t tag) const;
  [[nodiscard]] string name_at(size_t index) const;
  [[nodiscard]] bool defines(size_t index, const string& name) const;
  [[nodiscard]] bool has_name(size_t offset, const string& name) const;
  void load_gnu_chains() const;
  void load_name_offsets() const;
  void load_names_if_few() const;
  [[nodiscard]] bool is_in_gnu_table(const Symbol& symbol) const;
  [[nodiscard]] bool is_in_old_table(const string& name) const;

  std::shared_ptr<const ByteSource> source_;
  string header_;
  std::vector<Segment> segments_;
  std::map<std::uint64_t, std::uint64_t> entries_;
  size_t names_ = 0;
  size_t symbols_ = 0;
  size_t hashes_ = 0;
  string hash_header_;
  bool has_gnu_table_ = false;
  // Read on the first lookup, since most libraries are never asked.
  mutable Strings defined_versions_;
  mutable string bloom_filter_;
  mutable string buckets_;
  mutable string chains_;
  mutable string loaded_names_;
  mutable std::vector<std::uint32_t> name_offsets_;  // of the symbols in the chains; 0 for an undefined one
};

}  // namespace accel

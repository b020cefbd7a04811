// What the loader cannot tell of a shared library or program. The format is ELF's, for 64 bits and little-endian.
#pragma once

#include <memory>

#include "base/full/byte_source.h"
#include "probe/probe.h"

namespace accel {

class ElfFile {
 public:
  // Absent, with the reason, if it is not ELF, or is cut, corrupt or of a kind that is not read.
  static Probed<ElfFile> read(std::shared_ptr<const ByteSource> source);
  static bool is_cut_short(const ByteSource& source);

  string processor;  // as in wheel names
  Path interpreter;  // the loader that a program asks for
  string soname;
  Strings needed;
  string run_path;  // its RUNPATH, or else its RPATH
  bool names_auditor = false;
  bool wants_executable_stack = false;
  size_t static_tls_bytes = 0;

  [[nodiscard]] const ByteSource& bytes() const { return *source_; }
  // Nothing for one that has no bytes in the file.
  [[nodiscard]] optional<Extent> section(string_view name) const;
  // Those that must be resolved, which leaves out the weak ones.
  [[nodiscard]] Strings imports() const;
  // Of the symbol versions that it needs, such as GLIBC_2.34.
  [[nodiscard]] Strings needed_versions() const;
  [[nodiscard]] bool has_symbol(const string& name) const;

 private:
  struct Segment {
    size_t address = 0;
    Extent extent;
  };

  // Each returns what is wrong with the file.
  optional<string> read_segments();
  optional<string> read_dynamic_entries(Extent extent, const std::vector<Segment>& segments);

  [[nodiscard]] string name_at(size_t index) const;

  std::shared_ptr<const ByteSource> source_;
  string header_;
  Extent names_;
};

struct Binary {
  Path path;
  Probed<ElfFile> elf;
  bool starts_as_elf = false;
  bool is_cut_short = false;

  // Those of its run path, with $ORIGIN filled in.
  [[nodiscard]] Paths run_folders() const;
};

// Opens the file, and reads its headers alone.
Binary read_binary(const System& system, const Path& path);

// Hands over a part of a file in blocks, each of which repeats the last `overlap` bytes of the one before.
void scan_extent(const ByteSource& source, Extent extent, size_t overlap, const std::function<void(string_view)>& take);

}  // namespace accel

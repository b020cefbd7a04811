// Which file the loader takes for a library's name.
#pragma once

#include "binaries/elf_file.h"
#include "probe/probe.h"

namespace accel {

struct Binary {
  Path path;
  Probed<ElfFile> elf;
  bool starts_as_elf = false;
  bool is_cut_short = false;
  bool is_of_other_class = false;  // 32-bit or big-endian
};

// Opens the file, and reads its headers alone.
Binary read_binary(const System& system, const Path& path);

// Keeps each file that it has opened, and each answer of the system's loader.
class LibrarySearch {
 public:
  // `host` is the program that will do the loading.
  LibrarySearch(const System& looked_at, const Path& host);

  const System& system;

  const Binary& open(const Path& path);
  const Binary& host() { return open(host_); }

  // In the first of these folders that has one for this processor.
  const Binary* find_in(const Paths& folders, const string& name);
  // Where the system's loader finds them by itself, through its cache and its own folders. Nothing is run but it.
  void ask_loader(const Strings& names);
  const Binary* find_by_loader(const string& name);

 private:
  Path host_;
  std::map<Path, Binary> binaries_;
  StringMap answers_;
};

// From `ld.so --list`, by name:
//   libz.so.1 => /lib/x86_64-linux-gnu/libz.so.1 (0x00007f1c2a000000)
//   /lib64/ld-linux-x86-64.so.2 (0x00007f1c2b000000)
StringMap parse_loader_list(string_view text);

}  // namespace accel

// What glibc's loader prints when it lists a program's libraries.
#pragma once

#include "model/health.h"

namespace accel {

struct LoaderOutput {
  StringMap found;  // by the name that each was asked for
  Strings missing;
  // These are by the file that has the problem.
  std::map<Path, Strings> undefined_symbols;
  std::map<Path, LoadFailure> failures;
};

//   libz.so.1 => /lib/libz.so.1 (0x00007f1c2a000000)
//   libx.so => not found
//   python: /lib/libc.so.6: version `GLIBC_2.99' not found (required by /site/_C.so)
//   undefined symbol: added, version V2 <tab> (/site/_C.so)
//   ERROR: ld.so: object '/site/_C.so' from LD_PRELOAD cannot be preloaded (ELF file OS ABI invalid): ignored.
LoaderOutput parse_loader_output(string_view listing, string_view complaints);

SymbolOwner owner_of_symbol(string_view name);

}  // namespace accel

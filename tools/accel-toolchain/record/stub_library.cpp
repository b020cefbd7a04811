#include "record/stub_library.h"

#include "base/errors.h"
#include "probe/probe.h"

namespace accel {
namespace {

// Any word that could be a function's name will do: one too many does no harm.
string stub_source(Probe& probe, const StubLibrary& stub) {
  StringMap names;
  probe.scan_file(stub.header, " " + stub.name_start, 96, [&](string_view rest) {
    const string name = leading(rest, name_characters);
    if (!name.empty() && name[0] >= 'A' && name[0] <= 'Z') names[stub.name_start + name];
    return false;
  });
  probe.scan_file(stub.header, "(" + stub.name_start, 96, [&](string_view rest) {
    for (const string& ending : stub.name_endings) names[stub.name_start + leading(rest, name_characters) + ending];
    return false;
  });
  string source = format("extern \"C\" {\nstatic int stub() { return {}; }\n", {std::to_string(stub.status)});
  for (const auto& entry : names) source += format("int {}() __attribute__((alias(\"stub\")));\n", {entry.first});
  return source + "}\n";
}

}  // namespace

void make_stub_library(System& system, const StubLibrary& stub) {
  Probe probe(system);
  if (probe.exists(stub.file)) return;
  const ScratchFolder scratch(system);
  const Path source = scratch.path + "/stub.cpp";
  const Path made = scratch.path + "/stub";
  system.write_file(source, stub_source(probe, stub));
  const ProcessResult result =
      probe.run({{stub.compiler, "-shared", "-fPIC", "-nostdlib", "-Wl,-soname," + stub.soname, source, "-o", made},
                 {},
                 Timeout::job});
  if (!result.ok()) {
    throw Failure(format("cannot make a stub of {}: {} {}", {stub.soname, stub.compiler, result.problem}));
  }
  string bytes;
  probe.read_blocks(made, [&](string_view block) {
    bytes += block;
    return true;
  });
  system.write_file(stub.file, bytes);
}

}  // namespace accel

// A library that only lets a build link, made from the header that declares its functions.
#include "record/generated_folder.h"

#include <chrono>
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
  // Builds may run side by side, so each makes a file of its own, and the stub is a link to a whole one.
  const Path source = stub.file + ".cpp";
  const Path made =
      format("{}-{}", {stub.file, std::to_string(std::chrono::steady_clock::now().time_since_epoch().count())});
  system.write_file(source, stub_source(probe, stub));
  const ProcessResult result =
      probe.run({{stub.compiler, "-shared", "-fPIC", "-nostdlib", "-Wl,-soname," + stub.soname, source, "-o", made},
                 {},
                 Timeout::job});
  if (!result.ok()) {
    throw Failure(format("cannot make a stub of {}: {} {}", {stub.soname, stub.compiler, result.problem}));
  }
  system.write_link(stub.file, made);
}

}  // namespace accel

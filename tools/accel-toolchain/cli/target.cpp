#include "cli/target.h"

#include "base/limits.h"
#include "base/paths.h"
#include "base/quoting.h"
#include "host/files.h"
#include "host/process.h"
#include "torch/packages.h"

namespace accel {
namespace {

// Python's zipfile does the unpacking, as a stream. This prints the version, and what follows the first marker.
constexpr View read_wheel = R"(
import email, re, sys, zipfile
marked = re.compile(sys.argv[2].encode() + rb"[0-9]+;[ -~]*")
longest = int(sys.argv[3])
with zipfile.ZipFile(sys.argv[1]) as wheel:
    names = wheel.namelist()
    metadata = [name for name in names if re.fullmatch(r"[^/]+\.dist-info/METADATA", name)]
    if not metadata:
        sys.exit("it has no METADATA")
    print(email.message_from_bytes(wheel.open(metadata[0]).read(1 << 16))["Version"] or "")
    for name in [name for name in names if name.endswith(".py")] + [name for name in names if re.search(r"\.(so|dylib)\b", name)]:
        with wheel.open(name) as member:
            window = b""
            for block in iter(lambda: member.read(1 << 20), b""):
                window = window[-longest:] + block
                found = marked.search(window)
                if found:
                    print(marked.search(window + member.read(longest)).group()[:longest + 64].decode())
                    sys.exit()
)";

BuildRecord record_in_file(const string& path) {
  BuildRecord record;
  host::scan_file(path, record_marker, limits::record_bytes, [&](View text) {
    record = parse_record(text);
    return !record.empty();
  });
  return record;
}

// Python files first: they are small, and binaries can be gigabytes.
BuildRecord record_in_files(const Words& paths) {
  for (const bool python : {true, false}) {
    for (const string& path : paths) {
      const bool binary = contains(base_name(path), ".so") || ends_with(path, ".dylib");
      BuildRecord record = (python ? ends_with(path, ".py") : binary) ? record_in_file(path) : BuildRecord();
      if (!record.empty()) return record;
    }
  }
  return {};
}

void read_wheel_file(Target& target, const Python& python) {
  if (python.executable.empty()) {
    target.problem = fill("{} is a wheel, and there is no Python to open it with", {target.name});
    return;
  }
  const host::Outcome outcome =
      host::run({python.executable, "-I", "-c", string(read_wheel), host::absolute_path(target.name),
                 string(record_marker), std::to_string(limits::record_bytes)},
                {}, host::Pace::job);
  const Words complaint = lines(outcome.err);
  if (!outcome.ok()) {
    target.problem = fill("{} is not a readable wheel: {}",
                          {target.name, complaint.empty() ? outcome.problem : excerpt(complaint.back())});
  }
  target.version = trim(before(outcome.out, "\n"));
  target.record = parse_record(after(outcome.out, record_marker));
}

void read_installed(Target& target, const Python& python) {
  const Table installed = installed_packages(python.module_path);
  const string& metadata = get(installed, package_key(target.name));
  Words files;
  if (!metadata.empty()) {
    target.version = metadata_version(metadata);
    for (const string& line : lines(host::read_text(metadata + "/RECORD").text)) {
      files.push_back(fill("{}/{}", {parent(metadata), unquote(before(line, contains(line, ",sha") ? ",sha" : ",,"))}));
    }
  }
  for (const string& folder : python.module_path) {
    const string package = fill("{}/{}", {folder, target.name});
    if (files.empty() && host::exists(package + "/__init__.py")) files = host::find_paths(package, {"*", "*/*"});
  }
  target.record = record_in_files(files);
  if (!metadata.empty() || !files.empty()) return;
  Words names;
  for (const auto& entry : installed) names.push_back(entry.first);
  target.problem = fill("{} is neither a file nor a package installed for {}{}",
                        {target.name, either(trim(fill("{} {}", {python.executable, python.problem})), "any Python"),
                         suggestion(package_key(target.name), names)});
}

}  // namespace

Target read_target(const string& name, const Python& python) {
  Target target;
  target.name = name;
  // A bare name means the installed package, also where its source folder lies in the current one.
  if (!host::exists(name) || (host::is_folder(name) && !contains(name, "/") && name != ".")) {
    read_installed(target, python);
  } else if (host::is_folder(name)) {
    target.record = record_in_files(host::find_paths(name, {"*", "*/*"}));
  } else if (ends_with(name, ".whl")) {
    read_wheel_file(target, python);
  } else {
    target.record = record_in_file(name);
  }
  return target;
}

}  // namespace accel

#include "report/saved_machine.h"

#include "base/errors.h"
#include "base/limits.h"
#include "base/quoting.h"
#include "probe/probe.h"
#include "report/stored_fields.h"
#include "system/full/operations.h"
#include "vendors/needs.h"
#include "vendors/registry.h"

namespace accel {
namespace {

constexpr const char* file_kind = "accel-toolchain machine";
constexpr const char* save_again = "save it with: accel-toolchain report --save FILE";

void check_header(const ParsedJson& parsed, const string& name) {
  const bool is_ours = parsed.value["kind"].as_text() == file_kind;
  if (parsed.error) {
    const char* problem = is_ours ? "is damaged or cut short" : "is not a saved machine";
    throw Failure(format("{} {}: {}; {}", {name, problem, *parsed.error, save_again}));
  }
  const optional<Integer> number = parse_number(parsed.value["format"].text);
  if (!is_ours) throw Failure(format("{} is not a saved machine; {}", {name, save_again}));
  if (number.value_or(0) < 1) {
    throw Failure(format("{} is damaged: its format is not a whole number from 1 on; {}", {name, save_again}));
  }
  if (number > saved_machine_format) {
    throw Failure(format("{} has format {}, and this program reads up to {}; update this program from its repository",
                         {name, parsed.value["format"].text, std::to_string(saved_machine_format)}));
  }
}

// Those of a later release have no rules here, and are passed over. If none is left, nothing is known of any.
std::vector<VendorSnapshot> known_vendors(const Snapshot& snapshot) {
  std::vector<VendorSnapshot> known;
  for (const Vendor& vendor : vendors()) {
    if (const VendorSnapshot* saved = snapshot_of(snapshot, vendor.backend)) known.push_back(*saved);
  }
  if (!known.empty()) return known;
  for (const Vendor& vendor : vendors()) {
    known.push_back({vendor.backend, {}, Unknown{"the saved file does not say"}, {}});
  }
  return known;
}

// A file that another process has only just begun is taken for another node's.
bool is_another_nodes(const System& system, const Path& file, const optional<string>& node) {
  const ParsedJson saved = parse_json(Probe(system).read_text(file).value_or(""));
  const optional<string> other = saved.value["snapshot"]["system"]["node"].as_text();
  return node && (saved.error || (other && other != node));
}

// Nodes can share a host name, as containers do. The first gets the plain name.
void save_into_folder(System& system, const SystemDetails& details, const Path& folder, const string& text) {
  const Path stem = format("{}/{}", {folder, percent_encoded(details.host_name.value_or("localhost"))});
  if (system.operations().write_new_file(stem + ".json", text)) return;
  const bool is_taken = is_another_nodes(system, stem + ".json", details.node);
  system.write_named_file(is_taken ? format("{}-{}.json", {stem, *details.node}) : stem + ".json", text);
}

}  // namespace

string saved_machine_text(Machine machine, const Secrets& secrets) {
  Fields fields;
  string kind = file_kind;
  Integer number = saved_machine_format;
  fields("kind", kind);
  fields("format", number);
  fields("request", machine.request);
  fields("snapshot", machine.snapshot);
  return write_json(secrets.hidden_in_json(fields.take_saved()));
}

Machine parse_saved_machine(string_view text, const string& name) {
  const ParsedJson parsed = parse_json(text);
  check_header(parsed, name);
  Machine machine;
  Fields fields(parsed.value);
  // A fact can be unknown, but a request cannot.
  if (!fields("request", machine.request)) {
    throw Failure(format("{} is damaged: its request cannot be read; {}", {name, save_again}));
  }
  fields("snapshot", machine.snapshot);
  machine.snapshot.vendors = known_vendors(machine.snapshot);
  const optional<Backend>& backend = machine.request.backend;
  if (backend && !has(backend_names(), backend->name)) {
    throw Failure(
        format("{} asks for the backend {}, which this program does not know; update this program from its repository",
               {name, backend->name}));
  }
  return machine;
}

void save_machine(System& system, const Machine& machine, const Path& path) {
  const string text = saved_machine_text(machine, system.secrets);
  // What is saved must open again.
  if (text.size() > limits::file_bytes || parse_json(text).error) {
    throw Failure(format("cannot save {}: this machine's description is over the limit of {} MiB or {} values",
                         {path, std::to_string(limits::file_bytes >> 20), std::to_string(limits::json_values)}));
  }
  if (path == "-") {
    system.print_json(parse_json(text).value);
  } else if (ends_with(path, "/") || Probe(system).is_folder(path)) {
    save_into_folder(system, machine.snapshot.system, system.absolute_path(path), text);
  } else {
    system.write_named_file(system.absolute_path(path), text);
  }
}

Machine load_machine(System& system, const Path& path) {
  const string name = path == "-" ? "standard input" : path;
  string text;
  system.operations().read_named_file(path, [&](string_view block) {
    text += block;
    return text.size() <= limits::file_bytes;
  });
  if (text.size() > limits::file_bytes) {
    throw Failure(
        format("{} is over the limit of {} MiB; {}", {name, std::to_string(limits::file_bytes >> 20), save_again}));
  }
  if (text.find('\0') != string::npos) {
    throw Failure(format("{} holds NUL bytes, so it is not UTF-8 text; {}", {name, save_again}));
  }
  remove_prefix(text, "\xEF\xBB\xBF");
  return parse_saved_machine(text, name);
}

}  // namespace accel

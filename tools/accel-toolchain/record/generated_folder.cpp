#include "record/generated_folder.h"

#include "base/errors.h"
#include "base/quoting.h"
#include "probe/probe.h"

namespace accel {
namespace {

Path record_file(const Path& folder) { return folder + "/accel/build-record.txt"; }

}  // namespace

void write_tree(System& system, const Request& request, const BuildSettings& settings) {
  if (!settings.has_tree()) return;
  const Path& folder = settings.tree_folder;
  if (!request.output_folder) system.make_private_folder(parent(folder));
  for (const auto& [name, target] : settings.links) system.write_link(format("{}/{}", {folder, name}), target);
  for (const auto& [name, text] : settings.files) system.write_file(format("{}/{}", {folder, name}), text);
  for (const auto& [name, line] : settings.scripts) system.write_script(format("{}/{}", {folder, name}), line);
  if (settings.environment_file) {
    string text;
    for (const auto& [name, value] : settings.environment) text += format("{}={}\n", {name, percent_encoded(value)});
    system.write_file(*settings.environment_file, text);
  }
  if (settings.stub) make_stub_library(system, *settings.stub);
}

void write_version_files(System& system, const Path& folder, const Plan& plan) {
  const BuildRecord record = make_record(plan);
  system.write_file(folder + "/accel/version.h", version_header(record, "ACCEL"));
  system.write_file(record_file(folder), record_text(record) + "\n");
}

BuildRecord read_generated_record(const System& system, const Path& folder) {
  BuildRecord record = parse_record(after(Probe(system).read_head(record_file(folder)), record_marker));
  if (get(record, "backend").empty()) {
    throw Failure(format("{} holds no build record; run generate --out on that folder first", {record_file(folder)}));
  }
  return record;
}

}  // namespace accel

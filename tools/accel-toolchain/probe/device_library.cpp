#include "probe/device_library.h"

#include "base/json.h"
#include "base/quoting.h"
#include "probe/device_tools.h"

namespace accel {
namespace {

constexpr string_view library_marker = "\naccel-library\n";

}  // namespace

string library_answer_text(const LibraryAnswer& answer) {
  Json devices = Json::array();
  for (const Device& device : answer.devices) {
    Json entry;
    entry.set("name", device.name).set("gpu", Json::boolean(device.is_gpu)).set("architecture", device.architecture);
    devices.push(entry.set("uuid", device.uuid).set("memory_mib", Json::number(device.memory_mib)));
  }
  Json json;
  json.set("loaded", Json::boolean(answer.is_loaded)).set("api_version", answer.api_version).set("devices", devices);
  if (answer.failure) {
    json.set("error", answer.failure->message).set("error_code", Json::number(answer.failure->error_code));
  }
  return string(library_marker) + write_json(json);
}

LibraryAnswer parse_library_answer(string_view text) {
  const Json json = parse_leading_json(after(text, library_marker));
  LibraryAnswer answer;
  answer.is_loaded = json["loaded"].text == "true";
  answer.api_version = parse_version(json["api_version"].text);
  for (const Json& entry : json["devices"].items) {
    Device& device = add_device(answer.devices, excerpt(entry["name"].text));
    device.is_gpu = entry["gpu"].text == "true";
    device.architecture = entry["architecture"].as_text();
    device.uuid = entry["uuid"].as_text();
    device.memory_mib = parse_number(entry["memory_mib"].text);
  }
  if (const optional<string> error = json["error"].as_text()) {
    answer.failure = ProbeFailure{ProbeFailure::Cause::tool_failed, *error, parse_number(json["error_code"].text)};
  }
  return answer;
}

LibraryOutcome ask_library(Probe& probe, Inventory& inventory, const StringMap& environment_changes) {
  if (!probe.system.has_real_root() || inventory.depth == Depth::files) return LibraryOutcome::absent;
  const string library = format("the {} library", {inventory.kind});
  const ProcessResult result = probe.skipping_unanswered().run(
      {{probe.system.own_path(), "ask-library", inventory.kind}, environment_changes, Timeout::query, inventory.kind});
  if (!result.ok()) {
    note_failure(inventory, library, result.problem);
    return LibraryOutcome::silent;
  }
  LibraryAnswer answer = parse_library_answer(result.out);
  inventory.api_version = answer.api_version;
  if (answer.failure) {
    note_failure(inventory, library, answer.failure->message);
    inventory.failures.back().error_code = answer.failure->error_code;
    return LibraryOutcome::refused;
  }
  inventory.devices = std::move(answer.devices);
  return answer.is_loaded ? LibraryOutcome::listed : LibraryOutcome::absent;
}

DeviceKind api_kind(const char* name, LibraryAnswer (*query)(const System& system)) {
  DeviceKind kind{name, [](Probe& probe, Inventory& inventory) { ask_library(probe, inventory); }};
  kind.is_api = true;
  kind.query_library = query;
  return kind;
}

}  // namespace accel

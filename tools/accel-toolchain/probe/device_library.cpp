#include "probe/device_library.h"

#include "base/quoting.h"
#include "probe/device_tools.h"

namespace accel {
namespace {

constexpr string_view library_marker = "\naccel-library\n";

}  // namespace

string library_answer_text(const LibraryAnswer& answer) {
  string text =
      format("{}{} {}\n", {library_marker, answer.is_loaded ? "loaded" : "absent", text_of(answer.api_version)});
  if (const optional<ProbeFailure>& failure = answer.failure) {
    text += format("failure {} {}\n", {percent_encoded(failure->message),
                                       failure->error_code ? std::to_string(*failure->error_code) : ""});
  }
  for (const Device& device : answer.devices) {
    text += device.is_gpu ? "gpu" : "other";
    for (const optional<string>& part : {device.name, device.architecture, device.uuid}) {
      text += " " + percent_encoded(part.value_or(""));
    }
    text += format(" {}\n", {device.memory_mib ? std::to_string(*device.memory_mib) : ""});
  }
  return text;
}

LibraryAnswer parse_library_answer(string_view text) {
  LibraryAnswer answer;
  for (const string& line : lines(after(text, library_marker))) {
    Strings parts = fields(line, ' ');
    for (string& part : parts) part = percent_decoded(part);
    if (parts.size() == 2 && (parts[0] == "loaded" || parts[0] == "absent")) {
      answer.is_loaded = parts[0] == "loaded";
      answer.api_version = parse_version_numbers(parts[1]);
    } else if (parts.size() == 3 && parts[0] == "failure") {
      answer.failure = ProbeFailure{ProbeFailure::Cause::tool_failed, parts[1], parse_number(parts[2])};
    } else if (parts.size() == 5 && (parts[0] == "gpu" || parts[0] == "other")) {
      const optional<string> name = known_value(excerpt(parts[1]));
      answer.devices.push_back({std::to_string(answer.devices.size()), name, non_empty(parts[2]), non_empty(parts[3]),
                                parse_number(parts[4])});
      answer.devices.back().is_gpu = parts[0] == "gpu";
    }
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

}  // namespace accel

#include "base/errors.h"
#include "cli/full/full_commands.h"
#include "output/full/for_programs.h"
#include "testing/capability_probe.h"

namespace accel {
namespace {

Json answer_json(const string& name, optional<bool> holds, bool is_required, const optional<string>& reason) {
  Json json;
  json.set("name", name).set("holds", Json::boolean(holds)).set("required", Json::boolean(is_required));
  return json.set("reason", reason);
}

// pytest asks for a whole suite at once, so a malformed capability gets an answer of its own.
int answer_as_json(System& system, CapabilityProbe& probe, const Strings& texts) {
  Capabilities capabilities;
  Json answers = Json::array();
  int status = 0;
  for (const string& text : texts) {
    try {
      capabilities.push_back(parse_capability(text, probe.machine().kinds));
    } catch (const UsageError& error) {
      answers.push(answer_json(text, {}, true, error.what()));
      status = 2;
    }
  }
  probe.probe(capabilities);
  for (const Capability& capability : capabilities) {
    const optional<string> reason = why_lacking(capability, probe.machine());
    if (reason && status == 0) status = 1;
    answers.push(answer_json(capability.text, !reason, reason && probe.is_required(capability), reason));
  }
  system.print_json(json_document().set("capabilities", answers));
  return status;
}

int run_has(System& system, const Arguments& arguments) {
  CapabilityProbe probe(system, read_request(system, arguments),
                        {arguments.flags, option_value(system, arguments, "record")});
  const Strings texts = bounded_list(Setting{"the list of capabilities", join(arguments.operands)});
  if (texts.empty()) throw UsageError("has needs a capability, such as gpu");
  if (arguments.given("json")) return answer_as_json(system, probe, texts);
  const Capabilities capabilities = probe.parse(texts);
  probe.probe(capabilities);
  int status = 0;
  for (const Capability& capability : capabilities) {
    const optional<string> reason = why_lacking(capability, probe.machine());
    if (!reason) continue;
    print_line(system, format("no {}: {}", {capability.text, *reason}));
    status = 1;
  }
  return status;
}

}  // namespace

Subcommand has_command() {
  const Options options = {json_option, flag_option, record_option};
  return {"has",   run_has,           "Exit 0 if all hold, as in: has gpus:2+ cpu:avx2",
          options, Operands::several, "CAPABILITY..."};
}

}  // namespace accel

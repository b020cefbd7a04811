// has, and the two commands behind accel_add_test.
#include "base/errors.h"
#include "base/quoting.h"
#include "cli/abilities.h"
#include "cli/commands.h"
#include "cli/request.h"
#include "decide/sharing.h"
#include "host/system.h"
#include "host/writing.h"
#include "output/devices.h"
#include "output/verdict.h"

namespace accel {
namespace {

constexpr int skip_status = 77;

Json truth(bool value) { return Json::literal(value ? "true" : "false"); }

// GPUS n is a requirement like any other.
Capabilities test_requirements(const Prober& prober, const string& list, long gpus) {
  Words texts = list_items(list);
  if (gpus > 0) texts.push_back(fill("gpus:{}+", {std::to_string(gpus)}));
  return prober.parse(texts);
}

}  // namespace

int run_has(const Arguments& arguments) {
  Prober prober(arguments);
  const bool as_json = arguments.given("json");
  const Words texts = bounded_list({join(arguments.operands), "the list of capabilities"});
  if (texts.empty()) throw UsageError("has needs a capability, such as cuda");
  Capabilities known;
  Json answers = Json::array();
  int status = 0;
  for (const string& text : texts) {
    try {
      known.push_back(prober.parse({text})[0]);
    } catch (const UsageError& error) {
      if (!as_json) throw;
      answers.push(
          Json().set("name", text).set("holds", Json()).set("required", truth(true)).set("reason", View(error.what())));
      status = 2;
    }
  }
  prober.probe(known);
  for (const Capability& capability : known) {
    const string reason = why_lacking(capability, prober.abilities);
    if (!reason.empty() && status == 0) status = 1;
    if (as_json) {
      const bool required = !reason.empty() && prober.is_required(capability);
      answers.push(Json()
                       .set("name", capability.text)
                       .set("holds", truth(reason.empty()))
                       .set("required", truth(required))
                       .set("reason", reason));
    } else if (!reason.empty()) {
      host::print(printable(fill("no {}: {}\n", {capability.text, reason})));
    }
  }
  if (as_json) host::print(json_document().set("capabilities", answers).dump() + "\n");
  return status;
}

// Each operand is GPUS/PERCENT/REQUIREMENTS. Prints each test's RESOURCE_GROUPS, or "none", on a line.
int run_plan_tests(const Arguments& arguments) {
  Prober prober(arguments);
  bool shared = false;
  for (const string& test : arguments.operands) {
    const long gpus = number(before(test, "/"));
    Capabilities capabilities;
    try {
      capabilities = test_requirements(prober, after(after(test, "/"), "/"), gpus);
    } catch (const UsageError&) {
      // That test alone fails, with the message, when it runs.
      capabilities.clear();
    }
    bool needs_devices = false;
    for (const Capability& capability : capabilities) needs_devices = needs_devices || needs_accelerator(capability);
    // Every folder's plan lists every kind, since CTest keeps the last file alone.
    if (needs_devices) prober.probe(prober.parse(device_kinds()));
    const Placement placement =
        place_test(capabilities, gpus > 0 && needs_devices ? static_cast<size_t>(gpus) : 0, prober.abilities);
    shared = shared || placement.inventory != nullptr;
    host::print(placement.inventory == nullptr
                    ? "none\n"
                    : resource_groups(placement, number(before(after(test, "/"), "/"))) + "\n");
  }
  if (shared) host::write_file(arguments.required("out"), ctest_resources(prober.abilities.inventories));
  return 0;
}

int run_test(const Arguments& arguments) {
  Prober prober(arguments);
  const long gpus = number(get(arguments.options, "gpus"));
  Capabilities capabilities = test_requirements(prober, get(arguments.options, "requires"), gpus);
  narrow_to_one_kind(capabilities);
  prober.probe(capabilities);
  const Placement placement = place_test(capabilities, gpus > 0 ? static_cast<size_t>(gpus) : 0, prober.abilities);

  Words reasons;
  Capabilities lacking;
  for (const Capability& capability : capabilities) {
    // The test is about to be confined to devices that suit it.
    if (is_about_each_device(capability) && placement.inventory != nullptr &&
        has(capability.kinds, placement.inventory->kind)) {
      continue;
    }
    const string reason = why_lacking(capability, prober.abilities);
    if (reason.empty()) continue;
    reasons.push_back(fill("no {}: {}", {capability.text, reason}));
    lacking.push_back(capability);
  }
  if (reasons.empty()) {
    const Table& environment = prober.abilities.environment;
    return start_command(
        arguments.operands,
        placement.inventory == nullptr
            ? Table()
            : worker_environment(*placement.inventory, usable_positions(placement, environment), environment));
  }
  bool required = false;
  for (const Capability& capability : lacking) required = required || prober.is_required(capability);
  host::print(
      printable(fill("{}: {}\n", {required ? "Failed, because of ACCEL_REQUIRE" : "Skipped", join(reasons, "; ")})));
  return required ? 1 : skip_status;
}

}  // namespace accel

// verify: holding something that was built against this environment.
#include "base/quoting.h"
#include "cli/commands.h"
#include "cli/request.h"
#include "cli/survey.h"
#include "cli/target.h"
#include "host/process.h"
#include "host/system.h"
#include "output/verification.h"

namespace accel {
namespace {

// torch goes first where there is one, since an extension's libraries are found through it.
constexpr View import_module = R"(
import importlib, importlib.util, sys
sys.path[:] = [entry for entry in sys.path if entry]
if sys.argv[2:] and importlib.util.find_spec("torch"):
    importlib.import_module("torch")
importlib.import_module(sys.argv[1])
)";

void try_import(const string& module, const Request& request, const Python& python, Verification& result) {
  Words command = {either(python.executable, "python3"), "-B", "-c", string(import_module), module};
  if (result.source != "record" || !get(result.built_with, "torch").empty()) command.emplace_back("after torch");
  const host::Outcome outcome = host::run(command, {}, host::Pace::job);
  Findings findings;
  if (!outcome.ok()) {
    // A traceback ends with its exception, whose message may take several lines.
    string reason;
    for (const string& line : lines(outcome.err)) {
      reason = starts_with(line, "  File ")               ? ""
               : reason.empty() && starts_with(line, " ") ? reason
                                                          : fill("{} {}", {reason, line});
    }
    findings.error(
        "import-failed",
        fill("importing {} failed: {}",
             {module, outcome.status == 1 && !reason.empty() ? excerpt(reason) : "Python " + outcome.problem}),
        contains(reason, "undefined symbol") ? "It was built against another torch or C++ ABI; rebuild it here."
                                             : "Install what is missing, or rebuild it here.");
  }
  result.add_row("import", module, outcome.ok() ? "imports" : "fails", findings, request);
}

}  // namespace

int run_verify(const Arguments& arguments) {
  const Request request = make_request(arguments);
  Facts facts = survey_torch(request, true);
  const Target target = read_target(arguments.operands[0], facts.python);
  const string backend = get(built_with(target), "backend");
  if (vendor_named(backend) != nullptr) facts.inventories = probe_devices({backend}, Depth::driver);
  Verification result = verify(target, request, facts);
  if (arguments.given("import")) try_import(arguments.required("import"), request, facts.python, result);
  host::print(arguments.given("json") ? verification_json(target, result).dump() + "\n"
                                      : verification_text(target, result, host::wants_colour(false)));
  return result.findings.failed() ? 1 : 0;
}

}  // namespace accel

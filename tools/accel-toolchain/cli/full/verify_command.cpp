#include "base/errors.h"
#include "cli/full/full_commands.h"
#include "cli/steps.h"
#include "verify/environment.h"
#include "verify/ship_audit.h"
#include "verify/verify_probe.h"

namespace accel {
namespace {

int run_audit(System& system, const Arguments& arguments) {
  if (arguments.operands.empty() || arguments.given("import")) {
    throw UsageError("--ship takes wheels and imports none, as in: verify --ship dist/*.whl");
  }
  Request request = read_request(system, arguments);
  // A variable may be left from a build, and must not speak for a wheel.
  if (!arguments.given("label")) request.label.reset();
  const std::vector<ShipAudit> audits = audit_wheels(system, request, arguments.operands);
  const TextStyle style = style_for(system, Stream::output, system.platform());
  if (arguments.given("json")) system.print_json(audits_json(audits, style.platform));
  if (!arguments.given("json")) system.print(Stream::output, audits_text(audits, style));
  for (const ShipAudit& audit : audits) {
    if (audit.findings.failed()) return 1;
  }
  return 0;
}

// The installer that is about to run will bring those.
void allow_lack_of_requirements(Verification& verification) {
  if (!verification.lacking) return;
  for (const LibraryLead& lead : verification.lacking->leads) {
    if (!lead.wheel || !has(verification.lacking->unmet_requirements, *lead.wheel)) return;
  }
  verification.findings.allow({Code::library_missing});
}

int run_verify(System& system, const Arguments& arguments) {
  if (arguments.given("ship")) return run_audit(system, arguments);
  const bool is_single = arguments.operands.size() == 1;
  if (arguments.given("import") && !is_single) {
    throw UsageError("--import goes with one target, as in: verify myops --import myops._C");
  }
  const Request request = read_request(system, arguments);
  const auto explain = [&](string_view output) {
    return explain_here(system, arguments, request, scan_log(output), {}, /*is_of_import=*/true);
  };
  optional<ImportRequest> trial;
  if (arguments.given("import")) trial = ImportRequest{get(arguments.options, "import"), explain};
  EnvironmentVerification result = verify(system, request, arguments.operands, trial);
  if (is_single && arguments.given("before-install")) allow_lack_of_requirements(result.targets[0]);
  const TextStyle style = style_for(system, Stream::output, system.platform());
  if (arguments.given("json")) {
    system.print_json(is_single ? verification_json(result.targets[0], style.platform)
                                : verifications_json(result, style.platform));
  } else {
    system.print(Stream::output,
                 is_single ? verification_text(result.targets[0], style) : verifications_text(result, style));
  }
  return result.all_findings().failed() ? 1 : 0;
}

}  // namespace

Subcommand verify_command() {
  const Options options = {json_option,
                           {"import", "MODULE", "Also tries this import, in a child process"},
                           {"ship", nullptr, "Audits wheels for other people's machines, each against its own claims"},
                           {"before-install"}};
  const char* summary = "Say whether packages, wheels or binaries will load here; by default, all that are installed";
  return {"verify", run_verify, summary, options, Operands::any, "[TARGET...]"};
}

}  // namespace accel

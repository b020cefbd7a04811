#include "base/errors.h"
#include "cli/full/full_commands.h"
#include "cli/steps.h"
#include "verify/environment.h"
#include "verify/verify_probe.h"

namespace accel {
namespace {

int run_verify(System& system, const Arguments& arguments) {
  const bool is_single = arguments.operands.size() == 1;
  if (arguments.given("import") && !is_single) {
    throw UsageError("--import goes with one target, as in: verify myops --import myops._C");
  }
  const Request request = read_request(system, arguments);
  optional<ImportRequest> import;
  if (arguments.given("import")) {
    import = {get(arguments.options, "import"), [&](string_view output) {
                return explain_here(system, arguments, request, scan_log(output), {});
  }
};
}  // namespace
const EnvironmentVerification result = verify(system, request, arguments.operands, import);
const TextStyle style = style_for(system, Stream::output, system.platform());
if (arguments.given("json")) {
  system.print_json(is_single ? verification_json(result.targets[0], style.platform)
                              : verifications_json(result, style.platform));
} else {
  system.print(Stream::output,
               is_single ? verification_text(result.targets[0], style) : verifications_text(result, style));
}
return result.all_findings().failed() ? 1 : 0;
}  // namespace accel

}  // namespace

Subcommand verify_command() {
  const Options options = {json_option, {"import", "MODULE", "Also tries this import, in a child process"}};
  const char* summary = "Say whether packages, wheels or binaries will load here; by default, all that are installed";
  return {"verify", run_verify, summary, options, Operands::any, "[TARGET...]"};
}

}  // namespace accel

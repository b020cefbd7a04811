// report: the whole machine, whatever is wrong with it.
#include "output/report.h"
#include "base/errors.h"
#include "cli/commands.h"
#include "cli/request.h"
#include "cli/survey.h"
#include "devices/processor.h"
#include "host/parallel.h"
#include "host/system.h"
#include "output/verdict.h"
#include "torch/packages.h"

namespace accel {
namespace {

// The packages that SGLang's maintainers ask about.
constexpr View usual_packages =
    "sglang sgl_kernel flashinfer_python flashinfer_cubin flashinfer_jit_cache triton transformers torchao numpy "
    "aiohttp "
    "fastapi hf_transfer huggingface_hub interegular modelscope orjson outlines packaging psutil pydantic "
    "python-multipart "
    "pyzmq uvicorn uvloop vllm xgrammar openai tiktoken anthropic litellm decord2";

Table package_versions(Words names, const Facts& facts, const Verdict& verdict) {
  if (names.empty()) {
    names = split(usual_packages);
    if (verdict.vendor != nullptr) append(names, verdict.vendor->reported_packages);
  }
  const Table installed = installed_packages(facts.python.module_path);
  Table versions;
  for (const string& name : names) {
    const string& folder = get(installed, package_key(name));
    // A requirement such as "numpy>=1.2,<2" leaves pieces that are no names.
    const string bare = leading(name, string(name_characters) + "-.");
    if (!bare.empty()) versions[bare] = folder.empty() ? "" : metadata_version(folder);
  }
  return versions;
}

}  // namespace

int run_report(const Arguments& arguments) {
  const bool markdown = arguments.given("markdown");
  if (markdown && arguments.given("json")) throw UsageError("report takes --json or --markdown, not both");
  const Request request = make_request(arguments);
  const Words names = bounded_list(option_value(arguments, "packages"));
  Facts facts;
  Verdict verdict;
  Table system;
  Table packages;
  try {
    host::side_by_side(2, [&](size_t job) {
      if (job == 0) facts = survey(request, Scope::everything);
      if (job == 1) system = describe_system();
    });
    verdict = decide(request, facts);
    packages = package_versions(names, facts, verdict);
  } catch (const Failure& failure) {
    verdict.findings.error("limit-exceeded", failure.what(),
                           "The rest of this report is incomplete until that is mended.");
  }
  const Json report = report_json(request, facts, verdict, packages, system);
  host::print(
      arguments.given("json")
          ? report.dump() + "\n"
          : report_text(report, verdict_text(facts, verdict, !markdown && host::wants_colour(false)), markdown));
  return 0;
}

}  // namespace accel

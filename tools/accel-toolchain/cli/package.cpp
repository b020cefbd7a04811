// package-version and package-name: naming what is built.
#include "base/errors.h"
#include "base/settings.h"
#include "cli/commands.h"
#include "cli/request.h"
#include "cli/survey.h"
#include "decide/package_version.h"
#include "decide/variant.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/process.h"
#include "host/system.h"
#include "output/verdict.h"

namespace accel {
namespace {

string build_date(const Request& request, const char* pattern) {
  const Given fixed = request.from_environment({"SOURCE_DATE_EPOCH"});
  const long seconds = fixed ? number(unquote(fixed.value)) : host::seconds_since_epoch();
  string date = seconds < 0 ? "" : host::utc_date(seconds, pattern);
  if (date.empty()) throw UsageError(fill("SOURCE_DATE_EPOCH takes seconds since 1970, not '{}'", {fixed.value}));
  return date;
}

struct Repository {
  string folder;

  [[nodiscard]] string ask(View question, View fix) const {
    Words command = {either(host::find_program("git"), "git"), "-C", folder};
    append(command, split(question));
    const host::Outcome outcome = host::run(command);
    if (!outcome.ok()) {
      throw Failure(fill("the version comes from git, but in {} git {}; {}", {folder, outcome.problem, fix}));
    }
    return trim(outcome.out);
  }

  void require_history() const {
    if (ask("rev-parse --is-shallow-repository", "work in a git checkout, or give --base on the release channel") !=
        "true") {
      return;
    }
    throw Failure(
        fill("{} is a shallow clone, so its commits cannot be counted; run git fetch --unshallow --tags", {folder}));
  }

  // An unpacked sdist has no history, and knows its version.
  [[nodiscard]] string sdist_version() const {
    return host::exists(folder + "/.git") ? "" : word_after(host::read_head(folder + "/PKG-INFO"), "\nVersion:");
  }

  [[nodiscard]] PackageVersion version(const Request& request) const {
    if (!sdist_version().empty()) return valid_version(sdist_version(), "PKG-INFO");
    const string description =
        ask("describe --tags --long --dirty --always --match *[0-9]*", "work in a git checkout, or give --base");
    PackageVersion version = version_from_git(description, build_date(request, "%Y%m%d"));
    // On the tag itself, no history is needed.
    if (!contains(description, "-0-g")) require_history();
    if (version.release.empty()) {
      throw Failure(
          fill("no tag in {} is a version (git describes it as {}); tag a commit, as in git tag v0.1.0, or give --base",
               {folder, description}));
    }
    return version;
  }
};

PackageVersion channel_version(const Arguments& arguments, const Request& request) {
  const string channel = one_of(option_value(arguments, "channel"), split("release nightly test"));
  const Repository repository{host::absolute_path(get(arguments.options, "source"))};
  PackageVersion version =
      arguments.given("base") ? valid_version(get(arguments.options, "base"), "--base") : PackageVersion();
  // An sdist was given its date or count when it was made.
  if (!repository.sdist_version().empty() && (channel == "nightly" || channel == "test")) {
    return repository.version(request);
  }
  if (channel == "nightly") return parse_package_version(build_date(request, "%Y.%m.%d"));
  if (version.release.empty()) version = repository.version(request);
  if (channel != "test") return version;
  repository.require_history();
  version.dev = ".dev" + repository.ask("rev-list --count HEAD", "make a commit first");
  return version;
}

int print_value(const Arguments& arguments, View key, const string& value, const Findings& findings) {
  if (arguments.given("json")) {
    host::print(
        json_document().set(key, findings.failed() ? "" : value).set("findings", findings_json(findings)).dump() +
        "\n");
  } else if (report_findings(findings)) {
    host::print(value + "\n");
  }
  return findings.failed() ? 1 : 0;
}

}  // namespace

int run_package_version(const Arguments& arguments) {
  const Request request = make_request(arguments);
  if (request.style == "kernels") throw UsageError("the style kernels names a folder, and cannot be part of a version");
  PackageVersion version = channel_version(arguments, request);
  if (is_true(unquote(option_value(arguments, "no-local").value))) {
    version.local.clear();
    return print_value(arguments, "version", version.text(), {});
  }
  const Facts facts = survey(request, Scope::build);
  const Verdict verdict = decide(request, facts);
  if (!verdict.findings.failed()) version = with_variant(version, verdict.variant());
  return print_value(arguments, "version", version.text(), verdict.findings);
}

int run_package_name(const Arguments& arguments) {
  const string name = unquote(arguments.operands[0]);
  if (!consists_of(name, string(name_characters) + ".-") || trim(name, "._-") != name) {
    throw UsageError(fill("'{}' is no package name; those are letters and digits, with . _ or - between them", {name}));
  }
  const Request request = make_request(arguments);
  const Facts facts = survey(request, Scope::build);
  const Verdict verdict = decide(request, facts);
  return print_value(arguments, "name", variant_package_name(name, request, verdict), verdict.findings);
}

}  // namespace accel

// Why a package manager failed, from the end of what it printed.
#include "install/installing.h"

#include "base/quoting.h"

namespace accel {
namespace {

struct Symptom {
  FailureCause cause;
  string_view phrases;  // in lower case, between bars
};

// In the words of pip, uv, conda, mamba and rattler. Without a network they also say that they found no version.
constexpr Symptom symptoms[] = {
    {FailureCause::disk_full, "no space left|quota exceeded|not enough space|insufficient space|failed writing"},
    {FailureCause::certificate, "certificate verify|ssl certificate|invalid peer certificate|peer certificate"},
    {FailureCause::no_network,
     "resolve host|name resolution|name or service|connection refused|network is unreachable|proxyerror|dns error|"
     "could not connect|couldn't connect|failed to connect|connect timeout|timed out|error sending request|"
     "connection failed|connection broken|(from versions: none)"},
    {FailureCause::not_on_offer,
     "no matching distribution|no solution found|does not exist|not available from current channels|no candidates|"
     "nothing provides|could not solve|cannot solve"},
};

}  // namespace

FailureCause cause_of(string_view output, optional<Integer> free_bytes) {
  const string text = lower(output);
  for (const Symptom& symptom : symptoms) {
    for (const string& phrase : fields(symptom.phrases, '|')) {
      if (contains(text, phrase)) return symptom.cause;
    }
  }
  // micromamba may only call its downloads incorrect. The smallest toolkit needs more than this.
  constexpr Integer too_little = 200'000'000;
  return free_bytes && *free_bytes < too_little ? FailureCause::disk_full : FailureCause::other;
}

string explain_failure(FailureCause cause, const ProcessResult& result, const Path& store, const Strings& packages) {
  switch (cause) {
    case FailureCause::disk_full:
      return format("the disk is full. Free space for {}, or name another folder with ACCEL_STORE", {store});
    case FailureCause::certificate:
      return "its certificate is not trusted. Give the package manager your site's certificates: ssl_verify for "
             "conda and mamba, PIP_CERT for pip, and SSL_CERT_FILE for the others";
    case FailureCause::no_network:
      return "it cannot be reached. Check the network and HTTPS_PROXY, or set up a mirror";
    case FailureCause::not_on_offer:
      return format("it has no such version for this machine ({})", {join(packages, " ")});
    case FailureCause::other:
      break;
  }
  const Strings output = lines(trim(result.err));
  return format("the package manager {}{}", {result.problem, output.empty() ? "" : ": " + excerpt(output.back())});
}

}  // namespace accel

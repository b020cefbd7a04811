#include "base/finding.h"

namespace accel {

void Findings::add(Severity severity, View code, View message, View fix) {
  all.push_back({string(code), severity, string(message), string(fix)});
}

void Findings::add(const Findings& more) {
  for (const Finding& finding : more.all) all.push_back(finding);
}

void Findings::allow(const Words& codes) {
  for (Finding& finding : all) {
    if (finding.severity == Severity::error && has(codes, finding.code)) finding.severity = Severity::warning;
  }
}

const Finding* Findings::first_error() const {
  for (const Finding& finding : all) {
    if (finding.severity == Severity::error) return &finding;
  }
  return nullptr;
}

View Findings::status() const {
  if (failed()) return "error";
  for (const Finding& finding : all) {
    if (finding.severity == Severity::warning) return "warning";
  }
  return "ok";
}

View severity_name(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

const Words& finding_codes() {
  static const Words codes = split(R"(
    no-toolkit toolkit-major-mismatch toolkit-minor-mismatch toolkit-unpaired headers-mismatch library-missing
    hint-ignored hint-repaired pin-conflict flags-conflict compile-failed limit-exceeded
    torch-missing torch-unreadable torch-isolated torch-cpu-only torch-backend-mismatch torch-plugin-mismatch
    backend-unsupported backend-ambiguous host-compiler-unsupported host-compiler-changed
    arch-invalid arch-unsupported arch-default arch-rerouted
    build-dir-stale choice-overridden path-unsupported variant-mismatch abi-unknown
    probe-failed device-order-unknown no-device no-code-for-device driver-too-old ptx-newer-than-driver
    target-unreadable torch-version-mismatch abi-mismatch import-failed)");
  return codes;
}

}  // namespace accel

// Whether the clang that was named in place of the toolkit's compiler can use that toolkit.
#include "choose/full/further_checks.h"

namespace accel {

Findings check_clang(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit) {
  const Compiler& compiler = toolkit.language_compiler();
  Findings findings;
  if (!compiler.problem && !compiler.caution) return findings;

  const Setting pin = compiler.named_by.value_or(Setting());
  Fix fix = unset_fix(format("Unset {}, to compile with {}", {pin.name, vendor.compiler}), machine.request, pin);
  fix.or_else(advice("Name a newer clang, or an older " + vendor.title));
  if (compiler.apt_package && machine.snapshot.installers.system == Installer::apt) {
    fix = install_fix("Install its other programs", {Installer::apt, {*compiler.apt_package}}).or_else(fix);
  }
  const string subject = trim(format("{} {}", {compiler.path, text_of(compiler.version)}));
  const string object = format("{} {} in {}", {vendor.title, toolkit.version.text, toolkit.root});
  if (compiler.problem) {
    findings.error(Code::compiler_unsupported,
                   format("{}, from {}, cannot compile with {}: {}", {subject, pin.name, object, *compiler.problem}),
                   fix);
  } else {
    findings.warn(Code::compiler_unsupported,
                  format("{} compiles the headers of {}, but says: {}", {subject, object, *compiler.caution}), fix);
  }
  return findings;
}

}  // namespace accel

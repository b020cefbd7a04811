// The frameworks besides torch.
#include "base/line_formats.h"
#include "probe/full/further.h"
#include "probe/full/packages.h"

namespace accel {
namespace {

optional<JaxHeaders> find_jax_headers(Probe& probe, const Python& python) {
  const optional<Path> file =
      probe.skipping_closed().find_path_in(python.module_path, {"jaxlib/include/xla/ffi/api/c_api.h"});
  if (!file) return {};
  const string text = probe.read_head(*file);
  const optional<Version> ffi = parse_dotted_version(
      format("{}.{}", {defined_value(text, "XLA_FFI_API_MAJOR"), defined_value(text, "XLA_FFI_API_MINOR")}));
  return ffi ? optional(JaxHeaders{parent(*file, 4), *ffi}) : std::nullopt;
}

}  // namespace

void probe_frameworks(Probe& probe, const Request& request, Snapshot& snapshot) {
  if (!snapshot.python.is_known()) return;
  Probe open = probe.skipping_closed();
  const StringMap installed = installed_packages(open, snapshot.python->module_path);
  for (const FrameworkRules& rules : extras().frameworks) {
    const bool is_named =
        request.framework == rules.name || (request.needs_jax && !request.framework && rules.name == "jax");
    const bool takes_any = !request.framework && snapshot.torch.is_absent() && !request.ignores_torch();
    if (!is_named && !takes_any) continue;
    optional<Framework> for_processor;
    const size_t count = snapshot.frameworks.size();
    for (const auto& [distribution, metadata] : installed) {
      Framework own{rules.name};
      if (!rules.read(probe, distribution, metadata, own)) continue;
      own.version = parse_version(metadata_version(probe, metadata).value_or("")).value_or(Version(0));
      own.folder = parent(metadata);
      if (own.backend.is_cpu()) for_processor = own;
      if (!own.backend.is_cpu()) snapshot.frameworks.push_back(own);
    }
    // Many a package brings one for the processor, which says nothing about a build that has not named it.
    if (is_named && for_processor && snapshot.frameworks.size() == count) snapshot.frameworks.push_back(*for_processor);
  }
  if (request.mentions_jax()) snapshot.jax_headers = find_jax_headers(probe, *snapshot.python);
}

}  // namespace accel

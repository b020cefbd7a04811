// For accel_kernel_sources. Prints CMake lists, a line each: the kernel's architectures, its flags, and the flags for
// the whole build.
#include "cli/steps.h"
#include "vendors/registry.h"

namespace accel {
namespace {

int run_kernel_flags(System& system, const Arguments& arguments) {
  const Request request = read_request(system, arguments);
  const Strings supported = list_items(join(arguments.operands));
  for (const string& word : supported) require_architecture(word);
  const Vendor* vendor = vendor_for(request.backend);
  if (vendor == nullptr) return 0;
  if (arguments.given("clang") && vendor->use_clang == nullptr) need_full_edition();
  const ArchitectureRules& rules = vendor->architectures;
  const Architectures requested = rules.parse_all(bounded_list(request.architectures));
  const Architectures narrowed = rules.narrow(requested, rules.parse_all(supported));
  print_line(system, join(rules.spellings(narrowed), ";"));
  for (const Architectures& list : {narrowed, requested}) {
    const Strings flags = arguments.given("clang") ? rules.clang_flags(list) : rules.flags(list);
    print_line(system, join(flags, ";"));
  }
  return 0;
}

}  // namespace

Subcommand kernel_flags_command() {
  return {"kernel-flags", run_kernel_flags, nullptr, {{"clang"}}, Operands::several, "ARCHITECTURE..."};
}

}  // namespace accel

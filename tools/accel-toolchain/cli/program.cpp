#include "base/errors.h"
#include "base/quoting.h"
#include "cli/arguments.h"
#include "cli/editions.h"
#include "cli/request_reader.h"
#include "cli/steps.h"

namespace accel {
namespace {

bool has_exports(const System& system) {
  const auto first = system.environment().lower_bound("_ACCEL_");
  return first != system.environment().end() && starts_with(first->first, "_ACCEL_");
}

int dispatch(System& system, const Edition& edition, const Strings& words, string_view version) {
  if (words.empty()) {
    system.print(Stream::errors, full_steps(edition).help(""));
    return 2;
  }
  if (words[0] == "--version") {
    system.print(Stream::output, format("accel-toolchain {}\n", {version}));
    return 0;
  }
  if (has({"--help", "-h", "help"}, words[0])) {
    system.print(Stream::output, full_steps(edition).help(words.size() > 1 ? words[1] : ""));
    return 0;
  }
  const Arguments arguments = parse_arguments(edition, words);
  if (!arguments.given("help")) {
    if (has_exports(system)) full_steps(edition).take_out_exports(system, arguments);
    system.traces = is_switched_on(system, arguments, "trace");
    return arguments.command->run(system, arguments);
  }
  system.print(Stream::output, full_steps(edition).help(arguments.command->name));
  return 0;
}

int complain(System& system, string_view message, int status) {
  print_unanswered(system);
  system.print(Stream::errors, format("accel-toolchain: {}\n", {one_line(message)}));
  return status;
}

}  // namespace

int run_program(System& system, const Edition& edition, const Strings& words, string_view version) {
  try {
    system.secrets = secrets_of(system.inherited_environment(), words);
    const int status = dispatch(system, edition, words, version);
    print_unanswered(system);
    return system.flush_output() ? status : complain(system, "cannot write the result to stdout", 1);
  } catch (const UsageError& error) {
    return complain(system, error.what(), 2);
  } catch (const InstallFirst& error) {
    return complain(system, error.what(), 3);
  } catch (const NeedsFullEdition&) {
    // CMake knows what to do.
    if (contains(join(words), "--cmake=")) return 4;
    return complain(system, "this helper has only what CMake calls; for the rest, run pip install in the checkout", 4);
  } catch (const Unanswered& error) {
    Findings findings;
    findings.error(Code::answer_unknown, format("there is no answer, since {}", {error.what()}), unknown_fix());
    print_problems(system, findings, system.platform());
    return 1;
  } catch (const std::bad_alloc&) {
    return complain(system, "out of memory", 1);
  } catch (const std::exception& error) {
    return complain(system, error.what(), 1);
  }
}

const Edition& core_edition() {
  static const Edition edition = {make_native_system,
                                  {check_command(), generate_command(), record_command(), kernel_flags_command(),
                                   launch_command(), ask_library_command()}};
  return edition;
}

int run_natively(const Edition& edition, const char* version, int argc, char** argv) {
  const auto system = edition.make_system(argv[0]);
  return run_program(*system, edition, native_arguments(argc, argv), version);
}

}  // namespace accel

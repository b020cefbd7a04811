#include "cli/program.h"

#include "base/errors.h"
#include "base/quoting.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/steps.h"
#include "cli/variables.h"

namespace accel {
namespace {

int dispatch(System& system, const Edition& edition, const Strings& words, string_view version) {
  if (words.empty()) {
    system.print(Stream::errors, program_help(edition));
    return 2;
  }
  if (words[0] == "--version") {
    system.print(Stream::output, format("accel-toolchain {}\n", {version}));
    return 0;
  }
  if (has({"--help", "-h", "help"}, words[0])) {
    system.print(Stream::output,
                 words.size() > 1 ? command_help(subcommand_named(edition, words[1])) : program_help(edition));
    return 0;
  }
  const Arguments arguments = parse_arguments(edition, words);
  if (!arguments.given("help")) {
    system.take_out_exports(starts_afresh(arguments) ? MarkedOptions::go : MarkedOptions::stay);
    return arguments.command->run(system, arguments);
  }
  system.print(Stream::output, command_help(*arguments.command));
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

int run_natively(const Edition& edition, const char* version, int argc, char** argv) {
  const auto system = make_native_system(argv[0]);
  return run_program(*system, edition, native_arguments(argc, argv), version);
}

}  // namespace accel

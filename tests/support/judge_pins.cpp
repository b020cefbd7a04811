// Answers each line of "requirement<TAB>version" as packaging would, for a test that compares the two.
// The arguments are the markers' variables, as NAME=VALUE.
#include <iostream>

#include "base/full/requirement.h"

int main(int count, char** arguments) {
  using namespace accel;
  StringMap variables;
  for (int at = 1; at < count; ++at) variables[before(arguments[at], "=")] = after(arguments[at], "=");
  for (string line; std::getline(std::cin, line);) {
    const optional<Requirement> requirement = parse_requirement(before(line, "\t"));
    const optional<bool> applies = requirement ? marker_holds(requirement->marker, variables) : std::nullopt;
    if (!applies) {
      std::cout << "invalid\n";
    } else if (!*applies) {
      std::cout << "skipped\n";
    } else {
      std::cout << (requirement->admits(after(line, "\t")) ? "admitted\n" : "refused\n");
    }
  }
}

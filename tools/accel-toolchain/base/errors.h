// The ways in which a command ends without a result.
#pragma once

#include <stdexcept>

namespace accel {

// The request makes no sense: exit status 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The request is fine and cannot be carried out: exit status 1.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Something could not be found out, and what depends on it has no answer.
struct Unanswered : Failure {
  using Failure::Failure;
};

// Something must be installed first, and CMake runs that step itself so that its progress is seen: exit status 3.
struct InstallFirst : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The core edition has been asked for more than it has: exit status 4.
struct NeedsFullEdition {};

}  // namespace accel

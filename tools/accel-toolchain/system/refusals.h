// The failures that every implementation of the system interface words alike.
#pragma once

#include <system_error>

#include "base/errors.h"
#include "base/limits.h"
#include "base/paths.h"

namespace accel {

[[noreturn]] inline void refuse_to_write(const Path& path, const std::error_code& error) {
  throw Failure(
      format("cannot write {}: {}; name a writable folder with free space", {path, trim(error.message(), ".\r\n")}));
}

[[noreturn]] inline void refuse_to_move(const Path& path, const std::error_code& error) {
  throw Failure(format("cannot move {}: {}; check its permissions, and that nothing uses it",
                       {path, trim(error.message(), ".\r\n")}));
}

[[noreturn]] inline void refuse_to_list(const Path& folder) {
  throw Failure(format("{} has more than the limit of {} entries; name a narrower folder",
                       {folder, std::to_string(limits::folder_entries)}));
}

}  // namespace accel

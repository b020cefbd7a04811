// What a Python build needs and its environment lacks. It comes in folders of its own, so that stays as it is.
#pragma once

#include "watch/session.h"

namespace accel {

struct ToolsRequest {
  Path interpreter;
  Strings requirements{};
  bool with_projects = false;  // those that the project in the working folder declares, too
  bool is_for_wheel = false;   // a frontend asks, which needs a setuptools that can build one
  Paths folders{};             // that the process has been given already
};

// Returns the new folders, in the order for Python's path. What may not be fetched is noted as missing.
Paths supply_build_tools(System& system, const Request& request, const Session& session, const ToolsRequest& wanted);

// Notes whether the project in the working folder has kernels, and objects of them.
void note_built_project(System& system, const Session& session);

}  // namespace accel

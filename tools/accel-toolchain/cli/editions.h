// The helper comes in three sizes, so that a checkout compiles only what a project's CMake calls.
// main.cpp is compiled for each, so this includes nothing.
#pragma once

namespace accel {

struct Edition;

// For find_package and AccelCheck.cmake.
const Edition& core_edition();
// That, and what accel_add_test, ACCEL_INSTALL and ACCEL_RUNTIME call.
const Edition& extended_edition();
// Every command. An install has this one.
const Edition& full_edition();

// On the running system. Returns the exit status.
int run_natively(const Edition& edition, const char* version, int argc, char** argv);

}  // namespace accel

// The helper comes in two sizes, so that a checkout compiles only what a plain configure calls.
// main.cpp is compiled for each, so this includes nothing.
#pragma once

namespace accel {

struct Edition;

// It ends with status 4 when it is asked for more, and CMake then compiles the other.
const Edition& core_edition();
// Everything. An install has this one.
const Edition& full_edition();

// On the running system. Returns the exit status.
int run_natively(const Edition& edition, const char* version, int argc, char** argv);

}  // namespace accel

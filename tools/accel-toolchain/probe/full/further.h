// The probes that no configure needs.
#pragma once

#include "extras/extras.h"
#include "model/snapshot.h"
#include "probe/probe.h"
#include "system/system.h"

namespace accel {

// Its files go into `folder`.
TrialResult run_trial(System& system, const TrialCompile& trial, const Path& folder);

// The kernel's names for the processor's features, from a line of /proc/cpuinfo:  flags : sse4_2 avx2
Strings processor_flags(Probe& probe);

// A kind that is an API, whose whole probe is to ask its loader.
DeviceKind api_kind(const char* name, LibraryAnswer (*query)(const System& system));

// The host compilers and Pythons that a project has named itself.
void probe_departures(Probe& probe, const Request& request, Snapshot& snapshot);

// For a choice of torch. Without `starts_any_tool`, a request that names its architectures starts no device tool.
void probe_surroundings(const System& system, Machine& machine, bool starts_any_tool);
// For a system's Python that is marked as refusing pip.
void find_new_environment(Probe& probe, const Python& python, Installers& installers);
// The device numbers of one vendor's, from the PCI bus:  0x56a0
Strings graphics_cards(Probe& probe, string_view vendor_number);

void probe_frameworks(Probe& probe, const Request& request, Snapshot& snapshot);

// That under which a command runs, if that says whose torch counts.
optional<Path> interpreter_of_command(Probe& probe, const string& command);

}  // namespace accel

# The helper's sources, as a few fixed units: the standard headers cost more to compile than the code does.
# Both the installed helper's build and the one from a bare checkout read this. A unit is a list of patterns.
# `_accel_for_windows` says which system it is for.

set(
  _accel_unit_machine
  system/system.cpp
  system/supervisor.cpp
  probe/*.cpp
  record/*.cpp
  cli/*.cpp
  base/*.cpp
)
set(
  _accel_unit_rules
  model/*.cpp
  vendors/*.cpp
  vendors/*/*.cpp
  choose/*.cpp
  output/*.cpp
)
set(_accel_unit_msvc msvc/*.cpp)
set(_accel_unit_windows system/windows_*.cpp)

# What a plain configure does not call lies in a feature's own folder, or in a subfolder called `full`.
set(
  _accel_unit_loading
  binaries/*.cpp
  verify/*.cpp
  install/*.cpp
  watch/*.cpp
  extras/*.cpp
  vendors/*/full/*.cpp
  probe/full/*.cpp
  choose/full/*.cpp
)
set(
  _accel_unit_commands
  report/*.cpp
  packaging/*.cpp
  record/full/*.cpp
  testing/*.cpp
  explain/*.cpp
  base/full/*.cpp
  output/full/*.cpp
  cli/full/*.cpp
)

# This unit neither throws nor holds anything but memory, and compiles a fifth faster without the code for unwinding.
set(_accel_options_rules -fno-exceptions -funwind-tables)

# The units of the core edition, and those that the full edition adds.
set(_accel_units_core machine rules)
set(_accel_units_full loading commands)
if(_accel_for_windows)
  # The macros of windows.h must not meet the other files.
  list(APPEND _accel_units_core windows msvc)
else()
  list(APPEND _accel_unit_machine system/posix_*.cpp)
  # msvc is for replaying a Windows machine.
  list(APPEND _accel_unit_loading system/full/*.cpp)
  list(APPEND _accel_unit_commands ${_accel_unit_msvc})
endif()

# The helper's sources, as a few fixed units: the standard headers cost more to compile than the code does.
# Both the developers' build and the one from a bare checkout read this. A unit is a list of patterns.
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
  vendors/registry.cpp
  vendors/rules.cpp
  vendors/needs.cpp
  vendors/*/*.cpp
  choose/*.cpp
  output/*.cpp
)
set(_accel_unit_posix system/posix_*.cpp)
set(_accel_unit_windows system/windows_*.cpp)
set(_accel_unit_msvc msvc/*.cpp)
set(_accel_unit_testing testing/*.cpp cli/extended/*.cpp)
set(_accel_unit_install install/*.cpp binaries/*.cpp)
set(_accel_unit_verify verify/*.cpp vendors/binary_rules.cpp vendors/*/built/*.cpp)
set(_accel_unit_full packaging/*.cpp report/*.cpp cli/full/*.cpp)

# This unit neither throws nor holds anything but memory, and compiles a fifth faster without the code for unwinding.
set(_accel_options_rules -fno-exceptions -funwind-tables)

# The units that each edition in cli/editions.h adds to the one before it.
set(_accel_units_core machine rules)
set(_accel_units_extended testing install)
set(_accel_units_full verify full)
if(_accel_for_windows)
  # The macros of windows.h must not meet the other files.
  list(APPEND _accel_units_core windows msvc)
else()
  list(APPEND _accel_unit_machine ${_accel_unit_posix})
  # Only for replaying a Windows machine.
  list(APPEND _accel_units_full msvc)
endif()

# Gives the choice to a project that never heard of AccelToolchain:
#
#   cmake -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=<this file> ...
#
# Before CMake 3.24, use CMAKE_PROJECT_INCLUDE_BEFORE.

include_guard(GLOBAL)

# These reach the project. torch's files use IN_LIST, and <Package>_ROOT is how packages get the choice.
cmake_policy(SET CMP0057 NEW)
cmake_policy(SET CMP0074 NEW)

set(AccelToolchain_DIR "${CMAKE_CURRENT_LIST_DIR}")
set(ACCEL_IS_INJECTED TRUE)
find_package(AccelToolchain CONFIG QUIET)
unset(ACCEL_IS_INJECTED)
if(NOT AccelToolchain_FOUND)
  if(NOT COMMAND _accel_stop_if_a_toolkit_was_used OR ACCEL_STRICT OR "$ENV{ACCEL_STRICT}")
    message(FATAL_ERROR "${AccelToolchain_NOT_FOUND_MESSAGE}")
  endif()
  # A project with no GPU code can do without a toolkit.
  message(WARNING "${AccelToolchain_NOT_FOUND_MESSAGE}")
  cmake_language(DEFER CALL _accel_stop_if_a_toolkit_was_used)
endif()

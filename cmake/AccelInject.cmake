# Gives the choice to a project that never heard of AccelToolchain:
#
#   cmake -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=<this file> ...
#
# Before CMake 3.24, use CMAKE_PROJECT_INCLUDE_BEFORE.

include_guard(GLOBAL)
set(AccelToolchain_DIR "${CMAKE_CURRENT_LIST_DIR}")
find_package(AccelToolchain REQUIRED CONFIG)

cmake_minimum_required(VERSION 3.22...4.4)

# Under FetchContent or add_subdirectory, only make find_package(AccelToolchain) find this checkout.
# What the package sets would not leave this folder, and the helper must not see the consumer's toolchain.
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  set(AccelToolchain_DIR "${CMAKE_CURRENT_LIST_DIR}/cmake" CACHE PATH "Where AccelToolchainConfig.cmake is" FORCE)
  if(CMAKE_FIND_PACKAGE_REDIRECTS_DIR)
    file(
      CONFIGURE
      OUTPUT "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/acceltoolchain-extra.cmake"
      CONTENT "include([==[@CMAKE_CURRENT_LIST_DIR@/cmake/AccelToolchainConfig.cmake]==])\n"
      @ONLY
    )
  endif()
  return()
endif()

include(cmake/AccelToolchainConfigVersion.cmake)
project(AccelToolchain VERSION ${PACKAGE_VERSION} LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The helper then needs no redistributable.
set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")

option(BUILD_TESTING "Build the tests; tests/run does" OFF)
add_subdirectory(tools/accel-toolchain)

# The package finds the helper at ../../../bin from itself, so these two places are fixed.
install(TARGETS accel-toolchain DESTINATION bin)
install(DIRECTORY cmake/ DESTINATION share/cmake/AccelToolchain)
if(SKBUILD)
  install(TARGETS accel-toolchain DESTINATION "${SKBUILD_SCRIPTS_DIR}")
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

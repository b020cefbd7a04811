set(ACCEL_TEST_PYTHON "" CACHE FILEPATH "A Python with the tools that tests/run installs; empty: unit tests alone")
set(ACCEL_TEST_GOOGLETEST "" CACHE PATH "GoogleTest's sources, for a compiler that cannot use the installed library")
option(ACCEL_TEST_REAL "Also test against the real toolchains that tests/run --real installs" OFF)

if(ACCEL_TEST_GOOGLETEST)
  add_subdirectory("${ACCEL_TEST_GOOGLETEST}" googletest EXCLUDE_FROM_ALL)
else()
  find_package(GTest REQUIRED)
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources} fuzz/targets.cpp fuzz/binary_targets.cpp support/machines.cpp)
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE accel_core GTest::gtest_main)
target_compile_options(unit_tests PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
add_test(NAME unit COMMAND unit_tests)

if(MINGW)
  add_executable(stand_in windows/stand_in.cpp)
  target_link_options(stand_in PRIVATE -static -s)
endif()

if(NOT ACCEL_TEST_PYTHON)
  return()
endif()
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
list(FILTER files EXCLUDE REGEX "^gpu/")
if(NOT ACCEL_TEST_REAL)
  list(FILTER files EXCLUDE REGEX "^(real|windows)/")
endif()
foreach(file IN LISTS files)
  string(REGEX REPLACE "/test_(.*)\\.py$" ".\\1" name "${file}")
  set(launcher "")
  if(file MATCHES "^real/")
    set(launcher tests/support/without-linked-cuda.sh)
  endif()
  add_test(
    NAME ${name}
    COMMAND ${launcher} "${ACCEL_TEST_PYTHON}" -B -m pytest -q "tests/${file}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  )
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "ACCEL_TEST_HELPER=$<TARGET_FILE:accel-toolchain>" TIMEOUT 1800)
endforeach()

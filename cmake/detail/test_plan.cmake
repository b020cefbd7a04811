# Devices are counted when ctest starts. CTest reads a folder's extra scripts before that folder's tests, and its
# subfolders after them, so the script that sets their resources belongs to a generated subfolder.
include_guard(GLOBAL)

function(_accel_plan_test helper_variable name needs)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/accel-tests")
  # The build folder may be tested on a machine that does not have this user's cache.
  _accel_program_in(helper "${CMAKE_BINARY_DIR}/accel-toolchain")
  set(${helper_variable} "${helper}" PARENT_SCOPE)

  get_directory_property(started _ACCEL_TEST_PLAN)
  if(NOT started)
    set_directory_properties(PROPERTIES _ACCEL_TEST_PLAN TRUE)
    _accel_find_helper(original problem full)
    if(NOT original)
      message(FATAL_ERROR "${problem}")
    endif()
    configure_file("${original}" "${helper}" COPYONLY)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/test_resources.cmake" "${folder}/plan.cmake" COPYONLY)
    file(
      CONFIGURE
      OUTPUT "${folder}/CMakeLists.txt"
      CONTENT [[set_directory_properties(PROPERTIES TEST_INCLUDE_FILES "${CMAKE_CURRENT_LIST_DIR}/plan.cmake")]]
      @ONLY
    )
    file(WRITE "${folder}/tests.cmake" "set(helper [====[${helper}]====])\n")
    add_subdirectory("${folder}" "${folder}/ctest")
  endif()
  file(APPEND "${folder}/tests.cmake" "plan_test([====[${name}]====] [====[${needs}]====])\n")
endfunction()

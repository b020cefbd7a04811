include_guard(GLOBAL)

# accel_add_test(NAME <name> COMMAND <command>... [REQUIRES <capability>...] [GPUS <count>] [PERCENT <1-100>]
#                [WORKING_DIRECTORY <folder>])
#
# Like add_test, but skipped with a reason where a requirement is not met when the test runs. `ctest -j` gives it
# GPUS devices and PERCENT of each, through CTest's resource allocation and the vendor's mask.
function(accel_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 _arg "" "NAME;GPUS;PERCENT;WORKING_DIRECTORY" "COMMAND;REQUIRES")
  if(
    NOT DEFINED _arg_NAME
    OR NOT DEFINED _arg_COMMAND
    OR DEFINED _arg_UNPARSED_ARGUMENTS
    OR DEFINED _arg_KEYWORDS_MISSING_VALUES
  )
    message(FATAL_ERROR "Usage: accel_add_test(NAME <name> COMMAND <command>... [REQUIRES ...]), got: ${ARGV}")
  endif()
  if(NOT DEFINED _arg_PERCENT)
    set(_arg_PERCENT 100)
  endif()
  if(
    NOT _arg_PERCENT MATCHES "^([1-9][0-9]?|100)$"
    OR (DEFINED _arg_GPUS AND NOT _arg_GPUS MATCHES "^[1-9][0-9]?[0-9]?$")
  )
    message(FATAL_ERROR "accel_add_test: GPUS is a count from 1 and PERCENT a whole number from 1 to 100, got: ${ARGV}")
  endif()
  if(NOT DEFINED _arg_WORKING_DIRECTORY)
    set(_arg_WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  endif()

  string(REPLACE ";" "," _requires "${_arg_REQUIRES}")
  string(REGEX MATCHALL "flag:[A-Za-z0-9_]+" _flag_names "${_requires}")
  list(TRANSFORM _flag_names REPLACE "^flag:" "")
  _accel_encode(_flags --cmake-flag ${_flag_names})
  set(_emulator "")
  _accel_encode(_toolkit --cmake AccelToolchain_COMPILER)

  # Editing the list would take apart arguments that hold a semicolon.
  string(REGEX MATCH "^[^;]*" _program "${_arg_COMMAND}")
  if(TARGET "${_program}")
    string(LENGTH "${_program}" _length)
    string(SUBSTRING "${_arg_COMMAND}" ${_length} -1 _rest)
    set(_arg_COMMAND "$<TARGET_FILE:${_program}>${_rest}")
    get_property(_emulator TARGET ${_program} PROPERTY CROSSCOMPILING_EMULATOR)
  endif()

  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/test_plan.cmake")
  _accel_plan_test(_helper "${_arg_NAME}" "${_arg_GPUS}/${_arg_PERCENT}/${_requires}")
  add_test(
    NAME "${_arg_NAME}"
    COMMAND
      "${_helper}" run-test "--gpus=${_arg_GPUS}" "--requires=${_requires}" ${_flags} ${_toolkit} -- ${_emulator}
      ${_arg_COMMAND}
    WORKING_DIRECTORY "${_arg_WORKING_DIRECTORY}"
  )
  set_tests_properties("${_arg_NAME}" PROPERTIES SKIP_RETURN_CODE 77)
  foreach(_folder IN LISTS AccelToolchain_DLL_DIRS)
    set_property(TEST "${_arg_NAME}" APPEND PROPERTY ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${_folder}")
  endforeach()
endfunction()

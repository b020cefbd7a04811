# Running the helper for find_package, and passing on what it says.
include_guard(GLOBAL)

# message() leaves indented lines as they are.
function(_accel_indent variable)
  string(STRIP "${${variable}}" text)
  string(REPLACE "\n" "\n " text "${text}")
  set(${variable} " ${text}" PARENT_SCOPE)
endfunction()

function(_accel_generate)
  set(folder "${CMAKE_BINARY_DIR}/accel-toolchain")
  # A later call must not take what the first one set, or torch's OFF, for the whole request.
  get_property(earlier GLOBAL PROPERTY _ACCEL_ARCHITECTURES)
  get_property(earlier_spelling GLOBAL PROPERTY _ACCEL_ARCHITECTURES_AS_SET)
  set(spelling "${CMAKE_${AccelToolchain_LANGUAGE}_ARCHITECTURES}")
  if(earlier AND (NOT spelling OR spelling STREQUAL earlier_spelling))
    set(ACCEL_ARCH "${earlier}")
  endif()
  _accel_request(arguments)

  _accel_find_helper(helper findings)
  set(status 1)
  if(helper)
    execute_process(
      COMMAND "${helper}" generate "--out=${folder}" ${arguments}
      OUTPUT_VARIABLE choice
      ERROR_VARIABLE findings
      RESULT_VARIABLE status
      OUTPUT_STRIP_TRAILING_WHITESPACE
    )
  endif()
  set(_accel_folder "${folder}" PARENT_SCOPE)
  set(_accel_choice "${choice}" PARENT_SCOPE)
  set(_accel_findings "${findings}" PARENT_SCOPE)
  if(status EQUAL 0)
    set(AccelToolchain_FOUND TRUE PARENT_SCOPE)
    return()
  endif()
  set(explanation "${choice}\n${findings}")
  if(NOT status MATCHES "^[12]$")
    string(APPEND explanation "${helper} failed: ${status}")
  endif()
  _accel_indent(explanation)
  set(AccelToolchain_FOUND FALSE PARENT_SCOPE)
  set(AccelToolchain_NOT_FOUND_MESSAGE "${explanation}" PARENT_SCOPE)
endfunction()

# Once for each configure run.
function(_accel_report)
  get_property(reported GLOBAL PROPERTY _ACCEL_ARCHITECTURES SET)
  set_property(GLOBAL PROPERTY _ACCEL_ARCHITECTURES "${AccelToolchain_ARCHITECTURES}")
  set_property(GLOBAL PROPERTY _ACCEL_ARCHITECTURES_AS_SET "${CMAKE_${AccelToolchain_LANGUAGE}_ARCHITECTURES}")
  if(reported)
    return()
  endif()
  if(NOT AccelToolchain_FIND_QUIETLY)
    message(STATUS "${_accel_choice}")
  endif()
  if(_accel_status STREQUAL "warning")
    _accel_indent(_accel_findings)
    message(WARNING "${_accel_findings}")
  endif()
endfunction()

function(_accel_require_found command)
  if(NOT AccelToolchain_FOUND)
    message(FATAL_ERROR "${command} needs a successful find_package(AccelToolchain) in this folder or above it.")
  endif()
endfunction()

# Runs a command of the helper that must succeed.
function(_accel_ask output)
  _accel_find_helper(helper problem)
  execute_process(COMMAND "${helper}" ${ARGN} OUTPUT_VARIABLE answer ERROR_VARIABLE problem RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    _accel_indent(problem)
    message(FATAL_ERROR "${problem}")
  endif()
  set(${output} "${answer}" PARENT_SCOPE)
endfunction()

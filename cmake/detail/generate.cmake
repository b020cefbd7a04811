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
  # The first call's version.h is the project's. A later one may be asked for something else, so it writes elsewhere.
  set(version_folder "${folder}")
  get_property(is_later GLOBAL PROPERTY _ACCEL_ARCHITECTURES SET)
  if(is_later)
    string(SHA1 call "${arguments}")
    set(version_folder "${folder}/later/${call}")
  endif()

  _accel_find_helper(helper findings core)
  set(status 1)
  foreach(step IN ITEMS "" --after-install)
    if(helper)
      execute_process(
        COMMAND "${helper}" generate "--out=${folder}" "--version-out=${version_folder}" ${arguments} ${step}
        OUTPUT_VARIABLE choice
        ERROR_VARIABLE findings
        RESULT_VARIABLE status
        OUTPUT_STRIP_TRAILING_WHITESPACE
      )
    endif()
    if(NOT status EQUAL 3)
      break()
    endif()
    _accel_install(${arguments})
  endforeach()
  set(_accel_folder "${folder}" PARENT_SCOPE)
  set(_accel_choice "${choice}" PARENT_SCOPE)
  set(_accel_findings "${findings}" PARENT_SCOPE)
  if(status EQUAL 0)
    set(AccelToolchain_FOUND TRUE PARENT_SCOPE)
    set(_accel_version_folder "${version_folder}" PARENT_SCOPE)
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

function(_accel_report_other_choice)
  get_property(first GLOBAL PROPERTY _ACCEL_FIRST_VARIANT)
  file(READ "${_accel_folder}/accel/version.h" projects)
  file(READ "${_accel_version_folder}/accel/version.h" own)
  if(NOT own STREQUAL projects)
    message(
      WARNING
      " warning [choice-overridden]: this call chose ${AccelToolchain_VARIANT}, and the first one ${first}.\n"
      " <accel/version.h> and the AccelToolchain:: targets stay those of the first.\n"
      "   fix: Give every call the same request, or call find_package(AccelToolchain) once."
    )
  endif()
endfunction()

# The choice is printed once for each configure run.
function(_accel_report)
  get_property(reported GLOBAL PROPERTY _ACCEL_ARCHITECTURES SET)
  set_property(GLOBAL PROPERTY _ACCEL_ARCHITECTURES "${AccelToolchain_ARCHITECTURES}")
  set_property(GLOBAL PROPERTY _ACCEL_ARCHITECTURES_AS_SET "${CMAKE_${AccelToolchain_LANGUAGE}_ARCHITECTURES}")
  if(reported)
    _accel_report_other_choice()
    return()
  endif()
  set_property(GLOBAL PROPERTY _ACCEL_FIRST_VARIANT "${AccelToolchain_VARIANT}")
  if(NOT AccelToolchain_FIND_QUIETLY OR ACCEL_IS_INJECTED)
    message(STATUS "${_accel_choice}")
  endif()
  if(_accel_status STREQUAL "warning")
    _accel_indent(_accel_findings)
    message(WARNING "${_accel_findings}")
  endif()
endfunction()

# An optional call that fails later does not take an earlier one's results away.
function(_accel_require_found command)
  if(NOT _accel_version_folder)
    message(FATAL_ERROR "${command} needs a successful find_package(AccelToolchain) in this folder or above it.")
  endif()
endfunction()

# Runs a command of the helper that must succeed.
function(_accel_ask output)
  _accel_find_helper(helper problem core)
  execute_process(COMMAND "${helper}" ${ARGN} OUTPUT_VARIABLE answer ERROR_VARIABLE problem RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    _accel_indent(problem)
    message(FATAL_ERROR "${problem}")
  endif()
  set(${output} "${answer}" PARENT_SCOPE)
endfunction()

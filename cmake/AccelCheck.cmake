# The verdict with no project; fails on an error finding.
#
#   cmake [-DACCEL_<OPTION>=VALUE]... -P cmake/AccelCheck.cmake
#
# Besides the common options it takes the switches ACCEL_JSON, ACCEL_RUNTIME and ACCEL_COMPILE.

cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/detail/helper.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/request.cmake")

set(past_script FALSE)
foreach(position RANGE ${CMAKE_ARGC})
  if(CMAKE_ARGV${position} STREQUAL "-P")
    set(past_script TRUE)
  elseif(past_script AND CMAKE_ARGV${position} MATCHES "^-D")
    message(FATAL_ERROR "CMake may ignore ${CMAKE_ARGV${position}} after -P. Put it before -P.")
  endif()
endforeach()

_accel_request(arguments)
set(options "")
foreach(switch IN ITEMS JSON RUNTIME COMPILE)
  if(ACCEL_${switch})
    string(TOLOWER "--${switch}" option)
    list(APPEND options ${option})
  endif()
endforeach()

set(edition core)
if(options OR ACCEL_SAVE OR NOT "$ENV{ACCEL_SAVE}" STREQUAL "")
  set(edition full)
endif()
_accel_find_helper(helper problem ${edition})
if(helper)
  execute_process(COMMAND "${helper}" check ${arguments} ${options} RESULT_VARIABLE status)
endif()
if(status EQUAL 3)
  _accel_install(${arguments})
  execute_process(
    COMMAND "${helper}" check ${arguments} ${options} --after-install
    RESULT_VARIABLE status
  )
endif()
_accel_remove_scratch()
if(NOT helper)
  message(FATAL_ERROR "${problem}")
elseif(NOT status EQUAL 0)
  message(FATAL_ERROR "The check failed; the cause and its fix are above.")
endif()

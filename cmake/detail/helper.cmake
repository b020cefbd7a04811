# Finding the helper: ACCEL_HELPER, else the installed one, else one compiled from this checkout.
include_guard(GLOBAL)

function(_accel_program_in output folder)
  if(CMAKE_HOST_WIN32)
    set(${output} "${folder}/accel-toolchain.exe" PARENT_SCOPE)
  else()
    set(${output} "${folder}/accel-toolchain" PARENT_SCOPE)
  endif()
endfunction()

# Where a script had to compile the helper in a temporary folder.
function(_accel_remove_scratch)
  get_property(folders GLOBAL PROPERTY _ACCEL_SCRATCH)
  if(folders)
    file(REMOVE_RECURSE ${folders})
  endif()
endfunction()

# Sets one of the two. The edition, core or full, says how much of a checkout must be compiled.
function(_accel_find_helper helper_output problem_output edition)
  get_property(helper GLOBAL PROPERTY _ACCEL_HELPER_${edition})
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH package)
  set(named "${ACCEL_HELPER}")
  if(named STREQUAL "")
    set(named "$ENV{ACCEL_HELPER}")
  endif()
  set(problem "")
  if(helper)
    # Found earlier in this run.
  elseif(NOT named STREQUAL "")
    get_filename_component(helper "${named}" ABSOLUTE)
    set(problem "ACCEL_HELPER names ${helper}, which is not a file. Name an accel-toolchain program, or unset it.")
  elseif(EXISTS "${package}/../tools/accel-toolchain/main.cpp")
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compile_helper.cmake")
    _accel_compiled_helper(helper problem "${package}" ${edition})
  else()
    file(REAL_PATH "${package}" package)
    _accel_program_in(helper "${package}/../../../bin")
    get_filename_component(helper "${helper}" ABSOLUTE)
    set(problem "This installation of AccelToolchain lacks ${helper}. Install it again, or set ACCEL_HELPER.")
  endif()
  if(NOT EXISTS "${helper}" OR IS_DIRECTORY "${helper}")
    set(helper "")
  endif()
  set_property(GLOBAL PROPERTY _ACCEL_HELPER_${edition} "${helper}")
  set(${helper_output} "${helper}" PARENT_SCOPE)
  set(${problem_output} "${problem}" PARENT_SCOPE)
endfunction()

# Sets _accel_exit, _accel_output and _accel_errors. The core edition ends with 4 when it is asked for more than it has.
function(_accel_run)
  foreach(edition IN ITEMS core full)
    _accel_find_helper(helper errors ${edition})
    set(output "")
    set(status 1)
    if(helper)
      execute_process(
        COMMAND "${helper}" ${ARGN}
        OUTPUT_VARIABLE output
        ERROR_VARIABLE errors
        RESULT_VARIABLE status
        OUTPUT_STRIP_TRAILING_WHITESPACE
      )
    endif()
    if(NOT status EQUAL 4)
      break()
    endif()
  endforeach()
  # The trace comes before any finding, and is shown whatever becomes of those.
  if(errors MATCHES "^(.*\n)?trace: [^\n]*")
    message(NOTICE "${CMAKE_MATCH_0}")
    string(REPLACE "${CMAKE_MATCH_0}\n" "" errors "${errors}")
  endif()
  if(NOT status MATCHES "^[0-3]$")
    string(APPEND errors "${helper} failed: ${status}")
  endif()
  set(_accel_exit "${status}" PARENT_SCOPE)
  set(_accel_output "${output}" PARENT_SCOPE)
  set(_accel_errors "${errors}" PARENT_SCOPE)
endfunction()

# For a command that has ended with status 3: the helper installs in a run of its own, whose progress can be seen.
# If that fails it says why, and the command's next run gives the verdict without it.
function(_accel_install)
  _accel_find_helper(helper problem full)
  if(NOT helper)
    message(FATAL_ERROR "${problem}")
  endif()
  execute_process(COMMAND "${helper}" install ${ARGN})
endfunction()

include_guard(GLOBAL)

# accel_kernel_architectures(<variable> ARCHITECTURES <architecture>... [FLAGS <variable>])
#
# Which of the build's architectures a kernel that supports these is compiled for, and the compiler's flags for them.
# Both are empty if there is none. No target is needed.
function(accel_kernel_architectures variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FLAGS" "ARCHITECTURES")
  _accel_require_found(accel_kernel_architectures)
  if(NOT DEFINED arg_ARCHITECTURES OR DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(
      FATAL_ERROR
      "Usage: accel_kernel_architectures(<variable> ARCHITECTURES ... [FLAGS <variable>]), got: ${ARGV}"
    )
  endif()
  _accel_narrow(architectures flags all_flags ${arg_ARCHITECTURES})
  set(${variable} "${architectures}" PARENT_SCOPE)
  if(DEFINED arg_FLAGS)
    set(${arg_FLAGS} "${flags}" PARENT_SCOPE)
  endif()
endfunction()

function(_accel_narrow architectures_output flags_output all_flags_output)
  string(REPLACE ";" "," requested "${AccelToolchain_ARCHITECTURES}")
  _accel_ask(
    answer
    kernel-flags
    "--backend=${AccelToolchain_BACKEND}"
    "--arch=${requested}"
    ${_accel_narrow_options}
    ${ARGN}
  )
  string(REGEX MATCH "^([^\n]*)\n?([^\n]*)\n?([^\n]*)" answer "${answer}")
  set(${architectures_output} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  set(${flags_output} "${CMAKE_MATCH_2}" PARENT_SCOPE)
  set(${all_flags_output} "${CMAKE_MATCH_3}" PARENT_SCOPE)
endfunction()

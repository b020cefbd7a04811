include_guard(GLOBAL)

# accel_kernel_sources(<target> SOURCES <file>... [ARCHITECTURES <architecture>...] [RESULT <variable>])
#
# Adds kernels to a target of this folder, in the backend's language. With ARCHITECTURES, they are compiled only
# for those of the build's architectures that they support, and left out if there is none; RESULT gets that list.
function(accel_kernel_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RESULT" "SOURCES;ARCHITECTURES")
  _accel_require_found(accel_kernel_sources)
  if(
    NOT TARGET "${target}"
    OR NOT DEFINED arg_SOURCES
    OR DEFINED arg_UNPARSED_ARGUMENTS
    OR DEFINED arg_KEYWORDS_MISSING_VALUES
  )
    message(FATAL_ERROR "Usage: accel_kernel_sources(<target> SOURCES <file>... [ARCHITECTURES ...]), got: ${ARGV}")
  endif()
  get_target_property(home ${target} SOURCE_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    message(FATAL_ERROR "Call accel_kernel_sources in ${home}, where ${target} was made.")
  endif()

  set(language "${AccelToolchain_LANGUAGE}")
  set(architectures "${AccelToolchain_ARCHITECTURES}")
  if(DEFINED arg_ARCHITECTURES)
    string(REPLACE ";" "," requested "${architectures}")
    _accel_ask(answer kernel-flags "--backend=${AccelToolchain_BACKEND}" "--arch=${requested}" ${arg_ARCHITECTURES})
    string(REGEX MATCH "^([^\n]*)\n?([^\n]*)\n?([^\n]*)" answer "${answer}")
    set(architectures "${CMAKE_MATCH_1}")
    set(own_flags "${CMAKE_MATCH_2}")
    set(all_flags "${CMAKE_MATCH_3}")
  endif()
  if(NOT language)
    set(architectures "")
  endif()
  if(DEFINED arg_RESULT)
    set(${arg_RESULT} "${architectures}" PARENT_SCOPE)
  endif()
  if(NOT language OR (DEFINED arg_ARCHITECTURES AND NOT architectures))
    return()
  endif()

  target_sources(${target} PRIVATE ${arg_SOURCES})
  set_source_files_properties(${arg_SOURCES} PROPERTIES LANGUAGE ${language})
  if(NOT DEFINED arg_ARCHITECTURES)
    return()
  endif()
  _accel_add_source_flags(${target} "${own_flags}" ${arg_SOURCES})
  set_property(SOURCE ${arg_SOURCES} APPEND PROPERTY _ACCEL_NARROWED_FOR ${target})
  set_property(TARGET ${target} PROPERTY _ACCEL_ALL_FLAGS "${all_flags}")
  cmake_language(DEFER CALL _accel_move_flags_to_sources)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/detail/source_flags.cmake")

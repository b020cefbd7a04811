include_guard(GLOBAL)

# accel_kernel_sources(<target> SOURCES <file>... [ARCHITECTURES <architecture>...] [RESULT <variable>] [HIPIFY])
#
# Adds kernels to a target of this folder, in the backend's language. With ARCHITECTURES, they are compiled only
# for those of the build's architectures that they support, and left out if there is none; RESULT gets that list.
# With HIPIFY they are CUDA, which torch's tool translates where the backend is ROCm.
# Files that end in .sycl are for SYCL alone, and those in .cu or .hip are not for it.
function(accel_kernel_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HIPIFY" "RESULT" "SOURCES;ARCHITECTURES")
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
  if(_accel_kernel_language)
    set(language "${_accel_kernel_language}")
    list(FILTER arg_SOURCES EXCLUDE REGEX "\\.(cu|hip)$")
  else()
    list(FILTER arg_SOURCES EXCLUDE REGEX "\\.sycl$")
  endif()
  if(DEFINED arg_ARCHITECTURES)
    _accel_narrow(architectures own_flags all_flags ${arg_ARCHITECTURES})
  elseif(_accel_kernel_language)
    _accel_narrow(architectures own_flags all_flags ${architectures})
  endif()
  if(NOT language OR NOT arg_SOURCES)
    set(language "")
    set(architectures "")
  endif()
  if(DEFINED arg_RESULT)
    set(${arg_RESULT} "${architectures}" PARENT_SCOPE)
  endif()
  if(NOT language OR (DEFINED arg_ARCHITECTURES AND NOT architectures))
    return()
  endif()

  if(_accel_kernel_language)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/kernel_commands.cmake")
    _accel_compile_kernels(${target} "${own_flags}" ${arg_SOURCES})
    return()
  endif()
  if(arg_HIPIFY AND language STREQUAL "HIP")
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/hipify.cmake")
    _accel_hipify(arg_SOURCES ${target})
  endif()
  target_sources(${target} PRIVATE ${arg_SOURCES})
  set_source_files_properties(${arg_SOURCES} PROPERTIES LANGUAGE ${language})
  if(NOT DEFINED arg_ARCHITECTURES)
    return()
  endif()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/source_flags.cmake")
  _accel_add_source_flags(${target} "${own_flags}" ${arg_SOURCES})
  set_property(SOURCE ${arg_SOURCES} APPEND PROPERTY _ACCEL_NARROWED_FOR ${target})
  set_property(TARGET ${target} PROPERTY _ACCEL_ALL_FLAGS "${all_flags}")
  cmake_language(DEFER CALL _accel_move_flags_to_sources)
endfunction()

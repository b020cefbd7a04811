include_guard(GLOBAL)

# accel_version_header(<target> PREFIX <name> [VERSION <version>] [HEADER <path>] [PYTHON_FILE <file>]
#                      [FLAGS <variable>...])
#
# Gives the target a header with the project's version and the choice, and puts the build record into its binary.
# HEADER is how it is included, <prefix in lower case>/version.h by default. FLAGS are recorded with their values.
function(accel_version_header target)
  cmake_parse_arguments(PARSE_ARGV 1 _arg "" "PREFIX;VERSION;HEADER;PYTHON_FILE" "FLAGS")
  _accel_require_found(accel_version_header)
  if(NOT TARGET "${target}" OR NOT DEFINED _arg_PREFIX OR DEFINED _arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: accel_version_header(<target> PREFIX <name> [VERSION <version>] ...), got: ${ARGV}")
  endif()

  # scikit-build-core has settled the wheel's version, with or without a variant.
  set(_options "")
  if(NOT DEFINED _arg_VERSION AND DEFINED SKBUILD_PROJECT_VERSION_FULL)
    set(_arg_VERSION "${SKBUILD_PROJECT_VERSION_FULL}")
  elseif(NOT DEFINED _arg_VERSION)
    set(_arg_VERSION "${PROJECT_VERSION}")
  endif()
  if("${_arg_VERSION}" STREQUAL "")
    message(FATAL_ERROR "accel_version_header needs a VERSION, here or in project().")
  elseif(
    "${_arg_VERSION}" STREQUAL "${SKBUILD_PROJECT_VERSION_FULL}"
    OR "${_arg_VERSION}" STREQUAL "${SKBUILD_PROJECT_VERSION}"
  )
    set(_arg_VERSION "${SKBUILD_PROJECT_VERSION_FULL}")
    list(APPEND _options --exact)
  endif()

  set(_folder "${CMAKE_CURRENT_BINARY_DIR}/accel-${target}")
  if(NOT DEFINED _arg_HEADER)
    string(TOLOWER "${_arg_PREFIX}/version.h" _arg_HEADER)
  endif()
  if(DEFINED _arg_PYTHON_FILE)
    cmake_path(ABSOLUTE_PATH _arg_PYTHON_FILE BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    list(APPEND _options "--python-file=${_arg_PYTHON_FILE}")
  endif()
  _accel_encode(_flags --cmake-flag ${_arg_FLAGS})
  set(_source "${_folder}/build_record.c")
  if(CMAKE_CXX_COMPILER_LOADED)
    string(APPEND _source "pp")
  endif()
  _accel_ask(
    _version
    record
    "--from=${_accel_version_folder}"
    "--package-version=${_arg_VERSION}"
    "--prefix=${_arg_PREFIX}"
    "--header=${_folder}/${_arg_HEADER}"
    "--c-file=${_source}"
    ${_options}
    ${_flags}
  )

  set_property(GLOBAL APPEND PROPERTY _ACCEL_RECORDED_TARGETS ${target})
  get_target_property(_type ${target} TYPE)
  if(_type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${_folder}>")
  else()
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${_folder}>")
    target_sources(${target} PRIVATE "${_source}")
  endif()
endfunction()

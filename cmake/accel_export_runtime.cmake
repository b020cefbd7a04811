include_guard(GLOBAL)

# accel_export_runtime(<target> DESTINATION <folder>)
#
# Makes the consumers of an installed static library link a runtime that its objects work with. It installs
# <target>-runtime.cmake into that folder, for the package's config file to include.
function(accel_export_runtime target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION" "")
  _accel_require_found(accel_export_runtime)
  if(NOT TARGET "${target}" OR NOT DEFINED arg_DESTINATION OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: accel_export_runtime(<target> DESTINATION <folder>), got: ${ARGV}")
  endif()
  set(file "${CMAKE_CURRENT_BINARY_DIR}/accel-${target}/${target}-runtime.cmake")
  install(FILES "${file}" DESTINATION "${arg_DESTINATION}")
  if(NOT _accel_cmake_runtime)
    file(CONFIGURE OUTPUT "${file}" CONTENT "# This backend has no package of its own to find.\n")
    return()
  endif()

  list(POP_FRONT _accel_cmake_runtime package shared static)
  get_target_property(kind ${target} ${AccelToolchain_LANGUAGE}_RUNTIME_LIBRARY)
  string(TOLOWER "${kind}" kind)
  if(NOT kind STREQUAL "shared")
    set(shared ${static})
  endif()
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "$<INSTALL_INTERFACE:${shared}>")
  string(REGEX MATCH "^[0-9]+" major "${_accel_runtime_version}")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/runtime.cmake.in" "${file}" @ONLY)
endfunction()

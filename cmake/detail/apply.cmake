# The commands that the generated settings.cmake calls, and the targets and options that follow from it.
include_guard(GLOBAL)

function(_accel_set _name _value)
  set(${_name} "${_value}" PARENT_SCOPE)
  set(_accel_chosen_${_name} "${_value}" PARENT_SCOPE)
  # CMake wipes the cache when a compiler's variable and its cache entry differ, even as two names of one file.
  if(_name MATCHES "^CMAKE_[A-Z]+_COMPILER$" AND NOT "$CACHE{${_name}}" STREQUAL "")
    set_property(CACHE ${_name} PROPERTY VALUE "${_value}")
  endif()
endfunction()

function(_accel_export _name _value)
  if(_value STREQUAL "")
    unset(ENV{${_name}})
  else()
    set(ENV{${_name}} "${_value}")
  endif()
endfunction()

function(_accel_prepend _name _entries)
  list(APPEND _entries ${${_name}})
  list(REMOVE_DUPLICATES _entries)
  set(${_name} "${_entries}" PARENT_SCOPE)
endfunction()

function(_accel_append _name _entries)
  list(REMOVE_ITEM _entries "" ${${_name}})
  set(${_name} ${${_name}} ${_entries} PARENT_SCOPE)
endfunction()

# _accel_confirm() caches these if a stock command has come to depend on them.
function(_accel_remember _name _value)
  set(_accel_chosen_${_name} "${_value}" PARENT_SCOPE)
endfunction()

# Flags for the backend's language alone, as compile options and as options of its device link.
function(_accel_language_options compile_output link_output)
  set(compile "")
  set(link "")
  foreach(flag IN LISTS ARGN)
    string(REPLACE "," "$<COMMA>" flag "${flag}")
    list(APPEND compile "$<$<COMPILE_LANGUAGE:${AccelToolchain_LANGUAGE}>:${flag}>")
    list(APPEND link "$<DEVICE_LINK:${flag}>")
  endforeach()
  set(${compile_output} ${compile} PARENT_SCOPE)
  set(${link_output} ${link} PARENT_SCOPE)
endfunction()

function(_accel_interface_target name includes libraries definitions)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED GLOBAL)
  endif()
  set_target_properties(
    ${name}
    PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${includes}"
      INTERFACE_LINK_LIBRARIES "${libraries}"
      INTERFACE_COMPILE_DEFINITIONS "${definitions}"
  )
endfunction()

function(_accel_apply_to_directory)
  _accel_interface_target(AccelToolchain::Version "${_accel_folder}" "" "")
  _accel_interface_target(
    AccelToolchain::Runtime
    "${_accel_runtime_includes}"
    "${_accel_runtime_library}"
    "${_accel_runtime_definitions}"
  )
  if(AccelToolchain_NVML_LIBRARY)
    _accel_interface_target(AccelToolchain::NVML "${_accel_runtime_includes}" "${AccelToolchain_NVML_LIBRARY}" "")
  endif()
  _accel_language_options(compile link ${_accel_language_options})
  add_compile_options(${compile})
  add_link_options(${link})
  add_compile_definitions(${_accel_definitions})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${_accel_watched})
endfunction()

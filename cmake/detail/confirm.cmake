# At the end of the folder that called find_package: did the stock commands end up with the choice?
include_guard(GLOBAL)

# From now on the helper reports a different choice as build-dir-stale.
function(_accel_settle)
  foreach(name IN LISTS ARGN)
    if(NOT DEFINED CACHE{${name}})
      set(${name} "${_accel_chosen_${name}}" CACHE INTERNAL "What this build folder was set up with")
    endif()
  endforeach()
endfunction()

function(_accel_note_filled_targets)
  get_property(given GLOBAL PROPERTY _ACCEL_GIVEN_TARGETS)
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "^[A-Z]*GPU_TARGETS$")
  list(REMOVE_ITEM names "" ${given})
  foreach(name IN LISTS names)
    set(_ACCEL_FILLED_${name} "$CACHE{${name}}" CACHE INTERNAL "")
  endforeach()
endfunction()

function(_accel_confirm)
  _accel_note_filled_targets()
  # torch's package caches the paths of its libraries.
  if(DEFINED CACHE{TORCH_LIBRARY})
    _accel_settle(ACCEL_SETTLED_TORCH)
  endif()
  set(language "${AccelToolchain_LANGUAGE}")
  get_property(enabled GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT language OR (NOT language IN_LIST enabled AND NOT "$CACHE{${_accel_package_cache}}" MATCHES "/"))
    return()
  endif()

  # A call before project() has not seen the toolchain file.
  if(CMAKE_CROSSCOMPILING)
    _accel_note(processor "" "${CMAKE_SYSTEM_PROCESSOR}" "")
  endif()
  foreach(pin IN LISTS _accel_pins)
    # A compiler whose language was enabled first was the pin, and was not set.
    if(NOT DEFINED _accel_chosen_${pin} OR "${${pin}}" STREQUAL "")
      continue()
    endif()
    file(REAL_PATH "${${pin}}" used)
    file(REAL_PATH "${_accel_chosen_${pin}}" chosen)
    # Torch moves a root down to the platform's folder within it.
    cmake_path(IS_PREFIX chosen "${used}" agrees)
    if(NOT agrees)
      _accel_note(pin ${pin} "${used}" "${chosen}")
      return()
    endif()
  endforeach()
  _accel_settle(ACCEL_SETTLED_COMPILER ACCEL_SETTLED_HOST_COMPILER)
endfunction()

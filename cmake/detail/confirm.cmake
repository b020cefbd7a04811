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

  # Before project(), a toolchain file has not been read.
  string(REGEX REPLACE "^(arm64|ARM64)$" aarch64 processor "${CMAKE_SYSTEM_PROCESSOR}")
  if(
    CMAKE_CROSSCOMPILING
    AND processor MATCHES "^(x86_64|aarch64|ppc64le|riscv64)$"
    AND NOT processor STREQUAL _accel_processor
  )
    _accel_report_override(
      TRUE
      "the toolkit was chosen for ${_accel_processor}, but the build is for ${processor}."
      "Pass -DCMAKE_SYSTEM_PROCESSOR=${processor}, or call find_package(AccelToolchain) after project(). Then configure a new build folder."
    )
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
      message(
        ${_accel_override_level}
        " [choice-overridden]: AccelToolchain chose ${chosen}, but ${pin} ended up as ${used},\n"
        " so version.h and the variant would not describe the binary.\n"
        "   fix: Set ${pin} before find_package(AccelToolchain) or not at all; a toolchain file\n"
        "        is read by project(). Then configure a new build folder."
      )
      return()
    endif()
  endforeach()
  _accel_settle(ACCEL_SETTLED_COMPILER ACCEL_SETTLED_HOST_COMPILER)
endfunction()

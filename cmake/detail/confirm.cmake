# At the end of the folder that called find_package: did the stock commands end up with the choice?
include_guard(GLOBAL)

function(_accel_confirm)
  set(language "${AccelToolchain_LANGUAGE}")
  get_property(enabled GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT language OR (NOT language IN_LIST enabled AND NOT "$CACHE{${_accel_package_cache}}" MATCHES "/"))
    return()
  endif()

  # The compiler is empty if its language was enabled first; then it was the pin.
  if(CMAKE_${language}_COMPILER_LOADED AND _accel_language_compiler)
    file(REAL_PATH "${CMAKE_${language}_COMPILER}" used)
    file(REAL_PATH "${_accel_language_compiler}" chosen)
    if(NOT used STREQUAL chosen)
      message(
        ${_accel_override_level}
        " [choice-overridden]: AccelToolchain chose ${chosen}, but ${language} is compiled with ${used},\n"
        " so version.h and the variant would not describe the binary.\n"
        "   fix: Remove what sets CMAKE_${language}_COMPILER after find_package(AccelToolchain), often a toolchain file,\n"
        "        or pin that compiler with ACCEL_TOOLKIT. Then configure a new build folder."
      )
      return()
    endif()
  endif()
  foreach(name IN ITEMS ACCEL_SETTLED_COMPILER ACCEL_SETTLED_HOST_COMPILER)
    if(NOT DEFINED CACHE{${name}})
      set(${name} "${_accel_new_${name}}" CACHE INTERNAL "What this build folder was set up with")
    endif()
  endforeach()
endfunction()

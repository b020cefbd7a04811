# Passing CMake's variables to the helper, which alone knows what they mean.
include_guard(GLOBAL)

# In hexadecimal, so that no list, bracket or quote in the value is taken apart on the way.
function(_accel_encode _output _name _value)
  string(HEX "${_value}" _hex)
  set(${_output} ${${_output}} "--cmake=${_name}=${_hex}" PARENT_SCOPE)
endfunction()

function(_accel_flag_arguments _output)
  set(_arguments "")
  foreach(_name IN LISTS ARGN)
    string(HEX "${${_name}}" _hex)
    list(APPEND _arguments "--cmake-flag=${_name}=${_hex}")
  endforeach()
  set(${_output} ${_arguments} PARENT_SCOPE)
endfunction()

# What enable_language() put into the cache by itself is no request, unless the user has edited it since.
function(_accel_hide_filled_architectures language)
  set(variable CMAKE_${language}_ARCHITECTURES)
  get_property(help CACHE ${variable} PROPERTY HELPSTRING)
  if(NOT "${help}" STREQUAL "${language} architectures" OR NOT "${${variable}}" MATCHES "^[0-9]+$")
    return()
  endif()
  if(NOT DEFINED CACHE{_ACCEL_FILLED_${language}})
    set(_ACCEL_FILLED_${language} "$CACHE{${variable}}" CACHE INTERNAL "")
  endif()
  if("${${variable}}" STREQUAL "$CACHE{_ACCEL_FILLED_${language}}")
    set(${variable} "" PARENT_SCOPE)
  endif()
endfunction()

function(_accel_request _output)
  get_property(ENABLED_LANGUAGES GLOBAL PROPERTY ENABLED_LANGUAGES)
  foreach(_language IN LISTS ENABLED_LANGUAGES)
    _accel_hide_filled_architectures(${_language})
  endforeach()
  set(REQUIRED_COMPONENTS "")
  foreach(_component IN LISTS AccelToolchain_FIND_COMPONENTS)
    if(AccelToolchain_FIND_REQUIRED_${_component})
      list(APPEND REQUIRED_COMPONENTS ${_component})
    endif()
  endforeach()

  get_cmake_property(_names VARIABLES)
  list(
    FILTER _names
    INCLUDE
    REGEX "^ACCEL_|_(COMPILER|ARCHITECTURES|ARCH|ARCH_LIST|STANDARD|ROOT|ROOT_DIR|EXECUTABLE)$"
  )
  list(FILTER _names EXCLUDE REGEX "[^A-Za-z0-9_]")
  list(
    APPEND _names
    ENABLED_LANGUAGES
    REQUIRED_COMPONENTS
    AccelToolchain_FIND_COMPONENTS
    Torch_DIR
    SOC_VERSION
    SKBUILD_PROJECT_VERSION_FULL
    CMAKE_VERSION
    CMAKE_GENERATOR
    CMAKE_BINARY_DIR
    CMAKE_PREFIX_PATH
    CMAKE_CROSSCOMPILING
    CMAKE_SYSTEM_PROCESSOR
  )
  set(_arguments "")
  foreach(_name IN LISTS _names)
    _accel_encode(_arguments ${_name} "${${_name}}")
  endforeach()
  set(${_output} ${_arguments} PARENT_SCOPE)
endfunction()

# Passing CMake's variables to the helper, which alone knows what they mean.
include_guard(GLOBAL)

# That option for each named variable, in hexadecimal, so that no list, bracket or quote is taken apart on the way.
function(_accel_encode _output _option)
  set(_arguments "")
  foreach(_name IN LISTS ARGN)
    string(HEX "${${_name}}" _hex)
    list(APPEND _arguments "${_option}=${_name}=${_hex}")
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

# Nor is a list of targets that a vendor's package cached after our call. _accel_confirm() notes those.
function(_accel_hide_filled_targets)
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "^[A-Z]*GPU_TARGETS$")
  get_property(is_later GLOBAL PROPERTY _ACCEL_GIVEN_TARGETS SET)
  if(NOT is_later)
    set_property(GLOBAL PROPERTY _ACCEL_GIVEN_TARGETS "${names}")
  endif()
  foreach(name IN LISTS names)
    if(DEFINED CACHE{_ACCEL_FILLED_${name}} AND "${${name}}" STREQUAL "$CACHE{_ACCEL_FILLED_${name}}")
      set(${name} "" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

function(_accel_request _output)
  _accel_hide_filled_targets()
  get_property(ENABLED_LANGUAGES GLOBAL PROPERTY ENABLED_LANGUAGES)
  foreach(_language IN LISTS ENABLED_LANGUAGES _ACCEL_OFFERED_FOR)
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
    REGEX
      "^ACCEL_|^CMAKE_VS_PLATFORM_|GPU_TARGETS$|_(COMPILER|ARCHITECTURES|ARCH|ARCH_LIST|STANDARD|ROOT|ROOT_DIR|EXECUTABLE)$"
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
    CMAKE_GENERATOR_INSTANCE
    CMAKE_SOURCE_DIR
    AccelToolchain_DIR
    CMAKE_BINARY_DIR
    CMAKE_PREFIX_PATH
    CMAKE_CUDA_FLAGS
    CMAKE_CROSSCOMPILING
    CMAKE_SYSTEM_PROCESSOR
  )
  _accel_encode(_encoded --cmake ${_names})
  set(${_output} ${_encoded} PARENT_SCOPE)
endfunction()

# The commands that the generated settings.cmake calls, and the targets and options that follow from it.
include_guard(GLOBAL)

# Whether this build folder has already enabled the language, under another name for the compiler than this.
function(_accel_has_settled_otherwise _output _name _value)
  string(REGEX REPLACE "^CMAKE_([A-Z]+)_COMPILER$" "CMake\\1Compiler.cmake" _file ${_name})
  set(${_name} "${_value}")
  include("${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/${_file}" OPTIONAL)
  string(COMPARE NOTEQUAL "${${_name}}" "${_value}" _differs)
  set(${_output} ${_differs} PARENT_SCOPE)
endfunction()

function(_accel_set _name _value)
  # CMake wipes the cache when a compiler's variable and its cache entry differ, even as two names of one file.
  # The helper has taken the cached one as a pin, so both are of one toolkit.
  if(_name MATCHES "^CMAKE_[A-Z]+_COMPILER$" AND NOT "$CACHE{${_name}}" STREQUAL "")
    _accel_has_settled_otherwise(_is_settled ${_name} "${_value}")
    if(_is_settled)
      return()
    endif()
    set_property(CACHE ${_name} PROPERTY VALUE "${_value}")
  endif()
  set(${_name} "${_value}" PARENT_SCOPE)
  set(_accel_chosen_${_name} "${_value}" PARENT_SCOPE)
  set(_accel_variables ${_accel_variables} ${_name} PARENT_SCOPE)
endfunction()

function(_accel_export _name _value)
  get_property(_exported GLOBAL PROPERTY _ACCEL_EXPORTED)
  if(NOT _name IN_LIST _exported)
    set_property(GLOBAL APPEND PROPERTY _ACCEL_EXPORTED ${_name})
    set_property(GLOBAL PROPERTY _ACCEL_ENVIRONMENT_${_name} "$ENV{${_name}}")
  endif()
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
  set(_accel_variables ${_accel_variables} ${_name} PARENT_SCOPE)
endfunction()

function(_accel_append _name _entries)
  list(REMOVE_ITEM _entries "" ${${_name}})
  set(${_name} ${${_name}} ${_entries} PARENT_SCOPE)
  set(_accel_variables ${_accel_variables} ${_name} PARENT_SCOPE)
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

function(_accel_add_language_options folder)
  _accel_language_options(compile link ${_accel_language_options})
  set_property(DIRECTORY "${folder}" APPEND PROPERTY COMPILE_OPTIONS ${compile})
  set_property(DIRECTORY "${folder}" APPEND PROPERTY LINK_OPTIONS ${link})
endfunction()

# They are global, and so those of the first call.
function(_accel_interface_target name includes libraries definitions)
  if(TARGET ${name})
    return()
  endif()
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  set_target_properties(
    ${name}
    PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${includes}"
      INTERFACE_LINK_LIBRARIES "${libraries}"
      INTERFACE_COMPILE_DEFINITIONS "${definitions}"
  )
endfunction()

function(_accel_library name file headers)
  if(NOT CMAKE_SCRIPT_MODE_FILE)
    set(includes ${_accel_runtime_includes} ${headers})
    _accel_interface_target(AccelToolchain::${name} "${includes}" "${file}" "${_accel_runtime_definitions}")
  endif()
endfunction()

# ninja would re-run CMake without end for a time in the future, as a file server's clock can give.
function(_accel_watch_paths)
  # A new file's time, since string(TIMESTAMP) follows SOURCE_DATE_EPOCH.
  file(TOUCH "${_accel_folder}/now")
  file(TIMESTAMP "${_accel_folder}/now" now "%s" UTC)
  foreach(path IN LISTS _accel_watched)
    file(TIMESTAMP "${path}" changed "%s" UTC)
    if(NOT changed GREATER now)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    endif()
  endforeach()
endfunction()

# Only the first call of a run has the user's environment; later ones see what that one exported.
function(_accel_keep _name _value)
  get_property(_is_later GLOBAL PROPERTY _ACCEL_ARCHITECTURES SET)
  if(_is_later)
    return()
  elseif(_value STREQUAL "")
    unset(ACCEL_KEPT_${_name} CACHE)
  else()
    set(ACCEL_KEPT_${_name} "${_value}" CACHE INTERNAL "What the environment asked of this build folder")
  endif()
endfunction()

# MSVC works only in its environment, and the shell that builds may not be the one that configures.
function(_accel_launch_in_environment)
  get_property(is_later GLOBAL PROPERTY _ACCEL_LAUNCHES SET)
  if(is_later OR NOT _accel_environment_file)
    return()
  endif()
  set_property(GLOBAL PROPERTY _ACCEL_LAUNCHES TRUE)
  _accel_find_helper(helper problem core)
  cmake_path(NATIVE_PATH helper helper)
  # Both Ninja and NMake read a doubled dollar sign as one.
  string(REPLACE "$" "$$" launcher "\"${helper}\" launch \"--environment=${_accel_environment_file}\" --")
  foreach(rule IN ITEMS RULE_LAUNCH_COMPILE RULE_LAUNCH_LINK)
    get_property(projects GLOBAL PROPERTY ${rule})
    set_property(GLOBAL PROPERTY ${rule} "${launcher} ${projects}")
  endforeach()
endfunction()

# A project that has only added find_package links none of our targets. CMake 4.5 would blame that project.
function(_accel_add_to_every_target)
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 4.5)
    cmake_diagnostic(PUSH)
    cmake_diagnostic(SET CMD_NON_TARGET_DIRECTIVE IGNORE)
  endif()
  add_compile_definitions(${_accel_definitions})
  include_directories(AFTER SYSTEM ${_accel_include_dirs})
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 4.5)
    cmake_diagnostic(POP)
  endif()
endfunction()

function(_accel_apply_to_directory)
  _accel_launch_in_environment()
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
  _accel_interface_target(AccelToolchain::TorchFlags "" "" "")
  if(AccelToolchain_LANGUAGE)
    _accel_language_options(torch_flags ignored ${_accel_torch_flags})
    set_property(TARGET AccelToolchain::TorchFlags PROPERTY INTERFACE_COMPILE_OPTIONS ${torch_flags})
  endif()
  _accel_add_language_options("${CMAKE_CURRENT_SOURCE_DIR}")
  _accel_add_to_every_target()
  _accel_watch_paths()
endfunction()

# CMake sets architectures for a whole target, and torch for a whole folder. A target with narrowed kernels
# needs them on its sources instead, which is arranged once the folder's last source is known.
include_guard(GLOBAL)

# Source properties are shared by the targets of a folder, hence the condition.
function(_accel_add_source_flags target flags)
  set(condition "$<AND:$<COMPILE_LANGUAGE:${AccelToolchain_LANGUAGE}>,$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>>")
  list(TRANSFORM flags REPLACE "^(.+)$" "$<${condition}:\\1>")
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${flags})
endfunction()

function(_accel_move_flags_to_sources)
  set(language "${AccelToolchain_LANGUAGE}")
  set(pattern "(-gencode[ =]+|--offload-arch=|--[no-]*cuda-include-ptx=)[^ ]+")
  string(REGEX MATCHALL "${pattern}" folder_flags "${CMAKE_${language}_FLAGS}")
  string(REGEX REPLACE "${pattern}" "" other_flags "${CMAKE_${language}_FLAGS}")
  set(CMAKE_${language}_FLAGS "${other_flags}" PARENT_SCOPE)
  list(TRANSFORM folder_flags REPLACE " +" "=")

  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(all_flags TARGET ${target} PROPERTY _ACCEL_ALL_FLAGS)
    if(NOT all_flags)
      _accel_language_options(compile link ${folder_flags})
      set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${compile})
      set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS ${link})
      continue()
    endif()
    get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
    list(FILTER options EXCLUDE REGEX "^\\$<\\$<COMPILE_LANGUAGE:${language}>:${pattern}$")
    _accel_language_options(compile link ${all_flags})
    set_target_properties(
      ${target}
      PROPERTIES ${language}_ARCHITECTURES OFF COMPILE_OPTIONS "${options}" _ACCEL_ALL_FLAGS ""
    )
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS ${link})
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources EXCLUDE REGEX "\\$<")
    foreach(source IN LISTS sources)
      get_property(narrowed_for SOURCE "${source}" PROPERTY _ACCEL_NARROWED_FOR)
      if(NOT target IN_LIST narrowed_for)
        _accel_add_source_flags(${target} "${all_flags}" "${source}")
      endif()
    endforeach()
  endforeach()
endfunction()

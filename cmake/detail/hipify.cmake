# Translating CUDA sources for ROCm, at build time.
include_guard(GLOBAL)

# Replaces the list's sources with their translations.
function(_accel_hipify sources_variable target)
  if(NOT _accel_python OR NOT EXISTS "${_accel_tools_torch}/utils/hipify")
    message(
      FATAL_ERROR
      "HIPIFY runs torch's own tool, and this Python has no torch. Install the one that `accel-toolchain pick torch "
      "--backend rocm` names, or any other together with ACCEL_TORCH=none."
    )
  endif()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_hipify.py")
  # The project's own headers are translated too. Those of torch and ROCm, which lie elsewhere, are not.
  string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" own "${CMAKE_SOURCE_DIR}")
  set(folders "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,INCLUDE,^${own}(/|$)>")
  set(folders "$<FILTER:${folders},EXCLUDE,/site-packages/>")
  set(translations "")
  foreach(source IN LISTS ${sources_variable})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM name)
    string(SHA1 key "${source}")
    string(SUBSTRING ${key} 0 8 key)
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/accel-${target}/hipified/${name}-${key}")
    add_custom_command(
      OUTPUT "${stem}.hip"
      COMMAND "${_accel_python}" -B "${script}" "${_accel_tools_torch}" "${source}" "${stem}.hip" "${folders}"
      DEPENDS "${source}" "${script}"
      DEPFILE "${stem}.d"
      COMMENT "Translating ${name} for ROCm"
      COMMAND_EXPAND_LISTS
      VERBATIM
    )
    list(APPEND translations "${stem}.hip")
  endforeach()
  set(${sources_variable} "${translations}" PARENT_SCOPE)
endfunction()

# Compiling and linking one edition of the helper, with none of the consumer's flags.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/compile_on_windows.cmake")

# Relative to the root.
function(_accel_matching_files output root patterns)
  string(REGEX REPLACE "([][*?])" "[\\1]" literal_root "${root}")
  set(sources "")
  foreach(pattern IN LISTS patterns)
    file(GLOB matches RELATIVE "${root}" "${literal_root}/${pattern}")
    list(APPEND sources ${matches})
  endforeach()
  set(${output} "${sources}" PARENT_SCOPE)
endfunction()

# Each unit is this empty file, with its sources included from the command line.
function(_accel_unit_command output compiler root unit)
  _accel_matching_files(sources "${root}" "${_accel_unit_${unit}}")
  set(empty "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unit.cpp")
  _accel_is_like_cl(is_like_cl "${compiler}")
  if(is_like_cl)
    list(TRANSFORM sources PREPEND "/FI" OUTPUT_VARIABLE includes)
    _accel_cl_options(options)
    set(
      ${output}
      "${compiler}"
      ${options}
      "/I${root}"
      /I.
      ${includes}
      /c
      "/Fo${unit}.o"
      "/Tp${empty}"
      PARENT_SCOPE
    )
    return()
  endif()
  list(TRANSFORM sources PREPEND "-include;" OUTPUT_VARIABLE includes)
  # GCC collects no garbage in under 500 MB, which saves time. clang ignores that.
  set(
    options
    -std=c++17
    -O0
    -fomit-frame-pointer
    -w
    -pipe
    --param=ggc-min-heapsize=500000
    ${_accel_options_${unit}}
  )
  if(NOT CMAKE_HOST_WIN32)
    list(APPEND options -pthread)
  endif()
  set(
    ${output}
    "${compiler}"
    ${options}
    "-I${root}"
    -I.
    ${includes}
    -c
    "${empty}"
    -o
    ${unit}.o
    PARENT_SCOPE
  )
endfunction()

# Side by side. Sets `statuses` and `output`.
function(_accel_compile_units work compiler root)
  set(commands "")
  foreach(unit IN LISTS ARGN)
    _accel_unit_command(command "${compiler}" "${root}" ${unit})
    list(APPEND commands COMMAND ${command})
  endforeach()
  execute_process(
    ${commands}
    WORKING_DIRECTORY "${work}"
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
    RESULTS_VARIABLE statuses
    TIMEOUT 600
  )
  set(statuses "${statuses}" PARENT_SCOPE)
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Makes helper.exe, on every system. Sets `statuses` and `output`.
function(_accel_link work compiler root edition)
  set(main "-I${root}" "-DACCEL_PRODUCT_VERSION=\"${PACKAGE_VERSION}\"")
  if(edition STREQUAL "core")
    list(APPEND main -DACCEL_CORE_EDITION)
  endif()
  _accel_is_like_cl(is_like_cl "${compiler}")
  if(is_like_cl)
    _accel_cl_options(options)
    list(
      APPEND main
      ${options}
      /Fehelper.exe
      "/Tp${root}/main.cpp"
      /link
      ${ARGN}
    )
    set(attempts "advapi32.lib ole32.lib shell32.lib uuid.lib")
  elseif(CMAKE_HOST_WIN32)
    list(
      APPEND main
      "${root}/main.cpp"
      ${ARGN}
      -static
      -o
      helper.exe
    )
    set(attempts "-ladvapi32 -lole32 -lshell32 -luuid")
  else()
    list(
      APPEND main
      "${root}/main.cpp"
      ${ARGN}
      -s
      -pthread
      -o
      helper.exe
    )
    # GCC 8 keeps <filesystem> in a library of its own.
    set(attempts "-ldl" "-ldl -lstdc++fs")
  endif()
  foreach(libraries IN LISTS attempts)
    separate_arguments(libraries)
    execute_process(
      COMMAND "${compiler}" ${main} ${libraries}
      WORKING_DIRECTORY "${work}"
      OUTPUT_VARIABLE output
      ERROR_VARIABLE output
      RESULTS_VARIABLE statuses
      TIMEOUT 600
    )
    if(statuses STREQUAL "0" OR NOT output MATCHES "filesystem")
      break()
    endif()
  endforeach()
  set(statuses "${statuses}" PARENT_SCOPE)
  set(output "${output}" PARENT_SCOPE)
endfunction()

# The program goes into `home`. The core's objects stay in `folder`, where the full edition finds them.
function(
  _accel_compile
  problem_output
  folder
  home
  compiler
  root
  edition
)
  set(_accel_for_windows ${CMAKE_HOST_WIN32})
  include("${root}/units.cmake")
  set(work "${folder}/work")
  file(REMOVE_RECURSE "${work}")
  set(units "")
  set(objects "")
  foreach(unit IN LISTS _accel_units_core)
    if(edition STREQUAL "full" AND EXISTS "${folder}/${unit}.o")
      list(APPEND objects ../${unit}.o)
    else()
      list(APPEND units ${unit})
    endif()
  endforeach()
  if(edition STREQUAL "full")
    list(APPEND units ${_accel_units_full})
  endif()
  list(TRANSFORM units APPEND .o OUTPUT_VARIABLE new_objects)

  # Unlike file(), these steps fail without ending the configure run, as on a full disk.
  execute_process(
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${work}" -P "${root}/embed_python.cmake"
    ERROR_VARIABLE output
    RESULT_VARIABLE statuses
  )
  _accel_enter_toolset("${compiler}")
  if(statuses STREQUAL "0")
    _accel_compile_units("${work}" "${compiler}" "${root}" ${units})
  endif()
  if(statuses MATCHES "^[0;]+$")
    _accel_link("${work}" "${compiler}" "${root}" ${edition} ${objects} ${new_objects})
  endif()
  _accel_leave_toolset()
  if(statuses STREQUAL "0" AND EXISTS "${work}/helper.exe")
    file(SHA256 "${work}/helper.exe" hash)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E echo_append ${hash} OUTPUT_FILE "${home}/sha256")
    _accel_program_in(program "${home}")
    file(RENAME "${work}/helper.exe" "${program}" RESULT ignored)
  endif()
  _accel_helper_is_valid(valid "${home}")
  foreach(unit IN LISTS _accel_units_core)
    if(valid)
      file(RENAME "${work}/${unit}.o" "${folder}/${unit}.o" RESULT ignored)
    else()
      file(REMOVE "${folder}/${unit}.o")
    endif()
  endforeach()
  file(REMOVE_RECURSE "${work}")

  set(problem "")
  if(NOT valid)
    string(REGEX MATCH "[^\n]*(error|Error|No space)[^\n]*" cause "${output}")
    set(problem "\n  ${compiler}, in ${folder}: gave no working program (${statuses}) ${cause}")
  endif()
  set(${problem_output} "${problem}" PARENT_SCOPE)
endfunction()

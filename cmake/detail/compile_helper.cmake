# Compiling the helper from a checkout: once, for the build host, with none of the consumer's flags.
include_guard(GLOBAL)

# Not find_program, which follows relative PATH entries and a toolchain file's roots.
function(_accel_build_compilers output)
  set(names "$ENV{CXX_FOR_BUILD}" c++ g++ clang++)
  if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_TOOLCHAIN_FILE)
    list(APPEND names "$ENV{CXX}" "${CMAKE_CXX_COMPILER}")
  endif()
  string(REGEX MATCHALL "[^:]+" folders "$ENV{PATH}")
  list(FILTER folders INCLUDE REGEX "^/")
  set(compilers "")
  set(seen "")
  foreach(name IN LISTS names)
    set(paths "${name}")
    if(NOT IS_ABSOLUTE "${name}")
      list(TRANSFORM folders APPEND "/${name}" OUTPUT_VARIABLE paths)
    endif()
    foreach(path IN LISTS paths)
      if(EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
        file(REAL_PATH "${path}" real)
        if(NOT real IN_LIST seen)
          list(APPEND compilers "${path}")
          list(APPEND seen "${real}")
        endif()
        break()
      endif()
    endforeach()
  endforeach()
  set(${output} "${compilers}" PARENT_SCOPE)
endfunction()

function(_accel_helper_is_sound output folder)
  set(${output} FALSE PARENT_SCOPE)
  if(EXISTS "${folder}/accel-toolchain" AND EXISTS "${folder}/sha256")
    file(SHA256 "${folder}/accel-toolchain" actual)
    file(READ "${folder}/sha256" expected)
    if(actual STREQUAL expected)
      execute_process(COMMAND "${folder}/accel-toolchain" --version RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
      string(COMPARE EQUAL "${status}" 0 sound)
      set(${output} ${sound} PARENT_SCOPE)
    endif()
  endif()
endfunction()

# As a few large units side by side: the standard headers cost more than the code does.
function(
  _accel_compile
  problem_output
  folder
  compiler
  root
  sources
)
  set(work "${folder}/work")
  file(REMOVE_RECURSE "${work}")
  cmake_host_system_information(RESULT units QUERY NUMBER_OF_LOGICAL_CORES)
  if(NOT units MATCHES "^[1-4]$")
    set(units 4)
  endif()
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  set(unit 0)
  foreach(source IN LISTS sources)
    math(EXPR unit "${unit} % ${units} + 1")
    list(APPEND includes_${unit} -include "${source}")
  endforeach()
  set(commands "")
  set(objects "")
  foreach(unit RANGE 1 ${units})
    list(APPEND objects ${unit}.o)
    list(
      APPEND commands
      COMMAND
      "${compiler}"
      -std=c++17
      -O0
      -w
      -pipe
      -pthread
      "-I${root}"
      "-DACCEL_PRODUCT_VERSION=\"${PACKAGE_VERSION}\""
      ${includes_${unit}}
      -c
      -x
      c++
      /dev/null
      -o
      ${unit}.o
    )
  endforeach()

  # Unlike file(), these steps fail without ending the configure run, as on a full disk.
  execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${work}" ERROR_VARIABLE said RESULTS_VARIABLE statuses)
  if(statuses STREQUAL "0")
    execute_process(${commands} WORKING_DIRECTORY "${work}" ERROR_VARIABLE said RESULTS_VARIABLE statuses TIMEOUT 600)
  endif()
  if(statuses MATCHES "^[0;]+$")
    execute_process(
      COMMAND "${compiler}" ${objects} -s -pthread -ldl -o helper
      WORKING_DIRECTORY "${work}"
      ERROR_VARIABLE said
      RESULTS_VARIABLE statuses
      TIMEOUT 600
    )
  endif()
  set(problem "")
  if(statuses STREQUAL "0" AND EXISTS "${work}/helper")
    file(SHA256 "${work}/helper" hash)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E echo_append ${hash} OUTPUT_FILE "${folder}/sha256")
    file(RENAME "${work}/helper" "${folder}/accel-toolchain" RESULT ignored)
  endif()
  file(REMOVE_RECURSE "${work}")
  _accel_helper_is_sound(sound "${folder}")
  if(NOT sound)
    string(REGEX MATCH "[^\n]*(error|Error|No space)[^\n]*" cause "${said}")
    set(problem "\n  ${compiler}, in ${folder}: gave no working program (${statuses}) ${cause}")
  endif()
  set(${problem_output} "${problem}" PARENT_SCOPE)
endfunction()

# The user's cache if nobody else can write it, then the build folder; a script has a temporary one instead.
function(_accel_helper_folder output place key)
  set(folder "")
  if(place STREQUAL "cache")
    execute_process(
      COMMAND /bin/sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cache-folder.sh" ${key}
      OUTPUT_VARIABLE folder
      ERROR_QUIET
    )
  elseif(CMAKE_SCRIPT_MODE_FILE)
    execute_process(COMMAND /bin/sh -c "command -p mktemp -d" OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE)
    set_property(GLOBAL APPEND PROPERTY _ACCEL_SCRATCH "${folder}")
  else()
    set(folder "${CMAKE_BINARY_DIR}/accel-toolchain/helper-${key}")
  endif()
  set(${output} "${folder}" PARENT_SCOPE)
endfunction()

function(_accel_remove_scratch)
  get_property(folders GLOBAL PROPERTY _ACCEL_SCRATCH)
  if(folders)
    file(REMOVE_RECURSE ${folders})
  endif()
endfunction()

function(_accel_compiled_helper helper_output problem_output package)
  include("${package}/AccelToolchainConfigVersion.cmake")
  get_filename_component(root "${package}/../tools/accel-toolchain" ABSOLUTE)
  string(REGEX REPLACE "([][*?])" "[\\1]" literal_root "${root}")
  file(GLOB_RECURSE sources RELATIVE "${root}" "${literal_root}/*.cpp" "${literal_root}/*.h")
  cmake_host_system_information(RESULT machine QUERY OS_PLATFORM)
  set(fingerprint "${PACKAGE_VERSION} ${machine}")
  foreach(source IN LISTS sources)
    file(SHA1 "${root}/${source}" hash)
    string(APPEND fingerprint " ${source} ${hash}")
  endforeach()

  _accel_build_compilers(compilers)
  set(problems "")
  foreach(compiler IN LISTS compilers)
    file(REAL_PATH "${compiler}" real)
    file(TIMESTAMP "${real}" time "%s" UTC)
    string(SHA256 key "${fingerprint} ${real} ${time}")
    string(SUBSTRING ${key} 0 20 key)
    foreach(place IN ITEMS cache build)
      _accel_helper_folder(folder ${place} ${key})
      if(folder STREQUAL "")
        continue()
      endif()
      set(${helper_output} "${folder}/accel-toolchain" PARENT_SCOPE)
      _accel_helper_is_sound(sound "${folder}")
      if(sound)
        return()
      endif()
      # Whoever held the lock has probably compiled it meanwhile.
      file(LOCK "${folder}/lock" GUARD FUNCTION TIMEOUT 900 RESULT_VARIABLE locked)
      _accel_helper_is_sound(sound "${folder}")
      set(problem "")
      if(NOT locked STREQUAL "0")
        set(problem "\n  ${folder} cannot be locked: ${locked}")
      elseif(NOT sound)
        message(NOTICE "AccelToolchain: compiling its helper, once, with ${compiler}")
        _accel_compile(problem "${folder}" "${compiler}" "${root}" "${sources}")
      endif()
      if(problem STREQUAL "")
        return()
      endif()
      string(APPEND problems "${problem}")
    endforeach()
  endforeach()
  if(NOT compilers)
    set(problems "\n  no c++, g++ or clang++ is on PATH")
  endif()
  set(${helper_output} "" PARENT_SCOPE)
  set(
    ${problem_output}
    "AccelToolchain cannot compile its helper:${problems}\nIt needs a C++17 compiler for this machine and some free space. Name a compiler with the environment's CXX_FOR_BUILD, or a ready helper with ACCEL_HELPER."
    PARENT_SCOPE
  )
endfunction()

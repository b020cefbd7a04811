# At the end of the whole project: what has it chosen for itself, and can that work? Where the project departs from
# the choice, the helper is asked again with the project's value in the request.
include_guard(GLOBAL)

function(_accel_review_at_the_end)
  get_property(is_planned GLOBAL PROPERTY _ACCEL_REVIEW_torch_folder SET)
  if(is_planned)
    return()
  endif()
  foreach(
    name
    IN
    ITEMS foreign_roots python torch_folder torch_cmake torch_standard recheck_options
  )
    set_property(GLOBAL PROPERTY _ACCEL_REVIEW_${name} "${_accel_${name}}")
  endforeach()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _accel_review)
endfunction()

function(_accel_recheck output)
  get_property(options GLOBAL PROPERTY _ACCEL_REVIEW_recheck_options)
  _accel_find_helper(helper problem core)
  execute_process(
    COMMAND "${helper}" check --json --after-install ${options} ${ARGN}
    OUTPUT_VARIABLE json
    ERROR_QUIET
  )
  set(${output} "${json}" PARENT_SCOPE)
endfunction()

# The message of the helper's finding whose code fits the pattern, or nothing. Each question is put once.
function(_accel_objection output code option)
  string(SHA1 key "${option}")
  get_property(is_known GLOBAL PROPERTY _ACCEL_OBJECTION_${key} SET)
  if(NOT is_known)
    set_property(GLOBAL PROPERTY _ACCEL_OBJECTION_${key} "")
    _accel_recheck(json --torch=none "${option}")
    string(JSON count ERROR_VARIABLE ignored LENGTH "${json}" findings)
    set(index 0)
    while(index LESS count)
      string(JSON found GET "${json}" findings ${index} code)
      if(found MATCHES "^${code}$")
        string(JSON text GET "${json}" findings ${index} message)
        set_property(GLOBAL PROPERTY _ACCEL_OBJECTION_${key} "${text}")
      endif()
      math(EXPR index "${index} + 1")
    endwhile()
  endif()
  get_property(text GLOBAL PROPERTY _ACCEL_OBJECTION_${key})
  set(${output} "${text}" PARENT_SCOPE)
endfunction()

function(_accel_warn code problem fix)
  message(WARNING " warning [${code}]: ${problem}\n   fix: ${fix}")
endfunction()

# All that the targets of a folder and its subfolders link, directly or not.
function(_accel_linked output folder)
  get_directory_property(waiting DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  set(linked "")
  while(NOT "${waiting}" STREQUAL "")
    list(POP_FRONT waiting item)
    if(NOT item IN_LIST linked AND TARGET "${item}")
      get_property(own TARGET "${item}" PROPERTY LINK_LIBRARIES)
      get_property(passed_on TARGET "${item}" PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND waiting ${own} ${passed_on})
    endif()
    list(APPEND linked "${item}")
  endwhile()
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    _accel_linked(more "${subfolder}")
    list(APPEND linked ${more})
  endforeach()
  set(${output} "${linked}" PARENT_SCOPE)
endfunction()

# FindCUDAToolkit looks for every library, wanted or not.
function(_accel_is_unused output name)
  set(${output} FALSE PARENT_SCOPE)
  if(name MATCHES "^CUDA_([a-z][A-Za-z0-9_]*)_LIBRARY$")
    set(target CUDA::${CMAKE_MATCH_1})
    _accel_linked(linked "${CMAKE_SOURCE_DIR}")
    if(NOT target IN_LIST linked AND NOT "$CACHE{${name}}" IN_LIST linked)
      set(${output} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Whatever find_path and find_library have cached.
function(_accel_review_files)
  get_property(roots GLOBAL PROPERTY _ACCEL_REVIEW_foreign_roots)
  if(NOT roots)
    return()
  endif()
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "(LIBRARY|LIBRARIES|_LIB|_H|INCLUDE[A-Z_]*|_DIR)$")
  set(foreign "")
  foreach(name IN LISTS names)
    if(NOT IS_ABSOLUTE "$CACHE{${name}}" OR NOT EXISTS "$CACHE{${name}}")
      continue()
    endif()
    file(REAL_PATH "$CACHE{${name}}" path)
    foreach(root IN LISTS roots)
      cmake_path(IS_PREFIX root "${path}" is_inside)
      if(NOT is_inside)
        continue()
      endif()
      _accel_is_unused(is_unused ${name})
      if(NOT is_unused)
        string(APPEND foreign "\n   ${name} is $CACHE{${name}}, in ${root}")
      endif()
    endforeach()
  endforeach()
  if(foreign)
    _accel_warn(
      foreign-toolkit-file
      "CMake took files from a toolkit that was passed over:${foreign}"
      "Set each with -D to a file for the chosen toolkit, or turn off the feature that uses it."
    )
  endif()
endfunction()

function(_accel_review_torch)
  get_property(chosen GLOBAL PROPERTY _ACCEL_REVIEW_torch_folder)
  get_property(chosen_cmake GLOBAL PROPERTY _ACCEL_REVIEW_torch_cmake)
  get_property(our_python GLOBAL PROPERTY _ACCEL_REVIEW_python)
  if(NOT DEFINED CACHE{TORCH_LIBRARY})
    return()
  endif()
  set(fix "Name the project's Python with -DACCEL_PYTHON, and configure a new build folder.")
  file(REAL_PATH "${Torch_DIR}" used)
  if(Torch_DIR AND chosen_cmake AND NOT used STREQUAL chosen_cmake)
    _accel_warn(
      choice-overridden
      "the toolkit was chosen for the torch in ${chosen}, but Torch_DIR is ${used}."
      "${fix}"
    )
  endif()
  cmake_path(GET our_python PARENT_PATH our_programs)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^[A-Za-z][A-Za-z0-9_]*PYTHON_EXECUTABLE$|^(PYTHON|Python3?)_EXECUTABLE$")
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    cmake_path(GET ${name} PARENT_PATH programs)
    if(NOT chosen OR NOT ${name} OR programs STREQUAL our_programs)
      continue()
    endif()
    _accel_recheck(json --backend=cpu "--python=${${name}}")
    string(JSON other ERROR_VARIABLE has_none GET "${json}" torch path)
    if(NOT has_none AND NOT other STREQUAL chosen)
      _accel_warn(
        choice-overridden
        "the build is for the torch in ${chosen}, but ${name} has the one in ${other}."
        "${fix}"
      )
      return()
    endif()
  endforeach()
endfunction()

function(_accel_review)
  _accel_review_files()
  _accel_review_torch()
endfunction()

# The flags that the project gives a target's sources of one language, as one text.
function(_accel_flags_of output target language)
  get_target_property(folder ${target} SOURCE_DIR)
  get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_${language}_FLAGS)
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  string(REPLACE ";" " " options "${options}")
  set(${output} "${flags} ${options}" PARENT_SCOPE)
endfunction()

function(_accel_review_standard target language)
  get_property(wanted GLOBAL PROPERTY _ACCEL_REVIEW_torch_standard)
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  if(NOT wanted OR NOT TARGET torch OR NOT torch IN_LIST libraries)
    return()
  endif()
  # CMake raises a standard for a compile feature, and cannot do that for a flag.
  get_property(features TARGET torch PROPERTY INTERFACE_COMPILE_FEATURES)
  get_property(standard TARGET ${target} PROPERTY ${language}_STANDARD)
  if(features AND language STREQUAL "CXX")
    set(standard "")
  endif()
  _accel_flags_of(flags ${target} ${language})
  if(flags MATCHES "-std=[a-z]+\\+\\+([0-9]+)")
    set(standard ${CMAKE_MATCH_1})
  endif()
  if(standard AND (standard LESS wanted OR standard EQUAL 98))
    _accel_warn(
      standard-too-old
      "${target} compiles ${language} as C++${standard}, but torch's headers need C++${wanted}."
      "Raise the project's CMAKE_${language}_STANDARD or -std flag to ${wanted}."
    )
  endif()
endfunction()

function(_accel_review_host_compiler target language)
  _accel_flags_of(flags ${target} ${language})
  if(flags MATCHES "(-ccbin|--compiler-bindir)[= ]+([^ >]+)")
    _accel_objection(objection host-compiler-unsupported "--host-compiler=${CMAKE_MATCH_2}")
    if(objection)
      _accel_warn(host-compiler-unsupported "${target} has its own -ccbin, and ${objection}." "Take that flag out.")
    endif()
  endif()
endfunction()

# For AccelInject.cmake, after a choice that has failed.
function(_accel_stop_if_a_toolkit_was_used)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(
    languages MATCHES "CUDA|HIP"
    OR CUDAToolkit_BIN_DIR
    OR CUDA_NVCC_EXECUTABLE
    OR hip_DIR
    OR ASCEND_CANN_PACKAGE_PATH
    OR MUSA_FOUND
  )
    message(
      FATAL_ERROR
      " This project uses a GPU toolkit, and none could be chosen:\n${AccelToolchain_NOT_FOUND_MESSAGE}"
    )
  endif()
endfunction()

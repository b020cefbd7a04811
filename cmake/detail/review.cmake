# At the end of the whole project: the helper judges what the project has made of the choice, and targets are finished.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/departures.cmake")

# The first call's choice goes into global properties, since its scope may be gone by then.
function(_accel_review_at_the_end)
  set(language "${AccelToolchain_LANGUAGE}")
  set(architectures "${_accel_chosen_CMAKE_${language}_ARCHITECTURES}")
  # Where they were only offered, the project may have its own.
  set(offers FALSE)
  if(ACCEL_IS_INJECTED AND language AND NOT architectures)
    set(offers TRUE)
    set(architectures "${_accel_architectures}")
    set(hook CMAKE_USER_MAKE_RULES_OVERRIDE_${language})
    set(_accel_users_rules "${${hook}}" PARENT_SCOPE)
    set(${hook} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/offer_architectures.cmake" PARENT_SCOPE)
    set(_ACCEL_OFFERED_FOR "${language}" CACHE INTERNAL "")
  endif()
  set_directory_properties(PROPERTIES _ACCEL_CHOSEN_ARCHITECTURES "${architectures}")
  set_property(GLOBAL APPEND PROPERTY _ACCEL_RUN_PATHS ${_accel_run_paths})

  _accel_recall_first_call()
  if(first_choice_id)
    if(NOT "${first_variant} ${first_choice_id}" STREQUAL "${AccelToolchain_VARIANT} ${_accel_choice_id}")
      _accel_note(later_call "" "${AccelToolchain_VARIANT}" "${first_variant}")
    endif()
    return()
  endif()
  set(compiler "${CMAKE_${language}_COMPILER}")
  set(variant "${AccelToolchain_VARIANT}")
  set(
    names
    language
    architectures
    offers
    compiler
    variant
  )
  foreach(
    name
    IN
    ITEMS arguments folder step_launcher choice_id foreign_roots python torch_folder torch_cmake torch_standard
  )
    set(${name} "${_accel_${name}}")
    list(APPEND names ${name})
  endforeach()
  foreach(name IN LISTS names)
    set_property(GLOBAL PROPERTY _ACCEL_FIRST_${name} "${${name}}")
  endforeach()
  set_property(GLOBAL PROPERTY _ACCEL_FIRST "${names}")
  # Deferred twice, so that it follows all that the project and later calls defer.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL cmake_language DEFER CALL _accel_review)
endfunction()

# Sets first_<name> for each of those properties.
function(_accel_recall_first_call)
  set(first_choice_id "" PARENT_SCOPE)
  get_property(names GLOBAL PROPERTY _ACCEL_FIRST)
  foreach(name IN LISTS names)
    get_property(value GLOBAL PROPERTY _ACCEL_FIRST_${name})
    set(first_${name} "${value}" PARENT_SCOPE)
  endforeach()
endfunction()

# For a project that has no default of its own, in place of CMake's.
function(_accel_fill_in_architectures)
  _accel_recall_first_call()
  _accel_hide_filled_architectures(${first_language})
  if("${CMAKE_${first_language}_ARCHITECTURES}" STREQUAL "")
    set(CMAKE_${first_language}_ARCHITECTURES "${first_architectures}" PARENT_SCOPE)
  endif()
endfunction()

# review.cmake in the build folder calls this.
function(_accel_set_architectures target list)
  set_property(TARGET ${target} PROPERTY ${first_language}_ARCHITECTURES "${list}")
endfunction()

# Exchanges each variable that we have exported with the value that it had before.
function(_accel_swap_environment)
  get_property(names GLOBAL PROPERTY _ACCEL_EXPORTED)
  foreach(name IN LISTS names)
    get_property(other GLOBAL PROPERTY _ACCEL_ENVIRONMENT_${name})
    set_property(GLOBAL PROPERTY _ACCEL_ENVIRONMENT_${name} "$ENV{${name}}")
    _accel_export(${name} "${other}")
  endforeach()
endfunction()

function(_accel_finish_targets folder)
  get_property(run_paths GLOBAL PROPERTY _ACCEL_RUN_PATHS)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    # Installers give the files of another torch old times, so only a changed command rebuilds the objects.
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_DEFINITIONS ACCEL_CHOICE_${first_choice_id})
    set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH ${run_paths})
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${run_paths})
    if(first_step_launcher)
      foreach(
        step
        IN
        ITEMS C_COMPILER CXX_COMPILER ${first_language}_COMPILER C_LINKER CXX_LINKER
      )
        get_property(own TARGET ${target} PROPERTY ${step}_LAUNCHER)
        set_property(TARGET ${target} PROPERTY ${step}_LAUNCHER "${first_step_launcher}" ${own})
      endforeach()
    endif()
  endforeach()
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    _accel_finish_targets("${subfolder}")
  endforeach()
endfunction()

function(_accel_review)
  _accel_recall_first_call()
  _accel_finish_targets("${CMAKE_SOURCE_DIR}")
  _accel_note_targets("${CMAKE_SOURCE_DIR}" "${first_architectures}")
  _accel_note_files()
  _accel_note_torch()
  get_property(departures GLOBAL PROPERTY _ACCEL_DEPARTURES)
  if(NOT departures)
    return()
  endif()
  list(REMOVE_DUPLICATES departures)
  file(WRITE "${first_folder}/departures.txt" ${departures})
  _accel_swap_environment()
  _accel_run(review "--out=${first_folder}" --after-install ${first_arguments})
  _accel_swap_environment()
  if(_accel_output)
    message(STATUS "AccelToolchain: ${_accel_output}")
  endif()
  _accel_indent(_accel_errors)
  if(NOT _accel_exit EQUAL 0)
    message(SEND_ERROR "${_accel_errors}")
    return()
  elseif(NOT _accel_errors STREQUAL " ")
    message(WARNING "${_accel_errors}")
  endif()
  include("${first_folder}/review.cmake")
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

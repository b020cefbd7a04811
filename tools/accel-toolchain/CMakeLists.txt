set(_accel_for_windows ${WIN32})
include(units.cmake)
find_package(Threads REQUIRED)

file(GLOB programs CONFIGURE_DEPENDS python/*.py)
add_custom_command(
  OUTPUT python_programs.h
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed_python.cmake"
  DEPENDS embed_python.cmake ${programs}
  VERBATIM
)

# Joined files compile faster once, and single ones after an edit.
if(NOT DEFINED CMAKE_UNITY_BUILD AND NOT BUILD_TESTING)
  set(CMAKE_UNITY_BUILD ON)
endif()
add_library(accel_core STATIC python_programs.h)
set_target_properties(accel_core PROPERTIES UNITY_BUILD_MODE GROUP)
if(NOT CMAKE_UNITY_BUILD)
  target_precompile_headers(
    accel_core
    PRIVATE <functional> <map> <memory> <optional> <string> <vector>
  )
endif()
foreach(unit IN LISTS _accel_units_core _accel_units_full)
  file(GLOB sources CONFIGURE_DEPENDS ${_accel_unit_${unit}})
  target_sources(accel_core PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
endforeach()
target_include_directories(accel_core PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(accel_core PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 9)
  target_link_libraries(accel_core PUBLIC stdc++fs)
endif()
if(WIN32)
  target_link_libraries(accel_core PUBLIC advapi32 ole32 shell32 uuid)
endif()
if(MSVC)
  target_compile_options(accel_core PUBLIC /W3 /utf-8 /permissive- /bigobj)
else()
  target_compile_options(accel_core PUBLIC -Wall -Wextra -Wpedantic -Wshadow)
  # The helper mostly waits for other programs, so more optimisation only makes installing it slower.
  target_compile_options(accel_core PUBLIC $<$<CONFIG:Release>:-Og>)
endif()
if(MINGW)
  # MinGW's own DLLs are on no user's PATH.
  target_link_options(accel_core PUBLIC -static)
  target_compile_options(accel_core PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
endif()

add_executable(accel-toolchain main.cpp)
target_compile_definitions(accel-toolchain PRIVATE ACCEL_PRODUCT_VERSION="${PROJECT_VERSION}")
target_link_libraries(accel-toolchain PRIVATE accel_core)
set_target_properties(accel-toolchain PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")

# The helper runs where the C++ library may be older than this one, as from a wheel or under conda's LD_LIBRARY_PATH.
# It also starts in half the time. Some distributions keep the static library in a package of its own, and
# sanitizers need the shared one.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" ACCEL_HAS_STATIC_RUNTIME)
  if(ACCEL_HAS_STATIC_RUNTIME)
    target_link_options(accel-toolchain PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()

# cmake/detail/compile_helper.cmake takes the same sources, so there is no list to keep in step.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.cpp$")
find_package(Threads REQUIRED)

add_library(accel_core STATIC ${sources})
target_include_directories(accel_core PUBLIC .)
target_link_libraries(accel_core PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(accel_core PUBLIC -Wall -Wextra -Wpedantic -Wshadow)
set_target_properties(accel_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)

add_executable(accel-toolchain cli/main.cpp)
target_compile_definitions(accel-toolchain PRIVATE ACCEL_PRODUCT_VERSION="${PROJECT_VERSION}")
target_link_libraries(accel-toolchain PRIVATE accel_core)
set_target_properties(accel-toolchain PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

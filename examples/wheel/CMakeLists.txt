cmake_minimum_required(VERSION 3.22)
project(saxpy LANGUAGES CXX)

find_package(AccelToolchain REQUIRED)
accel_enable_language()
option(USE_FAST_MATH "An example of a flag in the build record" OFF)

add_library(saxpy SHARED version.cpp)
set_target_properties(saxpy PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
accel_kernel_sources(saxpy SOURCES kernel.cu)
accel_version_header(saxpy PREFIX SAXPY PYTHON_FILE _version.py FLAGS USE_FAST_MATH)
if(USE_FAST_MATH)
  target_compile_options(
    saxpy
    PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math> $<$<COMPILE_LANGUAGE:HIP>:-ffast-math>
  )
endif()

accel_wheel_runpath(saxpy DESTINATION saxpy)
install(TARGETS saxpy DESTINATION saxpy)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_version.py" DESTINATION saxpy)

cmake_minimum_required(VERSION 3.22)
project(kernels LANGUAGES CXX)

find_package(AccelToolchain REQUIRED COMPONENTS ${WITH})
accel_enable_language()
if(WITH STREQUAL "Torch")
  find_package(Torch REQUIRED)
endif()

foreach(name IN ITEMS everywhere narrow nowhere neighbour)
  file(
    CONFIGURE
    OUTPUT ${name}.cu
    CONTENT "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#endif\n__global__ void ${name}() {}\n"
  )
endforeach()
set(here "${CMAKE_CURRENT_BINARY_DIR}")

add_library(kernels STATIC)
accel_kernel_sources(kernels SOURCES "${here}/narrow.cu" ARCHITECTURES 9.0a gfx90a RESULT narrow)
accel_kernel_sources(kernels SOURCES "${here}/nowhere.cu" ARCHITECTURES 12.0a gfx1201 RESULT nowhere)
accel_kernel_sources(kernels SOURCES "${here}/everywhere.cu")
message(STATUS "narrow=${narrow} nowhere=${nowhere}.")

add_library(neighbour STATIC)
accel_kernel_sources(neighbour SOURCES "${here}/neighbour.cu")

cmake_minimum_required(VERSION 3.22)
project(portable_kernel LANGUAGES CXX)

find_package(AccelToolchain REQUIRED)
accel_enable_language()

add_executable(saxpy main.cpp)
target_link_libraries(saxpy PRIVATE AccelToolchain::Version AccelToolchain::Runtime)
if(AccelToolchain_BACKEND MATCHES "cuda|rocm|xpu")
  accel_kernel_sources(saxpy SOURCES saxpy.cu saxpy.sycl)
else()
  target_sources(saxpy PRIVATE saxpy_cpu.cpp)
endif()

enable_testing()
if(AccelToolchain_LANGUAGE)
  accel_add_test(NAME saxpy COMMAND saxpy REQUIRES ${AccelToolchain_BACKEND})
elseif(AccelToolchain_BACKEND STREQUAL "xpu")
  # Any SYCL device will do, a processor too. `xpu` would ask for a GPU.
  accel_add_test(NAME saxpy COMMAND saxpy REQUIRES sycl)
else()
  add_test(NAME saxpy COMMAND saxpy)
endif()

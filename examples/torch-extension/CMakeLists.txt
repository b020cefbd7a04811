cmake_minimum_required(VERSION 3.22)
project(myops VERSION 1.0.0 LANGUAGES CXX)

find_package(AccelToolchain REQUIRED COMPONENTS Torch)
accel_enable_language()
find_package(Torch REQUIRED)

add_library(myops MODULE ops.cpp)
target_link_libraries(myops PRIVATE torch AccelToolchain::Runtime)
accel_version_header(myops PREFIX MYOPS)
if(AccelToolchain_BACKEND STREQUAL "cuda")
  accel_kernel_sources(myops SOURCES twice.cu)
endif()

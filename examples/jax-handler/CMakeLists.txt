cmake_minimum_required(VERSION 3.22)
project(scale LANGUAGES CXX)

find_package(AccelToolchain REQUIRED COMPONENTS JAX)

add_library(scale MODULE scale.cpp)
target_compile_features(scale PRIVATE cxx_std_17)
target_link_libraries(scale PRIVATE AccelToolchain::JAX)
# The build record has the FFI's version, which `accel-toolchain verify` holds against another JAX.
accel_version_header(scale PREFIX SCALE VERSION 1.0.0)

cmake_minimum_required(VERSION 3.22)
project(agreement LANGUAGES CXX)

find_package(AccelToolchain REQUIRED)
find_package(CUDAToolkit REQUIRED)
enable_language(CUDA)

add_executable(agreement host.cpp device.cu)
target_link_libraries(agreement PRIVATE CUDA::cudart AccelToolchain::Version)
target_compile_definitions(agreement PRIVATE PACKAGE="${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR}")

cmake_minimum_required(VERSION 3.22)
project(agreement LANGUAGES CXX)

find_package(AccelToolchain REQUIRED)
find_package(CUDAToolkit REQUIRED)
enable_language(CUDA)

# Projects run this one themselves, and conda has a link of that name that cannot compile.
execute_process(
  COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -ccbin "${CMAKE_CUDA_HOST_COMPILER}" -E -x cu /dev/null
  OUTPUT_QUIET
  COMMAND_ERROR_IS_FATAL ANY
)

add_executable(agreement host.cpp device.cu)
target_link_libraries(agreement PRIVATE CUDA::cudart AccelToolchain::Version)
target_compile_definitions(agreement PRIVATE PACKAGE="${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR}")

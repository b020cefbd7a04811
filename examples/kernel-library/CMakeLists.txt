cmake_minimum_required(VERSION 3.22)
project(kernels VERSION 1.0.0 LANGUAGES CXX)

# What this project supports. Both steer the choice.
set(ACCEL_SUPPORTED_TOOLKITS "cuda>=12.1,<14")
set(
  ACCEL_SUPPORTED_ARCH
  7.5
  8.0
  8.6
  8.9
  9.0
  10.0
  12.0
  gfx90a
  gfx942
)
find_package(AccelToolchain REQUIRED COMPONENTS Torch OPTIONAL_COMPONENTS nccl)
accel_enable_language()
find_package(Torch REQUIRED)

add_library(kernels MODULE library.cpp)
target_link_libraries(kernels PRIVATE torch AccelToolchain::Runtime AccelToolchain::TorchFlags)
accel_version_header(kernels PREFIX KERNELS)

# One source for every device, of either vendor.
accel_kernel_sources(kernels SOURCES fill.cu HIPIFY)

# One that only Hopper can run.
accel_kernel_sources(kernels SOURCES hopper.cu ARCHITECTURES 9.0a RESULT hopper)
target_compile_definitions(kernels PRIVATE HAS_HOPPER=$<BOOL:${hopper}>)

# The generator runs only if its kernels will be built.
accel_kernel_architectures(tiled ARCHITECTURES 8.0+PTX)
if(tiled)
  find_package(Python REQUIRED)
  add_custom_command(
    OUTPUT tiled.cu
    COMMAND Python::Interpreter "${PROJECT_SOURCE_DIR}/generate_tiled.py" tiled.cu 64 128
    DEPENDS generate_tiled.py
  )
  accel_kernel_sources(kernels SOURCES "${PROJECT_BINARY_DIR}/tiled.cu" ARCHITECTURES ${tiled})
endif()
target_compile_definitions(kernels PRIVATE HAS_TILED=$<BOOL:${tiled}> HAS_NCCL=$<BOOL:${AccelToolchain_nccl_FOUND}>)

if(AccelToolchain_nccl_FOUND)
  target_link_libraries(kernels PRIVATE AccelToolchain::nccl)
endif()

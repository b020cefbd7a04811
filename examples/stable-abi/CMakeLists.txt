cmake_minimum_required(VERSION 3.26)
project(steady LANGUAGES CXX)

find_package(AccelToolchain REQUIRED COMPONENTS Torch)
find_package(Torch REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter Development.SABIModule)

python_add_library(_C MODULE USE_SABI 3.9 WITH_SOABI ops.cpp)
# The stable ABI's functions are all in this library, whichever backend torch is for.
target_include_directories(_C SYSTEM PRIVATE $<TARGET_PROPERTY:torch,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(_C PRIVATE $<TARGET_LINKER_FILE:torch_cpu>)
accel_version_header(_C PREFIX STEADY PYTHON_FILE _version.py)
install(TARGETS _C DESTINATION steady)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_version.py" DESTINATION steady)

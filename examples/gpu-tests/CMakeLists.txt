cmake_minimum_required(VERSION 3.22)
project(gpu_tests LANGUAGES NONE)

find_package(AccelToolchain REQUIRED)
option(USE_FLASH "A build flag that a test can require" ON)
enable_testing()

# Stands for a test program: shows the devices that it was given.
set(show sh -c "env | grep _VISIBLE_DEVICES=")

accel_add_test(NAME whole_gpu COMMAND ${show} REQUIRES gpu)
accel_add_test(NAME first_half COMMAND ${show} REQUIRES gpu PERCENT 50)
accel_add_test(NAME second_half COMMAND ${show} REQUIRES gpu PERCENT 50)
accel_add_test(NAME two_amperes COMMAND ${show} REQUIRES cuda compute:8.0+ flag:USE_FLASH GPUS 2)
accel_add_test(NAME matrix_cores COMMAND ${show} REQUIRES rocm matrixcore)

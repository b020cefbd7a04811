cmake_minimum_required(VERSION 3.22)
project(minimal LANGUAGES C)

find_package(AccelToolchain REQUIRED)

add_executable(minimal main.c)
target_link_libraries(minimal PRIVATE AccelToolchain::Version)

cmake_minimum_required(VERSION 3.22)
project(balls VERSION 0.1.0 DESCRIPTION "Bouncing balls on OpenCL and OpenGL" LANGUAGES C CXX)

option(BALLS_WERROR "Treat compiler warnings as errors" OFF)
option(BALLS_PEERS "Build the benchmark against LAMMPS, Box2D and Chipmunk" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of the build is spent on headers, so each folder is compiled as one file. -DCMAKE_UNITY_BUILD=OFF undoes that.
option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${BALLS_WERROR}>:-Werror>)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
add_subdirectory(src)

if(BALLS_PEERS)
  add_subdirectory(benchmarks)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

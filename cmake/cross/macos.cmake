# The toolchain of scripts/check-macos: Zig's Clang, with its copy of Apple's C headers. It compiles, but cannot link.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER $ENV{BALLS_CROSS_PREFIX}/bin/cc)
set(CMAKE_CXX_COMPILER $ENV{BALLS_CROSS_PREFIX}/bin/c++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_INSTALL_NAME_TOOL true)
include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)

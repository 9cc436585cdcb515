# Builds the kernel. If this fails, the package is installed without it: see pyproject.toml.
cmake_minimum_required(VERSION 3.18...3.31)
project(sudoku_models_kernel LANGUAGES CXX)

option(SUDOKU_SANITIZE "Check addresses and undefined behaviour, and fail on any warning" OFF)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS sudoku_models/kernel/cpp/*.cpp)
nanobind_add_module(_native STABLE_ABI NOMINSIZE LTO NB_SUPPRESS_WARNINGS ${sources})

if(NOT MSVC)
  target_compile_options(_native PRIVATE -Wall -Wextra -Wconversion -Wshadow)
  # Counting a domain's values is one instruction on every x86-64 processor since 2008.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
    target_compile_options(_native PRIVATE -mpopcnt)
  endif()
endif()

if(SUDOKU_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_native PRIVATE ${sanitizers} -Werror -O1 -g -D_GLIBCXX_ASSERTIONS)
  target_link_options(_native PRIVATE ${sanitizers})
endif()

install(TARGETS _native LIBRARY DESTINATION sudoku_models/kernel)

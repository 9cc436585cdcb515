# Compiles the engine. If this fails, the package is installed without: see pyproject.toml.
cmake_minimum_required(VERSION 3.26...3.31)
project(sudoku_models_engine LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.SABIModule)
file(GLOB sources CONFIGURE_DEPENDS build_engine.py sudoku_models/engine/*.py*)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/_compiled.c)
add_custom_command(
  OUTPUT ${generated}
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/build_engine.py ${generated}
  DEPENDS ${sources}
  VERBATIM)
python_add_library(_compiled MODULE WITH_SOABI USE_SABI 3.11 ${generated})

if(NOT MSVC)
  # Fused multiply-adds would round differently from Python, and so change the search's choices.
  target_compile_options(_compiled PRIVATE -O2 -ffp-contract=off)
  # Counting a domain's values is one instruction on every x86-64 processor since 2008.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
    target_compile_options(_compiled PRIVATE -mpopcnt)
  endif()
endif()

install(TARGETS _compiled LIBRARY DESTINATION sudoku_models/engine)

cmake_minimum_required(VERSION 3.25)
project(abismith VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A differential fuzzer for code that passes and returns aggregates")

option(ABISMITH_TOOLS "Build the fuzzer as well as the lowering library"
  ${PROJECT_IS_TOP_LEVEL})
option(ABISMITH_ONLY_FUZZERS "Leave out the command, benchmarks and tests" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Instrument.cmake)

add_subdirectory(lowering)
if(ABISMITH_TOOLS)
  add_subdirectory(oracle)
  add_subdirectory(fuzz)
endif()
if(ABISMITH_TOOLS AND NOT ABISMITH_ONLY_FUZZERS)
  add_subdirectory(harness)
  add_subdirectory(bench)
  add_subdirectory(examples)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/Install.cmake)
endif()

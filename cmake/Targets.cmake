# What every target of the project has in common.

# Sets OUT to the C and C++ sources in the given folders and below them.
function(abismith_sources out)
  set(patterns)
  foreach(folder ${ARGN})
    list(APPEND patterns ${folder}/*.cpp ${folder}/*.c)
  endforeach()
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  set(${out} ${found} PARENT_SCOPE)
endfunction()

# Gives TARGET the project's warnings, and precompiles cmake/pch/HEADER.h for
# it. Targets that name the same header share one precompiled copy, so they
# must not differ in their compiler flags or definitions.
function(abismith_configure target header)
  target_compile_options(${target} PRIVATE -Wall -Wextra
    -Wno-missing-field-initializers
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  set(owner abismith-pch-${header})
  if(target STREQUAL owner)
    return()
  endif()
  if(NOT TARGET ${owner})
    add_library(${owner} OBJECT ${PROJECT_SOURCE_DIR}/cmake/pch/Empty.cpp)
    abismith_configure(${owner} ${header})
    target_include_directories(${owner} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
    target_precompile_headers(${owner} PRIVATE
      $<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/cmake/pch/${header}.h>)
  endif()
  # A precompiled header made with -fPIC is refused under -fPIE.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.c$")
  set_source_files_properties(${sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  target_precompile_headers(${target} REUSE_FROM ${owner})
endfunction()

# Lets TARGET's sources write `#include "embedded/PATH.inc"` to get the text of
# PATH as a string literal. A file outside the project goes by its name alone.
# ccache does not see through #embed, and would keep a stale copy.
function(abismith_embed target)
  foreach(path ${ARGN})
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
      OUTPUT_VARIABLE file)
    if(IS_ABSOLUTE ${path})
      cmake_path(GET file FILENAME path)
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${path}.inc
      CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

# Second compilations of the lowering, for programs that watch it run. They need
# clang, and are not part of `all`.

# Makes NAME the objects of the C and C++ lowering, compiled with the given
# flags. In a program that links them, they take the place of the library's.
function(abismith_instrumented_lowering name)
  set(root ${PROJECT_SOURCE_DIR}/lowering)
  abismith_sources(sources
    ${root}/abi ${root}/copies ${root}/metadata ${root}/rewrite ${root}/targets)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL
    ${sources} ${root}/Lowering.cpp ${root}/ValueForm.cpp)
  target_compile_options(${name} PRIVATE ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${name} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

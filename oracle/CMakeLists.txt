find_library(ABISMITH_CLANG_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)

# Only these two folders include clang's headers.
abismith_sources(clang_sources frontend lift)
add_library(abismith-frontend OBJECT ${clang_sources})
abismith_configure(abismith-frontend Clang)
target_link_libraries(abismith-frontend PRIVATE abismith-lowering)
set(ABISMITH_LLVM_TOOLS ${LLVM_TOOLS_BINARY_DIR} CACHE STRING
  "LLVM's bin folder at run time: absolute, or from the program's own folder")
set_source_files_properties(frontend/Tools.cpp PROPERTIES
  COMPILE_DEFINITIONS ABISMITH_LLVM_TOOLS="${ABISMITH_LLVM_TOOLS}")

abismith_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/oracle/(\\./)?(frontend|lift)/")
# The driver is built for the target at run time.
list(FILTER sources EXCLUDE REGEX "/probe/Driver\\.c$")
add_library(abismith-oracle STATIC ${sources} $<TARGET_OBJECTS:abismith-frontend>)
abismith_configure(abismith-oracle LLVM)
target_link_libraries(abismith-oracle
  PUBLIC abismith-lowering PRIVATE ${ABISMITH_CLANG_LIBRARY})
abismith_embed(abismith-oracle oracle/runtime/Runtime.h oracle/runtime/Runtime.c
  oracle/probe/Driver.c)
abismith_embed(abismith-oracle oracle/julia/Signatures.jl)

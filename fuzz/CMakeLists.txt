abismith_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/fuzz/(\\./)?targets/")
add_library(abismith-fuzz STATIC ${sources} ${PROJECT_SOURCE_DIR}/cmake/pch/Empty.cpp)
abismith_configure(abismith-fuzz LLVM)
target_link_libraries(abismith-fuzz PUBLIC abismith-oracle)
abismith_embed(abismith-fuzz corpus/known/clang-22.toml fuzz/julia/CCall.jl)

add_subdirectory(targets)

find_package(benchmark REQUIRED)

abismith_sources(sources .)
add_executable(abismith-bench ${sources} ${PROJECT_SOURCE_DIR}/cmake/pch/Empty.cpp)
abismith_configure(abismith-bench LLVM)
target_link_libraries(abismith-bench
  PRIVATE abismith-harness benchmark::benchmark_main)

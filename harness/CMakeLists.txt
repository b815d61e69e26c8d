find_package(SQLiteCpp REQUIRED)

abismith_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/Main\\.cpp$")
add_library(abismith-harness STATIC ${sources})
abismith_configure(abismith-harness LLVM)
target_link_libraries(abismith-harness PUBLIC abismith-fuzz PRIVATE SQLiteCpp)

find_file(ABISMITH_CHART_JS chart.min.js REQUIRED
  PATHS /usr/share/javascript/chart.js DOC "Chart.js 3, for HTML reports")
file(GLOB templates RELATIVE ${PROJECT_SOURCE_DIR} report/templates/*)
abismith_embed(abismith-harness ${templates} ${ABISMITH_CHART_JS})

add_executable(abismith Main.cpp)
abismith_configure(abismith LLVM)
# LLVM spends a tenth less time with this allocator.
find_library(ABISMITH_JEMALLOC jemalloc REQUIRED)
target_link_libraries(abismith PRIVATE abismith-harness ${ABISMITH_JEMALLOC})
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS ABISMITH_VERSION="${PROJECT_VERSION}")

# For scripts/measure-coverage. The lowering runs in children that leave by
# _exit, so the counters live in a mapped file.
set(profile -fprofile-instr-generate -fprofile-continuous)
abismith_instrumented_lowering(abismith-lowering-covered
  -O0 ${profile} -fcoverage-mapping)
add_executable(abismith-coverage EXCLUDE_FROM_ALL Main.cpp)
abismith_configure(abismith-coverage LLVM)
set_target_properties(abismith-coverage PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(abismith-coverage
  PRIVATE abismith-lowering-covered abismith-harness)
target_link_options(abismith-coverage PRIVATE ${profile})

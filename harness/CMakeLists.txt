find_package(SQLiteCpp REQUIRED)

abismith_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/Main\\.cpp$")
add_library(abismith-harness STATIC ${sources})
abismith_configure(abismith-harness LLVM)
target_link_libraries(abismith-harness PUBLIC abismith-fuzz PRIVATE SQLiteCpp)

add_executable(abismith Main.cpp)
abismith_configure(abismith LLVM)
target_link_libraries(abismith PRIVATE abismith-harness)
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS ABISMITH_VERSION="${PROJECT_VERSION}")

abismith_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/lowering/(\\./)?plugin/")
add_library(abismith-lowering STATIC ${sources})
add_library(abismith::lowering ALIAS abismith-lowering)
abismith_configure(abismith-lowering LLVM)
target_compile_features(abismith-lowering PUBLIC cxx_std_20)
target_include_directories(abismith-lowering PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/abismith>)
target_include_directories(abismith-lowering SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(abismith-lowering PUBLIC LLVM)

add_library(abismith-plugin MODULE plugin/Plugin.cpp)
abismith_configure(abismith-plugin LLVM)
set_target_properties(abismith-plugin PROPERTIES PREFIX "" OUTPUT_NAME abi-lower)
target_link_libraries(abismith-plugin PRIVATE abismith-lowering)

# The C interface as a shared library, for a foreign function interface to load.
add_library(abismith-c SHARED CInterface.cpp)
abismith_configure(abismith-c LLVM)
set_target_properties(abismith-c PROPERTIES OUTPUT_NAME abismith DEFINE_SYMBOL "")
target_link_libraries(abismith-c PRIVATE abismith-lowering)

include(${PROJECT_SOURCE_DIR}/cmake/Package.cmake)

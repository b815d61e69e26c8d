# Installs the lowering library, as the component `lowering`, for
# find_package(abismith).
include(CMakePackageConfigHelpers)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/abismith)
set_target_properties(abismith-lowering PROPERTIES EXPORT_NAME lowering)
set_target_properties(abismith-plugin abismith-c PROPERTIES
  INSTALL_RPATH ${LLVM_LIBRARY_DIR})

install(TARGETS abismith-lowering EXPORT abismith COMPONENT lowering)
install(TARGETS abismith-plugin abismith-c
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT lowering)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/lowering
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/abismith COMPONENT lowering
  FILES_MATCHING PATTERN *.h
  REGEX "/lowering/(metadata|plugin|rewrite|targets)$" EXCLUDE)
install(EXPORT abismith NAMESPACE abismith:: FILE abismithTargets.cmake
  DESTINATION ${package} COMPONENT lowering)

configure_file(${CMAKE_CURRENT_LIST_DIR}/abismithConfig.cmake.in
  abismithConfig.cmake @ONLY)
write_basic_package_version_file(abismithConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/abismithConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/abismithConfigVersion.cmake
  DESTINATION ${package} COMPONENT lowering)

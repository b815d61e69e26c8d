# Installs the command, as the component `tools`, and describes the Debian
# package of both components. The command needs no file of its own at run time:
# the default rules, the runtime and the report's templates are inside it.

set_target_properties(abismith PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
install(TARGETS abismith COMPONENT tools)
install(DIRECTORY corpus/known
  DESTINATION ${CMAKE_INSTALL_DATADIR}/abismith COMPONENT tools)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT tools)
install(FILES LICENSE harness/report/templates/chart.js.licence
  DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT tools)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The abismith maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "abismith compares a compiler or a calling-convention lowering with clang.
This package has the command, the lowering library and its opt plugin.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the shared libraries: the driver and linker that link test programs,
# and the headers and libraries that those programs use.
# dpkg-shlibdeps does not list libLLVM.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "clang-22, libc6-dev, libclang-rt-22-dev, libllvm22, libstdc++-12-dev, lld-22")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "csmith, libcsmith-dev, cvise")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-22-dev, qemu-user")
include(CPack)

find_package(GTest REQUIRED)
include(GoogleTest)

abismith_sources(sources unit)
add_executable(abismith-tests ${sources})
abismith_configure(abismith-tests Test)
target_link_libraries(abismith-tests PRIVATE abismith-harness GTest::gmock_main)
target_link_libraries(abismith-pch-Test PRIVATE GTest::gmock)
gtest_discover_tests(abismith-tests DISCOVERY_MODE PRE_TEST
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
configure_file(lit/run-lit.in ${PROJECT_BINARY_DIR}/bin/run-lit @ONLY
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
add_test(NAME lit COMMAND ${PROJECT_BINARY_DIR}/bin/run-lit)
set_tests_properties(lit PROPERTIES RUN_SERIAL ON)

# Builds as part of abismith, or alone against an installed copy.
cmake_minimum_required(VERSION 3.25)
project(abismith-examples CXX)

if(NOT TARGET abismith::lowering)
  find_package(abismith REQUIRED)
endif()

add_executable(toy Toy.cpp)
target_link_libraries(toy PRIVATE abismith::lowering)

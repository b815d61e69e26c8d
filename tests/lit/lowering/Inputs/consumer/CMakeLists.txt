cmake_minimum_required(VERSION 3.25)
project(consumer C)

find_package(abismith 0.1 REQUIRED)
add_executable(consumer Consumer.c)
target_link_libraries(consumer PRIVATE abismith::lowering)

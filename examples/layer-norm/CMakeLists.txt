cmake_minimum_required(VERSION 3.21)
project(norm C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(norm norm.c TESTS tests CHECK)
target_link_libraries(norm PRIVATE m)

cmake_minimum_required(VERSION 3.21)
project(fission C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(fission fission.c TESTS tests)

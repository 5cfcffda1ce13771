cmake_minimum_required(VERSION 3.21)
project(narrow C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(narrow narrow.c TESTS tests)

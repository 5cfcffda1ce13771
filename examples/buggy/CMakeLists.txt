cmake_minimum_required(VERSION 3.21)
project(buggy C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(buggy buggy.c TESTS tests)

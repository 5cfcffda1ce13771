cmake_minimum_required(VERSION 3.21)
project(tensor C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(tensor tensor.c TESTS tests CHECK)

cmake_minimum_required(VERSION 3.21)
project(tuples C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(tuples tuples.c TESTS tests CHECK)

cmake_minimum_required(VERSION 3.21)
project(fractions C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(fractions fractions.c TESTS tests CHECK)

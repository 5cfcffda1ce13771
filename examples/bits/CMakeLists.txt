cmake_minimum_required(VERSION 3.21)
project(bits C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(bits bits.c TESTS tests CHECK)

cmake_minimum_required(VERSION 3.21)
project(hardware C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(hardware dialect.c aggregates.c modules.c ports.c signals.c flatten.c TESTS tests CHECK)

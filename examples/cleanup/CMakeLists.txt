cmake_minimum_required(VERSION 3.21)
project(cleanup C)
find_package(Mica REQUIRED)
enable_testing()

mica_add_plugin(cleanup cleanup.c TESTS tests)
add_test(NAME cleanup-fits-in-150-lines COMMAND awk "END { exit NR > 150 }" ${PROJECT_SOURCE_DIR}/cleanup.c)

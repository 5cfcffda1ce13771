cmake_minimum_required(VERSION 3.21)
project(builder C)
find_package(Mica REQUIRED)
enable_testing()

add_executable(builder builder.c)
target_link_libraries(builder PRIVATE Mica::mica)
add_test(NAME builder-output COMMAND bash -o pipefail -c [["$0" | diff "$1" -]] $<TARGET_FILE:builder>
                                     ${PROJECT_SOURCE_DIR}/expected.mlir)

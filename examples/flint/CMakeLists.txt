cmake_minimum_required(VERSION 3.21)
project(flint C)
find_package(Mica REQUIRED)
enable_testing()

set(dialect dialect/dialect.c dialect/checks.c dialect/lower.c dialect/stacks.c)
mica_add_plugin(flint ${dialect} TESTS tests CHECK)

add_executable(flintc front/main.c front/lexer.c front/expression.c front/statement.c ${dialect})
target_link_libraries(flintc PRIVATE Mica::mica)

# Each program prints its .out file when it is interpreted, with and without optimization, and when it is compiled.
# The interpreter has no stacks, so `flood` is only compiled.
find_program(CLANG NAMES clang-22 clang)
set(tools $<TARGET_FILE:flintc> $<TARGET_FILE:flint> $<TARGET_FILE:Mica::mica-command>)
foreach(program sieve matrices nbody features flood)
  set(check bash ${PROJECT_SOURCE_DIR}/tests/program.sh ${tools} ${PROJECT_SOURCE_DIR}/programs/${program})
  if(NOT program STREQUAL flood)
    add_test(NAME flint-${program}-interpreted COMMAND ${check})
  endif()
  if(CLANG)
    add_test(NAME flint-${program}-native COMMAND ${check} ${CLANG})
  endif()
endforeach()
add_test(NAME flint-errors COMMAND bash ${PROJECT_SOURCE_DIR}/tests/errors.sh ${tools})

# A built-in dialect has no privilege: arith's sources, unchanged, make a plugin that passes arith's tests in a tool
# without it. The plugin sees only the public headers, and binds to its own copy of the dialect.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/dialects/arith/*.c)
mica_add_plugin(arith plugin.c ${sources})
target_include_directories(arith PRIVATE ${PROJECT_SOURCE_DIR}/dialects/arith)
target_link_options(arith PRIVATE LINKER:-Bsymbolic)

add_executable(mica-without-arith tool.c)
target_link_libraries(mica-without-arith PRIVATE mica)

add_test(NAME arith-plugin COMMAND mica-without-arith test --load-dialect-plugin $<TARGET_FILE:arith>
                                   ${PROJECT_SOURCE_DIR}/tests/ir/arith)
add_test(NAME arith-plugin-is-needed COMMAND mica-without-arith opt ${PROJECT_SOURCE_DIR}/examples/ir/fold.mlir)
set_tests_properties(arith-plugin-is-needed PROPERTIES PASS_REGULAR_EXPRESSION "error: .*arith.constant")

// Replacing the uses of symbols, and renaming them.
#include "fixture.h"

static const char program[] = "module @inner {\n"
                              "  func.func private @f() \"a.use\"() {own = @f, unrelated = @inner} : () -> ()\n"
                              "}\n"
                              "func.func private @f() func.func private @g()\n"
                              "func.func @main(%t: tensor<1xi8, @f>) { call @f() : () -> ()\n"
                              "  \"a.use\"() {deep = [{a = [@inner::@f, @f]}], one = distinct[0]<@g>} : () -> ()\n"
                              "  \"a.use\"() {two = distinct[0]<@g>} : () -> () return }";

static const mica_attr *name_of(mica_context *context, const char *text) {
  return mica_attr_string(context, mica_str_from(text));
}

static mica_op *symbol_in(mica_symbols *symbols, const mica_op *table, const char *name) {
  return mica_symbols_find(symbols, table, name_of(mica_op_context(table), name));
}

TEST_IN_CONTEXT(a_table_is_renamed_in_the_paths_through_it) {
  mica_op *module = parse(context, program);
  mica_symbols *symbols = mica_symbols_create(mica_context_arena(context));
  const mica_op *inner = symbol_in(symbols, module, "inner");
  mica_map *names = mica_map_create(mica_context_arena(context));
  mica_map_set(names, inner, mica_attr_string(context, MICA_STR("library")));
  ck_assert(mica_symbols_rename(symbols, module, names));
  ck_assert(symbol_in(symbols, module, "library") == inner && !symbol_in(symbols, module, "inner"));
  ck_assert_contains(text_of(module), "[@library::@f, @f]");
  ck_assert_contains(text_of(module), "{own = @f, unrelated = @inner}");
}

TEST_IN_CONTEXT(a_nested_symbol_is_renamed_from_inside_and_from_outside) {
  mica_op *module = parse(context, program);
  mica_symbols *symbols = mica_symbols_create(mica_context_arena(context));
  mica_map *names = mica_map_create(mica_context_arena(context));
  mica_map_set(names, symbol_in(symbols, symbol_in(symbols, module, "inner"), "f"), name_of(context, "h"));
  ck_assert(mica_symbols_rename(symbols, module, names));
  ck_assert_contains(text_of(module), "[@inner::@h, @f]");
  ck_assert_contains(text_of(module), "own = @h");
  ck_assert_contains(text_of(module), "call @f()");
}

TEST_IN_CONTEXT(two_symbols_trade_names_in_types_and_distinct_attributes_too) {
  mica_op *module = parse(context, program);
  mica_symbols *symbols = mica_symbols_create(mica_context_arena(context));
  const mica_op *f = symbol_in(symbols, module, "f");
  mica_map *names = mica_map_create(mica_context_arena(context));
  mica_map_set(names, f, name_of(context, "g"));
  mica_map_set(names, symbol_in(symbols, module, "g"), name_of(context, "f"));
  ck_assert(mica_symbols_rename(symbols, module, names) && mica_op_verify(module));
  const mica_op *call = find(module, "func.call");
  ck_assert_ptr_eq(mica_symbols_resolve(symbols, call, mica_op_attr(call, "callee")), f);
  ck_assert_contains(text_of(module), "tensor<1xi8, @g>");
  const mica_attr *distinct = mica_op_attr(mica_op_next(call), "one");
  ck_assert_ptr_eq(mica_attr_child(mica_attr_child(distinct, 0), 0), name_of(context, "f"));
  ck_assert_ptr_eq(mica_op_attr(mica_op_next(mica_op_next(call)), "two"), distinct);
}

TEST_IN_CONTEXT(replacing_uses_leaves_the_symbol_and_can_be_rolled_back) {
  mica_op *module = parse(context, program);
  const char *before = text_of(module);
  mica_symbols *symbols = mica_symbols_create(mica_context_arena(context));
  mica_map *names = mica_map_create(mica_context_arena(context));
  mica_map_set(names, symbol_in(symbols, module, "f"), name_of(context, "g"));
  mica_checkpoint_open(context);
  ck_assert(mica_symbols_replace_uses(symbols, module, names) && mica_op_verify(module));
  ck_assert_contains(text_of(module), "call @g()");
  ck_assert_contains(text_of(module), "[@inner::@f, @g]");
  ck_assert_contains(text_of(module), "func.func private @f()\n  func.func private @g()");
  mica_checkpoint_rollback(context);
  ck_assert_str_eq(text_of(module), before);
}

TEST_IN_CONTEXT(a_name_that_is_taken_or_is_no_string_changes_nothing) {
  mica_op *module = parse(context, program);
  const char *before = text_of(module);
  mica_symbols *symbols = mica_symbols_create(mica_context_arena(context));
  const mica_op *f = symbol_in(symbols, module, "f");
  mica_map *names = mica_map_create(mica_context_arena(context));
  mica_map_set(names, f, name_of(context, "g"));
  ck_assert(!mica_symbols_rename(symbols, module, names));
  expect_error(context, "defines the symbol \"g\" a second time");
  mica_map_set(names, f, mica_attr_bool(context, true));
  ck_assert(!mica_symbols_rename(symbols, module, names));
  expect_error(context, "it must be a string");
  ck_assert(!mica_symbols_replace_uses(symbols, symbol_in(symbols, module, "main"), names));
  expect_error(context, "it must be a string");
  ck_assert_str_eq(text_of(module), before);
  ck_assert_ptr_eq(symbol_in(symbols, module, "f"), f);
}

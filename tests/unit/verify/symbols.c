// Symbol tables, and the faults that only a program can put into the IR.
#include "fixture.h"

static const char nested[] = "module @outer { func.func nested @f() }\n"
                             "func.func private @f()\n"
                             "\"x.unknown\"() <{sym_name = \"g\"}> : () -> ()\n"
                             "\"x.user\"() : () -> ()";

TEST_IN_CONTEXT(a_reference_is_resolved_from_the_nearest_table) {
  mica_op *module = parse(context, nested), *user = find(module, "x.user");
  mica_symbols *symbols = mica_symbols_create(mica_context_scratch(context));
  ck_assert_ptr_eq(mica_symbol_scope(user), module);
  ck_assert_int_eq(mica_symbol_visibility(mica_symbols_resolve(symbols, user, parse_attr(context, "@f"))),
                   MICA_PRIVATE);
  ck_assert_int_eq(mica_symbol_visibility(mica_symbols_resolve(symbols, user, parse_attr(context, "@outer::@f"))),
                   MICA_NESTED);
  ck_assert_ptr_eq(mica_symbols_resolve(symbols, user, parse_attr(context, "@g")), find(module, "x.unknown"));
  ck_assert_ptr_null(mica_symbols_resolve(symbols, user, parse_attr(context, "@f::@f")));
}

TEST_IN_CONTEXT(an_inserted_symbol_gets_a_free_name_and_an_erased_one_gives_it_up) {
  mica_op *module = parse(context, nested), *unknown = find(module, "x.unknown"), *copy = mica_op_clone(unknown, NULL);
  mica_symbols *symbols = mica_symbols_create(mica_context_scratch(context));
  mica_symbols_insert(symbols, module, copy, NULL);
  mica_symbol_set_visibility(copy, MICA_PRIVATE);
  ck_assert_contains(text_of(copy), "<{sym_name = \"g_0\", sym_visibility = \"private\"}>");
  ck_assert_ptr_eq(mica_symbols_find(symbols, module, mica_symbol_name(copy)), copy);
  mica_symbols_erase(symbols, unknown);
  ck_assert_ptr_null(mica_symbols_resolve(symbols, copy, parse_attr(context, "@g")));
  mica_symbols_erase(symbols, mica_op_parent(mica_symbols_resolve(symbols, copy, parse_attr(context, "@outer::@f"))));
  ck_assert_ptr_null(mica_symbols_resolve(symbols, copy, parse_attr(context, "@outer::@f")));
  mica_symbols_insert(symbols, module, copy, NULL);
  expect_error(context, "needs a detached symbol");
}

static const char used[] = "func.func @f(%c: i1) {\n"
                           "  %0 = \"x.def\"() : () -> i8\n"
                           "  scf.if %c { \"x.use\"(%0) : (i8) -> () }\n"
                           "  cf.br ^next\n"
                           "^next:\n  return\n}";

TEST_IN_CONTEXT(half_built_ir_is_refused_at_its_op) {
  mica_op *module = parse(context, used);
  mica_op_detach(find(module, "x.def"));
  ck_assert(!mica_op_verify(module));
  expect_error(context, "the op that defines the value is in no block");
  mica_op_set_successor(find(module, "cf.br"), 0, mica_op_block(find(module, "x.use")));
  ck_assert(!mica_op_verify(module));
  expect_error(context, "is branched to");
  mica_op_set_operand(find(module, "x.use"), 0, NULL);
  mica_op_set_successor(find(module, "cf.br"), 0, mica_block_create(context, NULL, NULL, 0));
  ck_assert(!mica_op_verify(find(module, "scf.if")));
  expect_error(context, "'x.use' has no value for operand 0");
  ck_assert(!mica_op_verify(find(module, "cf.br")));
  expect_error(context, "branches to a block of another region");
}

TEST_IN_CONTEXT(an_op_that_is_not_isolated_is_verified_against_its_surroundings) {
  mica_op *module = parse(context, used), *choice = find(module, "scf.if");
  ck_assert(mica_op_verify(choice));
  mica_op_move(find(module, "x.def"), mica_op_block(choice), mica_op_next(choice));
  ck_assert(!mica_op_verify(choice));
  expect_error(context, "does not dominate");
}

static const char *verify_many_broken_functions(mica_context *context, uint64_t threads) {
  mica_op *module = parse(context, used), *function = find(module, "func.func");
  mica_symbols *symbols = mica_symbols_create(mica_context_scratch(context));
  for (uint32_t i = 1; i <= 4000; i++) {
    mica_op *copy = mica_op_clone(function, NULL);
    mica_symbols_insert(symbols, module, copy, NULL);
    mica_op_set_loc(find(copy, "x.use"), mica_loc_file(parse_attr(context, "\"copy\""), i, 1));
    if (i % 500 == 0)
      mica_op_move(find(copy, "x.def"), mica_op_entry(copy, 0), find(copy, "cf.br"));
  }
  mica_session_set_option(mica_context_session(context), MICA_OPTION_THREADS, threads);
  ck_assert(!mica_op_verify(module));
  return take_diagnostics(context);
}

TEST_IN_CONTEXT(the_verifier_says_the_same_on_any_number_of_threads) {
  const char *alone = verify_many_broken_functions(context, 1);
  ck_assert_contains(alone, "copy:4000:1: error");
  ck_assert_str_eq(verify_many_broken_functions(context, 4), alone);
}

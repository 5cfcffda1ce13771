// A plugin's rows: what their notations mean, how mistakes in them are reported, and what they get for nothing.
#include "fixture.h"

#include <mica/linalg.h>
#include <mica/pass.h>

#include <stdio.h>

static const mica_op_def ops[] = {
    {MICA_LINALG_OP("k.odd", "", "(i): a[2 * i + 1] -> x[i], y[i]", "math.atan2(a, 2), cast(i32(i))")},
    {MICA_LINALG_OP("k.turn", "", "(i, j): a[j, i] -> out[i, j]", "a")},
    {MICA_LINALG_OP("k.no_arrow", "", "a out", "a")},
    {MICA_LINALG_OP("k.no_loop", "", "(i): a[j] -> out[i]", "a")},
    {MICA_LINALG_OP("k.no_operand", "", "a -> out", "add(a, b)")},
    {MICA_LINALG_OP("k.no_function", "", "a -> out", "add(a)")},
    {MICA_LINALG_OP("k.no_end", "", "a -> out", "add(a, a")},
    {0},
};

static void register_rows(mica_context *context) {
  static const mica_dialect_def dialect = {MICA_DIALECT("k", ""), .depends = "linalg", .ops = ops};
  ck_assert(mica_dialect_register(context, &dialect));
}

TEST_IN_CONTEXT(the_tables_have_no_mistakes) {
  ck_assert_msg(mica_dialect_check(mica_dialect_find(context, "linalg")), "%s", take_diagnostics(context));
}

TEST_IN_CONTEXT(a_row_may_have_sums_ops_loops_and_several_outputs) {
  register_rows(context);
  mica_op *module = parse(context, "func.func @f(%a: memref<4xf32>, %x: memref<2xf32>, %y: memref<2xi8>) {\n"
                                   "  k.odd ins(%a : memref<4xf32>) outs(%x, %y : memref<2xf32>, memref<2xi8>)\n"
                                   "  return }");
  ck_assert(mica_op_run_passes(module, "linalg-generalize-named-ops"));
  ck_assert_contains(text_of(module), "(d0) -> (d0 * 2 + 1)");
  ck_assert_contains(text_of(module), "arith.constant 2.000000e+00 : f32");
  ck_assert_contains(text_of(module), "%0 = math.atan2 %in, %cst : f32");
  ck_assert_contains(text_of(module), "%3 = arith.trunci %2 : i32 to i8");
  ck_assert_contains(text_of(module), "linalg.yield %0, %3 : f32, i8");
}

TEST_IN_CONTEXT(patterns_know_a_row_by_its_maps_and_body) {
  register_rows(context);
  mica_op *module = parse(context, "!T = tensor<2x2xi8> func.func @f(%a: !T, %b: !T) -> !T {\n"
                                   "  %0 = k.turn ins(%a : !T) outs(%b : !T) -> !T\n"
                                   "  %1 = k.turn ins(%0 : !T) outs(%b : !T) -> !T\n"
                                   "  return %1 : !T }");
  ck_assert(mica_op_run_passes(module, "canonicalize"));
  ck_assert_contains(text_of(module), "{\n    return %arg0 :");
}

TEST_IN_CONTEXT(a_mistake_in_a_row_is_reported_with_its_place) {
  static const char *const mistakes[][2] = {
      {"k.no_arrow", "expected '->' at character 3"},
      {"k.no_loop", "expected a sum of loops and numbers at character 8"},
      {"k.no_operand", "expected an operand, a loop, a number or a call at character 8"},
      {"k.no_function", "expected a function of this many arguments, an op or a type at character 1"},
      {"k.no_end", "expected ')' at character 9"},
  };
  register_rows(context);
  for (size_t i = 0; i < MICA_COUNT(mistakes); i++) {
    char text[200];
    snprintf(text, sizeof text, "!M = memref<2xi8> func.func @f(%%m: !M) { %s ins(%%m : !M) outs(%%m : !M) return }",
             mistakes[i][0]);
    const mica_op *module = mica_parse_text(context, mica_str_from(text), "test.mlir");
    ck_assert(!module || !mica_op_verify(module));
    expect_error(context, mistakes[i][1]);
  }
}

// A constant op whose table lets its value have any type, as the folds of other dialects see it.
#include "fixture.h"

#include <mica/rewrite.h>

static const mica_op_def ops[] = {
    {MICA_OP("loose.constant", "Any value, as any type."), .attributes = "value: any", .results = "result: any",
     .traits = "pure, constant", .format = "`(` $value `)` attr-dict `:` type($result)"},
    {0},
};

static const mica_dialect_def loose = {MICA_DIALECT("loose", "A careless constant."), .ops = ops};

// The text of a function that adds such a constant to itself, once it has been folded.
static const char *fold_sum(mica_context *context, const char *add, const char *value, const char *type) {
  ck_assert(mica_dialect_register(context, &loose));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_buffer_printf(
      text, "func.func @f() -> %s {\n%%c = loose.constant(%s) : %s\n%%r = %s %%c, %%c : %s\nreturn %%r : %s\n}", type,
      value, type, add, type, type);
  mica_op *module = parse(context, mica_buffer_text(text).data);
  ck_assert(mica_rewrite_greedily(module, NULL, NULL));
  return text_of(module);
}

TEST_IN_CONTEXT(an_integer_constant_is_read_at_the_width_of_its_result) {
  ck_assert_contains(fold_sum(context, "arith.addi", "100 : i8", "i32"), "constant 200 : i32");
  ck_assert_contains(fold_sum(context, "arith.addi", "-3 : i64", "i16"), "constant -6 : i16");
}

TEST_IN_CONTEXT(any_other_number_of_the_wrong_type_is_no_constant_to_a_fold) {
  ck_assert_contains(fold_sum(context, "arith.addf", "1.5 : f64", "f64"), "constant 3.0");
  ck_assert_contains(fold_sum(context, "arith.addf", "3 : i64", "f64"), "arith.addf");
  ck_assert_contains(fold_sum(context, "arith.addf", "1.5 : f32", "f64"), "arith.addf");
  ck_assert_contains(fold_sum(context, "arith.addi", "dense<[1, 2]> : vector<2xi8>", "vector<8xi8>"), "arith.addi");
  ck_assert_contains(fold_sum(context, "complex.add", "[1, 2]", "complex<f32>"), "complex.add");
}

// Both sides of the limits on tables and rules.
#include "fixture.h"

#include <mica/rewrite.h>

#include <stdio.h>

// `opening` and `closing` around `core`, `count` times. Each opening is given its number.
static const char *repeat(mica_context *context, const char *opening, const char *core, const char *closing,
                          int count) {
  enum { ROOM = 4096 };
  char *text = mica_arena_allocate(mica_context_arena(context), ROOM);
  FILE *file = fmemopen(text, ROOM, "w");
  for (int i = 0; i < count; i++)
    fprintf(file, opening, i);
  fputs(core, file);
  for (int i = 0; i < count; i++)
    fputs(closing, file);
  fclose(file);
  return text;
}

// Each op gets a dialect of its own, named by the first letter of the op's name.
static bool is_accepted(mica_context *context, mica_op_def op) {
  mica_arena *arena = mica_context_arena(context);
  mica_op_def *ops = MICA_NEW(arena, mica_op_def, 2);
  mica_dialect_def *def = MICA_NEW(arena, mica_dialect_def, 1);
  *ops = op;
  *def = (mica_dialect_def){MICA_DIALECT(mica_arena_copy(arena, (mica_str){op.name, 1}).data, "."), .ops = ops};
  return mica_dialect_check(mica_dialect_register(context, def));
}

static const char *join(mica_context *context, const char *first, const char *second) {
  return repeat(context, first, second, "", 1);
}

static bool is_rule(mica_context *context, const char *left) {
  const mica_str text = mica_str_from(join(context, left, " -> $x"));
  const mica_source *source = mica_session_add_source(mica_context_session(context), "rules", text, 1);
  return mica_patterns_add_source(mica_patterns_create(mica_context_arena(context)), source);
}

TEST_IN_CONTEXT(constraints_nest_a_hundred_deep) {
  const char *deepest = join(context, "x: ", repeat(context, "(", "i1", ")", 99));
  const char *deeper = join(context, "x: ", repeat(context, "(", "i1", ")", 100));
  ck_assert(is_accepted(context, (mica_op_def){MICA_OP("a.op", "."), .operands = deepest}));
  ck_assert(!is_accepted(context, (mica_op_def){MICA_OP("b.op", "."), .operands = deeper}));
  expect_error(context, "more than 100 deep");
}

TEST_IN_CONTEXT(a_table_has_eight_type_variables) {
  ck_assert(is_accepted(context, (mica_op_def){MICA_OP("a.op", "."), .operands = "x: A|B|C|D|E|F|G|H"}));
  ck_assert(!is_accepted(context, (mica_op_def){MICA_OP("b.op", "."), .operands = "x: A|B|C|D|E|F|G|H|I"}));
  expect_error(context, "at most 8 type variables");
}

TEST_IN_CONTEXT(a_format_nests_32_deep) {
  const char *deepest = join(context, "attr-dict ", repeat(context, "qualified(", "$x", ")", 31));
  const char *deeper = join(context, "attr-dict ", repeat(context, "qualified(", "$x", ")", 32));
  ck_assert(is_accepted(context, (mica_op_def){MICA_OP("a.op", "."), .attributes = "x: any", .format = deepest}));
  ck_assert(!is_accepted(context, (mica_op_def){MICA_OP("b.op", "."), .attributes = "x: any", .format = deeper}));
  expect_error(context, "more than 32 deep");
}

TEST_IN_CONTEXT(a_rule_has_32_ops_and_32_variables) {
  ck_assert(is_rule(context, repeat(context, "(arith.negf ", "$x", ")", 32)));
  ck_assert(!is_rule(context, repeat(context, "(arith.negf ", "$x", ")", 33)));
  expect_error(context, "at most 32 ops");
  ck_assert(is_rule(context, repeat(context, "(arith.addi $v%d ", "$x", ")", 31)));
  ck_assert(!is_rule(context, repeat(context, "(arith.addi $v%d ", "$x", ")", 32)));
  expect_error(context, "at most 32 variables");
}

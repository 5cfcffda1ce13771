// Building, reading and changing operands by field.
#include "fixture.h"

typedef struct scene {
  mica_op *module;
  mica_builder *builder; // At the end of an entry block that has no terminator yet.
  mica_value *flag, *x, *y;
  mica_block *none, *one, *two; // By their number of arguments.
} scene;

static scene set_scene(mica_context *context) {
  mica_op *module = parse(context, "func.func @f(%flag: i1, %x: i32, %y: i32) { return\n"
                                   "^none: return ^one(%a: i32): return ^two(%b: i32, %c: i32): return }");
  mica_block *entry = mica_op_entry(find(module, "func.func"), 0), *none = mica_block_next(entry);
  mica_builder *builder = mica_builder_create(mica_context_arena(context));
  mica_op_erase(mica_block_last_op(entry));
  mica_builder_set_point(builder, entry, NULL);
  mica_value **arguments = mica_block_arguments(entry);
  mica_block *one = mica_block_next(none);
  return (scene){module, builder, arguments[0], arguments[1], arguments[2], none, one, mica_block_next(one)};
}

static mica_op *build_branch(const scene *at) {
  return MICA_BUILD(at->builder, "cf.cond_br", MICA_SUCCESSORS(at->none, at->two),
                    MICA_FIELDS(MICA_FIELD("false_arguments", at->x, at->y), MICA_FIELD("condition", at->flag)));
}

static mica_op *build_switch(const scene *at) {
  const mica_type *cases = mica_type_vector(mica_value_type(at->x), &(int64_t){3}, 1, NULL);
  const mica_attr *values = mica_attr_dense(cases, (mica_str){(const char *)(int32_t[]){4, 5, 6}, 12});
  return MICA_BUILD(at->builder, "cf.switch", MICA_SUCCESSORS(at->none, at->two, at->none, at->one),
                    MICA_NAMED_ATTRS({"case_values", values}),
                    MICA_FIELDS(MICA_FIELD("flag", at->x), MICA_FIELD("case_arguments", at->x, at->y),
                                {"case_arguments", NULL, 0}, MICA_FIELD("case_arguments", at->y)));
}

static const char *valid_text(const scene *at) {
  ck_assert_msg(mica_op_verify(at->module), "%s", take_diagnostics(mica_op_context(at->module)));
  return text_of(at->module);
}

TEST_IN_CONTEXT(fields_are_given_in_any_order_and_those_left_out_are_empty) {
  const scene at = set_scene(context);
  build_branch(&at);
  ck_assert_contains(valid_text(&at), "cf.cond_br %arg0, ^bb1, ^bb3(%arg1, %arg2 : i32, i32)");
}

TEST_IN_CONTEXT(each_mention_of_a_field_with_groups_is_a_group) {
  const scene at = set_scene(context);
  build_switch(&at);
  ck_assert_contains(valid_text(&at), "4: ^bb3(%arg1, %arg2 : i32, i32),\n      5: ^bb1,\n      6: ^bb2(%arg2 : i32)");
}

TEST_IN_CONTEXT(fields_that_are_left_out_come_from_the_model) {
  const scene at = set_scene(context);
  mica_op *model = build_switch(&at);
  MICA_BUILD(at.builder, NULL, .like = model, MICA_SUCCESSORS(at.one, at.two, at.none, at.one),
             MICA_FIELDS(MICA_FIELD("default_arguments", at.y)));
  mica_op_erase(model);
  ck_assert_contains(valid_text(&at), "%arg1 : i32, [\n      default: ^bb2(%arg2 : i32),\n      4: ^bb3(%arg1, %arg2");
}

TEST_IN_CONTEXT(mistakes_in_fields_are_named_and_build_nothing) {
  const scene at = set_scene(context);
  ck_assert(!MICA_BUILD(at.builder, "cf.cond_br", MICA_FIELDS(MICA_FIELD("conditon", at.flag))));
  expect_error(context, "'conditon', which is no operand of 'cf.cond_br'; did you mean 'condition'?");
  ck_assert(!MICA_BUILD(at.builder, "arith.addi", MICA_FIELDS(MICA_FIELD("lhs", at.x))));
  expect_error(context, "would give 'arith.addi' 0 values for 'rhs', which takes one");
  ck_assert(!MICA_BUILD(at.builder, "arith.addi", MICA_OPERANDS(at.x), MICA_FIELDS(MICA_FIELD("rhs", at.x))));
  expect_error(context, "both by field and by position");
  ck_assert(!MICA_BUILD(at.builder, "arith.addi", MICA_FIELDS(MICA_FIELD("lhs", at.x), MICA_FIELD("rhs", NULL))));
  ck_assert_ptr_null(mica_block_first_op(mica_builder_block(at.builder)));
}

TEST_IN_CONTEXT(fields_that_share_a_length_cannot_be_given_different_ones) {
  static const mica_op_def ops[] = {
      {MICA_OP("t.zip", "Pairs."), .operands = "left*: any, right*: any", .traits = "same_operand_sizes"}, {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "Tests."), .ops = ops};
  ck_assert(mica_dialect_register(context, &dialect));
  const scene at = set_scene(context);
  ck_assert(MICA_BUILD(at.builder, "t.zip", MICA_FIELDS(MICA_FIELD("left", at.x), MICA_FIELD("right", at.y))));
  ck_assert(!MICA_BUILD(at.builder, "t.zip", MICA_FIELDS(MICA_FIELD("left", at.x, at.y))));
  expect_error(context, "fields 'left' and 'right' of different lengths");
}

TEST_IN_CONTEXT(operands_are_read_by_field_and_a_use_knows_its_field) {
  const scene at = set_scene(context);
  const mica_op *branch = build_branch(&at);
  size_t index;
  ck_assert_uint_eq(mica_op_field_count(branch, "true_arguments"), 0);
  ck_assert_uint_eq(mica_op_field_count(branch, "false_arguments"), 2);
  ck_assert_ptr_eq(mica_op_field_at(branch, "false_arguments", 1), at.y);
  ck_assert_str_eq(mica_use_field(mica_value_first_use(at.y), &index), "false_arguments");
  ck_assert_uint_eq(index, 1);
  ck_assert_str_eq(mica_use_field(mica_value_first_use(at.flag), NULL), "condition");
  ck_assert_ptr_null(mica_use_field(mica_op_use(MICA_BUILD(at.builder, "u.use", MICA_OPERANDS(at.x)), 0), NULL));
  ck_assert_ptr_null(mica_op_field_at(branch, "condition", 1));
  expect_error(context, "mica_op_field_at was given index 1");
}

TEST_IN_CONTEXT(splicing_a_field_keeps_the_segment_sizes_right) {
  const scene at = set_scene(context);
  mica_op *branch = build_branch(&at);
  mica_op_splice_field(branch, "true_arguments", 0, 0, &at.y, 1);
  mica_op_splice_field(branch, "false_arguments", 1, 1, NULL, 0);
  mica_op_set_successor(branch, 0, at.one);
  mica_op_set_successor(branch, 1, at.one);
  ck_assert_contains(valid_text(&at), "cf.cond_br %arg0, ^bb2(%arg2 : i32), ^bb2(%arg1 : i32)");
}

TEST_IN_CONTEXT(a_splice_that_would_break_the_table_is_refused) {
  const scene at = set_scene(context);
  mica_op *branch = build_switch(&at);
  const char *before = valid_text(&at);
  mica_op_splice_field(branch, "flag", 0, 1, NULL, 0);
  expect_error(context, "0 values for 'flag', which takes one");
  mica_op_splice_field(branch, "case_arguments", 0, 1, NULL, 0);
  expect_error(context, "cannot tell which group of 'case_arguments' grows or shrinks");
  ck_assert_str_eq(valid_text(&at), before);
}

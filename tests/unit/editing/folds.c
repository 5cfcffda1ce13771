// Folds that change their op in place, and the mistakes of fold hooks.
#include "fixture.h"

#include <stdio.h>

// Moves the constants among the terms into the offset.
static bool fold_sum(const mica_op *op, mica_fold *fold) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  int64_t offset = mica_attr_int_value(mica_op_attr(op, "offset")), term;
  size_t count, kept = 0;
  mica_value **terms = mica_op_field_values(op, "terms", &count);
  for (size_t i = 0; i < count; i++)
    if (mica_attr_get_int(mica_fold_field_constant(fold, "terms", i), &term))
      offset += term;
    else
      terms[kept++] = terms[i];
  if (!kept)
    return mica_fold_to_constant(fold, mica_attr_int(type, offset));
  const bool has_dropped_terms = mica_fold_set_field(fold, "terms", terms, kept);
  return mica_fold_set_attr(fold, "offset", offset ? mica_attr_int(type, offset) : NULL) || has_dropped_terms;
}

// Drops all terms, and then gives what it knows of the first hint.
static bool fold_to_hint(const mica_op *op, mica_fold *fold) {
  (void)op;
  mica_fold_set_field(fold, "terms", NULL, 0);
  return mica_fold_to_constant(fold, mica_fold_field_constant(fold, "hints", 0));
}

// Gives its attribute, or else its operands, and claims success whatever that came to.
static bool fold_blindly(const mica_op *op, mica_fold *fold) {
  mica_fold_to_constant(fold, mica_op_attr(op, "give"));
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    mica_fold_to_value(fold, mica_op_operand(op, i));
  return true;
}

static bool fold_by_marking(const mica_op *op, mica_fold *fold) {
  if (mica_op_attr(op, "seen"))
    return false;
  mica_fold_set_attr(fold, "seen", mica_attr_unit(mica_op_context(op)));
  return true;
}

// `t.narrow` makes an i8 of an attribute of any integer type.
static mica_value *materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data) {
  (void)user_data;
  return MICA_BUILD_VALUE(builder, "t.narrow", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", value}));
}

#define SUM_FIELDS .operands = "terms*: i64, hints*: i64", .results = "result: i64", .attributes = "offset?: i64"

static const mica_op_def ops[] = {
    {MICA_OP("t.sum", "Adds."), SUM_FIELDS, .traits = "pure", .fold = fold_sum,
     .format = "`(` $terms `)` `[` $hints `]` attr-dict"},
    {MICA_OP("t.hint", "Gives a hint."), SUM_FIELDS, .fold = fold_to_hint,
     .format = "`(` $terms `)` `[` $hints `]` attr-dict"},
    {MICA_OP("t.blind", "Folds badly."), .operands = "in*: any", .results = "out*: any", .fold = fold_blindly},
    {MICA_OP("t.mark", "Is marked once."), .fold = fold_by_marking},
    {MICA_OP("t.narrow", "A constant."), .attributes = "value: int", .results = "result: i8",
     .traits = "pure, constant"},
    {0},
};

static mica_op *parse_body(mica_context *context, const char *body) {
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "Tests."), .ops = ops, .materialize = materialize};
  char text[512];
  ck_assert(mica_dialect_register(context, &dialect));
  snprintf(
      text, sizeof text,
      "func.func @f(%%x: i64, %%y: i64) { %%one = arith.constant 1 : i64 %%two = arith.constant 2 : i64\n%s\nreturn }",
      body);
  return parse(context, text);
}

static mica_fold_status fold_named(mica_op *module, const char *name) {
  return mica_op_fold(find(module, name), (mica_folded[2]){0});
}

static void count_change(const mica_change *change, void *counts) {
  ((size_t *)counts)[change->kind]++;
}

TEST_IN_CONTEXT(a_fold_changes_operands_and_attributes_until_there_is_nothing_to_change) {
  mica_op *module = parse_body(context, "%r = t.sum(%one, %x, %two) [%y]");
  ck_assert_int_eq(fold_named(module, "t.sum"), MICA_FOLDED_IN_PLACE);
  ck_assert(mica_op_verify(module));
  ck_assert_contains(text_of(module), "t.sum(%arg0) [%arg1] {offset = 3 : i64}");
  ck_assert_int_eq(fold_named(module, "t.sum"), MICA_NOT_FOLDED);
}

TEST_IN_CONTEXT(a_fold_removes_an_attribute) {
  mica_op *module = parse_body(context, "%r = t.sum(%x) [] {offset = 0}");
  ck_assert_int_eq(fold_named(module, "t.sum"), MICA_FOLDED_IN_PLACE);
  ck_assert_ptr_null(mica_op_attr(find(module, "t.sum"), "offset"));
}

TEST_IN_CONTEXT(a_fold_in_place_is_heard_and_can_be_rolled_back) {
  mica_op *module = parse_body(context, "%r = t.sum(%one, %x, %two) [%y]");
  const char *before = text_of(module);
  size_t counts[64] = {0};
  mica_checkpoint_open(context);
  mica_listener_push(context, count_change, counts);
  ck_assert_int_eq(fold_named(module, "t.sum"), MICA_FOLDED_IN_PLACE);
  mica_listener_pop(context);
  mica_checkpoint_rollback(context);
  ck_assert_uint_eq(counts[MICA_CHANGE_OPERAND_COUNT], 1);
  ck_assert_uint_eq(counts[MICA_CHANGE_ATTR], 2); // The segment sizes and the offset.
  ck_assert_str_eq(text_of(module), before);
}

TEST_IN_CONTEXT(asking_what_an_op_would_fold_to_changes_nothing_and_draws_no_warning) {
  mica_op *module = parse_body(context, "%r = t.sum(%x, %y) [] \"t.mark\"() : () -> ()");
  const mica_attr *five = mica_attr_int(mica_type_int(context, 64), 5);
  const uint64_t changes = mica_context_change_count(context);
  mica_folded folded;
  ck_assert(!mica_op_fold_assuming(find(module, "t.sum"), (const mica_attr *[]){five, NULL}, &folded));
  ck_assert(!mica_op_fold_assuming(find(module, "t.mark"), NULL, &folded));
  ck_assert(mica_op_fold_assuming(find(module, "t.sum"), (const mica_attr *[]){five, five}, &folded));
  ck_assert(mica_attr_is_int(folded.constant, 10));
  ck_assert_uint_eq(mica_context_change_count(context), changes);
  ck_assert_int_eq(fold_named(module, "t.mark"), MICA_FOLDED_IN_PLACE);
}

TEST_IN_CONTEXT(constants_are_found_by_field_after_an_earlier_field_shrinks) {
  mica_op *module = parse_body(context, "%r = t.hint(%one, %x) [%two]");
  mica_folded folded;
  ck_assert_int_eq(mica_op_fold(find(module, "t.hint"), &folded), MICA_FOLDED);
  ck_assert(mica_attr_is_int(folded.constant, 2));
}

TEST_IN_CONTEXT(each_mistake_of_a_fold_is_one_warning_and_the_fold_is_ignored) {
  static const struct {
    const char *op, *cause;
  } mistakes[] = {
      {"%r = \"t.blind\"(%x) : (i64) -> i32", "gave a value of type i64 for result 0, which has type i32"},
      {"%r = \"t.blind\"() {give = 7 : i64} : () -> i32", "gave the constant 7 : i64 for result 0"},
      {"%r = \"t.blind\"() {give = [1]} : () -> i32", "gave the constant [1] for result 0"},
      {"%r = \"t.blind\"() : () -> i32", "returned true, but gave no result and changed nothing"},
      {"\"t.blind\"() : () -> ()", "returned true, but gave no result and changed nothing"},
      {"%r:2 = \"t.blind\"(%x) : (i64) -> (i64, i64)", "gave only 1 of its 2 results"},
  };
  for (size_t i = 0; i < MICA_COUNT(mistakes); i++) {
    mica_op *module = parse_body(context, mistakes[i].op);
    mica_op_set_loc(find(module, "t.blind"),
                    mica_loc_file(mica_attr_string(context, MICA_STR("mistakes")), (uint32_t)i + 1, 1));
    ck_assert_int_eq(fold_named(module, "t.blind"), MICA_NOT_FOLDED);
    const char *warning = take_diagnostics(context);
    ck_assert_contains(warning, "warning: 't.blind' has a fold that is ignored");
    ck_assert_contains(warning, mistakes[i].cause);
    ck_assert_int_eq(fold_named(module, "t.blind"), MICA_NOT_FOLDED);
    ck_assert_str_eq(take_diagnostics(context), "");
  }
}

TEST_IN_CONTEXT(a_constant_of_another_type_folds_if_a_dialect_can_build_it) {
  mica_op *module = parse_body(context, "%r = \"t.blind\"() {give = 7 : i64} : () -> i8");
  const uint64_t changes = mica_context_change_count(context);
  size_t counts[64] = {0};
  mica_listener_push(context, count_change, counts);
  ck_assert_int_eq(fold_named(module, "t.blind"), MICA_FOLDED);
  mica_listener_pop(context);
  ck_assert_uint_eq(counts[MICA_CHANGE_OP_CREATED], 0);
  ck_assert_uint_eq(mica_context_change_count(context), changes);
}

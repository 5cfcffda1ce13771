// The type solver: what it reports, and that a failure changes nothing.
#include "fixture.h"

static bool relate_past_the_end(mica_relation *relation) {
  const mica_type *input = mica_relation_type(relation, "input", 0);
  return mica_type_kind_of(input) == MICA_TYPE_VARIABLE || mica_relation_narrow(relation, "input", 3, input);
}

static bool refuse_bytes(const mica_op *op) {
  return !mica_type_is_int(mica_value_type(mica_op_operand(op, 0)), 8) || MICA_OP_ERROR(op, "dislikes bytes");
}

static const mica_op_def ops[] = {
    {MICA_OP("t.byte", "Takes a byte."), .operands = "input: i8"},
    {MICA_OP("t.real", "Takes a float."), .operands = "input: f32"},
    {MICA_OP("t.copy", "Copies."), .operands = "input: T", .results = "result: T"},
    {MICA_OP("t.fussy", "Takes all but bytes."), .operands = "input: any", .verify = refuse_bytes},
    {MICA_OP("t.faulty", "Has a faulty relation."), .operands = "input: any", .relate = relate_past_the_end},
    {0},
};

static const mica_dialect_def dialect = {MICA_DIALECT("t", "Ops for tests."), .ops = ops};

// A function whose argument and its copies all have unknown types, with ops of these names on the first and the last.
static mica_op *make_chain(mica_context *context, size_t copies, const char *first, const char *last) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_op *module = parse(context, "func.func @f(%x: !builtin.unknown<any>) { return }");
  mica_builder *builder = mica_builder_before(find(module, "func.return"));
  mica_value *value = mica_block_argument(mica_builder_block(builder), 0);
  const mica_type *unknown = mica_value_type(value);
  MICA_BUILD(builder, first, MICA_OPERANDS(value));
  for (size_t i = 0; i < copies; i++)
    value = MICA_BUILD_VALUE(builder, "t.copy", MICA_OPERANDS(value), MICA_RESULTS(unknown));
  MICA_BUILD(builder, last, MICA_OPERANDS(value));
  return module;
}

static const char *failure_of(mica_op *module) {
  const char *before = text_of(module);
  ck_assert(!mica_op_infer_types(module));
  const char *errors = take_diagnostics(mica_op_context(module));
  ck_assert_str_eq(text_of(module), before);
  return errors;
}

TEST_IN_CONTEXT(a_type_flows_back_along_a_long_chain) {
  mica_op *module = make_chain(context, 20000, "t.fussy", "t.real");
  ck_assert(mica_op_infer_types(module));
  ck_assert(mica_op_attr(find(module, "func.func"), "function_type") ==
            mica_attr_from_text(context, MICA_STR("(f32) -> ()")));
}

TEST_IN_CONTEXT(a_clash_names_both_ops) {
  const char *errors = failure_of(make_chain(context, 0, "t.byte", "t.real"));
  ck_assert_contains(errors, "error: 't.real'");
  ck_assert_contains(errors, "note: 't.byte'");
}

TEST_IN_CONTEXT(a_relation_on_a_missing_position_is_reported) {
  ck_assert_contains(failure_of(make_chain(context, 1, "t.faulty", "t.byte")), "value #3 of 'input', which it lacks");
}

TEST_IN_CONTEXT(a_solution_that_does_not_verify_is_taken_back) {
  ck_assert_contains(failure_of(make_chain(context, 1, "t.fussy", "t.byte")), "dislikes bytes");
}

TEST_IN_CONTEXT(an_unresolved_type_leaves_the_ir_as_it_was) {
  ck_assert_contains(failure_of(make_chain(context, 1, "t.fussy", "t.fussy")), "cannot be inferred");
}

TEST_IN_CONTEXT(a_return_that_cannot_fit_names_its_function) {
  const char *errors = failure_of(parse_unverified(context, "func.func @f(%x: i8) -> f32 { return %x : i8 }"));
  ck_assert_contains(errors, "has i8 where f32 is wanted");
  ck_assert_contains(errors, "'func.func' wants that type");
}

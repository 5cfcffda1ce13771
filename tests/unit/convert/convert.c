// Dialect conversion, on a dialect `old` whose indices become i32.
#include "fixture.h"

#include <mica/convert.h>
#include <string.h>

static const mica_op_def ops[] = {
    {MICA_OP("old.twice", "Doubles."), .operands = "input: T", .results = "result: T"},
    {MICA_OP("old.plus", "Adds."), .operands = "lhs: T, rhs: T", .results = "result: T"},
    {0},
};

static const mica_dialect_def dialect = {MICA_DIALECT("old", "Ops to convert."), .ops = ops};

static const mica_type *narrow_index(const mica_type *type, const mica_conversion *conversion, void *user_data) {
  (void)conversion, (void)user_data;
  return mica_type_kind_of(type) == MICA_TYPE_INDEX ? mica_type_int(mica_type_context(type), 32) : NULL;
}

static mica_value *cast_index(mica_builder *builder, mica_value *value, const mica_type *type, void *user_data) {
  (void)user_data;
  return MICA_BUILD_VALUE(builder, "arith.index_cast", MICA_OPERANDS(value), MICA_RESULTS(type));
}

// Builds the op named in the pattern's user data, from the first and the last converted operand.
static bool to_binary(mica_op *op, mica_rewriter *rewriter) {
  mica_value **operands = mica_rewriter_convert_operands(rewriter, op);
  mica_value *result = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), mica_rewriter_user_data(rewriter),
                                        MICA_OPERANDS(operands[0], operands[mica_op_operand_count(op) - 1]));
  return mica_rewriter_replace(rewriter, op, &result, 1);
}

static bool change_then_decline(mica_op *op, mica_rewriter *rewriter) {
  mica_op_set_attr(op, "scribble", mica_attr_unit(mica_op_context(op)));
  return mica_rewriter_decline(rewriter, "it changed its mind");
}

#define TO(name, root, target)                                                                                         \
  { MICA_PATTERN(name, root), .rewrite = to_binary, .user_data = (target) }

static const mica_pattern_def lowerings[] = {
    {MICA_PATTERN("fickle", "old.twice"), .rewrite = change_then_decline},
    TO("dead-end", "old.twice", "index.add"),
    TO("twice", "old.twice", "old.plus"),
    TO("plus", "old.plus", "arith.addi"),
    {MICA_PATTERN("signatures", "func.func, func.call, func.return, scf.for, scf.yield, cf.br"),
     .rewrite = mica_convert_signature},
    {0},
};

static mica_conversion *make_conversion(mica_context *context) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_conversion *conversion = mica_conversion_create(mica_context_arena(context));
  mica_conversion_set_legal(conversion, "arith, func");
  mica_conversion_set_illegal(conversion, "old,index");
  mica_conversion_add_type_rule(conversion, narrow_index, NULL);
  return conversion;
}

static bool convert(const mica_conversion *conversion, mica_op *module, const mica_pattern_def *defs,
                    mica_conversion_mode mode) {
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(mica_op_context(module)));
  ck_assert(mica_patterns_add(patterns, defs));
  const char *before = text_of(module);
  const bool converted = mica_conversion_apply(conversion, module, patterns, mode);
  ck_assert(mica_op_verify(module));
  if (!converted)
    ck_assert_str_eq(text_of(module), before);
  return converted;
}

static void expect_ir(mica_op *module, const char *text) {
  ck_assert_str_eq(text_of(module), text_of(parse(mica_op_context(module), text)));
}

static const char doubling[] = "func.func @f(%x: index) -> index {\n"
                               "  %0 = \"old.twice\"(%x) : (index) -> index\n"
                               "  %1 = \"old.twice\"(%0) : (index) -> index\n"
                               "  return %1 : index\n"
                               "}";

TEST_IN_CONTEXT(partial_conversion_backtracks_and_leaves_casts_at_the_border) {
  mica_conversion *conversion = make_conversion(context);
  mica_op *module = parse(context, doubling);
  ck_assert(convert(conversion, module, lowerings, MICA_CONVERT_PARTIALLY));
  expect_ir(module, "func.func @f(%x: index) -> index {"
                    "  %0 = builtin.unrealized_conversion_cast %x : index to i32"
                    "  %1 = arith.addi %0, %0 : i32"
                    "  %2 = arith.addi %1, %1 : i32"
                    "  %3 = builtin.unrealized_conversion_cast %2 : i32 to index"
                    "  return %3 : index }");
}

TEST_IN_CONTEXT(full_conversion_needs_a_materializer_for_the_border) {
  mica_conversion *conversion = make_conversion(context);
  mica_op *module = parse(context, doubling);
  ck_assert(!convert(conversion, module, lowerings, MICA_CONVERT_FULLY));
  expect_error(context, "'arith.addi' needs i32, but the value is index");
  mica_conversion_add_materializer(conversion, cast_index, NULL);
  ck_assert(convert(conversion, module, lowerings, MICA_CONVERT_FULLY));
  expect_ir(module, "func.func @f(%x: index) -> index {"
                    "  %0 = arith.index_cast %x : index to i32"
                    "  %1 = arith.addi %0, %0 : i32"
                    "  %2 = arith.addi %1, %1 : i32"
                    "  %3 = arith.index_cast %2 : i32 to index"
                    "  return %3 : index }");
}

TEST_IN_CONTEXT(signatures_convert_through_calls_loops_and_branches) {
  mica_conversion *conversion = make_conversion(context);
  mica_conversion_set_dynamic(conversion, "func, scf, cf", mica_conversion_has_legal_types, NULL);
  mica_op *module = parse(context, "func.func @f(%x: index, %m: memref<?xindex, 1 : index>) -> index {"
                                   "  cf.br ^define ^use: return %sum : index ^define:"
                                   "  %sum = scf.for %i = %x to %x step %x iter_args(%a = %x) -> index {"
                                   "    %0 = func.call @f(%i, %m) : (index, memref<?xindex, 1 : index>) -> index"
                                   "    %1 = \"old.plus\"(%0, %a) : (index, index) -> index"
                                   "    scf.yield %1 : index }"
                                   "  cf.br ^use }");
  ck_assert(convert(conversion, module, lowerings, MICA_CONVERT_FULLY));
  expect_ir(module, "func.func @f(%x: i32, %m: memref<?xi32, 1 : index>) -> i32 {"
                    "  cf.br ^define ^use: return %sum : i32 ^define:"
                    "  %sum = scf.for %i = %x to %x step %x iter_args(%a = %x) -> i32 : i32 {"
                    "    %0 = func.call @f(%i, %m) : (i32, memref<?xi32, 1 : index>) -> i32"
                    "    %1 = arith.addi %0, %a : i32"
                    "    scf.yield %1 : i32 }"
                    "  cf.br ^use }");
}

TEST_IN_CONTEXT(a_failure_tells_of_each_pattern_and_undoes_everything) {
  mica_conversion *conversion = make_conversion(context);
  mica_conversion_set_dynamic(conversion, "func", mica_conversion_has_legal_types, NULL);
  mica_conversion_set_illegal(conversion, "arith.addi");
  ck_assert(!convert(conversion, parse(context, doubling), lowerings, MICA_CONVERT_PARTIALLY));
  const char *errors = take_diagnostics(context);
  ck_assert_contains(errors, ":2:8: error: 'old.twice' is not legal, and no pattern converts it");
  ck_assert_contains(errors, "'fickle' on 'old.twice' declined: it changed its mind");
  ck_assert_contains(errors, "'dead-end' on 'old.twice' left 'index.add', which could not be converted");
  ck_assert_contains(errors, "'twice' on 'old.twice' left 'old.plus'");
  ck_assert_contains(errors, "'plus' on 'old.plus' left 'arith.addi'");
}

TEST_IN_CONTEXT(an_op_of_unstated_legality_stays_only_in_a_partial_conversion) {
  mica_conversion *conversion = make_conversion(context);
  mica_op *module = parse(context, "\"other.op\"() : () -> ()");
  ck_assert(convert(conversion, module, lowerings, MICA_CONVERT_PARTIALLY));
  ck_assert(!convert(conversion, module, lowerings, MICA_CONVERT_FULLY));
  expect_error(context, "'other.op' is not legal, and has no pattern");
  mica_conversion_set_legal(conversion, NULL);
  ck_assert(convert(conversion, module, lowerings, MICA_CONVERT_FULLY));
}

TEST_IN_CONTEXT(patterns_that_go_round_in_a_circle_fail) {
  static const mica_pattern_def circle[] = {
      {MICA_RULE("(old.twice $x) -> (old.plus $x $x)")}, {MICA_RULE("(old.plus $x $x) -> (old.twice $x)")}, {0}};
  mica_conversion *conversion = make_conversion(context);
  ck_assert(!convert(conversion, parse(context, doubling), circle, MICA_CONVERT_PARTIALLY));
  expect_error(context, "round in a circle");
}

static const mica_type *index_to_none(const mica_type *type, const mica_conversion *conversion, void *user_data) {
  return narrow_index(type, conversion, user_data) ? mica_type_none(mica_type_context(type)) : NULL;
}

TEST_IN_CONTEXT(the_latest_type_rule_wins_and_may_give_an_invalid_type) {
  mica_conversion *conversion = make_conversion(context);
  mica_conversion_add_type_rule(conversion, index_to_none, NULL);
  ck_assert(mica_conversion_type(conversion, mica_type_index(context)) == mica_type_none(context));
  mica_conversion_set_dynamic(conversion, "func", mica_conversion_has_legal_types, NULL);
  mica_op *module = parse(context, "func.func private @f(vector<2xindex>)");
  ck_assert(!convert(conversion, module, lowerings, MICA_CONVERT_FULLY));
  expect_error(context, "the type rules give no valid type");
}

static bool erase(mica_op *op, mica_rewriter *rewriter) {
  return mica_rewriter_replace(rewriter, op, NULL, 0);
}

TEST_IN_CONTEXT(ops_inside_an_erased_op_need_no_pattern) {
  static const mica_pattern_def erasure[] = {{MICA_PATTERN("erase", "func.func"), .rewrite = erase}, {0}};
  mica_conversion *conversion = make_conversion(context);
  mica_conversion_set_illegal(conversion, "func");
  mica_op *module = parse(context, doubling);
  ck_assert(convert(conversion, module, erasure, MICA_CONVERT_FULLY));
  expect_ir(module, "");
}

// Function by function

// Numbers the module's ops that ask for it, in an attribute of the module.
static bool count_in_module(mica_op *op, mica_rewriter *rewriter) {
  mica_diagnostic_emit(MICA_OP_DIAGNOSTIC(op, MICA_WARNING, "is counted"));
  if (!mica_rewriter_leave_function(rewriter))
    return false;
  mica_op *module = mica_symbol_scope(op);
  const int64_t count = mica_attr_int_value(mica_op_attr(module, "test.count")) + 1;
  const mica_attr *number = mica_attr_int(mica_type_int(mica_op_context(op), 32), count);
  mica_op_set_attr(module, "test.count", number);
  mica_value *constant =
      MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "arith.constant", MICA_NAMED_ATTRS({"value", number}));
  return mica_rewriter_replace(rewriter, op, &constant, 1);
}

static bool set_up(mica_conversion *conversion, mica_patterns *patterns, void *user_data) {
  static const mica_pattern_def counting[] = {{MICA_PATTERN("count", "index.sizeof"), .rewrite = count_in_module}, {0}};
  (void)user_data;
  mica_conversion_set_legal(conversion, "arith");
  mica_conversion_set_dynamic(conversion, "func", mica_conversion_has_legal_types, NULL);
  mica_conversion_add_type_rule(conversion, narrow_index, NULL);
  return mica_patterns_add(patterns, lowerings) && mica_patterns_add(patterns, counting);
}

enum { FUNCTION_COUNT = 60 };

// Every third function has the signature and body `third`, and the others `usual`.
static const char *many_functions(mica_context *context, const char *usual, const char *third) {
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  for (int i = 0; i < FUNCTION_COUNT; i++) {
    mica_buffer_printf(text, "func.func @f%d", i);
    mica_buffer_append(text, mica_str_from(i % 3 == 2 ? third : usual));
  }
  return mica_buffer_text(text).data;
}

static const char doubles[] = "(%x: index) -> index { %0 = \"old.twice\"(%x) : (index) -> index return %0 : index }\n";

TEST_WITH_OPTION(patterns_that_leave_their_functions_run_in_order_and_are_heard_once, MICA_OPTION_THREADS, 4) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_op *module =
      parse(context, many_functions(context, doubles, "() -> index { %0 = index.sizeof return %0 : index }\n"));
  ck_assert(mica_convert_by_function(module, MICA_CONVERT_FULLY, set_up, NULL));
  ck_assert(mica_op_verify(module));
  int64_t constants = 0, sums = 0;
  MICA_EACH_NESTED_OP (op, module) {
    sums += mica_op_is(op, "arith.addi");
    if (mica_op_is(op, "arith.constant"))
      ck_assert_int_eq(mica_attr_int_value(mica_op_attr(op, "value")), ++constants);
  }
  ck_assert_int_eq(constants, FUNCTION_COUNT / 3);
  ck_assert_int_eq(sums, FUNCTION_COUNT - constants);
  int64_t warnings = 0;
  for (const char *rest = take_diagnostics(context); (rest = strstr(rest, "is counted")); rest++)
    warnings++;
  ck_assert_int_eq(warnings, constants);
}

TEST_WITH_OPTION(only_the_first_function_that_fails_is_reported, MICA_OPTION_THREADS, 4) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_op *module = parse(context, many_functions(context, doubles, "() { \"other.op\"() : () -> () return }\n"));
  ck_assert(!mica_convert_by_function(module, MICA_CONVERT_FULLY, set_up, NULL));
  const char *errors = take_diagnostics(context), *first = strstr(errors, "error: 'other.op' is not legal");
  ck_assert_contains(errors, ":3:19: error");
  ck_assert(first && !strstr(first + 1, "error"));
}

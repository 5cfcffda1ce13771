// Conversions of one type to many or none, on a dialect `t` of tuples.
#include "fixture.h"

#include <mica/convert.h>

#include <stdio.h>

static const mica_op_def ops[] = {
    {MICA_OP("t.make", "Joins."), .operands = "members*: any", .results = "result: any"},
    {MICA_OP("t.get", "Extracts."), .operands = "tuple: any", .results = "result: any", .attributes = "index: i64"},
    {MICA_OP("t.both", "Has segments."), .operands = "a*: any, b*: any", .results = "c*: any, d*: any"},
    {MICA_OP("t.zip", "Has equal fields."), .operands = "a*: any, b*: any", .traits = "same_operand_sizes"},
    {MICA_OP("t.graph", "Holds a graph."), .regions = "body: block", .traits = "graph, no_terminator"},
    {0},
};

static const mica_dialect_def dialect = {MICA_DIALECT("t", "Tuples."), .ops = ops};

static bool split_tuple(const mica_type *type, mica_list *parts, void *user_data) {
  (void)user_data;
  for (size_t i = 0; i < mica_attr_child_count(mica_type_as_attr(type)); i++)
    mica_list_push(parts, mica_attr_child(mica_type_as_attr(type), i));
  return mica_type_kind_of(type) == MICA_TYPE_TUPLE;
}

static mica_value *join(mica_builder *builder, const mica_type *type, mica_value_list parts, void *user_data) {
  (void)user_data;
  return MICA_BUILD_VALUE(builder, "t.make", .operands = parts.items, .operand_count = parts.count, MICA_RESULTS(type));
}

// Gives up on the member that `user_data` points to.
static mica_value *extract(mica_builder *builder, mica_value *whole, size_t index, void *user_data) {
  if (user_data && index == *(const size_t *)user_data)
    return NULL;
  const mica_attr *position = mica_attr_int(mica_type_int(mica_builder_context(builder), 64), (int64_t)index);
  const mica_type *type = mica_attr_as_type(mica_attr_child(mica_type_as_attr(mica_value_type(whole)), index));
  return MICA_BUILD_VALUE(builder, "t.get", MICA_OPERANDS(whole), MICA_RESULTS(type),
                          MICA_NAMED_ATTRS({"index", position}));
}

static bool flatten_make(mica_op *op, mica_rewriter *rewriter) {
  const mica_value_list all = mica_rewriter_split_values(rewriter, mica_op_operands(op), mica_op_operand_count(op));
  return mica_rewriter_replace_lists(rewriter, op, &all, 1);
}

static bool flatten_get(mica_op *op, mica_rewriter *rewriter) {
  const size_t index = (size_t)mica_attr_int_value(mica_op_attr(op, "index"));
  const mica_value_list member = mica_rewriter_split_part(rewriter, mica_op_operand(op, 0), index);
  return mica_rewriter_replace_lists(rewriter, op, &member, 1);
}

static const mica_pattern_def flattening[] = {
    {MICA_PATTERN("make", "t.make"), .rewrite = flatten_make},
    {MICA_PATTERN("get", "t.get"), .rewrite = flatten_get},
    {MICA_PATTERN("signature", NULL), .rewrite = mica_convert_signature},
    {0},
};

// In which the ops called `names` must have no tuples.
static mica_conversion *make_conversion(mica_context *context, const char *names, size_t *stubborn_member) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_conversion *conversion = mica_conversion_create(mica_context_arena(context));
  mica_conversion_add_split_rule(conversion, &(mica_split_rule){MICA_SPLIT_RULE, .split = split_tuple, .join = join,
                                                                .extract = extract, .user_data = stubborn_member});
  mica_conversion_set_legal(conversion, NULL);
  mica_conversion_set_dynamic(conversion, names, mica_conversion_has_legal_types, NULL);
  return conversion;
}

// With no `expected`, the conversion must fail and change nothing.
static void check(mica_context *context, const mica_conversion *conversion, const mica_pattern_def *defs,
                  const char *input, const char *expected) {
  mica_op *module = parse(context, input);
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  ck_assert(mica_patterns_add(patterns, defs));
  const bool converted = mica_conversion_apply(conversion, module, patterns, MICA_CONVERT_FULLY);
  ck_assert_msg(converted == (expected != NULL), "%s", take_diagnostics(context));
  ck_assert(mica_op_verify(module));
  ck_assert_str_eq(text_of(module), text_of(parse(context, expected ? expected : input)));
}

static void flattens(mica_context *context, const char *input, const char *expected) {
  check(context, make_conversion(context, NULL, NULL), flattening, input, expected);
}

#define ALIASES "!none = tuple<> !pair = tuple<i8, f32> !deep = tuple<i1, !none, !pair> "

TEST_IN_CONTEXT(segment_sizes_follow_split_operands_and_results) {
  flattens(context,
           ALIASES "func.func @f(%p: !pair, %n: !none) -> !pair {"
                   "  %r:3 = \"t.both\"(%p, %n, %p) <{operandSegmentSizes = array<i32: 1, 2>,"
                   "      resultSegmentSizes = array<i32: 1, 2>}> : (!pair, !none, !pair) -> (!none, i1, !pair)"
                   "  return %r#2 : !pair }",
           "func.func @f(%a: i8, %b: f32) -> (i8, f32) {"
           "  %r:3 = \"t.both\"(%a, %b, %a, %b) <{operandSegmentSizes = array<i32: 2, 2>,"
           "      resultSegmentSizes = array<i32: 0, 3>}> : (i8, f32, i8, f32) -> (i1, i8, f32)"
           "  return %r#1, %r#2 : i8, f32 }");
}

TEST_IN_CONTEXT(values_split_in_a_graph_with_cycles) {
  flattens(context,
           ALIASES "\"t.graph\"() ({"
                   "  %a = \"t.get\"(%r) <{index = 0}> : (!pair) -> i8"
                   "  %r, %s = \"t.both\"(%s, %m) <{operandSegmentSizes = array<i32: 1, 1>,"
                   "      resultSegmentSizes = array<i32: 1, 1>}> : (!pair, tuple<i8>) -> (!pair, !pair)"
                   "  %m = \"t.make\"(%a) : (i8) -> tuple<i8> }) : () -> ()",
           "\"t.graph\"() ({"
           "  %r:4 = \"t.both\"(%r#2, %r#3, %r#0) <{operandSegmentSizes = array<i32: 2, 1>,"
           "      resultSegmentSizes = array<i32: 2, 2>}> : (i8, f32, i8) -> (i8, f32, i8, f32) }) : () -> ()");
}

TEST_IN_CONTEXT(a_value_that_is_only_itself_is_refused) {
  const mica_pattern_def defs[] = {flattening[0], flattening[1], {0}};
  check(context, make_conversion(context, NULL, NULL), defs,
        "\"t.graph\"() ({ %t = \"t.make\"(%a) : (i8) -> tuple<i8>"
        "                 %a = \"t.get\"(%t) <{index = 0}> : (tuple<i8>) -> i8 }) : () -> ()",
        NULL);
  expect_error(context, "'get' on 't.get' declined: a value would be replaced by itself");
}

static const char border[] = ALIASES "func.func @f(%x: !deep) -> !deep {"
                                     "  %y = \"other.op\"(%x) : (!deep) -> !deep  return %y : !deep }";

TEST_IN_CONTEXT(materializers_join_and_extract_one_level_at_a_time) {
  check(context, make_conversion(context, "func", NULL), flattening, border,
        ALIASES "func.func @f(%a: i1, %b: i8, %c: f32) -> (i1, i8, f32) {"
                "  %n = \"t.make\"() : () -> !none"
                "  %p = \"t.make\"(%b, %c) : (i8, f32) -> !pair"
                "  %x = \"t.make\"(%a, %n, %p) : (i1, !none, !pair) -> !deep"
                "  %y = \"other.op\"(%x) : (!deep) -> !deep"
                "  %d = \"t.get\"(%y) <{index = 0}> : (!deep) -> i1"
                "  %q = \"t.get\"(%y) <{index = 2}> : (!deep) -> !pair"
                "  %e = \"t.get\"(%q) <{index = 0}> : (!pair) -> i8"
                "  %f = \"t.get\"(%q) <{index = 1}> : (!pair) -> f32"
                "  return %d, %e, %f : i1, i8, f32 }");
}

TEST_IN_CONTEXT(a_materializer_that_gives_up_leaves_only_the_cast) {
  const mica_conversion *conversion = make_conversion(context, "func", &(size_t){1});
  check(context, conversion, flattening,
        ALIASES "func.func @f() -> !pair { %y = \"other.op\"() : () -> !pair  return %y : !pair }",
        ALIASES "func.func @f() -> (i8, f32) { %y = \"other.op\"() : () -> !pair"
                "  %a, %b = builtin.unrealized_conversion_cast %y : !pair to i8, f32  return %a, %b : i8, f32 }");
}

TEST_IN_CONTEXT(what_cannot_be_split_is_explained_and_all_is_undone) {
  static const char *const cases[][2] = {
      {"%y = arith.select %c, %p, %p : !pair", "an operand that is not variadic would become many values, or none"},
      {"%y = ub.poison : !none", "a result that is not variadic would become many values, or none"},
      {"\"t.zip\"(%p, %c) : (!pair, i1) -> ()", "fields that must be equally long would not be"},
      {"\"other.op\"(%p) : (!pair) -> ()", "the op is not registered"},
      {"%y = \"t.get\"(%p) <{index = 2}> : (!pair) -> i8", "the type rules give the value no such part"},
      {"%y = arith.constant {t.note = !pair} 1", "split one where only one can stand"},
      {"%y = scf.parallel (%j) = (%i) to (%i) step (%i) init (%p) -> !pair {"
       "  scf.reduce(%p : !pair) { ^a(%l: !pair, %m: !pair): scf.reduce.return %l : !pair } }",
       "the op has a region for each operand"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    char text[512];
    snprintf(text, sizeof text,
             ALIASES "func.func @f(%%c: i1, %%p: !pair {t.a}, %%i: index) -> !pair {"
                     "  %%r = call @f(%%c, %%p, %%i) : (i1, !pair, index) -> !pair  %s  return %%r : !pair }",
             cases[i][0]);
    flattens(context, text, NULL);
    expect_error(context, cases[i][1]);
  }
}

static const mica_type *widen(const mica_type *type, const mica_conversion *conversion, void *user_data) {
  (void)conversion, (void)user_data;
  return mica_type_is_int(type, 8) ? mica_type_int(mica_type_context(type), 16) : NULL;
}

TEST_IN_CONTEXT(parts_are_converted_in_turn_and_signatures_split_in_place) {
  mica_conversion *conversion = make_conversion(context, NULL, NULL);
  mica_conversion_add_type_rule(conversion, widen, NULL);
  mica_list *types = mica_list_create(mica_context_arena(context));
  ck_assert(
      mica_conversion_split_type(conversion, parse_type(context, "tuple<i8, tuple<>, (tuple<i1, i8>) -> ()>"), types));
  ck_assert(mica_type_tuple(context, mica_list_items(types), mica_list_count(types)) ==
            parse_type(context, "tuple<i16, (i1, i16) -> ()>"));
  ck_assert(mica_conversion_type(conversion, parse_type(context, "tuple<tuple<i8>>")) == parse_type(context, "i16"));
  ck_assert(!mica_conversion_type(conversion, parse_type(context, "tuple<i1, i1>")));
  expect_error(context, "becomes 2 types, where exactly one is needed");
}

static bool split_in_two(const mica_type *type, mica_list *parts, void *user_data) {
  (void)user_data;
  mica_list_push(parts, type);
  mica_list_push(parts, type);
  return true;
}

TEST_IN_CONTEXT(a_rule_that_splits_without_end_is_an_error) {
  mica_conversion *conversion = mica_conversion_create(mica_context_arena(context));
  mica_conversion_add_split_rule(conversion, &(mica_split_rule){MICA_SPLIT_RULE, .split = split_in_two});
  ck_assert(!mica_conversion_type(conversion, mica_type_index(context)));
  expect_error(context, "without end");
}

// A calling convention: the one argument, a complex number, is passed as two floats and is a tuple inside.
static bool pass_in_halves(mica_op *function, mica_rewriter *rewriter) {
  mica_block *entry = mica_op_entry(function, 0);
  mica_value *whole = mica_block_argument(entry, 0);
  const mica_type *half = mica_type_element(mica_value_type(whole)), *halves[] = {half, half};
  mica_value *parts[] = {mica_block_append_argument(entry, half, MICA_LOC_UNKNOWN),
                         mica_block_append_argument(entry, half, MICA_LOC_UNKNOWN)};
  mica_context *context = mica_op_context(function);
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_builder_set_point(builder, entry, mica_block_first_op(entry));
  mica_value *packed = join(builder, mica_type_tuple(context, halves, 2), (mica_value_list){parts, 2}, NULL);
  if (!mica_rewriter_replace_value(rewriter, whole, (mica_value_list){&packed, 1}))
    return false;
  mica_block_erase_argument(entry, 0);
  mica_op_set_attr(function, "function_type", mica_type_as_attr(mica_type_function(context, halves, 2, NULL, 0)));
  return true;
}

static const mica_type *complex_to_pair(const mica_type *type, const mica_conversion *conversion, void *user_data) {
  (void)conversion, (void)user_data;
  const mica_type *halves[] = {mica_type_element(type), mica_type_element(type)};
  return mica_type_kind_of(type) == MICA_TYPE_COMPLEX ? mica_type_tuple(mica_type_context(type), halves, 2) : NULL;
}

TEST_IN_CONTEXT(a_pattern_may_lay_out_arguments_by_itself) {
  static const mica_pattern_def defs[] = {{MICA_PATTERN("halves", "func.func"), .rewrite = pass_in_halves},
                                          {MICA_PATTERN("signature", NULL), .rewrite = mica_convert_signature},
                                          {0}};
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_conversion *conversion = mica_conversion_create(mica_context_arena(context));
  mica_conversion_add_type_rule(conversion, complex_to_pair, NULL);
  mica_conversion_set_dynamic(conversion, NULL, mica_conversion_has_legal_types, NULL);
  check(context, conversion, defs, "func.func @f(%z: complex<f32>) { \"other.op\"(%z) : (complex<f32>) -> () return }",
        "func.func @f(%a: f32, %b: f32) { %z = \"t.make\"(%a, %b) : (f32, f32) -> tuple<f32, f32>"
        "  \"other.op\"(%z) : (tuple<f32, f32>) -> () return }");
}

static bool count_parts(mica_op *op, mica_rewriter *rewriter) {
  mica_value *operand = mica_op_operand(op, 0);
  mica_list *types = mica_list_create(mica_context_scratch(mica_op_context(op)));
  ck_assert(mica_rewriter_split_type(rewriter, mica_value_type(operand), types));
  const mica_value_list parts = mica_rewriter_split_value(rewriter, operand);
  ck_assert(parts.count == 1 && parts.items[0] == operand && mica_list_count(types) == 1);
  ++*(size_t *)mica_rewriter_user_data(rewriter);
  return false;
}

TEST_IN_CONTEXT(under_another_driver_nothing_is_split) {
  size_t calls = 0;
  const mica_pattern_def defs[] = {{MICA_PATTERN("count", "func.return"), .rewrite = count_parts, .user_data = &calls},
                                   {0}};
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  ck_assert(mica_patterns_add(patterns, defs) && mica_rewrite_greedily(parse(context, border), patterns, NULL));
  ck_assert_uint_gt(calls, 0);
}

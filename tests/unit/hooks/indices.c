// Lists of constants and values.
#include "kit.h"

#include <mica/indices.h>

// `(4, %n)`, which stands for as many lower bounds of zero.
static bool parse_grid(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  size_t rank;
  if (!mica_parse_token(parser, "(") || !mica_parse_indices(parser, "upper", &rank))
    return false;
  const int64_t *zeros = MICA_SCRATCH(context, int64_t, rank);
  mica_parser_set_attr(parser, "staticLowerBound", mica_attr_int_array(mica_type_int(context, 64), zeros, rank));
  return mica_parse_token(parser, ")");
}

static void print_grid(mica_printer *printer, const mica_op *op) {
  size_t rank;
  const mica_index *upper = mica_op_indices(op, "upper", &rank);
  mica_print_text(printer, " (");
  mica_print_indices(printer, upper, rank);
  mica_print_text(printer, ")");
}

static bool fold_bare(const mica_op *op, mica_fold *fold) {
  (void)op;
  return mica_fold_indices(fold, "list", MICA_REFUSE_NEGATIVE);
}

static bool fold_gep(const mica_op *op, mica_fold *fold) {
  (void)op;
  return mica_fold_indices(fold, "steps", MICA_REFUSE_NONE);
}

static bool parse_plain_as_list(mica_parser *parser) {
  return mica_parse_indices(parser, "plain", NULL);
}

static const mica_op_def ops[] = {
    {MICA_OP("k.extract_slice", "Takes part of a tensor."),
     .operands = "source: tensor, offsets[]: index, sizes[]: index, strides[]: index", .results = "result: tensor",
     .traits = "pure, result_names(extracted_slice)",
     .format =
         "$source `[` $offsets `]` `[` $sizes `]` `[` $strides `]` attr-dict `:` type($source) `to` type($result)"},
    {MICA_OP("k.gep", "Steps into an aggregate."), .operands = "base: any, steps[rawConstantIndices]: integer",
     .results = "result: index", .attributes = "rawConstantIndices: dense_array<i32>",
     .format = "$base (`[` $steps^ `]`)? attr-dict `:` functional-type(operands, results)", .fold = fold_gep},
    {MICA_OP("k.grid", "Counts from zero."),
     .operands = "lower[staticLowerBound]: index, upper[staticUpperBound]: index, outputs*: any", .parse = parse_grid,
     .print = print_grid},
    {MICA_OP("k.bare", "Has no brackets."), .operands = "list[]: index", .format = "($list^ `end`)? attr-dict",
     .fold = fold_bare},
    {MICA_OP("k.plain", "Has a careless hook."), .operands = "plain*: index", .parse = parse_plain_as_list},
    {0},
};

const mica_dialect_def index_ops = {MICA_DIALECT_PART, .ops = ops};

#define SLICE(lists) "%extracted_slice = k.extract_slice %arg0" lists " : tensor<8x16xf32> to tensor<4x?xf32>"

TEST_IN_CONTEXT(an_index_list_is_operands_and_an_array) {
  const char *slice = SLICE("[%arg2, 0] [4, %arg4] [1, -1]");
  expect_text(context, slice, slice,
              "(%arg0, %arg2, %arg4) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, "
              "static_offsets = array<i64: -9223372036854775808, 0>, "
              "static_sizes = array<i64: 4, -9223372036854775808>, static_strides = array<i64: 1, -1>}>");
  expect_text(context, SLICE("[] [] []"), SLICE("[] [] []"), "static_offsets = array<i64>");
}

TEST_IN_CONTEXT(an_index_list_may_be_narrow_or_left_out) {
  const char *gep = "%0 = k.gep %arg2[%arg5, 1] : (index, i32) -> index";
  expect_text(context, gep, gep, "<{rawConstantIndices = array<i32: -2147483648, 1>}>");
  expect_text(context, "k.gep %arg2[3] : (index) -> index", "%arg2[3] :", "array<i32: 3>");
  expect_text(context, "k.gep %arg2 : (index) -> index", "%arg2 :", "<{rawConstantIndices = array<i32>}>");
  expect_text(context, "k.bare -1, %arg2 end k.bare", "k.bare -1, %arg2 end\n    k.bare\n", "static_list = array<i64>");
}

TEST_IN_CONTEXT(a_hook_reads_and_prints_an_index_list) {
  expect_text(context, "k.grid (4, %arg4)", "k.grid (4, %arg4)",
              "<{operandSegmentSizes = array<i32: 0, 1, 0>, staticLowerBound = array<i64: 0, 0>, "
              "staticUpperBound = array<i64: 4, -9223372036854775808>}>");
  expect_refusal(context, "k.plain 1", "reads 'plain' as an index list; declare it as 'plain[]'");
}

TEST_IN_CONTEXT(a_wrong_index_list_is_refused) {
  expect_refusal(context, "k.grid (4, )", "2:11: error: expected an integer or a value");
  expect_refusal(context, "k.grid (-9223372036854775808)", "2:9: error: 'k.grid' cannot hold this constant in 'upper'");
  expect_refusal(context, "k.gep %arg2[2147483648] : (index) -> index", "cannot hold this constant in 'steps'");
  expect_refusal(context, "k.grid (%arg5)", "%arg5 is used as index");
  expect_refusal(context, "\"k.bare\"(%arg2) <{static_list = array<i64: 1>}> : (index) -> ()",
                 "has 1 operand in 'list', but 'static_list' has places for 0");
  expect_refusal(context, "\"k.bare\"() <{static_list = array<i64: -9223372036854775808>}> : () -> ()",
                 "has 0 operands in 'list', but 'static_list' has places for 1");
  expect_refusal(context, "\"k.bare\"() : () -> ()", "needs an attribute 'static_list'");
  expect_refusal(context, "\"k.bare\"(%arg2) <{static_list = [1]}> : (index) -> ()", "for its attribute 'static_list'");
}

TEST(a_wrong_declaration_of_an_index_list_is_refused) {
  expect_mistake(&(mica_op_def){MICA_OP("m.op", ""), .results = "a[]: index"}, "only operands form an index list");
  expect_mistake(&(mica_op_def){MICA_OP("m.op", ""), .operands = "a*[]: index"}, "takes no '?' or '*'");
  expect_mistake(&(mica_op_def){MICA_OP("m.op", ""), .operands = "a[x]: index, b[x]: index"}, "of another list");
  expect_mistake(&(mica_op_def){MICA_OP("m.op", ""), .operands = "a[x]: index", .attributes = "x?: dense_array<i64>"},
                 "cannot be optional");
  expect_mistake(&(mica_op_def){MICA_OP("m.op", ""), .operands = "a[x]: index", .attributes = "x: array"},
                 "must be a dense_array<i64> or");
  expect_mistake(&(mica_op_def){MICA_OP("m.op", ""), .operands = "a[]: index", .format = "$a $static_a attr-dict"},
                 "shows 'static_a' twice");
}

TEST_IN_CONTEXT(an_index_list_is_read_and_set_whole) {
  mica_op *module = parse_body(context, SLICE("[%arg2, 0] [4, %arg4] [1, 1]"));
  mica_op *slice = find(module, "k.extract_slice");
  size_t count;
  const mica_index *sizes = mica_op_indices(slice, "sizes", &count);
  ck_assert(count == 2 && !sizes[0].value && sizes[0].constant == 4);
  ck_assert(sizes[1].value == mica_op_operand(slice, 2) && sizes[1].constant == MICA_DYNAMIC);
  ck_assert(mica_op_set_indices(slice, "offsets", (mica_index[]){sizes[1], {.value = mica_op_operand(slice, 1)}}, 2));
  ck_assert(!mica_op_set_indices(slice, "sizes", &(mica_index){.constant = MICA_DYNAMIC}, 1));
  expect_error(context, "cannot hold the constant -9223372036854775808 in 'sizes'");
  ck_assert(!mica_op_indices(slice, "source", &count) && !count);
  expect_error(context, "'source', which is no index list of 'k.extract_slice'");
  ck_assert_contains(text_of(module), SLICE("[%arg4, %arg2] [4, %arg4] [1, 1]"));
}

TEST_IN_CONTEXT(an_op_is_built_from_index_lists) {
  mica_op *module = parse_body(context, SLICE("[%arg2, 0] [4, %arg4] [1, 1]"));
  mica_op *slice = find(module, "k.extract_slice");
  mica_builder *builder = mica_builder_before(slice);
  mica_value *source = mica_op_operand(slice, 0), *i = mica_op_operand(slice, 1);
  const mica_type *type = mica_value_type(mica_op_result(slice, 0));
  MICA_BUILD(builder, "k.extract_slice", MICA_FIELDS(MICA_FIELD("source", source), MICA_FIELD("strides", i, i)),
             MICA_INDEX_LISTS(MICA_INDICES("sizes", {.constant = 7}, {.value = i})), MICA_RESULTS(type));
  ck_assert_contains(text_of(module), "k.extract_slice %arg0[] [7, %arg2] [%arg2, %arg2] :");
  MICA_BUILD(builder, NULL, .like = slice, MICA_FIELDS(MICA_FIELD("sizes", i)),
             MICA_INDEX_LISTS({"strides", mica_op_indices(slice, "sizes", NULL), 2}), MICA_RESULTS(type));
  ck_assert_contains(text_of(module), "k.extract_slice %arg0[%arg2, 0] [4, %arg2] [4, %arg4] :");

  ck_assert(!MICA_BUILD(builder, "k.bare", MICA_INDEX_LISTS({.name = "lists"})));
  expect_error(context, "did you mean 'list'?");
  ck_assert(!MICA_BUILD(builder, "k.bare", MICA_INDEX_LISTS({.name = "list"}), MICA_FIELDS(MICA_FIELD("list", i))));
  expect_error(context, "was given 'list' twice");
  ck_assert(!MICA_BUILD(builder, "k.bare", MICA_INDEX_LISTS({"list", NULL, 1})));
  expect_error(context, "was given a null array");
  ck_assert(!MICA_BUILD(builder, "k.bare", MICA_INDEX_LISTS(MICA_INDICES("list", {.constant = MICA_DYNAMIC}))));
  expect_error(context, "cannot hold the constant");
}

#define CONSTANTS "%c0 = arith.constant 0 : index %c-2 = arith.constant -2 : index %c3 = arith.constant 3 : index "

TEST_IN_CONTEXT(a_fold_moves_constants_into_a_list) {
  mica_op *module = parse_body(context, CONSTANTS "k.bare %c3, %c-2, %arg2, 7, %c0 end");
  mica_op *bare = find(module, "k.bare");
  ck_assert(!mica_op_fold_assuming(bare, (const mica_attr *[4]){0}, NULL) && mica_op_operand_count(bare) == 4);
  ck_assert_int_eq(mica_op_fold(bare, NULL), MICA_FOLDED_IN_PLACE);
  ck_assert_contains(text_of(module), "k.bare 3, %c-2, %arg2, 7, 0 end");
  ck_assert_int_eq(mica_op_fold(bare, NULL), MICA_NOT_FOLDED);
}

TEST_IN_CONTEXT(a_constant_that_is_too_wide_for_a_list_stays_a_value) {
  mica_op *module = parse_body(context, "%a = arith.constant 2147483648 : i64 %b = arith.constant -5 : i8 "
                                        "k.gep %arg2[%a, %b] : (index, i64, i8) -> index");
  ck_assert_int_eq(mica_op_fold(find(module, "k.gep"), &(mica_folded){0}), MICA_FOLDED_IN_PLACE);
  ck_assert_contains(text_of(module), "k.gep %arg2[%c2147483648_i64, -5] : (index, i64) -> index");
}

TEST_IN_CONTEXT(folding_a_list_spares_the_refused_constants) {
  const mica_op *bare = find(parse_body(context, CONSTANTS "k.bare %c0, %c-2, %c3, %arg2, 7 end"), "k.bare");
  mica_index *list = mica_op_indices(bare, "list", NULL);
  ck_assert(mica_indices_absorb_constants(list, 5, MICA_REFUSE_NEGATIVE | MICA_REFUSE_ZERO));
  ck_assert(list[0].value && list[1].value && !list[2].value && list[2].constant == 3);
  ck_assert(mica_indices_absorb_constants(list, 5, MICA_REFUSE_NEGATIVE));
  ck_assert(!list[0].value && list[0].constant == 0 && list[1].value);
  ck_assert(mica_indices_absorb_constants(list, 5, MICA_REFUSE_NONE));
  ck_assert(list[1].constant == -2 && list[3].value && list[4].constant == 7);
  ck_assert(!mica_indices_absorb_constants(list, 5, MICA_REFUSE_NONE));
}

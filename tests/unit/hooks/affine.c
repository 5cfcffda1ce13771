// Affine maps over the names of values.
#include "kit.h"

static bool parse_bounds(mica_parser *parser, const char *keyword, const char *map_name, const char *groups_name) {
  const mica_attr *groups = NULL;
  const mica_attr *map =
      mica_parse_token(parser, "(") ? mica_parse_affine_bounds(parser, "inputs", keyword, &groups) : NULL;
  mica_parser_set_attr(parser, map_name, map);
  mica_parser_set_attr(parser, groups_name, groups);
  return map && mica_parse_token(parser, ")");
}

static bool parse_parallel(mica_parser *parser) {
  return parse_bounds(parser, "max", "lowerBoundsMap", "lowerBoundsGroups") && mica_parse_token(parser, "to") &&
         parse_bounds(parser, "min", "upperBoundsMap", "upperBoundsGroups");
}

static void print_parallel(mica_printer *printer, const mica_op *op) {
  const mica_attr *lower = mica_op_attr(op, "lowerBoundsMap"), *upper = mica_op_attr(op, "upperBoundsMap");
  const size_t split = mica_affine_dimension_count(lower) + mica_affine_symbol_count(lower);
  mica_value *const *inputs = mica_op_operands(op);
  mica_print_text(printer, " (");
  mica_print_affine_bounds(printer, lower, inputs, split, "max", mica_op_attr(op, "lowerBoundsGroups"));
  mica_print_text(printer, ") to (");
  mica_print_affine_bounds(printer, upper, inputs + split, mica_op_operand_count(op) - split, "min",
                           mica_op_attr(op, "upperBoundsGroups"));
  mica_print_text(printer, ")");
}

// `[expressions] if set(dimensions)[symbols]`
static bool parse_guarded(mica_parser *parser) {
  const mica_attr *map = mica_parse_token(parser, "[") ? mica_parse_affine_exprs(parser, "indices") : NULL;
  const mica_attr *set =
      map && mica_parse_token(parser, "]") && mica_parse_token(parser, "if") ? mica_parse_attr(parser) : NULL;
  mica_parser_set_attr(parser, "map", map);
  mica_parser_set_attr(parser, "condition", set);
  return mica_parse_affine_operands(parser, "inputs", set);
}

static void print_guarded(mica_printer *printer, const mica_op *op) {
  size_t count;
  mica_value *const *values = mica_op_field_values(op, "indices", &count);
  mica_print_text(printer, " [");
  mica_print_affine_exprs(printer, mica_op_attr(op, "map"), values, count);
  mica_print_text(printer, "] if ");
  mica_print_attr(printer, mica_op_attr(op, "condition"));
  values = mica_op_field_values(op, "inputs", &count);
  mica_print_affine_operands(printer, mica_op_attr(op, "condition"), values, count);
}

static const mica_op_def ops[] = {
    {MICA_OP("k.load", "Reads an element."), .operands = "memref: M, indices*: index", .results = "result: element(M)",
     .attributes = "map: affine_map", .where = "M: memref",
     .format = "$memref `[` affine-exprs($map, $indices) `]` attr-dict `:` type($memref)"},
    {MICA_OP("k.apply", "Evaluates a map."), .operands = "inputs*: index", .results = "result: index",
     .attributes = "map: affine_map", .format = "affine-apply($map, $inputs) attr-dict"},
    {MICA_OP("k.maybe", "Has optional maps."), .operands = "a*: index, b*: index",
     .attributes = "first?: affine_map, second?: affine_map",
     .format = "(affine-exprs($first, $a)^)? `and` (affine-apply($second, $b)^)? attr-dict"},
    {MICA_OP("k.parallel", "Has bounds."), .operands = "inputs*: index",
     .attributes = "lowerBoundsMap: affine_map, lowerBoundsGroups: dense<i32>, upperBoundsMap: affine_map, "
                   "upperBoundsGroups: dense<i32>",
     .parse = parse_parallel, .print = print_parallel},
    {MICA_OP("k.guarded", "Has a condition."), .operands = "indices*: index, inputs*: index",
     .attributes = "map: affine_map, condition: affine_set", .parse = parse_guarded, .print = print_guarded},
    {0},
};

const mica_dialect_def affine_ops = {MICA_DIALECT_PART, .ops = ops};

#define LOAD(subscripts) "k.load %arg1[" subscripts "] : memref<?x?xf32>"

TEST_IN_CONTEXT(subscripts_become_a_map_and_its_inputs) {
  const char *load = LOAD("%arg2 + symbol(%arg4) * 2, %arg3 floordiv 4 - %arg2 + symbol(%arg4)");
  expect_text(
      context, load, load,
      "(%arg1, %arg2, %arg3, %arg4) <{map = affine_map<(d0, d1)[s0] -> (d0 + s0 * 2, d1 floordiv 4 - d0 + s0)>}>");
  expect_text(context, LOAD("symbol(%arg4) + %arg3, %arg2"), LOAD("%arg3 + symbol(%arg4), %arg2"),
              "(%arg1, %arg3, %arg2, %arg4) <{map = affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>}>");
  expect_text(context, LOAD(""), LOAD(""), "affine_map<() -> ()>");
  expect_text(context, LOAD("-%arg2, (-1)"), LOAD("-%arg2, -1"), "affine_map<(d0) -> (-d0, -1)>");
}

TEST_IN_CONTEXT(the_first_mention_makes_a_value_a_dimension_or_a_symbol) {
  expect_text(context, LOAD("%arg2 + symbol(%arg2), 3"), LOAD("%arg2 * 2, 3"), "affine_map<(d0) -> (d0 * 2, 3)>");
  expect_text(context, LOAD("symbol(%arg2), %arg2"), LOAD("symbol(%arg2), symbol(%arg2)"), "()[s0] -> (s0, s0)");
}

TEST_IN_CONTEXT(subscripts_tell_apart_results_also_before_their_definition) {
#define PAIR " %p:2 = \"x.pair\"() : () -> (index, index) "
  expect_text(context, PAIR LOAD("%p#0 + %p#1, %p#1"), LOAD("%0#0 + %0#1, %0#1"), "(d0, d1) -> (d0 + d1, d1)");
  expect_text(context, "\"x.graph\"() ({" LOAD("%p#0 + %p#1, %p#1") PAIR "}) : () -> ()", LOAD("%1#0 + %1#1, %1#1"),
              "(d0, d1) -> (d0 + d1, d1)");
}

TEST_IN_CONTEXT(a_map_is_applied_to_dimensions_and_symbols) {
  expect_text(context, "k.apply affine_map<(d0)[s0] -> (d0 + s0)>(%arg2)[%arg4]", "k.apply #map(%arg2)[%arg4]\n",
              "(%arg2, %arg4) <{map = affine_map<(d0)[s0] -> (d0 + s0)>}>");
  expect_text(context, "k.apply affine_map<() -> (1)>()[]", "k.apply #map()\n", "() <{map");
  expect_text(context, "k.guarded [%arg3 + 1] if affine_set<()[s0] : (s0 >= 0)>()[%arg4]",
              "k.guarded [%arg3 + 1] if #set()[%arg4]\n", "operandSegmentSizes = array<i32: 1, 1>");
}

TEST_IN_CONTEXT(an_affine_directive_may_open_a_group) {
  expect_text(context, "k.maybe and", "k.maybe and\n", "<{operandSegmentSizes");
  expect_text(context, "k.maybe 1, %arg2 and affine_map<(d0) -> (d0)>(%arg3)", "k.maybe 1, %arg2 and #map(%arg3)\n",
              "first = affine_map<(d0) -> (1, d0)>");
}

TEST_IN_CONTEXT(bounds_share_their_inputs) {
  expect_text(context,
              "k.parallel (max(%arg2, %arg3 + 1, symbol(%arg4)), %arg3) to (min(%arg4, 10), symbol(%arg4) + %arg4)",
              "k.parallel (max(%arg2, %arg3 + 1, symbol(%arg4)), %arg3) to (min(%arg4, 10), symbol(%arg4) * 2)",
              "(%arg2, %arg3, %arg4, %arg4, %arg4) <{lowerBoundsGroups = dense<[3, 1]> : tensor<2xi32>, "
              "lowerBoundsMap = affine_map<(d0, d1)[s0] -> (d0, d1 + 1, s0, d1)>, upperBoundsGroups = dense<[2, 1]> : "
              "tensor<2xi32>, upperBoundsMap = affine_map<(d0)[s0] -> (d0, 10, s0 * 2)>}>");
  expect_text(context, "k.parallel (max(%arg2)) to ()", "k.parallel (%arg2) to ()", "dense<> : tensor<0xi32>");
}

TEST_IN_CONTEXT(wrong_affine_text_is_refused) {
  expect_refusal(context, LOAD("%arg2 * %arg3"), "2:20: error: this is not affine");
  expect_refusal(context, LOAD("1 + d0"), "2:18: error: expected an affine expression over values");
  expect_refusal(context, LOAD("symbol(1)"), "expected a value");
  expect_refusal(context, LOAD("%arg5"), "%arg5 is used as index");
  expect_refusal(context, "k.parallel (0, min(0, 1)) to (2, 2)", "expected an affine expression over values");
  expect_refusal(context, "k.apply affine_map<(d0)[s0] -> (d0)>(%arg2, %arg3)",
                 "expected 1 operand in '()', one for each dimension, but found 2");
  expect_refusal(context, "k.apply affine_map<()[s0] -> (s0)>()", "expected 1 operand in '[]', one for each symbol");
  expect_refusal(context, "k.apply 1()", "needs an affine map or set");
}

TEST(an_affine_directive_takes_a_map_and_operands) {
  expect_mistake(&(mica_op_def){MICA_OP("m.op", ""), .operands = "a*: index", .attributes = "map: affine_map",
                                .format = "affine-exprs($a, $map) attr-dict"},
                 "needs an attribute and then a 'name*' operand field");
}

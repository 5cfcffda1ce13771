// Regions that the text implies, and types that were read earlier.
#include "kit.h"

// `keyword(%a, %b : t, u)`
static bool parse_clause(mica_parser *parser, const char *keyword, const char *field) {
  const mica_type **types;
  size_t count;
  if (!mica_parse_token(parser, keyword) || !mica_parse_token(parser, "(") ||
      !mica_parse_operands(parser, field, NULL) || !mica_parse_token(parser, ":") ||
      !mica_parse_types(parser, &types, &count))
    return false;
  mica_parser_add_types(parser, field, types, count);
  return mica_parse_token(parser, ")");
}

static void print_clause(mica_printer *printer, const char *opening, const mica_op *op, const char *field) {
  size_t count;
  mica_value *const *values = mica_op_field_values(op, field, &count);
  mica_print_text(printer, opening);
  mica_print_values(printer, values, count);
  mica_print_text(printer, " : ");
  mica_print_value_types(printer, values, count);
  mica_print_text(printer, ")");
}

static bool build_payload(mica_parser *parser, const char *name) {
  size_t count;
  const mica_type **types = mica_parser_types(parser, "inputs", &count);
  types[count] = mica_parser_types(parser, "init", NULL)[0];
  for (size_t i = 0; i <= count; i++)
    types[i] = mica_type_scalar(types[i]);
  mica_builder *builder = mica_parser_build_region(parser, "body", types, count + 1);
  if (!builder)
    return false;
  mica_value *const *elements = mica_block_arguments(mica_builder_block(builder));
  mica_value *result = MICA_BUILD_VALUE(builder, name, .operands = elements, .operand_count = count);
  return MICA_BUILD(builder, "k.yield", MICA_OPERANDS(result)) != NULL;
}

// `{ arith.addf } ins(...) outs(...)`
static bool parse_map(mica_parser *parser) {
  if (!mica_parse_token(parser, "{"))
    return false;
  const mica_str name = mica_parser_accept_keyword(parser);
  return mica_parse_token(parser, "}") && parse_clause(parser, "ins", "inputs") &&
         parse_clause(parser, "outs", "init") &&
         build_payload(parser, mica_arena_copy(mica_context_scratch(mica_parser_context(parser)), name).data);
}

static void print_map(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, " { ");
  mica_print_text(printer, mica_op_name(mica_block_first_op(mica_op_entry(op, 0))));
  print_clause(printer, " } ins(", op, "inputs");
  print_clause(printer, " outs(", op, "init");
}

static bool infer_mapped(mica_relation *relation) {
  const mica_type *init = mica_relation_type(relation, "init", 0);
  return !mica_type_is_a(init, "tensor") || mica_relation_add_result(relation, "result", init);
}

// `custom<Last>(ref(type($from)), $attribute)`, which has no text, sets the attribute to the last of those types.
static bool parse_last(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  size_t count;
  const mica_type **types = mica_parser_types(parser, fields[0], &count);
  mica_parser_set_attr(parser, fields[1], count ? mica_type_as_attr(types[count - 1]) : NULL);
  return true;
}

static bool parse_carelessly(mica_parser *parser) {
  if (mica_parser_accept(parser, "region"))
    ck_assert(!mica_parser_build_region(parser, "absent", NULL, 0));
  else
    ck_assert(!mica_parser_types(parser, "absent", NULL)[0]);
  return true;
}

static const mica_op_def ops[] = {
    {MICA_OP("k.map", "Applies an op to each element."), .operands = "inputs*: shaped, init: shaped",
     .results = "result*: tensor", .regions = "body: block", .traits = "result_names(mapped)", .parse = parse_map,
     .print = print_map, .infer_results = infer_mapped},
    {MICA_OP("k.yield", "Ends a body."), .operands = "values*: any", .traits = "terminator"},
    {MICA_OP("k.last", "Notes the last type of a field."), .operands = "a*: any, b*: any", .attributes = "last?: type",
     .format = "`(` $b `)` `(` $a `)` `:` type($b) `|` type($a) custom<Last>(ref(type($a)), $last) attr-dict"},
    {MICA_OP("k.last_of_all", "The same, from types that are given together."), .operands = "a*: any, b*: any",
     .results = "first: any, others*: any", .attributes = "last?: type, result?: type",
     .format = "`(` $a `)` `(` $b `)` `:` functional-type(operands, results) custom<Last>(ref(type($b)), $last) "
               "custom<Last>(ref(type($first)), $result) attr-dict"},
    {MICA_OP("k.careless", "Names what it lacks."), .parse = parse_carelessly},
    {0},
};

static const mica_directive_def directives[] = {{MICA_DIRECTIVE("Last"), .parse = parse_last}, {0}};

const mica_dialect_def body_ops = {MICA_DIALECT_PART, .ops = ops, .directives = directives};

#define MAP(payload, value, type)                                                                                      \
  "k.map { " payload " } ins(" value ", " value " : " type ", " type ") outs(" value " : " type ")"

TEST_WITH_OPTION(a_hook_builds_a_region_that_is_not_in_the_text, MICA_OPTION_CHECK_HANDLES, true) {
  const char *map = MAP("arith.addf", "%arg1", "memref<?x?xf32>");
  expect_text(context, map, map,
              "\"k.map\"(%arg1, %arg1, %arg1) ({\n"
              "    ^bb0(%arg6: f32, %arg7: f32, %arg8: f32):\n"
              "      %0 = \"arith.addf\"(%arg6, %arg7) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32\n"
              "      \"k.yield\"(%0) : (f32) -> ()\n");
  map = "%mapped = " MAP("arith.mulf", "%arg0", "tensor<8x16xf32>");
  expect_text(context, map, map, "tensor<8x16xf32>) -> tensor<8x16xf32>");
  expect_refusal(context, MAP("arith.addi", "%arg1", "memref<?x?xf32>"), "2:1: error: 'arith.addi'");
}

TEST_IN_CONTEXT(a_directive_reads_earlier_types) {
  expect_text(context, "k.last (%arg2) (%arg3, %arg5) : index | index, i32", "k.last", "<{last = i32, ");
  expect_text(context, "k.last (%arg2) () : index |", "k.last", "<{operandSegmentSizes");
  expect_text(context, "k.last_of_all (%arg2, %arg3) (%arg5) : (index, index, i32) -> (i1, i2, i3)", "k.last_of_all",
              "<{last = i32, operandSegmentSizes = array<i32: 2, 1>, result = i1}>");
}

TEST_IN_CONTEXT(a_hook_that_names_no_field_fails) {
  expect_refusal(context, "k.careless region", "has no region 'absent'");
  expect_refusal(context, "k.careless", "has no operand or result 'absent'");
}

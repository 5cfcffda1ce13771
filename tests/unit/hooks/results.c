// Results whose number follows from an op's operands and attributes.
#include "kit.h"

static bool infer_coordinates(mica_relation *relation) {
  const uint64_t count = mica_elements_count(mica_relation_attr(relation, "static_basis"));
  for (uint64_t i = 0; i < count; i++)
    mica_relation_add_result(relation, "coordinates", mica_relation_type(relation, "linear", 0));
  return count || MICA_RELATION_ERROR(relation, "needs a basis");
}

static bool infer_sorted(mica_relation *relation) {
  for (size_t i = 0; i < mica_relation_count(relation, "inputs"); i++) {
    const mica_type *type = mica_relation_type(relation, "inputs", i);
    mica_relation_add_result(relation, mica_type_is_a(type, "shaped") ? "shaped" : "scalars", type);
  }
  return true;
}

// Adds to the field that the op names, if it names one.
static bool infer_carelessly(mica_relation *relation) {
  const mica_attr *field = mica_relation_attr(relation, "field");
  if (field)
    mica_relation_add_result(relation, mica_attr_string_value(field).data, mica_type_index(mica_attr_context(field)));
  return true;
}

static bool relate_carelessly(mica_relation *relation) {
  return mica_relation_add_result(relation, "result", mica_type_index(mica_relation_context(relation)));
}

static const mica_op_def ops[] = {
    {MICA_OP("k.delinearize_index", "Splits an index."), .operands = "linear: index, basis[]: index",
     .results = "coordinates*: index", .format = "$linear `into` ` ` `(` $basis `)` attr-dict `:` type($coordinates)",
     .infer_results = infer_coordinates},
    {MICA_OP("k.split", "The same, with no types in its text."), .operands = "linear: index, basis[]: index",
     .results = "coordinates*: index", .format = "$linear `[` $basis `]` attr-dict",
     .infer_results = infer_coordinates},
    {MICA_OP("k.sort", "Puts shaped values first."), .operands = "inputs*: any",
     .results = "shaped*: shaped, scalars*: any", .format = "$inputs attr-dict `:` type($inputs)",
     .infer_results = infer_sorted},
    {MICA_OP("k.guess", "Has a careless hook."), .results = "result: any", .attributes = "field?: string",
     .format = "($field^)? attr-dict", .infer_results = infer_carelessly},
    {MICA_OP("k.relate", "Has the wrong hook."), .results = "result: any", .format = "attr-dict",
     .relate = relate_carelessly},
    {0},
};

const mica_dialect_def result_ops = {MICA_DIALECT_PART, .ops = ops};

TEST_IN_CONTEXT(the_parser_infers_how_many_results_there_are) {
  expect_text(context, "%0:2 = k.split %arg2[4, %arg4] %1 = k.split %arg2[4]",
              "%0:2 = k.split %arg2[4, %arg4]\n    %1 = k.split %arg2[4]\n", "(index, index) -> (index, index)");
  expect_text(context, "k.sort %arg5, %arg0, %arg2 : i32, tensor<8x16xf32>, index", "%0:3 = k.sort",
              "<{resultSegmentSizes = array<i32: 1, 2>}> : (i32, tensor<8x16xf32>, index) -> "
              "(tensor<8x16xf32>, i32, index)");
  expect_refusal(context, "%0:3 = k.split %arg2[4, 2]", "has 2 results here, but there are names for 3");
  expect_refusal(context, "k.split %arg2[]", "2:1: error: 'k.split' needs a basis");
}

TEST_IN_CONTEXT(result_types_in_the_text_count_even_if_there_are_none) {
  const char *three = "%0:3 = k.delinearize_index %arg2 into (4, %arg4) : index, index, index";
  expect_text(context, three, three, "<{static_basis = array<i64: 4, -9223372036854775808>}>");
  expect_text(context, "k.delinearize_index %arg2 into (4) : ", "    k.delinearize_index", "(index) -> ()");
}

TEST_WITH_OPTION(the_builder_infers_how_many_results_there_are, MICA_OPTION_CHECK_HANDLES, true) {
  mica_op *module = parse_body(context, "");
  mica_builder *builder = mica_builder_before(find(module, "func.return"));
  mica_value *const *arguments = mica_block_arguments(mica_builder_block(builder));
  const mica_op *split = MICA_BUILD(builder, "k.delinearize_index", MICA_FIELDS(MICA_FIELD("linear", arguments[2])),
                                    MICA_INDEX_LISTS(MICA_INDICES("basis", {.constant = 4}, {.value = arguments[4]})));
  MICA_BUILD(builder, NULL, .like = split, MICA_FIELDS(MICA_FIELD("linear", arguments[3])),
             MICA_RESULTS(mica_type_index(context)));
  const mica_op *sort = MICA_BUILD(builder, "k.sort", MICA_OPERANDS(arguments[5], arguments[0], arguments[1]),
                                   MICA_NAMED_ATTRS({"tag", mica_attr_unit(context)}));
  ck_assert_int_eq(mica_op_field_count(sort, "shaped"), 2);
  ck_assert(mica_value_has_one_use(arguments[5]));
  ck_assert_contains(text_of(module), "%0:2 = k.delinearize_index %arg2 into (4, %arg4) : index, index\n"
                                      "    %1 = k.delinearize_index %arg3 into (4, %arg4) : index\n"
                                      "    %2:3 = k.sort %arg5, %arg0, %arg1 {tag} :");

  ck_assert(!MICA_BUILD(builder, "k.split", MICA_FIELDS(MICA_FIELD("linear", arguments[3]))));
  expect_error(context, "'k.split' needs a basis");
  ck_assert(mica_value_has_one_use(arguments[3]));
}

TEST_IN_CONTEXT(a_mistake_in_listing_results_is_named) {
  expect_text(context, "k.guess \"result\"", "%0 = k.guess", "() -> index");
  expect_refusal(context, "k.guess \"other\"", "has no result 'other', which its .infer_results hook names");
  expect_refusal(context, "k.guess", "takes one 'result', but its .infer_results hook adds 0");
  expect_refusal(context, "k.relate", "adds a result in a hook other than .infer_results");
}

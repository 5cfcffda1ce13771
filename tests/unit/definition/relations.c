// Relations as they verify ops and as they give the builder its result types.
#include "tables.h"

#define UNKNOWN "!builtin.unknown<any>"

// The type of the result that the builder infers from operands, or else the diagnostic.
static const char *inferred(mica_context *context, const char *name, const char *operands, const char *attr) {
  const mica_attr *types = mica_attr_from_text(context, mica_str_from(operands));
  mica_block *block = mica_block_create(context, NULL, NULL, 0);
  for (size_t i = 0; i < mica_attr_child_count(types); i++)
    mica_block_append_argument(block, mica_attr_as_type(mica_attr_child(types, i)), MICA_LOC_UNKNOWN);
  const mica_value *result =
      MICA_BUILD_VALUE(mica_builder_create(mica_context_arena(context)), name, .operands = mica_block_arguments(block),
                       .operand_count = mica_block_argument_count(block),
                       MICA_NAMED_ATTRS({"a", attr ? mica_attr_from_text(context, mica_str_from(attr)) : NULL}));
  return result ? mica_type_text(mica_value_type(result), mica_context_arena(context)).data : take_diagnostics(context);
}

#define infers(type, ...) ck_assert_str_eq(inferred(context, __VA_ARGS__), type)
#define cannot_infer(message, ...) ck_assert_contains(inferred(context, __VA_ARGS__), message)

TEST_IN_CONTEXT(results_follow_from_constraints) {
  ADD_OP("t.compare", .operands = "x: T", .results = "r: shape(T, i1)");
  infers("tensor<?xi1>", "t.compare", "[tensor<?xf32>]", NULL);
  infers("i1", "t.compare", "[f32]", NULL);
  cannot_infer("lacks its operand 'x'", "t.compare", "[]", NULL);
  ADD_OP("t.constant", .attributes = "a: typed<T>", .results = "r: T");
  infers("f16", "t.constant", "[]", "1.0 : f16");
  cannot_infer("needs an attribute 'a'", "t.constant", "[]", NULL);
  ADD_OP("t.lift", .operands = "x: V", .results = "r: complex<E>", .where = "V: like<E> & vector, E: float");
  infers("complex<f32>", "t.lift", "[vector<2xf32>]", NULL);
  ADD_OP("t.start", .results = "r: !t.token");
  infers("!t.token", "t.start", "[]", NULL);
  ADD_OP("t.free", .results = "r: float");
  cannot_infer("must be given a type for its result 'r'", "t.free", "[]", NULL);
}

TEST_IN_CONTEXT(same_type_is_exact) {
  ADD_OP("t.op", .operands = "x*: any", .results = "r: any", .relations = "same_type(x, r)");
  infers("i8", "t.op", "[i8, i8]", NULL);
  cannot_infer("has i16 for its operand 'x' #1, which must be i8 by the rule 'same_type(x, r)'", "t.op", "[i8, i16]",
               NULL);
  refuses("same_type(x, r)", "t.op", "", "tensor<?xi8>", "tensor<2xi8>");
}

TEST_IN_CONTEXT(same_shape_lets_dynamic_sizes_give_way) {
  ADD_OP("t.op", .operands = "x*: any", .results = "r: any", .relations = "same_shape(x, r)");
  accepts("t.op", "", "tensor<?x2xi8>, memref<*xi1>", "tensor<3x?xf32>");
  accepts("t.op", "", "i8", "f32");
  refuses("breaks the rule", "t.op", "", "tensor<2xi8>, tensor<?xi8>", "tensor<3xi8>");
  refuses("breaks the rule", "t.op", "", "tensor<2xi8>", "tensor<2x1xi8>");
  refuses("breaks the rule", "t.op", "", "i8", "tensor<2xi8>");
  refuses("breaks the rule", "t.op", "", "vector<[2]xi8>", "vector<2xi8>");
}

TEST_IN_CONTEXT(elementwise_repeats_scalars) {
  ADD_OP("t.op", .operands = "x*: any", .results = "r: any", .relations = "elementwise(r, x)");
  infers("tensor<3x2xf32>", "t.op", "[tensor<?x2xf32>, f32, tensor<3x?xf32>]", NULL);
  infers("f32", "t.op", "[f32, f32]", NULL);
  cannot_infer("breaks the rule", "t.op", "[tensor<2xf32>, f64]", NULL);
  refuses("which must be f32", "t.op", "", "f32", "tensor<2xf32>");
}

TEST_IN_CONTEXT(broadcast_follows_numpy) {
  ADD_OP("t.op", .operands = "x*: any", .results = "r: any", .relations = "broadcast(r, x), same_element(r, x)");
  infers("tensor<4x3x2xi8>", "t.op", "[tensor<4x1x?xi8>, tensor<3x2xi8>, i8]", NULL);
  infers("tensor<?xi8>", "t.op", "[tensor<?xi8>, tensor<1xi8>]", NULL);
  cannot_infer("operand 'x' #1, which breaks the rule 'broadcast(r, x)'", "t.op", "[tensor<2xi8>, tensor<3xi8>]", NULL);
  accepts("t.op", "", "tensor<*xi8>, tensor<3xi8>", "tensor<5x3xi8>");
  refuses("result 'r'", "t.op", "", "tensor<3xi8>", "tensor<4xi8>");
}

TEST_IN_CONTEXT(reduction_drops_its_axes) {
  ADD_OP("t.op", .operands = "x: any", .results = "r: any", .attributes = "a?: any", .relations = "reduction(r, x, a)");
  infers("tensor<2x4xf32>", "t.op", "[tensor<2x3x4xf32>]", "1");
  infers("tensor<3xf32>", "t.op", "[tensor<2x3x4xf32>]", "array<i64: 2, 0>");
  cannot_infer("breaks the rule", "t.op", "[tensor<2xf32>]", "1");
  cannot_infer("breaks the rule", "t.op", "[tensor<2x2xf32>]", "array<i64: 1, 1>");
  accepts("t.op", "", "tensor<2xf32>", "f32");
  refuses("breaks the rule", "t.op", "", "tensor<2xf32>", "f64");
}

static bool relate_to_attribute(mica_relation *relation) {
  const mica_type *type = mica_attr_as_type(mica_relation_attr(relation, "a"));
  return mica_relation_count(relation, "x") < 2 && mica_relation_type(relation, mica_relation_user_data(relation), 0) &&
         mica_relation_narrow(relation, "r", 0, type ? type : mica_type_index(mica_relation_context(relation)));
}

TEST_IN_CONTEXT(a_hook_relates_types_and_is_told_of_what_the_op_lacks) {
  ADD_OP("t.op", .operands = "x*: any", .results = "r: any", .attributes = "a?: type", .relate = relate_to_attribute,
         .user_data = "x");
  infers("f16", "t.op", "[i1]", "f16");
  refuses("has f16 for its result 'r', which must be index", "t.op", "", "i1", "f16");
  refuses("value #0 of 'x', which it lacks", "t.op", "", "", "index");
  refuses("do not go together", "t.op", "", "i1, i1", "index");
  ADD_OP("t.typo", .operands = "x*: any", .results = "r: any", .relate = relate_to_attribute, .user_data = "y");
  refuses("of 'y', which it lacks", "t.typo", "", "", "index");
}

TEST_IN_CONTEXT(the_solver_narrows_through_derived_types_in_both_directions) {
  ADD_OP("t.op", .results = "value: T, mask: shape(T, i1), fill: element(T), wide: like<f64>, pair: complex<f32>",
         .where = "T: tensor<float> | memref<integer>");
  mica_op *module = parse(context, "\"t.op\"() : () -> (" UNKNOWN ", tensor<2x" UNKNOWN ">, f16, vector<2x" UNKNOWN
                                   ">, complex<" UNKNOWN ">)");
  ck_assert(mica_op_infer_types(module));
  ck_assert_contains(text_of(module), "(tensor<2xf16>, tensor<2xi1>, f16, vector<2xf64>, complex<f32>)");
}

TEST_IN_CONTEXT(a_format_may_leave_out_types_that_relations_give) {
  ADD_OP("t.op", .operands = "x: any, y: any", .results = "r: any", .relations = "same_type(x, y), elementwise(r, x)",
         .format = "$x `,` $y attr-dict `:` type($x)");
  mica_op *module = parse(context, "%0 = \"u.v\"() : () -> vector<2xi8>\n%1 = t.op %0, %0 : vector<2xi8>");
  ck_assert_ptr_eq(mica_value_type(mica_op_result(find(module, "t.op"), 0)),
                   mica_value_type(mica_op_result(find(module, "u.v"), 0)));
}

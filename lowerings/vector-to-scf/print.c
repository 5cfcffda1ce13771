// Prints a vector by printing scalars and punctuation. Each row is a loop, so that it may be scalable.
#include "rules.h"

// `scalar` may be NULL.
static void print_then(mica_builder *builder, mica_value *scalar, const char *mark) {
  MICA_BUILD(builder, "vector.print", .operands = &scalar, .operand_count = scalar != NULL,
             MICA_NAMED_ATTRS(
                 {"punctuation", mica_attr_enum_case(mica_builder_context(builder), "vector.punctuation", mark)}));
}

static void print_row(mica_builder *builder, mica_value *row) {
  const mica_type *type = mica_value_type(row);
  mica_value *length = build_index(builder, mica_type_shape(type)[0]);
  if (mica_type_is_scalable(type, 0))
    length = MICA_BUILD_VALUE(builder, "arith.muli", MICA_OPERANDS(MICA_BUILD_VALUE(builder, "vector.vscale"), length));
  mica_op *loop = begin_counting(builder, length, NULL, 0);
  mica_op *unless_first = begin_if_less(builder, build_index(builder, 0), mica_scf_counter(loop), NULL);
  print_then(builder, NULL, "comma");
  mica_scf_end(builder, unless_first, NULL, 0);
  print_then(builder, build_part(builder, row, (mica_index){.value = mica_scf_counter(loop)}), "no_punctuation");
  mica_scf_end(builder, loop, NULL, 0);
}

static void print_vector(mica_builder *builder, mica_value *vector) {
  const mica_type *type = mica_value_type(vector);
  const size_t rank = mica_type_rank(type);
  print_then(builder, NULL, "open");
  if (rank == 0)
    print_then(builder, build_part(builder, vector, (mica_index){0}), "no_punctuation");
  if (rank == 1)
    print_row(builder, vector);
  for (int64_t i = 0; rank > 1 && i < mica_type_shape(type)[0]; i++) {
    if (i)
      print_then(builder, NULL, "comma");
    print_vector(builder, build_part(builder, vector, (mica_index){.constant = i}));
  }
  print_then(builder, NULL, "close");
}

// A line break is printed as a string. A bare `vector.print` would be read back with the next op's result as its
// operand.
static void print_ending(mica_builder *builder, const mica_attr *mark) {
  mica_context *context = mica_builder_context(builder);
  const bool is_newline = mark == mica_attr_enum_case(context, "vector.punctuation", "newline");
  MICA_BUILD(builder, "vector.print",
             MICA_NAMED_ATTRS({"punctuation", mark},
                              {"stringLiteral", is_newline ? mica_attr_string(context, MICA_STR("\n")) : NULL}));
}

bool print_is_legal(const mica_op *op, const mica_conversion *conversion, void *user_data) {
  (void)conversion, (void)user_data;
  const mica_type *type = mica_op_operand_count(op) ? mica_value_type(mica_op_operand(op, 0)) : NULL;
  return mica_type_kind_of(type) != MICA_TYPE_VECTOR || has_scalable_rows(type);
}

bool print_lower(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *source = mica_op_field(op, "source");
  if (is_huge(mica_value_type(source)))
    return mica_rewriter_decline(rewriter, TOO_LARGE);
  print_vector(builder, source);
  print_ending(builder, mica_op_attr(op, "punctuation"));
  return mica_rewriter_replace(rewriter, op, NULL, 0);
}

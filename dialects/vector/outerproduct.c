// `vector.outerproduct`, which multiplies each element of a vector by each of another.
#include "combine.h"

#include <mica/parse.h>
#include <mica/print.h>

static bool relate_outerproduct(mica_relation *relation) {
  const mica_type *lhs = vector_in_relation(relation, "lhs"), *rhs = mica_relation_type(relation, "rhs", 0);
  const bool is_rhs_unknown = mica_type_kind_of(rhs) == MICA_TYPE_VARIABLE && !mica_type_variable_name(rhs).size;
  if (!lhs || is_rhs_unknown)
    return true;
  if (vector_rank(lhs) != 1 || (is_vector_type(rhs) && vector_rank(rhs) != 1))
    return MICA_RELATION_ERROR(relation, "needs vectors with one dimension, but has {} and {}", lhs, rhs);
  vector_shape shape = vector_shape_create(mica_relation_context(relation), 2);
  vector_shape_append(&shape, lhs, 0);
  if (is_vector_type(rhs))
    vector_shape_append(&shape, rhs, 0);
  return vector_relate_result(relation, "result", vector_shape_type(shape, mica_type_element(lhs)));
}

static bool verify_outerproduct(const mica_op *op) {
  const mica_type *lhs = mica_op_field_type(op, "lhs"), *rhs = mica_op_field_type(op, "rhs");
  if (is_vector_type(rhs) && vector_scalable_count(lhs) > vector_scalable_count(rhs))
    return MICA_OP_ERROR(op, "cannot multiply the scalable {} by the fixed {}", lhs, rhs);
  return combining_verify(op, lhs);
}

static bool parse_field_type(mica_parser *parser, const char *field) {
  const mica_type *type = mica_parse_type(parser);
  if (type)
    mica_parser_add_types(parser, field, &type, 1);
  return type != NULL;
}

static bool parse_outerproduct(mica_parser *parser) {
  return mica_parse_operand(parser, "lhs") && mica_parse_token(parser, ",") && mica_parse_operand(parser, "rhs") &&
         (!mica_parser_accept(parser, ",") || mica_parse_operand(parser, "acc")) &&
         mica_parse_attr_dict(parser, false) && mica_parse_token(parser, ":") && parse_field_type(parser, "lhs") &&
         mica_parse_token(parser, ",") && parse_field_type(parser, "rhs");
}

// The kind is shown if and only if there is an accumulator for it to work on.
static void print_outerproduct(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, " ");
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    mica_print_text(printer, i ? ", " : "");
    mica_print_value(printer, mica_op_operand(op, i));
  }
  const mica_attr *shown = mica_op_discardable(op);
  if (mica_op_field(op, "acc") || mica_attr_int_value(mica_op_attr(op, "kind")))
    shown =
        mica_dictionary_with(shown, mica_attr_string(mica_op_context(op), MICA_STR("kind")), mica_op_attr(op, "kind"));
  if (shown) {
    mica_print_text(printer, " ");
    mica_print_attr(printer, shown);
  }
  mica_print_text(printer, " : ");
  mica_print_value_types(printer, (mica_value *[]){mica_op_operand(op, 0), mica_op_operand(op, 1)}, 2);
}

static bool evaluate_outerproduct(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                  mica_datum *results) {
  const mica_type *type = mica_op_field_type(op, "result");
  const accumulation work = {type, .lhs = {&operands[0], .type = mica_op_field_type(op, "lhs")},
                             .rhs = {&operands[1], mica_op_field_type(op, "rhs"), (const int64_t[]){1}},
                             .acc = {mica_op_field(op, "acc") ? &operands[2] : NULL, .type = type}, .is_fused = true};
  return accumulation_run(op, machine, &work, &results[0]);
}

static const mica_type *mask_type(const mica_op *op) {
  return mica_type_with_scalar(mica_op_field_type(op, "result"), mica_type_int(mica_op_context(op), 1));
}

static const vector_maskable_interface maskable = {VECTOR_IMPLEMENT_MASKABLE, .mask_type = mask_type};
static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_outerproduct};

static const mica_op_def ops[] = {
    {MICA_OP("vector.outerproduct", "Multiplies each element of a vector by each of another, or by a scalar."),
     .description = "Each product is combined with its element of the accumulator, if there is one. A product of "
                    "floats is added with one rounding.",
     .operands = "lhs: vector, rhs: any, acc?: V", .results = "result: V", .where = "V: vector",
     .attributes = "kind: vector.kind = add", .relations = "same_element(lhs, rhs)", .traits = "pure",
     .parse = parse_outerproduct, .print = print_outerproduct, .relate = relate_outerproduct,
     .verify = verify_outerproduct, .interfaces = MICA_INTERFACES(&evaluation, &maskable)},
    {0},
};

const mica_dialect_def vector_outerproduct_part = {MICA_DIALECT_PART, .ops = ops};

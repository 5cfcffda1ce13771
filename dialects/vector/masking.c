// `vector.mask`, which has the one op inside it work on only some elements, and its terminator.
#include "access.h"
#include "evaluate.h"

#include <mica/parse.h>
#include <mica/print.h>
#include <mica/rewrite.h>

static mica_op *yield_of(const mica_op *op) {
  return mica_block_last_op(mica_op_entry(op, 0));
}

// NULL if the body holds only its terminator.
static mica_op *masked_op(const mica_op *op) {
  return mica_op_previous(yield_of(op));
}

// Rules

static bool verify_results(const mica_op *op) {
  const mica_op *yield = yield_of(op);
  const size_t count = mica_op_result_count(op);
  if (mica_op_operand_count(yield) != count)
    return MICA_OP_ERROR(op, "has {} results, but its body yields {}", count, mica_op_operand_count(yield));
  for (size_t i = 0; i < count; i++) {
    const mica_type *result = mica_value_type(mica_op_result(op, i));
    const mica_type *yielded = mica_value_type(mica_op_operand(yield, i));
    if (result != yielded)
      return MICA_OP_ERROR(op, "has a result of type {}, but its body yields {}", result, yielded);
  }
  return !mica_op_field(op, "passthru") ||
         (count == 1 && mica_op_field_type(op, "passthru") == mica_op_field_type(op, "results")) ||
         MICA_OP_ERROR(op, "has a passthru, so it needs one result of type {}", mica_op_field_type(op, "passthru"));
}

static bool verify_mask_type(const mica_op *op, const mica_type *wanted) {
  return mica_op_field_type(op, "mask") == wanted ||
         MICA_OP_ERROR(op, "needs a mask of type {}, but has {}", wanted, mica_op_field_type(op, "mask"));
}

static bool verify_masking(const mica_op *op) {
  mica_context *context = mica_op_context(op);
  const mica_op *masked = masked_op(op);
  const mica_value *passthru = mica_op_field(op, "passthru");
  if (!verify_results(op))
    return false;
  if (!masked)
    return !passthru ||
           verify_mask_type(op, mica_type_with_scalar(mica_value_type(passthru), mica_type_int(context, 1)));
  const vector_maskable_interface *maskable = mica_op_interface(masked, mica_interface_get(context, VECTOR_MASKABLE));
  if (!maskable)
    return MICA_OP_ERROR(op, "holds '{}', which cannot be masked", mica_op_name(masked));
  if (passthru && !maskable->takes_passthru)
    return MICA_OP_ERROR(op, "has a passthru, for which '{}' has no use", mica_op_name(masked));
  return verify_mask_type(op, maskable->mask_type(masked));
}

// Syntax

static bool parse_masking(mica_parser *parser) {
  const mica_loc loc = mica_parser_loc(parser);
  if (!mica_parse_operand(parser, "mask"))
    return false;
  const bool has_passthru = mica_parser_accept(parser, ",");
  if ((has_passthru && !mica_parse_operand(parser, "passthru")) || !mica_parse_region(parser, "body") ||
      !mica_parse_attr_dict(parser, false) || !mica_parse_token(parser, ":"))
    return false;
  const mica_type *mask = mica_parse_type(parser);
  if (!mask || !mica_parse_arrow_types(parser, "results"))
    return false;
  const mica_type **results = mica_parser_types(parser, "results", NULL);
  if (has_passthru && !results[0])
    return MICA_ERROR_AT(mica_parser_context(parser), loc, "'vector.mask' has a passthru, so it needs a result");
  mica_parser_add_types(parser, "mask", &mask, 1);
  mica_parser_add_types(parser, "passthru", results, has_passthru);
  return true;
}

static void print_masking(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, " ");
  mica_print_values(printer, mica_op_operands(op), mica_op_operand_count(op));
  mica_print_text(printer, " ");
  mica_print_region(printer, mica_op_region(op, 0), MICA_REGION_NO_TERMINATOR);
  mica_print_attr_dict(printer, op, NULL, false);
  mica_print_text(printer, " : ");
  mica_print_type(printer, mica_op_field_type(op, "mask"));
  mica_print_arrow_types(printer, op);
}

// Running

static bool select_elements(const mica_type *type, mica_machine *machine, const mica_datum *mask, mica_datum selected,
                            const mica_datum *others, mica_datum *result) {
  if (!vector_datum_create(result, machine, type))
    return false;
  for (uint64_t i = 0; i < mica_array_count(result->as.array); i++) {
    const mica_datum bit = vector_datum_get(mask, type, i);
    if (bit.kind == MICA_DATUM_NUMBER)
      vector_datum_set(result, type, i, vector_datum_get(mica_int_is(&bit.as.number, 0) ? others : &selected, type, i));
  }
  return true;
}

static bool evaluate_masking(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  const mica_op *masked = masked_op(op);
  const bool has_passthru = mica_op_field(op, "passthru");
  const mica_datum mask = operands[0], passthru = has_passthru ? operands[1] : (mica_datum){0};
  *mica_machine_state(machine, op) = mask;
  if (has_passthru && masked)
    *mica_machine_state(machine, masked) = passthru;
  const mica_datum *yielded = mica_machine_enter(machine, mica_op_region(op, 0));
  if (!yielded)
    return false;
  if (has_passthru && !masked)
    return select_elements(mica_op_field_type(op, "results"), machine, &mask, yielded[0], &passthru, results);
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    results[i] = yielded[i];
  return true;
}

// Simplifying

static bool unwrap(mica_op *op, mica_rewriter *rewriter) {
  mica_op *masked = masked_op(op);
  mica_value *mask = mica_op_field(op, "mask"), *passthru = mica_op_field(op, "passthru");
  mica_value **values = mica_op_operands(yield_of(op));
  if (masked && !mask_selects_all(mask))
    return mica_rewriter_decline(rewriter, "the mask may leave an element off");
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "a result is used before it");
  if (masked)
    mica_op_move(masked, mica_op_block(op), op);
  else if (passthru)
    values[0] =
        MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "arith.select", MICA_OPERANDS(mask, values[0], passthru));
  mica_op_replace(op, values, mica_op_result_count(op));
  return true;
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("unwrap-vector-mask", "vector.mask"), .rewrite = unwrap},
    {0},
};

// A masked write gives a tensor with the shape of its base.
static bool find_size(const mica_value *result, size_t dimension, mica_size *size) {
  const mica_value *yielded = mica_op_operand(yield_of(mica_value_op(result)), mica_value_index(result));
  const mica_use *init = mica_value_tied_init(yielded);
  *size = (mica_size){.source = init ? mica_use_value(init) : NULL, .dimension = dimension};
  return init != NULL;
}

static const mica_shape_interface shape = {MICA_IMPLEMENT_SHAPE, .find_size = find_size};
static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_masking};

static const mica_op_def ops[] = {
    {MICA_OP("vector.mask", "Runs one op on only the elements that a mask selects."),
     .description = "The op is a transfer, a gather, a reduction or a product. It neither accesses nor combines the "
                    "other elements. For `vector.transfer_read`, those of the result come from `passthru` if there is "
                    "one, and are otherwise its padding.",
     .operands = "mask: vector<i1> & rank(1..), passthru?: any", .results = "results*: any", .regions = "body: block",
     .traits = "wrapper, recursive_effects, no_region_arguments, implicit_terminator(vector.yield)",
     .parse = parse_masking, .print = print_masking, .verify_regions = verify_masking,
     .interfaces = MICA_INTERFACES(&shape, &evaluation)},
    {MICA_OP("vector.yield", "Gives the results of a `vector.mask`."), .operands = "values*: any",
     .traits = "pure, terminator, return", .format = "attr-dict ($values^ `:` type($values))?"},
    {0},
};

const mica_dialect_def vector_masking_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};

// Writing the structured ops.
#include "ops.h"

#include <mica/print.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// MLIR leaves this on ops that it prints in the generic form. Nothing reads it here.
#define MEMOIZED_MAPS "linalg.memoized_indexing_maps"

static void print_group(mica_printer *printer, const mica_op *op, const char *opening, const char *field) {
  size_t count;
  mica_value *const *values = mica_op_field_values(op, field, &count);
  if (!count)
    return;
  mica_print_text(printer, opening);
  mica_print_values(printer, values, count);
  mica_print_text(printer, " : ");
  mica_print_value_types(printer, values, count);
  mica_print_text(printer, ")");
}

static void print_operands(mica_printer *printer, const mica_op *op) {
  print_group(printer, op, " ins(", "inputs");
  print_group(printer, op, " outs(", "outputs");
}

static void print_signature(mica_printer *printer, const mica_op *op, const char *const *elided) {
  mica_print_attr_dict(printer, op, elided, false);
  print_operands(printer, op);
  mica_print_arrow_types(printer, op);
}

void mica_linalg_print(mica_printer *printer, const mica_op *op) {
  print_signature(printer, op, NAMES(MEMOIZED_MAPS));
}

// Ops that may state their maps

static void print_maps_unless(mica_printer *printer, const mica_op *op, const mica_attr *usual) {
  const mica_attr *maps = mica_op_attr(op, "indexing_maps");
  if (!maps || maps == usual)
    return;
  mica_print_text(printer, " indexing_maps = ");
  mica_print_attr(printer, maps);
}

void linalg_print_contract(mica_printer *printer, const mica_op *op) {
  print_maps_unless(printer, op, NULL);
  print_signature(printer, op, NAMES("indexing_maps"));
}

void linalg_print_matmul(mica_printer *printer, const mica_op *op) {
  print_maps_unless(printer, op, linalg_signature_maps(mica_op_context(op), mica_op_user_data(op), NULL));
  print_signature(printer, op, NAMES("indexing_maps", MEMOIZED_MAPS));
}

void linalg_print_elementwise(mica_printer *printer, const mica_op *op) {
  const size_t rank = indexed_rank(mica_op_field_type(op, "outputs"));
  mica_print_text(printer, " kind=");
  mica_print_attr(printer, mica_op_attr(op, "kind"));
  print_maps_unless(printer, op, linalg_identity_maps(mica_op_context(op), rank, mica_op_operand_count(op)));
  print_signature(printer, op, NAMES("kind", "indexing_maps"));
}

// `linalg.generic`

static const mica_attr *with_iterators_as_strings(const mica_op *op) {
  mica_context *context = mica_op_context(op);
  const mica_attr *kinds = mica_op_attr(op, "iterator_types");
  const size_t count = mica_attr_child_count(kinds);
  const mica_attr **names = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    names[i] = mica_attr_string(context, mica_attr_int_value(mica_attr_child(kinds, i)) ? MICA_STR("reduction")
                                                                                        : MICA_STR("parallel"));
  const mica_attr *shown =
      mica_dictionary_with(mica_op_properties(op), mica_attr_string(context, MICA_STR("operandSegmentSizes")), NULL);
  return mica_dictionary_with(shown, mica_attr_string(context, MICA_STR("iterator_types")),
                              mica_attr_array(context, names, count));
}

void linalg_print_generic(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, " ");
  mica_print_attr(printer, with_iterators_as_strings(op));
  print_operands(printer, op);
  if (mica_op_discardable(op)) {
    mica_print_text(printer, " attrs = ");
    mica_print_attr_dict(printer, op, NAMES("doc", "indexing_maps", "iterator_types", "library_call"), false);
  }
  mica_print_text(printer, " ");
  mica_print_region(printer, mica_op_region(op, 0), MICA_REGION_WHOLE);
  mica_print_arrow_types(printer, op);
}

// Ops with a list of dimensions

static void print_dimensions(mica_printer *printer, const mica_op *op, const char *name) {
  const mica_attr *list = mica_op_attr(op, name);
  print_operands(printer, op);
  mica_print_text(printer, " ");
  mica_print_text(printer, name);
  mica_print_text(printer, " = [");
  for (uint64_t i = 0; i < mica_elements_count(list); i++) {
    mica_print_text(printer, i ? ", " : "");
    mica_print_int(printer, mica_elements_int(list, i));
  }
  mica_print_text(printer, "] ");
  mica_print_attr_dict(printer, op, NAMES(name), false);
}

void linalg_print_transpose(mica_printer *printer, const mica_op *op) {
  print_dimensions(printer, op, "permutation");
}

void linalg_print_broadcast(mica_printer *printer, const mica_op *op) {
  print_dimensions(printer, op, "dimensions");
}

// `linalg.map` and `linalg.reduce`

// The one op of a body, if its name and attributes tell the parser all that there is to know.
static const mica_op *find_payload(const mica_op *op, bool accumulates) {
  const mica_block *body = mica_op_entry(op, 0);
  const mica_op *payload = mica_block_first_op(body), *yield = mica_block_last_op(body);
  const size_t last = mica_block_argument_count(body) - 1, count = mica_op_operand_count(payload);
  if (mica_op_next(payload) != yield || !count || count != last + accumulates || mica_op_region_count(payload) ||
      mica_op_result_count(payload) != 1 || mica_op_operand_count(yield) != 1 ||
      mica_op_operand(yield, 0) != mica_op_result(payload, 0))
    return NULL;
  for (size_t i = 0; i < count; i++)
    if (mica_op_operand(payload, i) != mica_block_argument(body, accumulates ? (i ? i - 1 : last) : i))
      return NULL;
  return payload;
}

// As in MLIR, defaults are shown too, but for fast-math flags.
static const mica_attr *shown_attrs(const mica_op *payload) {
  const mica_attr *properties = mica_op_properties(payload), *shown = mica_op_discardable(payload);
  for (size_t i = 0; i < mica_dictionary_count(properties); i++) {
    const mica_attr *value = mica_dictionary_value(properties, i);
    if (!mica_attr_is(value, "arith.fastmath") || mica_attr_int_value(value))
      shown = mica_dictionary_with(shown, mica_dictionary_name(properties, i), value);
  }
  return shown;
}

static bool print_payload(mica_printer *printer, const mica_op *payload) {
  if (!payload)
    return false;
  const mica_attr *attrs = shown_attrs(payload);
  mica_print_text(printer, " { ");
  mica_print_text(printer, mica_op_name(payload));
  if (mica_dictionary_count(attrs)) {
    mica_print_text(printer, " ");
    mica_print_attr(printer, attrs);
  }
  mica_print_text(printer, " }");
  return true;
}

static void print_spelled_body(mica_printer *printer, const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  mica_print_newline(printer, 1);
  mica_print_text(printer, "(");
  for (size_t i = 0; i < mica_block_argument_count(body); i++) {
    const mica_value *argument = mica_block_argument(body, i);
    mica_print_text(printer, i ? ", " : "");
    mica_print_value(printer, argument);
    mica_print_text(printer, ": ");
    mica_print_type(printer, mica_value_type(argument));
    mica_print_argument_loc(printer, argument);
  }
  mica_print_text(printer, ") ");
  mica_print_region(printer, mica_op_region(op, 0), MICA_REGION_NO_ARGUMENTS | MICA_REGION_INDENTED);
}

void linalg_print_map(mica_printer *printer, const mica_op *op) {
  const bool is_short = print_payload(printer, find_payload(op, false));
  print_operands(printer, op);
  mica_print_attr_dict(printer, op, NULL, false);
  if (!is_short)
    print_spelled_body(printer, op);
}

void linalg_print_reduce(mica_printer *printer, const mica_op *op) {
  const bool is_short = print_payload(printer, find_payload(op, true));
  print_dimensions(printer, op, "dimensions");
  if (!is_short)
    print_spelled_body(printer, op);
}

// Names

static void name_arguments(mica_printer *printer, const mica_op *op, mica_str output) {
  const mica_block *body = mica_op_entry(op, 0);
  const size_t input_count = mica_op_field_count(op, "inputs");
  for (size_t i = 0; i < mica_block_argument_count(body); i++)
    mica_printer_name_value(printer, mica_block_argument(body, i), i < input_count ? MICA_STR("in") : output);
}

void linalg_name_generic_values(mica_printer *printer, const mica_op *op) {
  name_arguments(printer, op, MICA_STR("out"));
}

void linalg_name_map_values(mica_printer *printer, const mica_op *op) {
  if (mica_op_result_count(op))
    mica_printer_name_value(printer, mica_op_result(op, 0), MICA_STR("mapped"));
  name_arguments(printer, op, MICA_STR("init"));
}

void linalg_name_reduce_values(mica_printer *printer, const mica_op *op) {
  if (mica_op_result_count(op))
    mica_printer_name_value(printer, mica_op_result(op, 0), MICA_STR("reduced"));
  name_arguments(printer, op, MICA_STR("init"));
}

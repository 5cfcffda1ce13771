// Printing ops, blocks and regions, once their values have names.
#ifndef MICA_OPS_OPS_H
#define MICA_OPS_OPS_H

#include "attrs/attrs.h"
#include "ops/names.h"

// Verifies an op and names its values, for an open printer that is to print it.
void printer_prepare_for_op(mica_printer *printer, const mica_op *op);
// The same as `print_op`, for the op that the printer was prepared for.
void print_root(mica_printer *printer, const mica_op *op);

// With its aliases and resources, also if it is in a block.
bool print_op_as_file(const mica_op *op, mica_write_fn write, void *user_data);

// An op from its results to its location and comments, with no indentation or line break.
void print_op(mica_printer *printer, const mica_op *op);
// The same without its results and what trails it, as a wrapper shows it.
void print_wrapped_op(mica_printer *printer, const mica_op *op);
// From the name on.
void print_generic_op(mica_printer *printer, const mica_op *op);
// What follows the name.
void print_op_by_format(mica_printer *printer, const mica_op *op);
// Visits what the generic form holds, in the order in which MLIR gives it aliases.
void rehearse_generic_op(mica_printer *printer, const mica_op *op);

// Beside the public `mica_region_style`s: an empty entry block has a label, which tells it from no block.
enum { REGION_LABEL_IF_EMPTY = 1 << 8 };
// Whole lines.
// Each on a line, up to `end`.
void print_ops(mica_printer *printer, const mica_op *first, const mica_op *end);
void print_block(mica_printer *printer, const mica_block *block, bool has_label, bool has_terminator);

// Values

void print_unusual_value(mica_printer *printer, const mica_value *value);

static inline void print_value(mica_printer *printer, const mica_value *value) {
  if (UNLIKELY(!printer->has_plain_names || !value || code_of(printer, value) & (NAME_FORM_MASK | NAME_LEADS_GROUP))) {
    print_unusual_value(printer, value);
    return;
  }
  const uint32_t number = payload_of(code_of(printer, value));
  char *next = output_reserve(&printer->out);
  *next = '%';
  printer->out.next = spell_unsigned(next + 1, number);
}

static inline void print_type_of(mica_printer *printer, const mica_value *value) {
  print_type(printer, value ? value->type : NULL);
}

// `%0, %name:2 = `
void print_results(mica_printer *printer, const mica_op *op);

// Each with commas between. `role` is FIELD_OPERAND or FIELD_RESULT.
void print_operands(mica_printer *printer, const mica_op *op, mica_range range);
void print_types_of(mica_printer *printer, const mica_op *op, field_role role, mica_range range);
// What follows the arrow of a function type.
void print_output_types_of(mica_printer *printer, const mica_op *op, field_role role, mica_range range);

// The entries of an index list, and an ELEMENT_AFFINE_EXPRS or ELEMENT_AFFINE_APPLY.
void print_index_list(mica_printer *printer, const mica_op *op, const field *list);
void print_affine_element(mica_printer *printer, const mica_op *op, const format_element *element);

// Dictionaries

// Which of an op's attributes a dictionary shows.
typedef struct attr_filter {
  bool has_properties, has_discardable;
  bool has_defaults;         // Also properties that have their default value.
  const bool *is_left_out;   // For each property, or NULL.
  const char *const *elided; // Names that end with NULL, or NULL.
  bool omits_segment_sizes;
} attr_filter;

// Writes those attributes in order of name between `opening` and `closing`, or nothing if there are none.
void print_op_attrs(mica_printer *printer, const mica_op *op, const attr_filter *filter, const char *opening,
                    const char *closing);

// Comments

void print_op_users(mica_printer *printer, const mica_op *op);
// A line for each argument.
void print_argument_users(mica_printer *printer, const mica_block *block);

// Verifies an op quietly. If it is broken, has the printer use the generic form and show why.
void printer_verify(mica_printer *printer, const mica_op *op);
// Whether an op has no regions and passes the verifier.
bool is_sound_alone(const mica_op *op);
// The verifier's complaint, if it is about this op or there is no later op to be about.
void print_complaint(mica_printer *printer, const mica_op *op, bool is_last);
// A line that says so, if the block lacks a terminator that it needs.
void print_missing_terminator(mica_printer *printer, const mica_block *block);

#endif

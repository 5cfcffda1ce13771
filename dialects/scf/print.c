// Writes the `scf` ops that parse.c reads.
#include "ops.h"

#include <mica/print.h>

static void print_operand(mica_printer *printer, const char *before, const mica_op *op, size_t index) {
  mica_print_text(printer, before);
  mica_print_value(printer, mica_op_operand(op, index));
}

static void print_region(mica_printer *printer, const char *before, const mica_op *op, size_t index, uint32_t style) {
  mica_print_text(printer, before);
  mica_print_region(printer, mica_op_region(op, index), style);
}

// An op with no results leaves out its `scf.yield`.
static uint32_t body_style(const mica_op *op) {
  return MICA_REGION_NO_ARGUMENTS | (mica_op_result_count(op) ? 0 : MICA_REGION_NO_TERMINATOR);
}

static const mica_type **result_types(const mica_op *op) {
  return mica_value_types(mica_op_results(op), mica_op_result_count(op));
}

// ` -> (types)`, or nothing.
static void print_results_in_parentheses(mica_printer *printer, const mica_op *op) {
  if (!mica_op_result_count(op))
    return;
  mica_print_text(printer, " -> (");
  mica_print_types(printer, result_types(op), mica_op_result_count(op));
  mica_print_text(printer, ")");
}

// `keyword(%argument = %operand, ...)` after a space, or nothing.
static void print_initial(mica_printer *printer, const mica_op *op, const char *keyword) {
  size_t count;
  mica_value **initial = mica_op_field_values(op, "initial", &count);
  if (!count)
    return;
  const mica_block *body = mica_op_entry(op, 0);
  mica_print_text(printer, " ");
  mica_print_text(printer, keyword);
  for (size_t i = 0; i < count; i++) {
    mica_print_text(printer, i ? ", " : "(");
    mica_print_value(printer, mica_block_argument(body, mica_block_argument_count(body) - count + i));
    mica_print_text(printer, " = ");
    mica_print_value(printer, initial[i]);
  }
  mica_print_text(printer, ")");
}

void mica_scf_print_carried(mica_printer *printer, const mica_op *loop, const char *keyword) {
  print_initial(printer, loop, keyword);
  print_results_in_parentheses(printer, loop);
}

void scf_print_for(mica_printer *printer, const mica_op *op) {
  const mica_value *counter = mica_block_argument(mica_op_entry(op, 0), 0);
  mica_print_text(printer, scf_loop_sign(op) == MICA_AS_UNSIGNED ? " unsigned " : " ");
  mica_print_value(printer, counter);
  print_operand(printer, " = ", op, FOR_LOWER);
  print_operand(printer, " to ", op, FOR_UPPER);
  print_operand(printer, " step ", op, FOR_STEP);
  mica_scf_print_carried(printer, op, "iter_args");
  if (mica_type_kind_of(mica_value_type(counter)) != MICA_TYPE_INDEX) {
    mica_print_text(printer, "  : ");
    mica_print_type(printer, mica_value_type(counter));
  }
  print_region(printer, " ", op, 0, body_style(op));
  mica_print_attr_dict(printer, op, (const char *const[]){"unsignedCmp", NULL}, false);
}

void scf_print_if(mica_printer *printer, const mica_op *op) {
  print_operand(printer, " ", op, 0);
  print_results_in_parentheses(printer, op);
  print_region(printer, " ", op, IF_THEN, body_style(op));
  if (mica_op_entry(op, IF_ELSE))
    print_region(printer, " else ", op, IF_ELSE, body_style(op));
  mica_print_attr_dict(printer, op, NULL, false);
}

void scf_print_while(mica_printer *printer, const mica_op *op) {
  print_initial(printer, op, "");
  mica_print_text(printer, " : (");
  mica_print_value_types(printer, mica_op_operands(op), mica_op_operand_count(op));
  mica_print_text(printer, ") -> ");
  mica_print_result_types(printer, result_types(op), mica_op_result_count(op));
  print_region(printer, " ", op, WHILE_BEFORE, MICA_REGION_NO_ARGUMENTS);
  print_region(printer, " do ", op, WHILE_AFTER, MICA_REGION_WHOLE);
  mica_print_attr_dict(printer, op, NULL, true);
}

static void print_field(mica_printer *printer, const char *opening, const mica_op *op, const char *field) {
  size_t count;
  mica_value **values = mica_op_field_values(op, field, &count);
  if (!count)
    return;
  mica_print_text(printer, opening);
  mica_print_values(printer, values, count);
  mica_print_text(printer, ")");
}

void scf_print_parallel(mica_printer *printer, const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  mica_print_text(printer, " (");
  mica_print_values(printer, mica_block_arguments(body), mica_block_argument_count(body));
  print_field(printer, ") = (", op, "lower");
  print_field(printer, " to (", op, "upper");
  print_field(printer, " step (", op, "step");
  print_field(printer, " init (", op, "initial");
  mica_print_arrow_types(printer, op);
  print_region(printer, " ", op, 0, MICA_REGION_NO_ARGUMENTS);
  mica_print_attr_dict(printer, op, NULL, false);
}

static void print_indices(mica_printer *printer, const char *opening, const mica_op *op, const char *field) {
  size_t count;
  const mica_index *entries = mica_op_indices(op, field, &count);
  mica_print_text(printer, opening);
  mica_print_indices(printer, entries, count);
  mica_print_text(printer, ")");
}

static bool is_always(const mica_op *op, const char *field, int64_t constant) {
  size_t count;
  mica_index *entries = mica_op_indices(op, field, &count);
  mica_indices_absorb_constants(entries, count, MICA_REFUSE_NONE);
  for (size_t i = 0; i < count; i++)
    if (entries[i].value || entries[i].constant != constant)
      return false;
  return true;
}

void scf_print_forall(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, " (");
  mica_print_values(printer, mica_block_arguments(mica_op_entry(op, 0)), scf_forall_rank(op));
  if (is_always(op, "lower", 0) && is_always(op, "step", 1)) {
    print_indices(printer, ") in (", op, "upper");
  } else {
    print_indices(printer, ") = (", op, "lower");
    print_indices(printer, " to (", op, "upper");
    print_indices(printer, " step (", op, "step");
  }
  mica_scf_print_carried(printer, op, "shared_outs");
  print_region(printer, " ", op, 0, body_style(op));
  mica_print_attr_dict(printer, op, (const char *const[]){"staticLowerBound", "staticUpperBound", "staticStep", NULL},
                       false);
}

void scf_print_execute_region(mica_printer *printer, const mica_op *op) {
  mica_print_arrow_types(printer, op);
  print_region(printer, mica_op_attr(op, "no_inline") ? " no_inline " : " ", op, 0, MICA_REGION_NO_ARGUMENTS);
  mica_print_attr_dict(printer, op, (const char *const[]){"no_inline", NULL}, false);
}

void scf_print_cases(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  const mica_attr *cases = mica_op_attr(op, fields[0]);
  for (size_t i = 0; i < mica_elements_count(cases); i++) {
    mica_print_newline(printer, 0);
    mica_print_text(printer, "case ");
    mica_print_int(printer, mica_elements_int(cases, i));
    print_region(printer, " ", op, SWITCH_CASES + i, MICA_REGION_NO_ARGUMENTS);
  }
}

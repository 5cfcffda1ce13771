// Writes the `affine` ops that parse.c reads.
#include "ops.h"

#include <mica/print.h>
#include <mica/scf.h>

// An op with no results leaves out its `affine.yield`.
static void print_region(mica_printer *printer, const char *before, const mica_op *op, size_t index) {
  mica_print_text(printer, before);
  mica_print_region(printer, mica_op_region(op, index),
                    MICA_REGION_NO_ARGUMENTS | (mica_op_result_count(op) ? 0 : MICA_REGION_NO_TERMINATOR));
}

// Ends a list, and writes the types of the op's results.
static void print_results_after_list(mica_printer *printer, const mica_op *op) {
  if (!mica_op_result_count(op))
    return;
  mica_print_text(printer, ") -> (");
  mica_print_value_types(printer, mica_op_results(op), mica_op_result_count(op));
  mica_print_text(printer, ")");
}

static void print_applied(mica_printer *printer, const applied_map *applied) {
  mica_print_attr(printer, applied->map);
  mica_print_affine_operands(printer, applied->map, applied->inputs, applied->count);
}

static void print_bound(mica_printer *printer, const mica_op *op, size_t slot, const char *keyword) {
  const applied_map bound = affine_get_map(op, slot);
  const mica_attr *only = mica_attr_child_count(bound.map) == 1 ? mica_attr_child(bound.map, 0) : NULL;
  if (mica_affine_kind_of(only) == MICA_AFFINE_CONSTANT && !bound.count) {
    mica_print_int(printer, mica_affine_value(only));
  } else if (mica_affine_kind_of(only) == MICA_AFFINE_SYMBOL && bound.count == 1) {
    mica_print_value(printer, bound.inputs[0]);
  } else {
    mica_print_text(printer, only ? "" : keyword);
    print_applied(printer, &bound);
  }
}

void affine_print_for(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, " ");
  const mica_value *counter = mica_block_argument(mica_op_entry(op, 0), 0);
  mica_print_value(printer, counter);
  mica_print_argument_loc(printer, counter);
  mica_print_text(printer, " = ");
  print_bound(printer, op, LOWER_BOUND, "max ");
  mica_print_text(printer, " to ");
  print_bound(printer, op, UPPER_BOUND, "min ");
  if (!mica_attr_is_int(mica_op_attr(op, "step"), 1)) {
    mica_print_text(printer, " step ");
    mica_print_int(printer, mica_attr_int_value(mica_op_attr(op, "step")));
  }
  mica_scf_print_carried(printer, op, "iter_args");
  print_region(printer, " ", op, 0);
  mica_print_attr_dict(printer, op, (const char *const[]){"lowerBoundMap", "upperBoundMap", "step", NULL}, false);
}

void affine_print_if(mica_printer *printer, const mica_op *op) {
  const applied_map condition = affine_get_map(op, 0);
  mica_print_text(printer, " ");
  print_applied(printer, &condition);
  mica_print_arrow_types(printer, op);
  print_region(printer, " ", op, IF_THEN);
  if (mica_op_entry(op, IF_ELSE))
    print_region(printer, " else ", op, IF_ELSE);
  mica_print_attr_dict(printer, op, (const char *const[]){"condition", NULL}, false);
}

static void print_bounds(mica_printer *printer, const char *before, const mica_op *op, size_t slot) {
  const applied_map bounds = affine_get_map(op, slot);
  mica_print_text(printer, before);
  mica_print_affine_bounds(printer, bounds.map, bounds.inputs, bounds.count, slot == LOWER_BOUND ? "max" : "min",
                           affine_bound_groups(op, slot));
}

static void print_steps(mica_printer *printer, const mica_attr *steps) {
  bool are_ones = true;
  for (size_t i = 0; i < mica_attr_child_count(steps); i++)
    are_ones &= mica_attr_is_int(mica_attr_child(steps, i), 1);
  for (size_t i = 0; !are_ones && i < mica_attr_child_count(steps); i++) {
    mica_print_text(printer, i ? ", " : ") step (");
    mica_print_int(printer, mica_attr_int_value(mica_attr_child(steps, i)));
  }
}

void affine_print_parallel(mica_printer *printer, const mica_op *op) {
  static const char *const shown[] = {
      "reductions", "lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups", "steps", NULL};
  const mica_block *body = mica_op_entry(op, 0);
  mica_print_text(printer, " (");
  mica_print_values(printer, mica_block_arguments(body), mica_block_argument_count(body));
  print_bounds(printer, ") = (", op, LOWER_BOUND);
  print_bounds(printer, ") to (", op, UPPER_BOUND);
  print_steps(printer, mica_op_attr(op, "steps"));
  mica_print_text(printer, ")");
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    mica_print_text(printer, i ? ", " : " reduce (");
    mica_print_string(printer, mica_str_from(mica_reduction_name(affine_reduction_at(op, i))));
  }
  print_results_after_list(printer, op);
  print_region(printer, " ", op, 0);
  mica_print_attr_dict(printer, op, shown, false);
}

void affine_print_dma(mica_printer *printer, const mica_op *op) {
  mica_value **next = mica_op_operands(op), **end = next + mica_op_operand_count(op), *buffers[DMA_BUFFER_LIMIT];
  size_t count = 0;
  mica_print_text(printer, " ");
  for (; affine_slot_at(op, count); count++) {
    const applied_map indices = affine_get_map(op, count);
    mica_print_value(printer, buffers[count] = *next);
    mica_print_text(printer, "[");
    mica_print_affine_exprs(printer, indices.map, indices.inputs, indices.count);
    mica_print_text(printer, "], ");
    next += 1 + indices.count;
  }
  mica_print_values(printer, next, (size_t)(end - next));
  mica_print_text(printer, " : ");
  mica_print_value_types(printer, buffers, count);
}

void affine_print_disjoint(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  mica_print_text(printer, affine_is_disjoint(op) ? " disjoint" : "");
}

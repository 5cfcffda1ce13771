// The analysis of integer ranges. Ops state their ranges by an interface, and loops their bounds.
#include "dataflow/ranges.h"

#include "ir/data_layout.h"
#include "ir/misuse.h"

#include <mica/core.h>
#include <mica/range.h>

enum { WIDEST = 64 };

typedef struct analysis {
  mica_int_range full[WIDEST + 1]; // By width, filled in when first needed.
} analysis;

static const mica_int_range *full_range(mica_dataflow *flow, const mica_value *value) {
  const mica_type *type = mica_value_type(value), *scalar = mica_type_scalar(type);
  const bool is_tracked = !mica_type_float_format(scalar) && mica_type_width(scalar) <= WIDEST &&
                          mica_type_kind_of(type) != MICA_TYPE_MEMREF;
  const uint32_t width = is_tracked ? mica_type_width(scalar) : 0;
  mica_int_range *full = &((analysis *)mica_dataflow_user_data(flow))->full[width];
  if (!full->umax)
    mica_int_range_set_full(full, width);
  return full;
}

static const void *unknown(mica_dataflow *flow, const mica_value *value) {
  return full_range(flow, value);
}

static const mica_int_range *keep(mica_dataflow *flow, const mica_int_range *range) {
  mica_int_range *kept = MICA_NEW(mica_dataflow_arena(flow), mica_int_range, 1);
  *kept = *range;
  return kept;
}

static const void *join(mica_dataflow *flow, const void *known, const void *arriving) {
  mica_int_range joined = *(const mica_int_range *)known;
  return mica_int_range_include(&joined, arriving) ? keep(flow, &joined) : known;
}

// A bound that has moved goes all the way.
static const void *widen(mica_dataflow *flow, const void *known, const void *grown) {
  const mica_int_range *before = known, *after = grown;
  mica_int_range wide;
  mica_int_range_set_full(&wide, after->width);
  mica_int_range_bound(&wide, after->smin < before->smin ? INT64_MIN : after->smin,
                       after->smax > before->smax ? INT64_MAX : after->smax);
  mica_int_range_bound_unsigned(&wide, after->umin < before->umin ? 0 : after->umin,
                                after->umax > before->umax ? UINT64_MAX : after->umax);
  mica_int_range_include(&wide, after);
  return keep(flow, &wide);
}

static const mica_attr *constant_of(mica_dataflow *flow, const mica_value *value, const void *fact) {
  const mica_int_range *range = fact;
  (void)flow;
  if (!range->width || (range->smin != range->smax && range->umin != range->umax))
    return NULL;
  return mica_attr_int(mica_value_type(value), range->smin == range->smax ? range->smin : (int64_t)range->umin);
}

// The range that covers a number, or all the numbers of dense elements.
static mica_int_range range_of_constant(mica_dataflow *flow, const mica_value *value) {
  const mica_attr *constant = mica_value_constant(value);
  const mica_int_range *full = full_range(flow, value);
  mica_int_range found = *full;
  mica_number number = {0};
  const bool is_single = full->width && mica_attr_get_number(constant, &number);
  const uint64_t count = is_single ? 1 : full->width ? mica_elements_count(constant) : 0;
  for (uint64_t i = 0; i < count && (is_single || mica_elements_get_number(constant, i, &number)); i++) {
    const int64_t as_signed = mica_int_get(&number);
    const uint64_t as_unsigned = mica_int_get_unsigned(&number);
    const mica_int_range element = {full->width, as_signed, as_signed, as_unsigned, as_unsigned};
    if (i == 0)
      found = element;
    mica_int_range_include(&found, &element);
  }
  return found;
}

// The fact of an index has 64 bits. Hooks see it at the width that the data layout gives.
static void narrow_to_layout(mica_int_range *range, const mica_value *value) {
  if (context_may_have_layout(value_context(value)) && range->width > mica_value_width(value))
    mica_int_range_resize(range, range, mica_value_width(value), MICA_AS_SIGNED);
}

static void extend_to_fact(mica_dataflow *flow, mica_int_range *range, const mica_value *value) {
  if (context_may_have_layout(value_context(value)) && range->width < full_range(flow, value)->width)
    mica_int_range_resize(range, range, full_range(flow, value)->width, MICA_AS_SIGNED);
}

// In the scratch arena. NULL if some operand has no fact.
static const mica_int_range *operand_ranges(mica_dataflow *flow, const mica_op *op, const void *const *facts) {
  mica_int_range *ranges = MICA_SCRATCH(mica_op_context(op), mica_int_range, mica_op_operand_count(op) + 1);
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const mica_value *operand = mica_op_operand(op, i);
    if (facts)
      ranges[i] = *(const mica_int_range *)facts[i];
    else if (mica_value_constant(operand))
      ranges[i] = range_of_constant(flow, operand);
    else if (mica_dataflow_fact(flow, operand))
      ranges[i] = *(const mica_int_range *)mica_dataflow_fact(flow, operand);
    else
      return NULL;
    narrow_to_layout(&ranges[i], operand);
  }
  return ranges;
}

static bool transfer(mica_dataflow *flow, const mica_op *op, const void *const *inputs, const void **outputs) {
  const mica_int_range_interface *interface = mica_op_interface(op, MICA_INTERFACE_INT_RANGE);
  const bool infers = interface && interface->infer;
  if (!infers && !mica_op_has_trait(op, MICA_TRAIT_CONSTANT))
    return false;
  mica_int_range *results = MICA_NEW(mica_dataflow_arena(flow), mica_int_range, mica_op_result_count(op));
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    results[i] = infers ? *full_range(flow, mica_op_result(op, i)) : range_of_constant(flow, mica_op_result(op, i));
    narrow_to_layout(&results[i], op_result(op, i));
    outputs[i] = &results[i];
  }
  if (infers)
    interface->infer(op, operand_ranges(flow, op, inputs), results);
  for (size_t i = 0; i < op_result_count(op); i++)
    extend_to_fact(flow, &results[i], op_result(op, i));
  return true;
}

// Loop counters

// `full` is the range of the counter's type.
static mica_int_range range_of_bound(const mica_op *loop, const mica_int_range *operands, mica_folded bound,
                                     mica_int_range full) {
  for (size_t i = 0; bound.value && i < op_operand_count(loop); i++)
    if (op_operand(loop, i) == bound.value && operands[i].width == full.width)
      return operands[i];
  int64_t constant;
  if (mica_attr_get_int(bound.constant, &constant))
    mica_int_range_bound(&full, constant, constant);
  return full;
}

// The last value that steps from `first` reach below `limit`, which is above it in the loop's own order.
static uint64_t last_below(uint64_t first, uint64_t limit, uint64_t step) {
  return limit - 1 - (limit - 1 - first) % step;
}

static void infer_counter(const mica_op *loop, const mica_int_range *operands, const mica_counter *counter,
                          mica_int_range *range) {
  const mica_int_range lower = range_of_bound(loop, operands, counter->lower, *range),
                       upper = range_of_bound(loop, operands, counter->upper, *range),
                       step = range_of_bound(loop, operands, counter->step, *range);
  const uint64_t stride = lower.umin == lower.umax && step.smin == step.smax && step.smin > 0 ? step.umin : 1;
  if (counter->sign == MICA_AS_SIGNED && lower.smin < upper.smax)
    mica_int_range_bound(range, lower.smin, (int64_t)last_below((uint64_t)lower.smin, (uint64_t)upper.smax, stride));
  else if (counter->sign == MICA_AS_UNSIGNED && lower.umin < upper.umax)
    mica_int_range_bound_unsigned(range, lower.umin, last_below(lower.umin, upper.umax, stride));
}

void ranges_infer_argument(const mica_op *op, const mica_int_range *operands, const mica_value *argument,
                           mica_int_range *range) {
  const mica_int_range_interface *interface = mica_op_interface(op, MICA_INTERFACE_INT_RANGE);
  mica_counter counter;
  if (mica_op_loop_counter(op, argument->index, &counter) && counter.value == argument)
    infer_counter(op, operands, &counter, range);
  if (interface && interface->infer_argument)
    interface->infer_argument(op, operands, argument, range);
}

static const void *control(mica_dataflow *flow, const mica_op *op, const mica_value *argument) {
  const mica_int_range_interface *interface = mica_op_interface(op, MICA_INTERFACE_INT_RANGE);
  mica_counter counter;
  const bool infers = interface && interface->infer_argument,
             counts = mica_op_loop_counter(op, argument->index, &counter) && counter.value == argument;
  const mica_int_range *operands = infers || counts ? operand_ranges(flow, op, NULL) : NULL;
  if (!operands)
    return NULL;
  mica_int_range range = *full_range(flow, argument);
  narrow_to_layout(&range, argument);
  ranges_infer_argument(op, operands, argument, &range);
  extend_to_fact(flow, &range, argument);
  return keep(flow, &range);
}

mica_dataflow *mica_dataflow_solve_ranges(const mica_op *root, mica_arena *arena) {
  analysis *state = MICA_NEW(arena, analysis, 1);
  const mica_dataflow_def def = {MICA_DATAFLOW,           .unknown = unknown, .join = join,
                                 .transfer = transfer,    .control = control, .widen = widen,
                                 .constant = constant_of, .user_data = state};
  return USABLE(root) ? mica_dataflow_solve(&def, root, arena) : NULL;
}

mica_value *ranges_simplify(mica_dataflow *flow, const mica_op *op) {
  const mica_int_range_interface *interface = mica_op_interface(op, MICA_INTERFACE_INT_RANGE);
  const mica_int_range *operands = interface && interface->simplify ? operand_ranges(flow, op, NULL) : NULL;
  return operands ? interface->simplify(op, operands) : NULL;
}

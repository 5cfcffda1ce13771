// The range of a loop's counter.
#include "ops.h"

// The last value that steps from `first` reach below `limit`, which is above it in the loop's own order.
static uint64_t last_below(uint64_t first, uint64_t limit, uint64_t step) {
  return limit - 1 - (limit - 1 - first) % step;
}

static void infer_counter(const mica_op *op, const mica_int_range *in, const mica_value *argument,
                          mica_int_range *range) {
  const mica_int_range *lower = &in[FOR_LOWER], *upper = &in[FOR_UPPER], *step = &in[FOR_STEP];
  if (mica_value_index(argument) != 0)
    return;
  const uint64_t stride = lower->umin == lower->umax && step->smin == step->smax && step->smin > 0 ? step->umin : 1;
  if (scf_loop_sign(op) == MICA_AS_SIGNED && lower->smin < upper->smax)
    mica_int_range_bound(range, lower->smin, (int64_t)last_below((uint64_t)lower->smin, (uint64_t)upper->smax, stride));
  else if (scf_loop_sign(op) == MICA_AS_UNSIGNED && lower->umin < upper->umax)
    mica_int_range_bound_unsigned(range, lower->umin, last_below(lower->umin, upper->umax, stride));
}

const mica_int_range_interface scf_for_range = {MICA_IMPLEMENT_INT_RANGE, .infer_argument = infer_counter};

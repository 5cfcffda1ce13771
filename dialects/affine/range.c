// The ranges of the results of maps, and of the counters that maps bound.
#include "ops.h"

// Bounds the least or the greatest of some results of a map.
static mica_affine_bounds bound_choice(const mica_attr *map, const mica_int_range *operands, mica_range chosen,
                                       affine_choice choice) {
  const size_t count = affine_input_count(map);
  mica_affine_bounds *inputs =
      MICA_SCRATCH(mica_attr_context(map), mica_affine_bounds, count + mica_attr_child_count(map));
  for (size_t i = 0; i < count; i++)
    inputs[i] = (mica_affine_bounds){operands[i].smin, operands[i].smax, 0};
  mica_affine_find_bounds(map, inputs, inputs + count);
  const mica_affine_bounds *results = inputs + count + chosen.start;
  mica_affine_bounds bounds = results[0];
  for (size_t i = 1; i < chosen.count; i++) {
    bounds.min = affine_choose((const int64_t[]){bounds.min, results[i].min}, 2, choice);
    bounds.max = affine_choose((const int64_t[]){bounds.max, results[i].max}, 2, choice);
  }
  return bounds;
}

static void infer_function(const mica_op *op, const mica_int_range *operands, mica_int_range *results) {
  const mica_attr *map = affine_map_at(op, 0);
  const mica_affine_bounds bounds =
      bound_choice(map, operands, (mica_range){0, mica_attr_child_count(map)}, affine_slot_at(op, 0)->choice);
  mica_int_range_bound(results, bounds.min, bounds.max);
}

static void infer_counter(const mica_op *op, const mica_int_range *operands, const mica_value *argument,
                          mica_int_range *range) {
  if (!affine_is_counter(argument))
    return;
  const size_t counter = mica_value_index(argument);
  const mica_attr *lower = affine_map_at(op, LOWER_BOUND), *upper = affine_map_at(op, UPPER_BOUND);
  const int64_t first =
      bound_choice(lower, operands, affine_counter_bound(op, LOWER_BOUND, counter), TAKES_GREATEST).min;
  const int64_t limit = bound_choice(upper, operands + affine_input_count(lower),
                                     affine_counter_bound(op, UPPER_BOUND, counter), TAKES_LEAST)
                            .max;
  if (first < limit)
    mica_int_range_bound(range, first, limit - 1);
}

const mica_int_range_interface affine_function_range = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_function};
const mica_int_range_interface affine_counter_range = {MICA_IMPLEMENT_INT_RANGE, .infer_argument = infer_counter};

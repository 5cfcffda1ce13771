// The maps that ops hold, as the dependence analysis asks for them (mica/dependence.h).
#include "ops.h"

static bool describe_map(const mica_op *op, mica_applied_map *map) {
  const applied_map applied = affine_get_map(op, 0);
  *map = (mica_applied_map){applied.map, applied.inputs};
  return true;
}

static mica_applied_map describe_bound(const mica_op *loop, size_t slot, size_t counter) {
  const applied_map applied = affine_get_map(loop, slot);
  const mica_range range = affine_counter_bound(loop, slot, counter);
  const mica_attr **results = MICA_SCRATCH(mica_op_context(loop), const mica_attr *, range.count + 1);
  for (size_t i = 0; i < range.count; i++)
    results[i] = mica_attr_child(applied.map, range.start + i);
  return (mica_applied_map){affine_with_results(applied.map, results, range.count), applied.inputs};
}

static bool describe_bounds(const mica_op *loop, size_t counter, mica_applied_map *lower, mica_applied_map *upper) {
  *lower = describe_bound(loop, LOWER_BOUND, counter);
  *upper = describe_bound(loop, UPPER_BOUND, counter);
  return true;
}

// A vector runs through the innermost dimensions.
static int64_t vector_extent(const mica_op *op, size_t dimension) {
  const mica_type *vector = mica_op_field_type(op, mica_op_result_count(op) ? "result" : "value");
  const size_t rank = mica_type_rank(vector), left = mica_attr_child_count(affine_map_at(op, 0)) - dimension;
  return left > rank ? 1 : mica_type_element_count(vector) < 0 ? MICA_DYNAMIC : mica_type_shape(vector)[rank - left];
}

const mica_affine_interface affine_least_form = {MICA_IMPLEMENT_AFFINE, .result = describe_map};
const mica_affine_interface affine_greatest_form = {MICA_IMPLEMENT_AFFINE, .result = describe_map,
                                                    .takes_greatest = true};
const mica_affine_interface affine_condition_form = {MICA_IMPLEMENT_AFFINE, .condition = describe_map};
const mica_affine_interface affine_loop_form = {MICA_IMPLEMENT_AFFINE, .bounds = describe_bounds};

#define SUBSCRIPTS MICA_IMPLEMENT_SUBSCRIPTS, .memref = "memref", .indices = "indices", .map = "map"

const mica_subscripts_interface affine_subscripts = {SUBSCRIPTS};
const mica_subscripts_interface affine_vector_subscripts = {SUBSCRIPTS, .extent = vector_extent};

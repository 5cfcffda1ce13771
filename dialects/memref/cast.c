// Which types `memref.cast` may go between: those that no size, stride or offset tells apart.
#include "ops.h"

static bool numbers_agree(const int64_t *a, const int64_t *b, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (a[i] != b[i] && a[i] != MICA_DYNAMIC && b[i] != MICA_DYNAMIC)
      return false;
  return true;
}

static bool layouts_agree(const mica_type *source, const mica_type *target) {
  if (mica_type_layout(source) == mica_type_layout(target))
    return true;
  const size_t rank = mica_type_rank(source);
  int64_t *from = memref_strides(source), *to = memref_strides(target);
  if (!from || !to)
    return false;
  // A dimension with one element never uses its stride.
  for (size_t i = 0; i < rank; i++)
    if (mica_type_shape(source)[i] == 1 || mica_type_shape(target)[i] == 1)
      from[i] = MICA_DYNAMIC;
  return numbers_agree(from, to, rank + 1);
}

// The reason why a cast is not allowed, or NULL.
static const char *cast_obstacle(const mica_type *source, const mica_type *target) {
  if (!is_known(source) || !is_known(target))
    return NULL;
  if (mica_type_element(source) != mica_type_element(target))
    return "their elements differ";
  if (mica_type_memory_space(source) != mica_type_memory_space(target))
    return "their memory spaces differ";
  if (mica_type_rank(source) == MICA_UNRANKED || mica_type_rank(target) == MICA_UNRANKED)
    return mica_type_rank(source) == mica_type_rank(target) ? "neither has a rank" : NULL;
  if (!mica_type_shapes_agree(source, target))
    return "their shapes differ";
  return layouts_agree(source, target) ? NULL : "their layouts differ";
}

bool memref_can_cast(const mica_type *source, const mica_type *target) {
  return !cast_obstacle(source, target);
}

bool memref_verify_cast(const mica_op *op) {
  const mica_type *source = mica_value_type(mica_op_operand(op, 0)), *target = mica_value_type(mica_op_result(op, 0));
  const char *obstacle = cast_obstacle(source, target);
  return !obstacle || MICA_OP_ERROR(op, "cannot cast {} to {}: {}", source, target, obstacle);
}

// Bounds on indices and on the sizes of tensors and buffers, where some op runs.
//
// A question follows definitions back for a bounded number of steps, by the interfaces for loops, shapes, integer
// ranges and affine functions, and takes in the loops and conditions around the op. As mica/dependence.h does, it takes
// it that index arithmetic does not wrap. Each value that is asked about must be one that the op could use.
#ifndef MICA_BOUNDS_H
#define MICA_BOUNDS_H

#include <mica/affine.h>
#include <mica/dependence.h>
#include <mica/shape.h>

// A `mica_size` here is a constant, any index value, or a dimension of a ranked value. Anything else has no bounds.

// Finds constants that it lies between whenever `at` runs. Nothing is said of what it is a multiple of.
MICA_API void mica_size_find_bounds(const mica_size *size, const mica_op *at, mica_affine_bounds *bounds);
// Whether `a <= b` can be proved whenever `at` runs.
MICA_API bool mica_size_is_at_most(const mica_size *a, const mica_size *b, const mica_op *at);
// Finds such constants for each result of a map, or the left side of each constraint of a set.
MICA_API void mica_applied_map_find_bounds(const mica_applied_map *applied, const mica_op *at,
                                           mica_affine_bounds *results);
// False if the bounds and conditions around an op are found to contradict each other.
MICA_API bool mica_op_may_run(const mica_op *op);

#define MICA_IMPLEMENT_SIZE_SUM MICA_IMPLEMENT(mica_size_sum_interface, "mica.size_sum")

// For an op with a result whose sizes are sums, as those of a padded tensor are.
typedef struct mica_size_sum_interface {
  MICA_INTERFACE_HEADER;
  // Describes the addend at `index` of the size of a dimension, or returns false past the last. With no addend the
  // size is unknown. It may use the scratch arena.
  bool (*addend)(const mica_value *result, size_t dimension, size_t index, mica_size *addend);
  void *user_data;
} mica_size_sum_interface;

#endif

// One description for every op that reads or writes a subset, whichever interfaces say so.
#ifndef MICA_TRANSFORMS_SUBSETS_SUBSET_H
#define MICA_TRANSFORMS_SUBSETS_SUBSET_H

#include <mica/core.h>
#include <mica/subset.h>

// In one dimension, the indices from `base + first` to `base + last`. INT64_MIN and INT64_MAX are no bound.
typedef struct span {
  const mica_value *base; // NULL for zero.
  int64_t first, last;
} span;

typedef struct subset {
  mica_op *op;
  mica_use *whole;
  mica_use *written; // NULL if the op reads.
  const mica_type *part_type;
  const mica_subset_interface *hooks; // May be NULL.
  const span *spans;                  // For each dimension of the whole, in the scratch arena. NULL if not known.
} subset;

// The ids of the interfaces that are looked up by name.
typedef struct subset_interfaces {
  mica_interface subset, subscripts, affine;
} subset_interfaces;

subset_interfaces subset_interfaces_get(mica_context *context);
// False if the op does anything else.
bool subset_describe(const subset_interfaces *ids, mica_op *op, subset *found);

// These compare two subsets of one buffer, or of two tensors with one shape.
bool subsets_match(const subset_interfaces *ids, const subset *a, const subset *b);
bool subsets_are_disjoint(const subset *a, const subset *b);

#endif

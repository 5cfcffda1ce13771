// What one turn of a loop does to each tensor that the loop carries, and to each buffer from outside it.
#ifndef MICA_TRANSFORMS_SUBSETS_TRAIL_H
#define MICA_TRANSFORMS_SUBSETS_TRAIL_H

#include "transforms/subsets/subset.h"

#define NOT_CARRIED SIZE_MAX

typedef struct trail {
  mica_value *whole;              // The body's argument, or the buffer.
  size_t position;                // Among the carried values, or NOT_CARRIED for a buffer.
  MICA_VECTOR(subset) * accesses; // Each read comes after just the writes that it sees.
  const char *obstacle;           // Why those may not be all that happens to it. NULL if they are.
} trail;

// The trails of a loop whose body is one block, in the scratch arena.
mica_list *trails_find(const subset_interfaces *ids, const mica_op *loop);

#endif

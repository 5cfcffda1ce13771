// Which values an op may use, for a walk that goes through nested regions in order. Each answer takes constant time,
// however deep the op is: the blocks of the regions that the walk is inside are on a stack, and know their place on it.
#ifndef MICA_VERIFY_SCOPE_H
#define MICA_VERIFY_SCOPE_H

#include "ir/walk.h"
#include "verify/tree.h"

typedef struct open_block {
  const mica_block *block;
  tree_interval interval;
  size_t depth; // Of its region among the open ones.
} open_block;

typedef struct open_region {
  const mica_op *op; // The op that holds it.
  size_t first_block;
} open_region;

typedef struct scope {
  mica_context *context;
  tagger tags; // An open block's is its place in `blocks`.
  VECTOR(open_block) blocks;
  VECTOR(open_region) regions;
  struct mica_dominance *dominance; // For values from outside the walk, once there is one.
  mica_arena arena;
} scope;

void scope_enter(scope *open, const mica_region *region);
void scope_leave(scope *open);
void scope_free(scope *open);

bool scope_reaches_far(scope *open, const mica_value *value, const mica_op *user);

// Whether `user`, an op directly in the innermost region, may use `value`.
static inline bool scope_reaches(scope *open, const mica_value *value, const mica_op *user) {
  if (LIKELY(value_block(value) == user->block) && (value->is_argument || op_is_before(value_op(value), user)))
    return true;
  return scope_reaches_far(open, value, user);
}

// Says why the op may not use its operand. Returns false.
bool scope_report(const mica_op *user, size_t operand);

#endif

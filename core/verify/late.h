// Late checks: the rules of ops and types that wait until no type variable is involved.
#ifndef MICA_VERIFY_LATE_H
#define MICA_VERIFY_LATE_H

#include "ir/layout.h"

// The types and attributes whose late checks have passed in one walk. Zero is an empty set.
typedef struct late_memory {
  mica_arena *arena;
  mica_map *passed;
} late_memory;

// Whether `late_check` could find anything, at the cost of a few loads for most ops.
static inline bool late_may_apply(const mica_op *op) {
  unsigned contents = 0;
  for (size_t i = op->has_extra ? kind_slot_count(op->kind) : 1; i--;)
    contents |= op_slot(op, i) ? op_slot(op, i)->contents : 0;
  for (size_t i = 0; i < op_result_count(op); i++)
    contents |= as_attr(op_result(op, i)->type)->contents;
  return contents & CONTENT_LATE_CHECK || op_region_count(op) || op->kind->def.verify_late;
}

// Runs the late checks of the op, and of the types that it introduces. Returns false after a diagnostic.
bool late_check(late_memory *memory, const mica_op *op);
void late_forget(late_memory *memory);

#endif

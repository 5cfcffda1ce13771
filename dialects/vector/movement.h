// Ops that only move elements about. Each says where the elements of its result come from, and from that follow its
// evaluation, its range and its folding of constants (movement.c), and what chains of such ops come to (chains.c).
#ifndef DIALECTS_VECTOR_MOVEMENT_H
#define DIALECTS_VECTOR_MOVEMENT_H

#include "shape.h"

#include <mica/range.h>

// As an entry of a position or of a shuffle's mask, this gives poison.
#define POISON_INDEX (-1)

// Where elements come from. The window has the shape of the result, and lies on the operand.
typedef struct origin {
  size_t operand;
  window elements;
} origin;

typedef struct movement movement;

// How one result is made. It starts as a copy of the first operand's elements in order, and the op's hook changes what
// differs. The hook may also see the result in another shape with as many elements.
struct movement {
  const mica_op *op;
  size_t result;
  int64_t vscale;
  const mica_datum *operands; // NULL unless the op is running.

  origin origin;
  // If the origin depends on the index in one dimension, this amends a copy of it for that index.
  void (*pick)(const movement *move, int64_t index, origin *picked);
  size_t picking_dimension;
  // If a box of the result has another origin, these are its first position and its sizes.
  const int64_t *patch_start, *patch_sizes;
  origin patch;
};

#define VECTOR_MOVEMENT "vector.movement"

typedef struct movement_interface {
  MICA_INTERFACE_HEADER;
  // Returns false if the answer depends on operands, and the op is not running.
  bool (*describe)(movement *move);
} movement_interface;

// The members of such an op's table. Its fold is `movement_fold`, or one that calls that.
#define MOVES(hook, fold_)                                                                                             \
  .traits = "pure", .fold = (fold_),                                                                                   \
  .interfaces = MICA_INTERFACES(                                                                                       \
      &movement_evaluation, &movement_range,                                                                           \
      (&(const movement_interface){MICA_IMPLEMENT(movement_interface, VECTOR_MOVEMENT), .describe = (hook)}))

extern const mica_evaluation_interface movement_evaluation;
extern const mica_int_range_interface movement_range;
bool movement_fold(const mica_op *op, mica_fold *fold);

// All the elements of an operand, for a hook.
static inline window movement_operand(const movement *move, const char *field) {
  return window_whole(mica_op_field_type(move->op, field), move->vscale);
}

// For the hook of an op whose result is its `dest`, with its `value` in the last dimensions from the position `start`.
void movement_patch(movement *move, const int64_t *start);

// Fills in a movement whose first four fields are set. False if its op is of another sort, or has no answer.
bool movement_describe(movement *move);
// Finds the one origin of all elements in the box from `first` to `last`. False if they have several.
bool movement_locate(const movement *move, const int64_t *first, const int64_t *last, origin *found);

// Finds a value that has the same elements as a result of such an op, or that they are all poison.
bool chain_fold(mica_value *result, mica_folded *folded);

#endif

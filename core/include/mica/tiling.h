// How an op that is not structured can be cut into tiles, as a softmax or a layer norm can be between its rows. A tile
// is the same op on slices of its operands. mica/tiles.h does the cutting, and docs/tiling.md has an example.
#ifndef MICA_TILING_H
#define MICA_TILING_H

#include <mica/shape.h>

#define MICA_IMPLEMENT_TILING MICA_IMPLEMENT(mica_tiling_interface, "mica.tiling")

// For an op with destinations (mica/shape.h). It is thought of as a nest of loops that each count up from zero.
typedef struct mica_tiling_interface {
  MICA_INTERFACE_HEADER;
  // An array with an affine map for each operand, from the loops to its dimensions. A scalar's has no results.
  const mica_attr *(*indexing_maps)(const mica_op *op);
  // Whether what the op computes in one part of a loop is independent of the rest, and of where that part starts.
  bool (*can_cut)(const mica_op *op, size_t loop);
  void *user_data;
} mica_tiling_interface;

#endif

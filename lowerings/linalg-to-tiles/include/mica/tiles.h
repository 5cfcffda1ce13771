// Cutting ops into tiles, and turning tiles into vectors. These calls serve any op on tensors or buffers that is
// structured (mica/structured.h), and the first three also one with the interface of mica/tiling.h. They need the
// dialects `affine`, `arith`, `linalg`, `memref`, `scf`, `tensor` and `vector`.
//
// Each keeps every bit of every result. If it cannot, it changes nothing, says why in a remark of the kind "missed",
// and returns NULL or false.
#ifndef MICA_TILES_H
#define MICA_TILES_H

#include <mica/memory.h>

// Cuts one of an op's loops into parts of this size. This layout is fixed.
typedef struct mica_cut {
  size_t loop;
  int64_t size;
} mica_cut;

#define MICA_TILE_SPEC .size = sizeof(mica_tile_spec)

typedef struct mica_tile_spec {
  size_t size;
  const mica_cut *cuts; // Each makes an `scf.for`, the outermost first. A loop may be cut again.
  size_t cut_count;
  bool peels; // A last part that is short comes after the `scf.for`, so that the tile inside has a static size.
  bool fuses; // The ops that make the operands are computed tile by tile too, where they can be.
} mica_tile_spec;

// Replaces an op by loops around copies of it, and returns those copies in the scratch arena. There are several only if
// it peels, and the op itself is the one if it is no larger than a tile.
MICA_API mica_list *mica_op_tile(mica_op *op, const mica_tile_spec *spec);

// Replaces a slice of an op's result by a tile of that op, which is returned.
MICA_API mica_op *mica_op_fuse_producer(mica_op *slice);

// Pads the tensors of an op with zeros until its loops have these sizes, and slices the results back. A size of zero
// leaves a loop as it is, and any other must be no less than the loop's.
MICA_API bool mica_op_pad(mica_op *op, const int64_t *sizes);

// Copies an input into memory of its own, in which the dimension that `last_loop` runs through comes last. Returns the
// op, which has become a `linalg.generic` if the dimensions had to move, and sets `copy` to the op that copies.
MICA_API mica_op *mica_op_pack_input(mica_op *op, size_t input, size_t last_loop, mica_op **copy);

// Replaces an op by ops on vectors, with an element for each point of its loops. `sizes` has one for each loop, no less
// than the loop's own, and the excess is masked off. If it is NULL, they are those of the loops or bounds on them.
MICA_API bool mica_op_vectorize(mica_op *op, const int64_t *sizes);

#endif

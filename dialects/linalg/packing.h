// What `linalg.pack` and `linalg.unpack` share: how a plain tensor is cut into tiles.
#ifndef MICA_LINALG_PACKING_H
#define MICA_LINALG_PACKING_H

#include "ops.h"

// The packed tensor has an outer dimension for each plain one, which counts tiles, and then one for each tiled one.
typedef struct packing {
  bool is_pack;
  mica_value *plain, *packed; // The op's source and destination, in one order or the other.
  size_t rank, tile_count;
  int64_t *outer; // For each outer dimension, the plain one that it goes along.
  int64_t *tiled; // The same for each dimension of a tile.
  mica_index *tiles;
} packing;

// Reads an op whose lists are valid, into the scratch arena.
packing packing_of(const mica_op *op);
// The padding value of either op, or NULL.
mica_value *packing_padding(const mica_op *op);
// The sizes in `tiles`, with MICA_DYNAMIC for a value.
int64_t *packing_static_tiles(const packing *layout);
// Whether the tiles are known to divide the plain tensor evenly.
bool packing_is_exact(const packing *layout);

// What is wrong with these sizes, any of which may be dynamic, as a message that takes a dimension. NULL for nothing.
const char *packing_find_misfit(const mica_op *op, const packing *layout, const int64_t *plain, const int64_t *packed,
                                const int64_t *tiles, size_t *dimension);
// The `fold` hook of both ops.
bool packing_fold(const mica_op *op, mica_fold *fold);

#endif

// Fusing a producer into a tile: in the place of a slice of its result, just that part of it is computed.
#include "space.h"

#include <mica/tiles.h>

// How many producers go into one tile. Slices that differ, as a stencil's do, could otherwise double at each step.
enum { MOST_FUSED = 64 };

// One producer

static bool is_constant(mica_index index, int64_t constant) {
  return !index.value && index.constant == constant;
}

static bool takes_all(const mica_slice *slice, size_t dimension) {
  return is_constant(slice->offsets[dimension], 0) &&
         mica_size_equal(&(mica_size){.index = slice->sizes[dimension]},
                         &(mica_size){.source = slice->whole, .dimension = dimension});
}

// Finds the windows on the producer's loops that make the slice.
static bool find_windows(const space *s, const mica_slice *slice, window *windows) {
  const size_t init = mica_use_index(mica_value_tied_init(slice->whole));
  for (size_t dimension = 0, loop; dimension < slice->rank; dimension++) {
    if (!is_constant(slice->strides[dimension], 1) || (slice->is_dropped && slice->is_dropped[dimension]))
      return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED,
                            "is not fused into a slice that has strides or drops a dimension");
    if (takes_all(slice, dimension))
      continue;
    if (!space_find_loop(s, init, dimension, &loop) || s->loops[loop].kind != LOOP_INDEPENDENT ||
        !mica_affine_is_projected_permutation(s->maps[init], true))
      return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED,
                            "is not fused, since dimension {} of its result cannot be computed in parts", dimension);
    windows[loop] = (window){true, slice->offsets[dimension], slice->sizes[dimension]};
  }
  return true;
}

mica_op *mica_op_fuse_producer(mica_op *slicer) {
  mica_slice slice;
  if (!mica_op_get_slice(slicer, &slice) || mica_value_op(slice.part) != slicer || !mica_value_op(slice.whole)) {
    MICA_REMARK_AT(slicer, MICA_REMARK_MISSED, "takes no slice of an op's result, so nothing is fused into it");
    return NULL;
  }
  mica_context *context = mica_op_context(slicer);
  mica_op *producer = mica_value_op(slice.whole);
  space s;
  if (!space_require(producer, &s))
    return NULL;
  window *windows = MICA_SCRATCH(context, window, s.loop_count);
  if (mica_op_effects(producer) ? !MICA_REMARK_AT(producer, MICA_REMARK_MISSED, "is not fused, since it has effects")
                                : !find_windows(&s, &slice, windows))
    return NULL;
  mica_builder *builder = mica_builder_before(slicer);
  mica_builder_set_loc(builder, mica_op_loc(producer));
  mica_value **operands = MICA_SCRATCH(context, mica_value *, s.operand_count);
  for (size_t i = 0; i < s.operand_count; i++) {
    mica_slice part;
    operands[i] = space_slice(&s, builder, i, windows, &part) ? build_slice(builder, &part) : part.whole;
  }
  mica_op *tile = space_build_tile(&s, builder, windows, operands);
  mica_value *result =
      mica_builder_cast(builder, mica_op_result(tile, mica_value_index(slice.whole)), mica_value_type(slice.part));
  MICA_REMARK_AT(producer, MICA_REMARK_PASSED, "is fused into a tile");
  mica_op_replace(slicer, &result, 1);
  return tile;
}

// All the producers of a tile

// A slice that has been fused, and the value that took its place.
typedef struct fusion {
  mica_slice slice;
  mica_value *part;
} fusion;

typedef MICA_VECTOR(fusion) fusion_vector;

static bool is_fusable(const mica_op *slicer, mica_slice *slice) {
  space producer;
  return mica_op_is(slicer, "tensor.extract_slice") && mica_op_get_slice(slicer, slice) &&
         mica_value_op(slice->whole) && space_measure(mica_value_op(slice->whole), &producer);
}

static bool are_equal(const mica_index *a, const mica_index *b, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!mica_size_equal(&(mica_size){.index = a[i]}, &(mica_size){.index = b[i]}))
      return false;
  return true;
}

// What already holds the elements of a slice, or NULL.
static mica_value *find_fused(const fusion_vector *done, const mica_slice *slice) {
  const mica_op *slicer = mica_value_op(slice->part);
  for (const fusion *at = done->items; at < done->items + done->count; at++)
    if (at->slice.whole == slice->whole && mica_value_type(at->part) == mica_value_type(slice->part) &&
        mica_value_block(at->part) == mica_op_block(slicer) && mica_op_is_before(mica_value_op(at->part), slicer) &&
        are_equal(at->slice.offsets, slice->offsets, slice->rank) &&
        are_equal(at->slice.sizes, slice->sizes, slice->rank) &&
        are_equal(at->slice.strides, slice->strides, slice->rank))
      return at->part;
  return NULL;
}

// Depth first, so that a producer with several users is computed before them all. A tile is listed after those it uses.
static void fuse_operands(const mica_op *tile, fusion_vector *done, mica_list *fused) {
  for (size_t i = 0; i < mica_op_operand_count(tile); i++) {
    mica_op *slicer = mica_value_op(mica_op_operand(tile, i)), *producer;
    mica_slice slice;
    if (!is_fusable(slicer, &slice))
      continue;
    mica_value *part = find_fused(done, &slice);
    if (part) {
      mica_op_replace(slicer, &part, 1);
    } else if (done->count < MOST_FUSED && (producer = mica_op_fuse_producer(slicer))) {
      MICA_VECTOR_PUSH(done, {slice, mica_op_operand(tile, i)});
      fuse_operands(producer, done, fused);
      mica_list_push(fused, producer);
    }
  }
}

void fuse_producers(const mica_op *tile, mica_list *fused) {
  fuse_operands(tile, mica_vector_create(mica_context_scratch(mica_op_context(tile))), fused);
}

static void erase_with_slices(mica_op *tile) {
  mica_value *const *operands = mica_op_operands(tile);
  mica_list *slices = mica_list_create(mica_context_scratch(mica_op_context(tile)));
  for (size_t i = 0; i < mica_op_operand_count(tile); i++)
    if (mica_op_is(mica_value_op(operands[i]), "tensor.extract_slice") && mica_value_has_one_use(operands[i]))
      mica_list_push(slices, mica_value_op(operands[i]));
  for (mica_op *dead = tile; dead; dead = mica_list_pop(slices))
    mica_op_erase(dead);
}

void erase_dead_tiles(mica_list *fused) {
  for (mica_op *tile; (tile = mica_list_pop(fused));)
    if (mica_op_is_dead(tile))
      erase_with_slices(tile);
}

// Fusing a producer into a tile: in the place of a slice of its result, just that part of it is computed.
#include "space.h"

#include <mica/tiles.h>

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

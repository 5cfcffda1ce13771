// Tiling. One loop is cut at a time, and the tile is then cut again as an op in its own right. So each slice is taken
// in the outermost loop that it varies with, and an init that a loop does not index is simply carried through it.
#include "space.h"

#include <mica/affine_ops.h>
#include <mica/arith.h>
#include <mica/scf.h>
#include <mica/tiles.h>

// Whether it is allowed

static bool is_associative(const mica_op *combiner) {
  static const char *const exact[] = {"arith.andi",  "arith.ori",   "arith.xori",     "arith.minsi",   "arith.minui",
                                      "arith.maxsi", "arith.maxui", "arith.minimumf", "arith.maximumf"};
  for (size_t i = 0; i < MICA_COUNT(exact); i++)
    if (mica_op_is(combiner, exact[i]))
      return true;
  if (mica_op_is(combiner, "arith.addi") || mica_op_is(combiner, "arith.muli"))
    return !mica_attr_int_value(mica_op_attr(combiner, "overflowFlags"));
  return (mica_op_is(combiner, "arith.addf") || mica_op_is(combiner, "arith.mulf")) &&
         (mica_attr_int_value(mica_op_attr(combiner, "fastmath")) & MICA_FASTMATH_REASSOC);
}

// Why the turns of the ordered loops cannot be rearranged, or NULL if they can.
static const char *reason_for_order(const space *s) {
  for (size_t i = 0; !s->hazard && i < s->operand_count; i++)
    if (space_is_init(s, i) && !is_associative(space_combiner(s, i)))
      return "its reduction is not associative";
  return !s->hazard && s->may_read_own_writes ? MAY_READ_OWN_WRITES : s->hazard;
}

// A cut moves the parts of its loop outside all that is left of the others.
static bool may_cut(const space *s, const int64_t *sizes, mica_cut cut) {
  if (s->loops[cut.loop].kind == LOOP_WHOLE)
    return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED, "is not tiled, since its loop {} cannot be cut", cut.loop);
  const char *reason = s->loops[cut.loop].kind == LOOP_ORDERED ? reason_for_order(s) : NULL;
  for (size_t outer = 0; reason && outer < cut.loop; outer++)
    if (s->loops[outer].kind != LOOP_INDEPENDENT && sizes[outer] != 1)
      return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED, "is not tiled, since loop {} would move outside loop {}, and {}",
                            cut.loop, outer, reason);
  return true;
}

static bool fits(int64_t size, mica_cut cut) {
  return size != MICA_DYNAMIC && size <= cut.size;
}

static bool may_tile(const space *s, const mica_tile_spec *spec) {
  int64_t *sizes = MICA_SCRATCH(mica_op_context(s->op), int64_t, s->loop_count);
  for (size_t loop = 0; loop < s->loop_count; loop++)
    sizes[loop] = s->loops[loop].size;
  for (const mica_cut *cut = spec->cuts; cut < spec->cuts + spec->cut_count; cut++) {
    if (cut->loop >= s->loop_count || cut->size <= 0)
      return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED, "has {} loops, so loop {} cannot be cut into parts of {}",
                            s->loop_count, cut->loop, cut->size);
    if (!fits(sizes[cut->loop], *cut) && !may_cut(s, sizes, *cut))
      return false;
    sizes[cut->loop] = fits(sizes[cut->loop], *cut) ? sizes[cut->loop] : cut->size;
  }
  return true;
}

// Cutting one loop

typedef struct cutter {
  const space *space;
  mica_builder *builder;
  mica_cut cut;
  mica_value **tensors; // What the op's results have become so far.
  mica_list *tiles;
  mica_value *is_empty; // If it is not NULL and holds, no tile must be made.
} cutter;

// A buffer that is updated in place gets one view, so that its tile is seen to be in place too.
static mica_value *slice_operand(const cutter *c, size_t operand, const mica_slice *slices, mica_value *const *built) {
  for (size_t i = 0; space_is_init(c->space, operand) && i < operand; i++)
    if (slices[i].whole == slices[operand].whole && c->space->maps[i] == c->space->maps[operand])
      return built[i];
  return build_slice(c->builder, &slices[operand]);
}

static void build_part(const cutter *c, mica_index offset, mica_index size) {
  const space *s = c->space;
  mica_context *context = mica_op_context(s->op);
  window *windows = MICA_SCRATCH(context, window, s->loop_count);
  windows[c->cut.loop] = (window){true, offset, size};
  mica_slice *slices = MICA_SCRATCH(context, mica_slice, s->operand_count);
  mica_value **operands = MICA_SCRATCH(context, mica_value *, s->operand_count);
  for (size_t i = 0; i < s->operand_count; i++) {
    const bool is_cut = space_slice(s, c->builder, i, windows, &slices[i]);
    const mica_value *result = mica_use_tied_result(mica_op_use(s->op, i));
    slices[i].whole = result ? c->tensors[mica_value_index(result)] : slices[i].whole;
    operands[i] = is_cut ? slice_operand(c, i, slices, operands) : slices[i].whole;
  }
  mica_op *tile = space_build_tile(s, c->builder, windows, operands);
  mica_list_push(c->tiles, tile);
  for (size_t i = 0; i < s->operand_count; i++) {
    mica_value *result = mica_use_tied_result(mica_op_use(tile, i));
    if (result)
      c->tensors[mica_value_index(result)] =
          operands[i] == slices[i].whole
              ? result
              : MICA_BUILD_VALUE(c->builder, "tensor.insert_slice", MICA_SLICE_LISTS(slices[i]),
                                 MICA_FIELDS(MICA_FIELD("source", result), MICA_FIELD("dest", slices[i].whole)));
  }
}

// `min(size, end - offset)`
static mica_index build_short_size(const cutter *c, mica_index offset, mica_index end) {
  mica_context *context = mica_op_context(c->space->op);
  const mica_attr *back = mica_affine_binary(MICA_AFFINE_MUL, mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 0),
                                             mica_affine_leaf(context, MICA_AFFINE_CONSTANT, -1));
  const mica_attr *sizes[] = {
      mica_affine_leaf(context, MICA_AFFINE_CONSTANT, c->cut.size),
      mica_affine_binary(MICA_AFFINE_ADD, back, mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 1))};
  return mica_affine_build_min(c->builder, mica_attr_affine_map(context, 2, 0, sizes, 2), (mica_index[]){offset, end});
}

// The greatest multiple of the size that is no more than `end`.
static mica_index build_even_end(const cutter *c, mica_index end) {
  mica_context *context = mica_op_context(c->space->op);
  const mica_attr *size = mica_affine_leaf(context, MICA_AFFINE_CONSTANT, c->cut.size);
  const mica_attr *even = mica_affine_binary(
      MICA_AFFINE_MUL,
      mica_affine_binary(MICA_AFFINE_FLOOR_DIV, mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 0), size), size);
  return mica_affine_build_apply(c->builder, mica_attr_affine_map(context, 1, 0, &even, 1), &end);
}

static void build_loop(cutter *c, mica_index start, mica_index end, bool may_be_short) {
  const size_t count = mica_op_result_count(c->space->op);
  const mica_index size = {.constant = c->cut.size};
  mica_value *lower = mica_builder_index(c->builder, start), *upper = mica_builder_index(c->builder, end);
  if (c->is_empty)
    upper = MICA_BUILD_VALUE(c->builder, "arith.select", MICA_OPERANDS(c->is_empty, lower, upper));
  mica_op *loop = mica_scf_begin_for(c->builder, lower, upper, mica_builder_index(c->builder, size), c->tensors, count);
  const mica_index offset = {mica_scf_counter(loop), MICA_DYNAMIC};
  c->tensors = mica_scf_carried(loop);
  build_part(c, offset, may_be_short ? build_short_size(c, offset, end) : size);
  c->tensors = mica_scf_end(c->builder, loop, c->tensors, count);
}

static bool share_a_dimension(const space *s, size_t loop, size_t other) {
  for (size_t operand = 0; operand < s->operand_count; operand++)
    for (size_t dimension = 0; dimension < space_rank(s, operand); dimension++)
      if (space_stride(s, operand, dimension, loop) && space_stride(s, operand, dimension, other))
        return true;
  return false;
}

// A convolution with an empty result may have an input that is smaller than its window, and so has no slice for a tile.
static mica_value *build_is_empty(const space *s, mica_builder *builder, size_t loop) {
  mica_value *any = NULL;
  for (size_t other = 0; other < s->loop_count; other++) {
    if (other == loop || !share_a_dimension(s, loop, other) || !space_may_be_empty(s, other))
      continue;
    mica_value *size = mica_builder_index(builder, space_build_size(s, builder, other));
    mica_value *is_zero = mica_arith_compare(builder, MICA_CMPI_EQ, size, mica_builder_index(builder, (mica_index){0}));
    any = any ? MICA_BUILD_VALUE(builder, "arith.ori", MICA_OPERANDS(any, is_zero)) : is_zero;
  }
  return any;
}

// A short part of dynamic size gets a loop too, which runs once or not at all, so that no tile is empty.
static void cut_loop(const space *s, mica_cut cut, bool peels, mica_list *tiles) {
  const size_t count = mica_op_result_count(s->op);
  cutter c = {s, mica_builder_before(s->op), cut, MICA_SCRATCH(mica_op_context(s->op), mica_value *, count),
              .tiles = tiles};
  c.is_empty = build_is_empty(s, c.builder, cut.loop);
  for (size_t i = 0; i < count; i++)
    c.tensors[i] = mica_use_value(mica_value_tied_init(mica_op_result(s->op, i)));
  const mica_index end = space_build_size(s, c.builder, cut.loop);
  const bool is_uneven = cut.size > 1 && (end.value || end.constant % cut.size);
  const mica_index even_end = peels && is_uneven ? build_even_end(&c, end) : end;
  build_loop(&c, (mica_index){0}, even_end, is_uneven && !peels);
  if (peels && is_uneven && (end.value || c.is_empty))
    build_loop(&c, even_end, end, true);
  else if (peels && is_uneven)
    build_part(&c, even_end, (mica_index){.constant = end.constant % cut.size});
  mica_op_replace(s->op, c.tensors, count);
}

mica_list *mica_op_tile(mica_op *op, const mica_tile_spec *spec) {
  mica_tile_spec whole;
  mica_table_read(&whole, sizeof whole, spec);
  space s;
  if (!ARE_GIVEN(op, spec) || !space_require(op, &s) || !may_tile(&s, &whole))
    return NULL;
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  mica_list *tiles = mica_list_create(scratch), *fused = mica_list_create(scratch);
  mica_list_push(tiles, op);
  for (const mica_cut *cut = whole.cuts; cut < whole.cuts + whole.cut_count; cut++) {
    mica_list *parts = mica_list_create(scratch);
    for (size_t i = 0; i < mica_list_count(tiles); i++)
      if (space_measure(mica_list_at(tiles, i), &s) && !fits(s.loops[cut->loop].size, *cut))
        cut_loop(&s, *cut, whole.peels, parts);
      else
        mica_list_push(parts, mica_list_at(tiles, i));
    for (size_t i = 0; whole.fuses && i < mica_list_count(parts); i++)
      fuse_producers(mica_list_at(parts, i), fused);
    tiles = parts;
  }
  erase_dead_tiles(fused);
  return tiles;
}

// Tiling and interchange, which reorder the loops of a band. Any order of them is right if each has bounds that are
// free of the others' counters, and no dependence that the band carries goes backwards along one.
#include "loops.h"

// The longest band that is looked at, and the sizes for a loop past the list of them and for a nest that fits the
// cache.
enum { BAND_LIMIT = 16, DEFAULT_SIZE = 4, LARGEST_SIZE = 1024 };

typedef struct band {
  mica_op *loops[BAND_LIMIT];
  size_t count;
} band;

static band find_band(mica_op *loop, size_t limit) {
  band found = {.count = 0};
  for (; loop && found.count < limit && found.count < BAND_LIMIT; loop = mica_affine_loop_inner(loop))
    found.loops[found.count++] = loop;
  return found;
}

// Legality

// What keeps a band from going on: one of the two.
typedef struct obstacle {
  const char *reason;
  const mica_dependence *dependence;
} obstacle;

static const char *find_misfit(const band *nest, size_t level) {
  if (mica_op_result_count(nest->loops[level]))
    return "a loop carries values";
  for (size_t i = 0; i < level; i++)
    if (loop_is_bounded_by(nest->loops[level], loop_counter(nest->loops[i])))
      return "the bounds of one loop take the counter of another";
  return NULL;
}

// How many of the outer loops of a band can go in any order.
static size_t count_permutable(const band *nest, obstacle *stop) {
  size_t count = 0;
  *stop = (obstacle){0};
  while (count < nest->count && !(stop->reason = find_misfit(nest, count)))
    count++;
  mica_arena *scratch = mica_context_scratch(mica_op_context(nest->loops[0]));
  for (size_t level = 0; level + 1 < count; level++)
    for (const mica_dependence *each = mica_dependences_carried(scratch, nest->loops[level]); each; each = each->next)
      for (size_t i = 1; level + i < count; i++)
        if (i >= each->depth || each->distances[i].min < 0) {
          count = level + i;
          *stop = (obstacle){.dependence = each};
        }
  return count;
}

static bool refuse(const mica_op *loop, const char *done, const obstacle *stop) {
  return stop->dependence ? loop_refuse_for(loop, done, stop->dependence) : REFUSE(loop, done, stop->reason);
}

static bool is_permutable(const band *nest, size_t count, const char *done) {
  obstacle stop = {.reason = count > BAND_LIMIT ? "the band is too deep" : "too few loops are nested perfectly"};
  return (nest->count == count && count_permutable(nest, &stop) == count) || refuse(nest->loops[0], done, &stop);
}

static bool can_scale_steps(const band *nest, const int64_t *sizes) {
  for (size_t i = 0; i < nest->count; i++)
    if (!loop_can_scale_step(nest->loops[i], sizes[i]))
      return REFUSE(nest->loops[0], "tiled", "a step would be too large");
  return true;
}

// Interchange

bool mica_affine_loop_interchange(mica_op *loop) {
  if (!loop_expect(loop, 1, __func__))
    return false;
  const band pair = find_band(loop, 2);
  if (!is_permutable(&pair, 2, "interchanged"))
    return false;
  MICA_REMARK_AT(loop, MICA_REMARK_PASSED, "is interchanged with the loop inside");
  mica_op *inner = pair.loops[1];
  mica_op_move(inner, mica_op_block(loop), loop);
  MICA_EACH_OP (op, mica_op_entry(inner, 0))
    if (op != loop_yield(inner))
      mica_op_move(op, mica_op_entry(loop, 0), loop_yield(loop));
  mica_op_move(loop, mica_op_entry(inner, 0), loop_yield(inner));
  return true;
}

// Tiling

// Builds a loop over the tiles of another, and leaves the builder in it.
static mica_op *build_tile_loop(mica_builder *builder, const mica_op *loop, int64_t size) {
  mica_op *tiles = mica_builder_insert(builder, mica_op_clone_without_regions(loop, NULL));
  mica_op_set_discardable(tiles, NULL);
  loop_set_step(tiles, affine_counter_step(loop, 0) * size);
  mica_builder_add_block(builder, mica_op_region(tiles, 0), (const mica_type *[]){mica_value_type(loop_counter(loop))},
                         1);
  mica_builder_set_before(builder, MICA_BUILD(builder, "affine.yield"));
  return tiles;
}

static void confine_to_tile(mica_op *loop, const mica_op *tiles, int64_t size) {
  input_list inputs = affine_new_inputs(mica_op_context(loop));
  const mica_attr *start = affine_input_leaf(&inputs, loop_counter(tiles), false);
  const loop_bounds bounds = loop_read_bounds(&inputs, loop);
  const size_t limits = loop_turns_divide_by(loop, size) ? 0 : mica_attr_child_count(bounds.upper);
  const mica_attr **ends = MICA_SCRATCH(inputs.context, const mica_attr *, 1 + limits);
  ends[0] = expression_plus(start, bounds.step * size);
  for (size_t i = 0; i < limits; i++)
    ends[1 + i] = mica_attr_child(bounds.upper, i);
  const applied_map lower = loop_make_map(&inputs, &start, 1, TAKES_GREATEST);
  const applied_map upper = loop_make_map(&inputs, ends, 1 + limits, TAKES_LEAST);
  affine_set_map(loop, LOWER_BOUND, &lower);
  affine_set_map(loop, UPPER_BOUND, &upper);
}

static mica_op *tile(const band *nest, const int64_t *sizes) {
  mica_diagnostic *remark = MICA_REMARK_CREATE(nest->loops[0], MICA_REMARK_PASSED, "is tiled by");
  for (size_t i = 0; i < nest->count; i++)
    MICA_APPEND(remark, i ? " x {}" : " {}", sizes[i]);
  mica_diagnostic_emit(remark);
  mica_builder *builder = mica_builder_before(nest->loops[0]);
  mica_op *tiles[BAND_LIMIT] = {0};
  for (size_t i = 0; i < nest->count; i++)
    tiles[i] = build_tile_loop(builder, nest->loops[i], sizes[i]);
  mica_op_move(nest->loops[0], mica_builder_block(builder), mica_builder_next_op(builder));
  for (size_t i = 0; i < nest->count; i++)
    confine_to_tile(nest->loops[i], tiles[i], sizes[i]);
  return tiles[0];
}

mica_op *mica_affine_loop_tile(mica_op *loop, const int64_t *sizes, size_t count) {
  if (mica_op_context(loop) && !sizes)
    return MICA_OP_ERROR(loop, "cannot be tiled: {} was given a null 'sizes'", __func__), NULL;
  if (!loop_expect(loop, count > 0, __func__))
    return NULL;
  for (size_t i = 0; i < count; i++)
    if (!loop_expect(loop, sizes[i], __func__))
      return NULL;
  const band nest = find_band(loop, count);
  return is_permutable(&nest, count, "tiled") && can_scale_steps(&nest, sizes) ? tile(&nest, sizes) : NULL;
}

// Separating the full tiles

// Adds the conditions under which a loop through a tile has `size` turns, and returns where it then ends. That is NULL
// if it needs no condition.
static const mica_attr *require_full(input_list *inputs, const mica_op *loop, int64_t size, mica_list *conditions) {
  const loop_bounds bounds = loop_read_bounds(inputs, loop);
  if (mica_attr_child_count(bounds.upper) == 1)
    return NULL;
  const mica_attr *last = expression_plus(mica_attr_child(bounds.lower, 0), (size - 1) * bounds.step);
  for (size_t i = 0; i < mica_attr_child_count(bounds.upper); i++) {
    const mica_attr *room = expression_plus(expression_minus(mica_attr_child(bounds.upper, i), last), -1);
    int64_t constant;
    if (!loop_find_constant(inputs, room, &constant) || constant < 0)
      mica_list_push(conditions, room);
  }
  return expression_plus(last, bounds.step);
}

static mica_op *build_if(mica_op *before, const input_list *inputs, mica_list *conditions) {
  mica_builder *builder = mica_builder_before(before);
  mica_op *choice = loop_build_if(builder, inputs, conditions, NULL, 0);
  for (size_t region = IF_THEN; region <= IF_ELSE; region++) {
    mica_builder_add_block(builder, mica_op_region(choice, region), NULL, 0);
    MICA_BUILD(builder, "affine.yield");
  }
  return choice;
}

// Gives the full tiles a copy of the loops through them, whose numbers of turns are constant.
static void separate(const band *nest, const int64_t *sizes) {
  input_list inputs = affine_new_inputs(mica_op_context(nest->loops[0]));
  mica_list *conditions = mica_list_create(mica_context_scratch(inputs.context));
  const mica_attr *ends[BAND_LIMIT];
  for (size_t i = 0; i < nest->count; i++)
    ends[i] = require_full(&inputs, nest->loops[i], sizes[i], conditions);
  if (!mica_list_count(conditions))
    return;
  const mica_op *choice = build_if(nest->loops[0], &inputs, conditions);
  mica_block *then = mica_op_entry(choice, IF_THEN), *otherwise = mica_op_entry(choice, IF_ELSE);
  mica_op *full = mica_op_clone(nest->loops[0], NULL);
  mica_op_insert(full, then, mica_block_last_op(then));
  mica_op_move(nest->loops[0], otherwise, mica_block_last_op(otherwise));
  for (size_t i = 0; i < nest->count; i++, full = mica_affine_loop_inner(full))
    if (ends[i]) {
      const applied_map upper = loop_make_map(&inputs, &ends[i], 1, TAKES_LEAST);
      affine_set_map(full, UPPER_BOUND, &upper);
    }
}

// The pass

typedef struct footprint {
  mica_map *seen;
  uint64_t bytes[BAND_LIMIT + 1]; // Of one element of each memref, by how many of its dimensions a tile runs through.
  size_t depth;
} footprint;

static void note_memref(uint32_t effects, mica_value *target, void *user_data) {
  (void)effects;
  footprint *touched = user_data;
  if (!target || mica_type_kind_of(mica_value_type(target)) != MICA_TYPE_MEMREF ||
      mica_map_set(touched->seen, target, target))
    return;
  const size_t rank = mica_type_rank(mica_value_type(target));
  const uint32_t width = mica_type_width(mica_type_element(mica_value_type(target)));
  touched->bytes[rank < touched->depth ? rank : touched->depth] += width ? (width + 7) / 8 : sizeof(uint64_t);
}

// The greatest power of two for which a tile of each memref fits in the cache.
static int64_t choose_size(const band *nest, int64_t kibibytes) {
  footprint touched = {mica_map_create(mica_context_scratch(mica_op_context(nest->loops[0]))), .depth = nest->count};
  mica_op_list_effects(nest->loops[0], note_memref, &touched);
  for (int64_t size = LARGEST_SIZE;; size /= 2) {
    double bytes = 0;
    for (size_t rank = nest->count + 1; rank--;)
      bytes = bytes * (double)size + (double)touched.bytes[rank];
    if (size == 2 || bytes <= 1024.0 * (double)kibibytes)
      return size;
  }
}

// `skipped` loops of the band are outside those that are tiled.
static void tile_by_options(const band *nest, size_t skipped, mica_pass *pass) {
  size_t listed;
  const int64_t *list = mica_pass_option_ints(pass, "tile-sizes", &listed);
  int64_t size = mica_pass_option_int(pass, "tile-size"), sizes[BAND_LIMIT] = {0};
  if (!size && !listed)
    size = choose_size(nest, mica_pass_option_int(pass, "cache-size"));
  for (size_t i = 0; i < nest->count; i++)
    sizes[i] = size ? size : skipped + i < listed ? list[skipped + i] : DEFAULT_SIZE;
  if (!can_scale_steps(nest, sizes) || !mica_rewrite_begin(nest->loops[0], "tile-loops"))
    return;
  tile(nest, sizes);
  if (mica_pass_option_int(pass, "separate"))
    separate(nest, sizes);
  loop_end_rewrite(mica_op_context(nest->loops[0]), pass, "bands tiled");
}

// If the whole band cannot be tiled, the outermost two or more of its loops that can be are.
static void tile_band(mica_op *loop, mica_pass *pass) {
  for (size_t skipped = 0; skipped < BAND_LIMIT; skipped++, loop = mica_affine_loop_inner(loop)) {
    band nest = find_band(loop, BAND_LIMIT);
    obstacle stop;
    if (skipped && nest.count < 2)
      return;
    const size_t count = count_permutable(&nest, &stop);
    if (count < nest.count)
      refuse(count > 1 ? nest.loops[count] : loop, "tiled", &stop);
    if (count == nest.count || count > 1) {
      nest.count = count;
      tile_by_options(&nest, skipped, pass);
      return;
    }
  }
}

bool loop_run_tiling(mica_op *root, mica_pass *pass) {
  size_t count;
  const int64_t *sizes = mica_pass_option_ints(pass, "tile-sizes", &count);
  for (size_t i = 0; i < count; i++)
    if (!loop_check_option(root, pass, "tile-sizes", sizes[i], 1))
      return false;
  return loop_check_option(root, pass, "tile-size", mica_pass_option_int(pass, "tile-size"), 0) &&
         loop_visit(root, OUTERMOST_LOOPS, tile_band, pass);
}

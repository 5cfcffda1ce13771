// One schedule serves every structured op. The loop through the rows of its init gives the **columns** of a tile, which
// are the elements of a few vector registers. If an input is the same for several such rows, as the right side of a
// matrix product is, the tile gets as many **rows** as the registers hold, so that one load serves them all.
// The reductions then run inside, a turn at a time and in their own order, while the tile stays in registers.
//
// An input that all rows share is first packed, in a **panel** that is one tile wide and fits the cache. This is the
// scheme of Goto and van de Geijn, without packing the other side, whose rows are read in order anyway.
#include "schedule.h"

#include "vector_plan.h"

#include <mica/tiles.h>

#include <unistd.h>

enum {
  MOST_ROWS = 8,            // Each needs an address in a register of its own.
  LEAST_USES_OF_PANEL = 4,  // With fewer, packing costs more than it saves.
  PANELS_IN_CACHE = 4,      // The rest of the cache is for the other operands.
  TILES_IN_BLOCK = 8,       // A transposition goes by square blocks this wide, so that it stays on few pages at a time.
  USUAL_CACHE = 512 * 1024, // If the system does not say.
};

static const size_t NO_LOOP = SIZE_MAX;

processor this_processor(void) {
  const long cache = sysconf(_SC_LEVEL2_CACHE_SIZE);
  processor found = {128, 32, cache > 0 ? cache : USUAL_CACHE};
#ifdef __x86_64__
  found.vector_bits = __builtin_cpu_supports("avx512f") ? 512 : __builtin_cpu_supports("avx") ? 256 : 128;
  found.vector_registers = found.vector_bits == 512 ? 32 : 16;
#endif
  return found;
}

typedef struct plan {
  const space *space;
  const processor *target;
  size_t row_loop, column_loop;
  int64_t rows, columns, element_bytes;
  bool has_reduction;
} plan;

static int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

// Looking at the op

static bool is_free_loop(const space *s, size_t loop) {
  return s->loops[loop].kind == LOOP_INDEPENDENT && s->loops[loop].size != 1;
}

// The loop that runs through the last dimension of an operand that has more than one element.
static size_t innermost_loop(const space *s, size_t operand) {
  for (size_t dimension = space_rank(s, operand); dimension-- > 0;) {
    size_t found = NO_LOOP;
    for (size_t loop = s->loop_count; loop-- > 0;)
      if (space_stride(s, operand, dimension, loop) && s->loops[loop].size != 1 &&
          (found == NO_LOOP || is_free_loop(s, loop)))
        found = loop;
    if (found != NO_LOOP)
      return found;
  }
  return NO_LOOP;
}

// Whether one vector of a tile would come from elements that lie far apart.
static bool is_transposed(const plan *p, size_t input) {
  return space_uses(p->space, input, p->column_loop) && innermost_loop(p->space, input) != p->column_loop;
}

static bool is_shared_by_rows(const plan *p, size_t input, size_t row_loop) {
  return space_uses(p->space, input, p->column_loop) && !space_uses(p->space, input, row_loop);
}

static bool has_unit_strides(const space *s, size_t loop) {
  for (size_t operand = 0; operand < s->operand_count; operand++)
    for (size_t dimension = 0, count = 0; dimension < space_rank(s, operand); dimension++)
      if ((count += (size_t)space_stride(s, operand, dimension, loop)) > 1)
        return false;
  return true;
}

static bool can_be_rows(const plan *p, size_t loop) {
  const space *s = p->space;
  if (loop == NO_LOOP || loop == p->column_loop || !is_free_loop(s, loop) || !has_unit_strides(s, loop))
    return false;
  for (size_t operand = 0; operand < s->operand_count; operand++)
    for (size_t dimension = 0; dimension < space_rank(s, operand); dimension++)
      if (space_stride(s, operand, dimension, loop) && space_stride(s, operand, dimension, p->column_loop))
        return false;
  return true;
}

// With no reduction there is nothing to share, but a square tile reads a transposed input by whole cache lines.
static size_t choose_row_loop(const plan *p) {
  const space *s = p->space;
  for (size_t loop = s->loop_count; loop-- > 0;)
    for (size_t input = 0; can_be_rows(p, loop) && input < s->structure->input_count; input++)
      if (p->has_reduction ? is_shared_by_rows(p, input, loop)
                           : is_transposed(p, input) && innermost_loop(s, input) == loop)
        return loop;
  return NO_LOOP;
}

// A quarter of the registers are left for the inputs.
static void choose_sizes(plan *p) {
  const space *s = p->space;
  const int64_t lanes =
      p->target->vector_bits >= 8 * p->element_bytes ? p->target->vector_bits / 8 / p->element_bytes : 1;
  bool gathers = false;
  for (size_t input = 0; input < s->structure->input_count; input++)
    gathers |= is_transposed(p, input) &&
               !(p->has_reduction && p->row_loop != NO_LOOP && is_shared_by_rows(p, input, p->row_loop));
  int64_t vectors = gathers || !p->has_reduction ? 1 : (p->target->vector_registers + 7) / 8;
  const int64_t width = s->loops[p->column_loop].size;
  while (vectors > 1 && width != MICA_DYNAMIC && width <= vectors / 2 * lanes)
    vectors /= 2;
  p->columns = gathers ? least(lanes, MOST_ROWS) : vectors * lanes;
  p->rows = p->has_reduction ? least(MOST_ROWS, (p->target->vector_registers * 3 + 3) / 4 / vectors) : lanes;
}

static bool make_plan(const space *s, const processor *target, plan *p) {
  *p = (plan){s, target, .column_loop = innermost_loop(s, s->structure->input_count)};
  if (p->column_loop == NO_LOOP || !is_free_loop(s, p->column_loop) || !has_unit_strides(s, p->column_loop))
    return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED, "is not tiled, since no loop runs freely along its result's rows");
  for (size_t loop = 0; loop < s->loop_count; loop++)
    p->has_reduction |= s->loops[loop].kind != LOOP_INDEPENDENT && s->loops[loop].size != 1;
  for (size_t i = 0; i < s->operand_count; i++) {
    const int64_t bytes = mica_type_width(mica_value_type(mica_block_argument(s->structure->body, i))) / 8;
    p->element_bytes = bytes > p->element_bytes ? bytes : p->element_bytes;
  }
  p->row_loop = choose_row_loop(p);
  choose_sizes(p);
  return true;
}

// Panels

// How many tiles there are along the loops of one kind that an input uses, or does not. A dynamic size counts as large.
static double count_turns(const plan *p, loop_kind kind, size_t input, bool is_used) {
  double count = 1;
  for (size_t loop = 0; loop < p->space->loop_count; loop++)
    if (p->space->loops[loop].kind == kind && space_uses(p->space, input, loop) == is_used)
      count *= p->space->loops[loop].size == MICA_DYNAMIC ? INT32_MAX : (double)p->space->loops[loop].size;
  return count;
}

// The input that is worth packing, or `SIZE_MAX`.
static size_t choose_panel(const plan *p) {
  const bool may_pack = p->has_reduction && p->row_loop != NO_LOOP && !p->space->may_read_own_writes;
  for (size_t input = 0; may_pack && input < p->space->structure->input_count; input++)
    if (is_shared_by_rows(p, input, p->row_loop) &&
        (is_transposed(p, input) ||
         count_turns(p, LOOP_INDEPENDENT, input, false) >= (double)(LEAST_USES_OF_PANEL * p->rows)))
      return input;
  return SIZE_MAX;
}

// Cuts the first reduction into equal parts, so that a panel fits the cache.
static mica_cut cut_depth(const plan *p, size_t panel) {
  const space *s = p->space;
  size_t loop = 0;
  while (s->loops[loop].kind == LOOP_INDEPENDENT || s->loops[loop].size == 1)
    loop++;
  const int64_t size = s->loops[loop].size == MICA_DYNAMIC ? INT32_MAX : s->loops[loop].size;
  const double bytes = count_turns(p, LOOP_ORDERED, panel, true) * (double)(p->columns * p->element_bytes);
  const double fillings = (bytes - 1) * PANELS_IN_CACHE / (double)p->target->cache_bytes;
  const int64_t parts = fillings < (double)size ? 1 + (int64_t)fillings : size, depth = 1 + (size - 1) / parts;
  return (mica_cut){loop, s->loops[loop].size == MICA_DYNAMIC ? 1L << (63 - __builtin_clzl((uint64_t)depth)) : depth};
}

// Cutting

typedef MICA_VECTOR(mica_cut) cut_list;

static mica_list *tile(mica_op *op, const cut_list *cuts) {
  return mica_op_tile(op, &(mica_tile_spec){MICA_TILE_SPEC, cuts->items, cuts->count, .peels = true});
}

static void tile_for_registers(const plan *p, mica_op *op) {
  const space *s = p->space;
  cut_list *cuts = mica_vector_create(mica_context_scratch(mica_op_context(op)));
  for (size_t loop = 0; loop < s->loop_count; loop++)
    if (s->loops[loop].kind == LOOP_INDEPENDENT && loop != p->row_loop && loop != p->column_loop)
      MICA_VECTOR_PUSH(cuts, {loop, 1});
  if (p->row_loop != NO_LOOP && !p->has_reduction) {
    MICA_VECTOR_PUSH(cuts, {p->row_loop, TILES_IN_BLOCK * p->rows});
    MICA_VECTOR_PUSH(cuts, {p->column_loop, TILES_IN_BLOCK * p->rows});
  }
  if (p->row_loop != NO_LOOP)
    MICA_VECTOR_PUSH(cuts, {p->row_loop, p->rows});
  MICA_VECTOR_PUSH(cuts, {p->column_loop, p->columns});
  for (size_t loop = 0; loop < s->loop_count; loop++)
    if (s->loops[loop].kind != LOOP_INDEPENDENT)
      MICA_VECTOR_PUSH(cuts, {loop, 1});
  tile(op, cuts);
}

static void tile_in_panels(const plan *p, size_t panel) {
  const space *s = p->space;
  cut_list *cuts = mica_vector_create(mica_context_scratch(mica_op_context(s->op)));
  for (size_t loop = 0; loop < s->loop_count; loop++)
    if (s->loops[loop].kind == LOOP_INDEPENDENT && loop != p->column_loop && space_uses(s, panel, loop))
      MICA_VECTOR_PUSH(cuts, {loop, 1});
  MICA_VECTOR_PUSH(cuts, {p->column_loop, p->columns});
  MICA_VECTOR_PUSH(cuts, cut_depth(p, panel));
  const mica_list *blocks = tile(s->op, cuts);
  for (size_t i = 0; blocks && i < mica_list_count(blocks); i++) {
    mica_op *copy, *packed = mica_op_pack_input(mica_list_at(blocks, i), panel, p->column_loop, &copy);
    tile_for_registers(p, packed ? packed : mica_list_at(blocks, i));
    if (packed)
      schedule(copy, p->target);
  }
}

void schedule(mica_op *op, const processor *target) {
  space s;
  plan p;
  if (!mica_op_structure(op) || !space_describe(op, &s) || !may_vectorize_body(&s) || !make_plan(&s, target, &p))
    return;
  const size_t panel = choose_panel(&p);
  MICA_REMARK_AT(op, MICA_REMARK_PASSED, "is cut into tiles of {} by {}{}", p.row_loop == NO_LOOP ? 1 : p.rows,
                 p.columns, panel == SIZE_MAX ? "" : ", with an input packed");
  if (panel == SIZE_MAX)
    tile_for_registers(&p, op);
  else
    tile_in_panels(&p, panel);
}

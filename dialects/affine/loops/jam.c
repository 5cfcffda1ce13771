// Unrolling and jamming. A body is a row of inner loops with runs of other ops between them. Each run is repeated in
// place, once for each of the turns that are done at once, and so are the runs within the inner loops.
#include "loops.h"

#include <mica/analysis.h>

#define JAMMED "unrolled and jammed"

static bool is_loop(const mica_op *op) {
  return mica_op_is(op, "affine.for");
}

// Legality

static const mica_op *ancestor_in(const mica_op *loop, const mica_op *op) {
  while (mica_op_parent(op) != loop)
    op = mica_op_parent(op);
  return op;
}

// Whether two ops of a block, in this order, are in one run.
static bool share_run(const mica_op *first, const mica_op *second) {
  while (first != second && !is_loop(first))
    first = mica_op_next(first);
  return !is_loop(first);
}

// Whether the source still runs first if its turn of `loop` is done at once with the target's.
static bool stays_in_order(const mica_op *loop, const mica_dependence *dependence) {
  for (size_t level = 1;; level++) {
    const mica_op *source = ancestor_in(loop, dependence->source), *target = ancestor_in(loop, dependence->target);
    if (source != target || !is_loop(source))
      return source == target || mica_op_is_before(source, target) || share_run(target, source);
    if (dependence->distances[level].min)
      return dependence->distances[level].min > 0;
    loop = source;
  }
}

static bool forbids(const mica_op *loop, int64_t factor, const mica_dependence *dependence) {
  return dependence->kind == MICA_DEPENDENCE_VALUE || dependence->kind == MICA_DEPENDENCE_UNKNOWN ||
         (dependence->distances[0].min < factor * affine_counter_step(loop, 0) && !stays_in_order(loop, dependence));
}

static bool has_steady_bounds(const mica_op *outer, const mica_op *loop) {
  for (size_t slot = LOWER_BOUND; slot <= UPPER_BOUND; slot++) {
    const applied_map bound = affine_simplify_applied(affine_get_map(loop, slot), TAKES_ALL);
    for (size_t i = 0; i < bound.count; i++)
      if (bound.inputs[i] == loop_counter(outer) ||
          (mica_value_is_within(bound.inputs[i], outer) && !affine_is_counter(bound.inputs[i])))
        return false;
  }
  return true;
}

// The analysis has refused any nest that is deep enough for this recursion to matter.
static bool inner_bounds_are_steady(const mica_op *outer, const mica_op *loop) {
  MICA_EACH_OP (op, mica_op_entry(loop, 0))
    if (is_loop(op) && !(has_steady_bounds(outer, op) && inner_bounds_are_steady(outer, op)))
      return false;
  return true;
}

static bool has_inner_loop(const mica_op *loop) {
  return !share_run(mica_block_first_op(mica_op_entry(loop, 0)), loop_yield(loop));
}

static bool can_jam(const mica_op *loop, int64_t factor) {
  if (!loop_can_unroll(loop, factor, JAMMED))
    return false;
  if (!has_inner_loop(loop))
    return true;
  mica_arena *scratch = mica_context_scratch(mica_op_context(loop));
  for (const mica_dependence *each = mica_dependences_carried(scratch, loop); each; each = each->next)
    if (forbids(loop, factor, each))
      return loop_refuse_for(loop, JAMMED, each);
  if (mica_op_result_count(loop))
    return REFUSE(loop, JAMMED, "it has results");
  if (mica_op_may_never_finish(loop))
    return REFUSE(loop, JAMMED, "the next turn would start before one that may never finish");
  return inner_bounds_are_steady(loop, loop) ||
         REFUSE(loop, JAMMED, "the bounds of an inner loop change from turn to turn");
}

// Jamming

// The turns after the first, each with what stands for the first one's values.
typedef struct copies {
  mica_map **mappings;
  size_t count;
} copies;

// The values and then those of each copy.
static mica_value **with_copies(const copies *turns, mica_value *const *values, size_t count) {
  mica_value **all =
      MICA_SCRATCH(mica_type_context(mica_value_type(values[0])), mica_value *, (1 + turns->count) * count);
  for (size_t i = 0; i < (1 + turns->count) * count; i++)
    all[i] = i < count ? values[i] : loop_copy_of(turns->mappings[i / count - 1], values[i % count]);
  return all;
}

// Replaces a loop by one that also carries the values of each copy, but does not yield them yet.
static mica_op *widen(mica_op *loop, const copies *turns) {
  const size_t count = mica_op_result_count(loop), total = (1 + turns->count) * count;
  mica_value **initial = with_copies(turns, mica_op_field_values(loop, "initial", NULL), count);
  mica_op *wide = MICA_BUILD(mica_builder_before(loop), NULL, .like = loop, MICA_FIELDS({"initial", initial, total}),
                             .result_types = mica_value_types(initial, total), .result_count = total);
  mica_region_move_blocks(mica_op_region(loop, 0), mica_op_region(wide, 0), NULL);
  mica_block *body = mica_op_entry(wide, 0);
  for (size_t i = count; i < total; i++) {
    mica_value *original = mica_block_argument(body, 1 + i % count);
    mica_map *mapping = turns->mappings[i / count - 1];
    mica_map_set(mapping, original,
                 mica_block_append_argument(body, mica_value_type(original), mica_value_loc(original)));
    mica_map_set(mapping, mica_op_result(wide, i % count), mica_op_result(wide, i));
  }
  mica_op_replace(loop, mica_op_results(wide), count);
  return wide;
}

static void repeat_run(const mica_op *first, mica_op *end, const copies *turns) {
  const mica_op *last = mica_op_previous(end);
  for (size_t i = 0; first != end && i < turns->count; i++)
    for (const mica_op *op = first; op; op = op == last ? NULL : mica_op_next(op))
      mica_op_insert(mica_op_clone(op, turns->mappings[i]), mica_op_block(end), end);
}

static void jam_from(mica_op *first, const copies *turns) {
  for (mica_op *op = first; op; op = mica_op_next(op)) {
    if (!is_loop(op) && mica_op_next(op))
      continue;
    repeat_run(first, op, turns);
    if (is_loop(op)) {
      op = mica_op_result_count(op) ? widen(op, turns) : op;
      jam_from(mica_block_first_op(mica_op_entry(op, 0)), turns);
      first = mica_op_next(op);
    } else if (mica_op_operand_count(op)) {
      const size_t count = mica_op_operand_count(op);
      mica_op_set_field(op, "values", with_copies(turns, mica_op_operands(op), count), (1 + turns->count) * count);
    }
  }
}

static void jam(mica_op *loop, int64_t factor) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(loop));
  const copies turns = {MICA_NEW(scratch, mica_map *, (size_t)factor), (size_t)factor - 1};
  const int64_t step = affine_counter_step(loop, 0);
  const bool counts = mica_value_first_use(loop_counter(loop));
  mica_op *first = mica_block_first_op(mica_op_entry(loop, 0));
  mica_builder *builder = mica_builder_before(first);
  for (size_t i = 0; i < turns.count; i++) {
    turns.mappings[i] = mica_map_create(scratch);
    if (counts)
      mica_map_set(turns.mappings[i], loop_counter(loop),
                   loop_build_offset(builder, loop_counter(loop), (int64_t)(i + 1) * step));
  }
  jam_from(first, &turns);
  loop_set_step(loop, step * factor);
}

static mica_op *unroll_and_jam(mica_op *loop, int64_t factor) {
  MICA_REMARK_AT(loop, MICA_REMARK_PASSED, "is " JAMMED " {} times", factor);
  mica_op *rest = loop_peel_if_needed(loop, factor);
  (has_inner_loop(loop) ? jam : loop_repeat_body)(loop, factor);
  return rest;
}

bool mica_affine_loop_unroll_and_jam(mica_op *loop, int64_t factor) {
  if (!loop_expect(loop, factor, __func__) || !can_jam(loop, factor))
    return false;
  unroll_and_jam(loop, factor);
  return true;
}

// The pass

static void visit(mica_op *loop, mica_pass *pass) {
  mica_context *context = mica_op_context(loop);
  const int64_t factor = mica_pass_option_int(pass, "unroll-jam-factor");
  if (factor == 1 || !can_jam(loop, factor) || !mica_rewrite_begin(loop, "unroll-and-jam"))
    return;
  loop_promote_if_single(unroll_and_jam(loop, factor));
  loop_promote_if_single(loop);
  loop_end_rewrite(context, pass, "loops unrolled and jammed");
}

bool loop_run_jamming(mica_op *root, mica_pass *pass) {
  return loop_check_option(root, pass, "unroll-jam-factor", mica_pass_option_int(pass, "unroll-jam-factor"), 1) &&
         loop_visit(root, OUTERMOST_LOOPS, visit, pass);
}

// Chains of ops that move elements. A window on a result is traced back, op by op, for as long as its elements have one
// origin and stay a window. The result is then replaced by the furthest value on the way that is the same, or from
// which one simple op gives it. A step takes time in the rank of the vectors, whatever their size.
#include "shortcut.h"

#include <string.h>

// A trace that has not ended after this many steps is given up. That keeps long chains from taking quadratic time, and
// ends cycles in graphs and in unreachable code.
enum { LONGEST_TRACE = 128, LONGEST_GLANCE = 8 };

typedef struct tracer {
  mica_context *context;
  int64_t vscale;
  bool wants_existing; // Only a value that exists already will do.
  bool met_scalable;
} tracer;

static bool describe(tracer *trace, const mica_value *value, movement *move) {
  if (!value || !mica_value_op(value))
    return false;
  *move = (movement){mica_value_op(value), mica_value_index(value), .vscale = trace->vscale};
  if (!movement_describe(move))
    return false;
  // Any other operand is scalable only if the result is.
  trace->met_scalable |=
      vector_scalable_count(mica_value_type(value)) || vector_scalable_count(operand_type(move->op, 0));
  return true;
}

static bool has_one_origin(const movement *move) {
  return !move->pick && !move->patch_start;
}

static bool same_strides(window a, window b) {
  return memcmp(a.strides, b.strides, a.rank * sizeof *a.strides) == 0;
}

// One step

// Joins the dimensions that are walked as one, so that another window may cross from one row to the next.
static void join_dimensions(window *elements) {
  size_t rank = 0;
  for (size_t i = 0; i < elements->rank; i++) {
    const int64_t size = elements->sizes[i], stride = elements->strides[i];
    if (size == 1)
      continue;
    if (rank && elements->strides[rank - 1] == stride * size)
      elements->sizes[rank - 1] *= size;
    else
      elements->sizes[rank++] = size;
    elements->strides[rank - 1] = stride;
  }
  elements->rank = rank;
}

// Moves a place from an op's result to its operand. Each stride of the window is read as a move between positions of
// the result. If the sum of all moves stays within the result's shape, no index carries, and the window maps to a
// window.
static bool step_through(tracer *trace, movement *move, place *at) {
  if (has_one_origin(move))
    join_dimensions(&move->origin.elements);
  const window shape = move->origin.elements, before = at->elements;
  const int64_t *first = window_position(trace->context, shape, before.offset);
  int64_t *last = window_position(trace->context, shape, before.offset);
  const int64_t **moves = MICA_SCRATCH(trace->context, const int64_t *, before.rank);
  for (size_t i = 0; i < before.rank; i++) {
    moves[i] = window_position(trace->context, shape, before.strides[i]);
    for (size_t j = 0; j < shape.rank; j++)
      if ((last[j] += (before.sizes[i] - 1) * moves[i][j]) >= shape.sizes[j])
        return false;
  }
  origin found;
  if (!movement_locate(move, first, last, &found))
    return false;
  at->value = found.operand == MICA_VECTOR_POISON ? NULL : mica_op_operand(move->op, found.operand);
  at->elements.offset = window_index(found.elements, first);
  at->elements.strides = MICA_SCRATCH(trace->context, int64_t, before.rank);
  for (size_t i = 0; i < before.rank; i++)
    at->elements.strides[i] = window_index(found.elements, moves[i]) - found.elements.offset;
  return true;
}

static bool step(tracer *trace, place *at) {
  movement move;
  return describe(trace, at->value, &move) && step_through(trace, &move, at);
}

// The first step, for results that do not have one origin

// Traces the `index`th of the parts into which the first `split` dimensions divide a result.
static bool trace_part(tracer *trace, place *at, size_t split, int64_t index, size_t steps) {
  const window whole = at->elements;
  at->elements = (window){whole.rank - split, whole.sizes + split, 0, whole.strides + split};
  at->elements.offset = index * window_count(at->elements);
  while (steps && step(trace, at))
    steps--;
  return steps == 0;
}

// For an op that picks an origin for each of `count` parts. After some steps, they may all line up in one window.
static bool join_parts(tracer *trace, place *at, int64_t count, size_t steps) {
  window parts = {0, at->elements.sizes, 0, MICA_SCRATCH(trace->context, int64_t, at->elements.rank)};
  while (window_count(parts) < count)
    parts.rank++;
  place first = *at;
  if (!trace_part(trace, &first, parts.rank, 0, steps))
    return false;
  parts.offset = first.elements.offset;
  int64_t *position = window_position(trace->context, parts, 0);
  for (int64_t index = 1; window_advance(parts, position); index++) {
    place next = *at;
    if (!trace_part(trace, &next, parts.rank, index, steps) || next.value != first.value ||
        !same_strides(next.elements, first.elements))
      return false;
    // The first move in a dimension tells its stride.
    for (size_t i = 0; i < parts.rank; i++)
      if (parts.sizes[i] > 1 && index == window_count((window){parts.rank - i - 1, .sizes = parts.sizes + i + 1}))
        parts.strides[i] = next.elements.offset - parts.offset;
    if (next.elements.offset != window_index(parts, position) || next.elements.offset < parts.offset)
      return false;
  }
  memcpy(parts.strides + parts.rank, first.elements.strides, first.elements.rank * sizeof *parts.strides);
  parts.rank = at->elements.rank;
  *at = (place){first.value, parts};
  return true;
}

static bool glance_back(tracer *trace, place *at) {
  for (size_t i = 0; i < LONGEST_GLANCE; i++)
    if (!step(trace, at))
      return true;
  return false;
}

// For an op that overwrites a box of its destination with what is there already.
static bool skip_needless_patch(tracer *trace, const movement *move, place *at) {
  window box = window_whole(mica_value_type(at->value), trace->vscale);
  box.offset = window_index(box, move->patch_start);
  for (size_t i = 0; i < box.rank; i++) {
    box.sizes[i] = move->patch_sizes[i];
    box.strides[i] = box.sizes[i] > 1 ? box.strides[i] : 0;
  }
  mica_value *destination = mica_op_operand(move->op, move->origin.operand);
  place written = {at->value, box}, overwritten = {destination, box};
  if (!glance_back(trace, &written) || !glance_back(trace, &overwritten) || written.value != overwritten.value ||
      written.elements.offset != overwritten.elements.offset || !same_strides(written.elements, overwritten.elements))
    return false;
  at->value = destination;
  return true;
}

// For an extraction at a position that holds values. The window gets a dimension for each entry, so it has all that the
// op may give.
static bool open_position(tracer *trace, const mica_op *op, place *at, mica_index **position, size_t *count) {
  if (!mica_op_is(op, "vector.extract") || !window_can_measure(mica_op_field_type(op, "source")))
    return false;
  *at = (place){mica_op_field(op, "source"), window_whole(mica_op_field_type(op, "source"), trace->vscale)};
  trace->met_scalable |= vector_scalable_count(mica_op_field_type(op, "source")) > 0;
  *position = mica_op_indices(op, "dynamic_position", count);
  for (size_t i = 0; i < *count; i++)
    if (!(*position)[i].value) {
      at->elements.offset += (*position)[i].constant * at->elements.strides[i];
      at->elements.sizes[i] = 1;
      at->elements.strides[i] = 0;
    }
  return at->elements.rank == *count + vector_rank(mica_op_field_type(op, "result"));
}

// Moves from a result to where its elements come from, and says whether that is already simpler than the op.
static bool take_first_step(tracer *trace, goal *wanted, place *at, bool *is_simpler) {
  movement move;
  *is_simpler = false;
  if (!describe(trace, wanted->result, &move))
    return open_position(trace, mica_value_op(wanted->result), at, &wanted->position, &wanted->position_count);
  *at = (place){wanted->result, window_whole(mica_value_type(wanted->result), trace->vscale)};
  *is_simpler = !has_one_origin(&move);
  if (step_through(trace, &move, at))
    return true;
  if (move.patch_start)
    return skip_needless_patch(trace, &move, at);
  const int64_t count = move.origin.elements.sizes[0];
  return !move.picking_dimension && (join_parts(trace, at, count, 1) || join_parts(trace, at, count, 2));
}

// The whole trace

static bool find_at_vscale(tracer *trace, mica_value *result, shortcut *best) {
  goal wanted = {result, .vscale = trace->vscale};
  place at;
  bool is_simpler, is_found = false;
  if (!take_first_step(trace, &wanted, &at, &is_simpler))
    return false;
  for (size_t steps = 0; steps < LONGEST_TRACE; steps++, is_simpler = true) {
    if (shortcut_find_existing(&wanted, at, best))
      return true;
    if (is_simpler && !trace->wants_existing)
      is_found |= shortcut_find_op(&wanted, at, best);
    if (!step(trace, &at))
      return trace->wants_existing ? false : shortcut_find_elements(&wanted, at, best) || is_found;
  }
  return false;
}

// With scalable vectors, offsets and strides are polynomials of low degree in `vscale`. An answer is taken only if it
// is the same for several small values, which tell such polynomials apart, and for the largest, at which every scalable
// size has outgrown the fixed ones that it ever will.
static bool find_shortcut(mica_value *result, bool wants_existing, shortcut *found) {
  static const int64_t other_vscales[] = {2, 3, 4, LARGEST_VSCALE};
  tracer trace = {mica_op_context(mica_value_op(result)), .vscale = 1, .wants_existing = wants_existing};
  if (!find_at_vscale(&trace, result, found))
    return false;
  for (size_t i = 0; trace.met_scalable && i < MICA_COUNT(other_vscales); i++) {
    shortcut other;
    trace.vscale = other_vscales[i];
    if (!find_at_vscale(&trace, result, &other) || !shortcut_equal(found, &other))
      return false;
  }
  return true;
}

bool chain_fold(mica_value *result, mica_folded *folded) {
  shortcut found;
  if (!find_shortcut(result, true, &found))
    return false;
  *folded =
      found.source
          ? (mica_folded){.value = found.source}
          : (mica_folded){.constant = mica_attr_get(mica_op_context(mica_value_op(result)), "ub.poison", NULL, 0)};
  return true;
}

static bool shorten_chain(mica_op *op, mica_rewriter *rewriter) {
  mica_value *result = mica_op_result(op, 0);
  shortcut found;
  if (!find_shortcut(result, false, &found) || !found.form)
    return mica_rewriter_decline(rewriter, "no simpler op gives the same elements");
  return mica_op_replace_by(op, shortcut_build(mica_rewriter_builder(rewriter), &found, mica_value_type(result)));
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("shorten-vector-chain",
                  "vector.broadcast, vector.extract, vector.extract_strided_slice, vector.from_elements, "
                  "vector.insert, vector.shape_cast, vector.shuffle, vector.transpose"),
     .rewrite = shorten_chain},
    {0},
};

const mica_dialect_def vector_chain_part = {MICA_DIALECT_PART, .patterns = patterns};

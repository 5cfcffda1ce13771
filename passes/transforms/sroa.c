// `sroa`: splits an allocation into the pieces that are used, which `mem2reg` can then promote one by one.
//
// The pieces follow from the uses and not from the allocation's type, which for a union or a struct that is passed in
// registers says little. Values that overlap share a piece, and copies are cut to fit. mica/promote.h says how ops take
// part.
#include <mica/core.h>
#include <mica/pass.h>
#include <mica/promote.h>
#include <mica/rewrite.h>

#include <stdlib.h>

// Cutting a copy shows the pieces of the allocation at its other end, which is split in the next round.
enum { ROUND_LIMIT = 4 };
// An allocation stays whole if cutting its copies and fills would make more ops than this for each of its uses.
enum { CUTS_PER_USE = 16 };

typedef struct span {
  int64_t start, end;
  const mica_type *type;
  size_t rank; // Of two equal spans, the one with the lower rank gives its type to the piece.
} span;

typedef struct user {
  mica_use *use;
  int64_t base;       // Where its address points.
  int64_t start, end; // Around all that it touches.
  bool is_cut;
} user;

typedef struct view {
  mica_op *op;
  int64_t base;
} view;

typedef MICA_VECTOR(span) span_list;

typedef struct splitter {
  mica_op *allocation;
  const mica_slot_interface *slot;
  const mica_type *held_type;
  int64_t extent;
  mica_arena *scratch;
  MICA_VECTOR(view) * views; // The allocation itself, and then each view after its source.
  MICA_VECTOR(user) * users;
  span_list *pieces, *reads;
  mica_map *seen;
  bool has_cuts;
} splitter;

// Uses

static bool note_touch(splitter *work, user *by, const mica_touch *touch) {
  span touched = {.type = touch->type, .rank = touch->type == work->held_type ? 0 : work->pieces->count + 1};
  if (__builtin_add_overflow(by->base, touch->start, &touched.start) ||
      __builtin_add_overflow(touched.start, touch->size, &touched.end))
    return false;
  by->start = touched.start < by->start ? touched.start : by->start;
  by->end = touched.end > by->end ? touched.end : by->end;
  by->is_cut |= touch->kind == MICA_TOUCH_READ || touch->kind == MICA_TOUCH_WRITE;
  if (touch->kind == MICA_TOUCH_VALUE || touch->kind == MICA_TOUCH_READ)
    MICA_VECTOR_PUSH(touch->kind == MICA_TOUCH_VALUE ? work->pieces : work->reads, touched);
  return touch->kind == MICA_TOUCH_MENTION || touch->kind == MICA_TOUCH_VIEW ||
         (touched.start >= 0 && touched.end <= work->extent);
}

// An op that has two addresses in the allocation, as a copy within it does, cannot be redirected one at a time.
static bool note_use(splitter *work, mica_use *use, int64_t base) {
  mica_op *op = mica_use_op(use);
  const mica_split_interface *split = mica_op_interface(op, MICA_INTERFACE_SPLIT);
  mica_touch touches[MICA_TOUCH_LIMIT];
  const size_t count = split && !mica_map_set(work->seen, op, op) ? split->describe(use, touches) : 0;
  user found = {use, base, .start = INT64_MAX, .end = INT64_MIN};
  for (size_t i = 0; i < count; i++)
    if (!note_touch(work, &found, &touches[i]))
      return false;
  if (count && touches[0].kind == MICA_TOUCH_VIEW) {
    MICA_VECTOR_PUSH(work->views, {op, found.start});
    return true;
  }
  MICA_VECTOR_PUSH(work->users, found);
  work->has_cuts |= found.is_cut;
  return count && split->redirect;
}

static bool gather_uses(splitter *work) {
  MICA_VECTOR_PUSH(work->views, {work->allocation, 0});
  for (size_t i = 0; i < work->views->count; i++)
    MICA_EACH_USE (use, mica_op_result(work->views->items[i].op, 0))
      if (!note_use(work, use, work->views->items[i].base))
        return false;
  return true;
}

// Pieces

// By start, and then the longer first.
static int compare_spans(const void *first, const void *second) {
  const span *a = first, *b = second;
  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  if (a->end != b->end)
    return a->end > b->end ? -1 : 1;
  return (a->rank > b->rank) - (a->rank < b->rank);
}

// Sorts spans, and joins those that overlap.
static void join_spans(span_list *spans) {
  if (!spans->count)
    return;
  qsort(spans->items, spans->count, sizeof(span), compare_spans);
  span *last = spans->items;
  for (const span *next = last + 1; next < spans->items + spans->count; next++)
    if (next->start >= last->end)
      *++last = *next;
    else if (next->end > last->end)
      *last = (span){.start = last->start, .end = next->end};
  spans->count = (size_t)(last - spans->items) + 1;
}

// What is read between the values needs pieces too.
static void fill_gaps(span_list *pieces, const span_list *reads) {
  const size_t count = pieces->count;
  for (size_t i = 0, next = 0; i < reads->count; i++)
    for (span left = reads->items[i]; left.start < left.end;) {
      while (next < count && pieces->items[next].end <= left.start)
        next++;
      const bool meets_value = next < count && pieces->items[next].start < left.end;
      const span value = meets_value ? pieces->items[next] : (span){.start = left.end, .end = left.end};
      if (left.start < value.start)
        MICA_VECTOR_PUSH(pieces, {.start = left.start, .end = value.start});
      left.start = value.end;
    }
}

// How many pieces end at or before a place.
static size_t pieces_before(const span_list *pieces, int64_t place) {
  size_t low = 0;
  for (size_t high = pieces->count; low < high;) {
    const size_t middle = low + (high - low) / 2;
    if (pieces->items[middle].end <= place)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static mica_range pieces_of(const splitter *work, const user *by) {
  const size_t first = pieces_before(work->pieces, by->start), last = pieces_before(work->pieces, by->end);
  const bool ends_inside = last < work->pieces->count && work->pieces->items[last].start < by->end;
  return (mica_range){first, by->start < by->end ? last + ends_inside - first : 0};
}

static bool is_worth_splitting(const splitter *work) {
  const span *only = work->pieces->count == 1 ? work->pieces->items : NULL;
  if (only && !only->start && (only->type ? only->type == work->held_type : only->end == work->extent))
    return false;
  size_t cuts = 0;
  for (size_t i = 0; i < work->users->count; i++)
    cuts += work->users->items[i].is_cut ? pieces_of(work, &work->users->items[i]).count : 0;
  return cuts <= CUTS_PER_USE * work->users->count;
}

// Splitting

static mica_piece *build_pieces(const splitter *work) {
  mica_piece *pieces = MICA_NEW(work->scratch, mica_piece, work->pieces->count);
  for (size_t i = 0; i < work->pieces->count; i++) {
    const span *planned = &work->pieces->items[i];
    pieces[i] = (mica_piece){planned->start, planned->end - planned->start, planned->type, NULL};
    pieces[i].address = work->slot->build_piece(mica_builder_before(work->allocation), work->allocation, &pieces[i]);
  }
  return pieces;
}

static void redirect(const splitter *work, const user *by, const mica_piece *pieces) {
  const mica_mark mark = mica_arena_mark(work->scratch);
  const mica_range range = pieces_of(work, by);
  mica_piece *touched = MICA_NEW(work->scratch, mica_piece, range.count);
  for (size_t i = 0; i < range.count; i++) {
    touched[i] = pieces[range.start + i];
    touched[i].start -= by->base;
  }
  const mica_split_interface *split = mica_op_interface(mica_use_op(by->use), MICA_INTERFACE_SPLIT);
  split->redirect(by->use, touched, range.count);
  mica_arena_rewind(work->scratch, mark);
}

// Adds to `again` the allocations that a later round may find more in. Returns whether it split this one.
static bool split_allocation(splitter *work, mica_list *again) {
  if (work->extent <= 0 || !gather_uses(work))
    return false;
  join_spans(work->pieces);
  join_spans(work->reads);
  fill_gaps(work->pieces, work->reads);
  join_spans(work->pieces);
  if (!is_worth_splitting(work) || !mica_rewrite_begin(work->allocation, "split-allocation")) {
    if (work->has_cuts)
      mica_list_push(again, work->allocation);
    return false;
  }
  const mica_piece *pieces = build_pieces(work);
  for (size_t i = 0; i < work->users->count; i++)
    redirect(work, &work->users->items[i], pieces);
  for (size_t i = work->views->count; i--;)
    mica_op_erase(work->views->items[i].op);
  for (size_t i = 0; work->has_cuts && i < work->pieces->count; i++)
    mica_list_push(again, mica_value_op(pieces[i].address));
  mica_rewrite_end(mica_arena_context(work->scratch));
  return true;
}

static bool try_allocation(mica_op *op, mica_list *again) {
  const mica_slot_interface *slot = mica_op_interface(op, MICA_INTERFACE_SLOT);
  if (!slot || !slot->extent || !slot->build_piece)
    return false;
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const mica_mark mark = mica_arena_mark(scratch);
  splitter work = {op,
                   slot,
                   slot->held_type(op),
                   slot->extent(op),
                   scratch,
                   .views = mica_vector_create(scratch),
                   .users = mica_vector_create(scratch),
                   .pieces = mica_vector_create(scratch),
                   .reads = mica_vector_create(scratch),
                   .seen = mica_map_create(scratch)};
  const bool is_split = split_allocation(&work, again);
  mica_arena_rewind(scratch, mark);
  return is_split;
}

static bool run(mica_op *root, mica_pass *pass) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  mica_list *allocations = mica_list_create(scratch);
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_interface(op, MICA_INTERFACE_SLOT))
      mica_list_push(allocations, op);
  for (uint64_t round = 0, split = 1; split && round < ROUND_LIMIT; round++) {
    mica_list *again = mica_list_create(scratch);
    split = 0;
    for (mica_op *op; (op = mica_list_pop(allocations));)
      split += try_allocation(op, again);
    mica_pass_count(pass, "split allocations", split);
    allocations = again;
  }
  return true;
}

const mica_pass_def sroa_pass = {
    MICA_PASS("sroa", "Splits allocations into the pieces that are used, for `mem2reg` to promote."),
    .title = "SROA",
    .run = run,
    .gives_way = true,
};

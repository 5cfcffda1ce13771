// The walk that starts a round of the greedy driver. It gathers constants as MLIR does: each one that is not already
// among the first ops of its isolated region goes to the very top, and one that equals an earlier one is replaced.
#include "rewrite/worklist.h"

#include "ir/change.h"
#include "ir/walk.h"
#include "support/hash.h"
#include "verify/tree.h"

enum { FIRST_CAPACITY = 128 };

typedef struct filler {
  worklist *list;
  bool bottom_up;
  // An open-addressed set of the constants that have been gathered, whose blocks tell their regions apart.
  mica_op **constants;
  size_t constant_count, capacity;
} filler;

// The place of the constant in `home` that equals `op`, or the empty one where it belongs.
static mica_op **find_constant(const filler *state, const mica_op *op, const mica_block *home) {
  const mica_attr *value = op_constant(op);
  for (size_t i = hash_pointer((uintptr_t)home << 16, value);; i++) {
    mica_op **place = &state->constants[i & (state->capacity - 1)];
    const mica_op *known = *place;
    if (!known || (op_constant(known) == value && known->block == home && known->kind->dialect == op->kind->dialect &&
                   op_result(known, 0)->type == op_result(op, 0)->type))
      return place;
  }
}

static void grow_constants(filler *state) {
  mica_context *context = state->list->steps.thread->context;
  mica_op **old = state->constants;
  const size_t old_capacity = state->capacity;
  state->capacity = old ? 4 * old_capacity : FIRST_CAPACITY;
  state->constants = heap_allocate_zeroed(context, state->capacity * sizeof *old);
  for (size_t i = 0; i < old_capacity; i++)
    if (old[i])
      *find_constant(state, old[i], old[i]->block) = old[i];
  heap_free(context, old);
}

// A constant that stands for several, or that left its block, is from no one place, so it loses its location.
static bool merge_constant(const stepper *steps, mica_op *op, mica_op *known) {
  if (!step_begin(steps, op, "merge equal constants"))
    return false;
  while (op_result(op, 0)->first_use)
    change_set_operand(steps->thread, op_result(op, 0)->first_use, op_result(known, 0));
  change_erase_op(steps->thread, op);
  change_set_loc(steps->thread, known, NULL, MICA_LOC_UNKNOWN);
  step_end(steps);
  return true;
}

static bool hoist_constant(const stepper *steps, mica_op *op, mica_block *home) {
  if (op->block == home && (!op->previous || op_has(op->previous, MICA_TRAIT_CONSTANT)))
    return true;
  if (!step_begin(steps, op, "hoist constant"))
    return false;
  if (op->block != home)
    change_set_loc(steps->thread, op, NULL, MICA_LOC_UNKNOWN);
  change_detach_op(steps->thread, op);
  change_insert_op(steps->thread, op, home, home->first);
  step_end(steps);
  return true;
}

// Returns whether the op is still there.
static bool gather_constant(filler *state, mica_op *op, mica_block *home) {
  if (2 * state->constant_count >= state->capacity)
    grow_constants(state);
  mica_op **place = find_constant(state, op, home);
  if (*place)
    return *place == op || !merge_constant(&state->list->steps, op, *place);
  if (hoist_constant(&state->list->steps, op, home)) {
    *place = op;
    state->constant_count++;
  }
  return true;
}

static bool is_plain_constant(const mica_op *op) {
  return op_has(op, MICA_TRAIT_CONSTANT) && op_result_count(op) == 1 && !op_operand_count(op) && !op->has_tail;
}

typedef struct descent {
  filler *state;
  const mica_op *op;
  mica_block *home; // Where constants go, or NULL for the top of each region.
} descent;

static bool fill_from_regions(void *user_data);

static void fill_from_block(filler *state, mica_block *block, mica_block *home) {
  block_set_tag(&state->list->tags, block, 0);
  if (UNLIKELY(state->list->is_frugal) && block_is_graph(block))
    worklist_push_in_order_of_use(state->list, block);
  for (mica_op *op = block->first, *next; op; op = next) {
    next = op->next;
    prefetch_after(op);
    if (is_plain_constant(op) && !gather_constant(state, op, home))
      continue;
    if (!state->bottom_up)
      worklist_push(state->list, op);
    if (op_region_count(op) && !(op_has(op, MICA_TRAIT_ISOLATED) && mica_map_get(state->list->is_part, op))) {
      const bool may_be_isolated = op_has(op, MICA_TRAIT_ISOLATED) || op_has(op, MICA_TRAIT_UNREGISTERED);
      mica_descend(fill_from_regions, &(descent){state, op, may_be_isolated ? NULL : home});
    }
    if (state->bottom_up)
      worklist_push(state->list, op);
  }
}

static void fill_in_order_of_flow(filler *state, const mica_region *region, mica_block *home) {
  mica_arena *scratch = &state->list->steps.thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  mica_list *blocks = region_post_order(scratch, region);
  for (mica_block *block; (block = mica_list_pop(blocks));)
    fill_from_block(state, block, home);
  arena_rewind(scratch, mark);
}

static bool fill_from_regions(void *user_data) {
  const descent *step = user_data;
  for (size_t i = 0; i < op_region_count(step->op); i++) {
    const mica_region *region = &op_regions(step->op)[i];
    if (region->first && (region->first->next || block_is_graph(region->first)))
      worklist_add_owner(step->state->list, step->op);
    mica_block *home = step->home ? step->home : region->first;
    if (UNLIKELY(step->state->list->is_frugal) && region->first != region->last)
      fill_in_order_of_flow(step->state, region, home);
    else
      for (mica_block *block = region->first; block; block = block->next)
        fill_from_block(step->state, block, home);
  }
  return true;
}

void worklist_fill(worklist *list, const mica_op *scope, bool bottom_up) {
  filler state = {.list = list, .bottom_up = bottom_up && !list->is_frugal};
  list->is_filling = true;
  fill_from_regions(&(descent){&state, scope, NULL});
  list->is_filling = false;
  heap_free(list->steps.thread->context, state.constants);
  mica_op **ops = list->ops.items;
  for (size_t low = 0, high = list->ops.count; !state.bottom_up && low + 1 < high; low++, high--) {
    mica_op *lower = ops[low];
    ops[low] = ops[high - 1];
    ops[high - 1] = lower;
  }
}

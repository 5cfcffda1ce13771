// Erasing unreachable blocks and dead values. Both mark what is needed in scratch slots and sweep away the rest, which
// also catches cycles.
#include "rewrite/regions.h"

#include "ir/change.h"
#include "ir/walk.h"

// Removable ops

// A read leaves no trace, and neither does an allocation whose result goes away with the op.
static void find_lasting(uint32_t effects, mica_value *target, void *is_found) {
  if (effects & ~(uint32_t)(MICA_EFFECT_READ | (target ? MICA_EFFECT_ALLOCATE : 0)))
    *(bool *)is_found = true;
}

static bool has_lasting_effect(const mica_op *op) {
  bool is_found = false;
  mica_op_list_effects(op, find_lasting, &is_found);
  return is_found;
}

bool op_with_effects_is_removable(const mica_op *root) {
  for (const mica_op *op = op_has(root, MICA_TRAIT_RECURSIVE_EFFECTS) ? op_first_child(root) : NULL; op;
       op = walk_next(op, root, op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS))) {
    const bool is_leaf = !op_has(op, MICA_TRAIT_NO_EFFECTS) && !op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS);
    if (op->block->scratch & BLOCK_HAS_EFFECT || (is_leaf && has_lasting_effect(op))) {
      for (; op != root; op = op_parent(op))
        op->block->scratch |= BLOCK_HAS_EFFECT;
      return false;
    }
  }
  return !has_lasting_effect(root);
}

// Unreachable blocks

static size_t successor_count(const mica_block *block) {
  return block->last ? op_successor_count(block->last) : 0;
}

static void mark_reachable(mica_list *pending, mica_block *entry) {
  entry->scratch = true;
  for (const mica_block *block = entry; block; block = mica_list_pop(pending))
    for (size_t i = successor_count(block); i--;) {
      mica_block *successor = op_edges(block->last)[i].block;
      if (!successor->scratch)
        mica_list_push(pending, successor);
      successor->scratch = true;
    }
}

bool region_erase_unreachable(const stepper *steps, const mica_region *region) {
  if (region->first == region->last)
    return false;
  mica_arena *scratch = &steps->thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  mica_list *blocks = mica_list_create(scratch);
  for (mica_block *block = region->first; block; block = block->next)
    block->scratch = false;
  mark_reachable(blocks, region->first);
  for (mica_block *block = region->first; block; block->scratch = 0, block = block->next)
    if (!block->scratch)
      mica_list_push(blocks, block);
  const bool erases = mica_list_count(blocks) && step_begin(steps, region->op, "erase unreachable blocks");
  if (erases) {
    change_erase_blocks(steps->thread, mica_list_items(blocks), mica_list_count(blocks));
    step_end(steps);
  }
  arena_rewind(scratch, mark);
  return erases;
}

static bool is_used_elsewhere(const mica_value *value, const mica_block *block) {
  for (const mica_use *use = value->first_use; use; use = use->next)
    if (use_op(use)->block != block)
      return true;
  return false;
}

bool block_is_self_contained(const mica_block *block) {
  for (size_t i = 0; i < block->argument_count; i++)
    if (is_used_elsewhere(&block->arguments[i]->value, block))
      return false;
  for (const mica_op *op = block->first; op; op = op->next)
    for (size_t i = 0; i < op_result_count(op); i++)
      if (is_used_elsewhere(op_result(op, i), block))
        return false;
  return true;
}

bool block_erase_if_orphaned(const stepper *steps, mica_block *block) {
  if (block->first_edge || !block->previous || !block_is_self_contained(block) ||
      !step_begin(steps, block_parent(block), "erase unreachable blocks"))
    return false;
  change_erase_blocks(steps->thread, &block, 1);
  step_end(steps);
  return true;
}

// Block arguments

bool block_has_only_branches(const mica_block *block) {
  for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
    if (!op_has(edge->op, MICA_TRAIT_BRANCH))
      return false;
  return true;
}

mica_value *edge_passed_value(const mica_edge *edge, size_t index) {
  mica_range passed;
  mica_branch_operands(edge->op, mica_edge_index(edge), &passed);
  return index < passed.count ? op_operand(edge->op, passed.start + index) : NULL;
}

void block_drop_passed_values(const mica_block *block, const bool *drop) {
  mica_arena *scratch = mica_context_scratch(block->context);
  const mica_mark mark = arena_mark(scratch);
  mica_value **kept = MICA_NEW(scratch, mica_value *, block->argument_count);
  for (const mica_edge *edge = block->first_edge; edge; edge = edge->next) {
    mica_range passed;
    mica_branch_operands(edge->op, mica_edge_index(edge), &passed);
    size_t count = 0;
    for (size_t i = 0; i < passed.count && i < block->argument_count; i++)
      if (!drop[i])
        kept[count++] = op_operand(edge->op, passed.start + i);
    mica_branch_set_operands(edge->op, mica_edge_index(edge), kept, count);
  }
  arena_rewind(scratch, mark);
}

// Dead values. A value's scratch slot says whether it is live.

typedef struct liveness {
  const stepper *steps;
  VECTOR(mica_value *) pending;
  VECTOR(mica_op *) ops;       // Those that are live only if a result is, in pre-order.
  VECTOR(mica_op *) roots;     // The others.
  VECTOR(mica_block *) blocks; // Those whose arguments may go.
} liveness;

enum { DEAD, LIVE };

static inline void mark_live(liveness *state, mica_value *value) {
  if (value->scratch == LIVE)
    return;
  value->scratch = LIVE;
  VECTOR_PUSH(state->steps->thread->context, state->pending, value);
}

static void mark_operands(liveness *state, const mica_op *op) {
  for (size_t i = op_operand_count(op); i--;)
    mark_live(state, op_operand(op, i));
}

// What a branch passes on is live only if the argument is.
static void mark_branch_operands(liveness *state, const mica_op *op) {
  bool *is_passed = MICA_NEW(&state->steps->thread->scratch, bool, op_operand_count(op));
  for (size_t i = 0; i < op_successor_count(op); i++) {
    mica_range passed;
    mica_branch_operands(op, i, &passed);
    for (size_t j = 0; j < passed.count; j++)
      is_passed[passed.start + j] = true;
  }
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (!is_passed[i])
      mark_live(state, op_operand(op, i));
}

static void propagate(liveness *state) {
  while (state->pending.count) {
    const mica_value *value = VECTOR_POP(state->pending);
    if (!value->is_argument) {
      mark_operands(state, value_op(value));
      continue;
    }
    for (const mica_edge *edge = value_argument(value)->block->first_edge; edge; edge = edge->next)
      if (edge_passed_value(edge, value->index))
        mark_live(state, edge_passed_value(edge, value->index));
  }
}

static void survey_blocks(liveness *state, const mica_op *op) {
  for (mica_block *block = op_first_block(op); block; block = block_following(block)) {
    const bool is_fixed = !block->previous || !block_has_only_branches(block);
    for (size_t i = 0; i < block->argument_count; i++) {
      block->arguments[i]->value.scratch = DEAD;
      if (is_fixed)
        mark_live(state, &block->arguments[i]->value);
    }
    if (!is_fixed && block->argument_count)
      VECTOR_PUSH(block->context, state->blocks, block);
  }
}

static void survey(liveness *state, mica_op *root) {
  mica_context *context = op_context(root);
  survey_blocks(state, root);
  for (mica_op *op = op_first_child(root); op; op = walk_next(op, root, true)) {
    for (size_t i = op_result_count(op); i--;)
      op_result(op, i)->scratch = DEAD;
    if (op_is_removable(op))
      VECTOR_PUSH(context, state->ops, op);
    else
      VECTOR_PUSH(context, state->roots, op);
    if (op->has_tail)
      survey_blocks(state, op);
  }
}

static bool has_live_result(const mica_op *op) {
  for (size_t i = op_result_count(op); i--;)
    if (op_result(op, i)->scratch == LIVE)
      return true;
  return false;
}

// NULL if none is dead.
static const bool *dead_arguments(const liveness *state, const mica_block *block) {
  bool *is_dead = NULL;
  for (size_t i = 0; i < block->argument_count; i++)
    if (block->arguments[i]->value.scratch == DEAD) {
      is_dead = is_dead ? is_dead : MICA_NEW(&state->steps->thread->scratch, bool, block->argument_count);
      is_dead[i] = true;
    }
  return is_dead;
}

// Keeps only the ops that are dead and the blocks that have a dead argument.
static void keep_dead(liveness *state) {
  size_t ops = 0, blocks = 0;
  for (size_t i = 0; i < state->ops.count; i++)
    if (!has_live_result(state->ops.items[i]))
      state->ops.items[ops++] = state->ops.items[i];
  for (size_t i = 0; i < state->blocks.count; i++)
    if (dead_arguments(state, state->blocks.items[i]))
      state->blocks.items[blocks++] = state->blocks.items[i];
  state->ops.count = ops;
  state->blocks.count = blocks;
}

// Dead values may use each other, so they all go in one step. Blocks go first, since a dead op may hold them.
static void sweep(liveness *state) {
  thread_state *thread = state->steps->thread;
  for (size_t i = 0; i < state->blocks.count; i++)
    block_drop_passed_values(state->blocks.items[i], dead_arguments(state, state->blocks.items[i]));
  for (size_t i = 0; i < state->ops.count; i++)
    for (size_t j = 0; j < op_operand_count(state->ops.items[i]); j++)
      change_set_operand(thread, &op_uses(state->ops.items[i])[j], NULL);
  for (size_t i = 0; i < state->blocks.count; i++)
    mica_block_erase_arguments(state->blocks.items[i], dead_arguments(state, state->blocks.items[i]));
  while (state->ops.count)
    change_erase_op(thread, VECTOR_POP(state->ops));
}

bool erase_dead_values(const stepper *steps, mica_op *root) {
  mica_context *context = op_context(root);
  const mica_mark mark = arena_mark(&steps->thread->scratch);
  liveness state = {.steps = steps};
  survey(&state, root);
  for (size_t i = 0; i < state.roots.count; i++)
    (op_has(state.roots.items[i], MICA_TRAIT_BRANCH) ? mark_branch_operands : mark_operands)(&state,
                                                                                             state.roots.items[i]);
  propagate(&state);
  keep_dead(&state);
  const bool erases = (state.ops.count || state.blocks.count) && step_begin(steps, root, "erase dead values");
  if (erases) {
    sweep(&state);
    step_end(steps);
  }
  VECTOR_FREE(context, state.pending);
  VECTOR_FREE(context, state.ops);
  VECTOR_FREE(context, state.roots);
  VECTOR_FREE(context, state.blocks);
  arena_rewind(&steps->thread->scratch, mark);
  return erases;
}

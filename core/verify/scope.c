// Which values an op may use: those that dominate it, from no further out than its isolated op.
#include "verify/scope.h"

#include <mica/dominance.h>

void scope_enter(scope *open, const mica_region *region) {
  const size_t depth = open->regions.count;
  VECTOR_PUSH(open->context, open->regions, (open_region){region->op, open->blocks.count});
  mica_arena *scratch = mica_context_scratch(open->context);
  const mica_mark mark = arena_mark(scratch);
  const tree_node alone[2] = {{.block = region->first, .interval = {1, 2}}};
  for (const tree_node *node = region->first->next ? tree_build(scratch, region, false) : alone; node->block; node++) {
    node->block->scratch = (uint32_t)open->blocks.count;
    VECTOR_PUSH(open->context, open->blocks, (open_block){node->block, node->interval, depth});
  }
  arena_rewind(scratch, mark);
}

void scope_leave(scope *open) {
  open->blocks.count = VECTOR_POP(open->regions).first_block;
}

void scope_free(scope *open) {
  VECTOR_FREE(open->context, open->blocks);
  VECTOR_FREE(open->context, open->regions);
  arena_clear(&open->arena);
}

static const open_block *find_open(const scope *open, const mica_block *block) {
  const open_block *found = block && block->scratch < open->blocks.count ? &open->blocks.items[block->scratch] : NULL;
  return found && found->block == block ? found : NULL;
}

// The isolated op that lies between a user and its value, or NULL.
static const mica_op *find_barrier(const mica_value *value, const mica_op *user) {
  const mica_op *around = op_parent(user);
  while (around && !op_has(around, MICA_TRAIT_ISOLATED))
    around = op_parent(around);
  return around && !mica_value_is_within(value, around) ? around : NULL;
}

// For a value from outside the walk, or after a hook has printed the IR and so used the blocks' scratch words.
static COLD bool reaches_by_search(scope *open, const mica_value *value, const mica_op *user) {
  open->arena.context = open->context;
  if (!open->dominance)
    open->dominance = mica_dominance_create(&open->arena);
  return !find_barrier(value, user) && mica_dominance_reaches(open->dominance, value, user);
}

bool scope_reaches_far(scope *open, const mica_value *value, const mica_op *user) {
  const open_block *home = find_open(open, value_block(value));
  if (UNLIKELY(!home))
    return reaches_by_search(open, value, user);
  const mica_op *beside = home->depth + 1 < open->regions.count ? open->regions.items[home->depth + 1].op : user;
  const open_block *here = find_open(open, beside->block);
  if (UNLIKELY(!here))
    return reaches_by_search(open, value, user);
  if (here != home)
    return interval_dominates(home->interval, here->interval);
  if (value->is_argument || op_is_before(value_op(value), beside) || block_is_graph(home->block))
    return true;
  // What never runs may use its values in any order.
  const open_block *innermost = find_open(open, user->block);
  return innermost && !innermost->interval.enter;
}

bool scope_report(const mica_op *user, size_t operand) {
  const mica_value *value = op_operand(user, operand);
  const mica_op *barrier = value_block(value) ? find_barrier(value, user) : NULL;
  mica_diagnostic *error =
      barrier ? MICA_OP_DIAGNOSTIC(user, MICA_ERROR, "takes operand {} from outside '{}', which is isolated", operand,
                                   barrier->kind->name)
              : MICA_OP_DIAGNOSTIC(user, MICA_ERROR, "uses operand {} where its definition does not dominate", operand);
  MICA_ADD_NOTE(error, mica_value_loc(value),
                value_block(value) ? "the value is defined here" : "the op that defines the value is in no block");
  return mica_diagnostic_emit(error);
}

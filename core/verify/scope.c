// Which values an op may use: those that dominate it, from no further out than its isolated op.
#include "verify/scope.h"

#include <mica/dominance.h>

void scope_enter(scope *open, const mica_region *region) {
  const size_t depth = open->regions.count;
  VECTOR_PUSH(open->context, open->regions, (open_region){region->op, open->blocks.count});
  mica_arena *scratch = mica_context_scratch(open->context);
  const mica_mark mark = arena_mark(scratch);
  const tree_node alone[2] = {{.block = region->first, .interval = {1, 2}}};
  const tree_node *nodes = region->first->next ? tree_build(scratch, &open->tags, region, false) : alone;
  for (const tree_node *node = nodes; node->block; node++) {
    block_set_tag(&open->tags, node->block, (uint32_t)open->blocks.count);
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
  tagger_close(&open->tags);
}

// For a block that the walk is inside.
static const open_block *open_block_of(const scope *open, const mica_block *block) {
  return &open->blocks.items[block_tag(&open->tags, block)];
}

// NULL unless the block is in an open region.
static const open_block *find_open(const scope *open, const mica_block *block) {
  const size_t place = block ? block_tag(&open->tags, block) : SIZE_MAX;
  return place < open->blocks.count && open->blocks.items[place].block == block ? &open->blocks.items[place] : NULL;
}

// The isolated op that lies between a user and its value, or NULL.
static const mica_op *find_barrier(const mica_value *value, const mica_op *user) {
  const mica_op *around = op_parent(user);
  while (around && !op_has(around, MICA_TRAIT_ISOLATED))
    around = op_parent(around);
  return around && !mica_value_is_within(value, around) ? around : NULL;
}

// For a value from outside the walk.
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
  const open_block *here = open_block_of(open, beside->block);
  if (here != home)
    return interval_dominates(home->interval, here->interval);
  if (value->is_argument || op_is_before(value_op(value), beside) || block_is_graph(home->block))
    return true;
  // What never runs may use its values in any order.
  return !open_block_of(open, user->block)->interval.enter;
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

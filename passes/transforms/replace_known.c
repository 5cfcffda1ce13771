// One walk that puts constants in the place of values. The solution is asked only about values that it has seen: what
// the walk makes is constant ops, which speak for themselves.
#include "transforms/replace_known.h"

#include "ir/walk.h"
#include "support/arena.h"

#include <mica/core.h>
#include <mica/rewrite.h>

// A constant op that others with its value give way to.
typedef struct pooled {
  struct pooled *next; // With the same attribute, and another type or dialect.
  mica_op *op;
} pooled;

// The constants of one isolated region, which stand at the start of its first block.
typedef struct pool {
  mica_block *entry;
  mica_op *last;
  mica_map *by_attr;
} pool;

typedef struct replacer {
  mica_dataflow *flow;
  simplify_fn simplify;
  mica_arena *arena;
  mica_builder *builder;
  mica_map *pools; // By region.
  mica_list *constants;
  mica_list *holders; // Ops with regions whose results are replaced, in pre-order.
  uint64_t replaced;
} replacer;

// Any dialect's will do if `dialect` is NULL.
static mica_op *find_pooled(const pool *home, const mica_attr *value, const mica_type *type,
                            const mica_dialect *dialect) {
  for (const pooled *found = mica_map_get(home->by_attr, value); found; found = found->next)
    if (op_result(found->op, 0)->type == type && (!dialect || found->op->kind->dialect == dialect))
      return found->op;
  return NULL;
}

static mica_op *end_of(const pool *home) {
  return home->last ? home->last->next : home->entry->first;
}

static void add_to_pool(replacer *state, pool *home, const mica_attr *value, mica_op *op) {
  pooled *added = MICA_NEW(state->arena, pooled, 1);
  *added = (pooled){mica_map_set(home->by_attr, value, added), op};
  home->last = op;
  mica_list_push(state->constants, op);
}

static void pool_existing(replacer *state, pool *home, mica_op *op) {
  mica_context *context = op_context(op);
  mica_value *result = op_result(op, 0);
  mica_op *first = find_pooled(home, value_constant(result), result->type, op->kind->dialect);
  if (first == op)
    return;
  const bool must_change = first || op != end_of(home);
  if (must_change && !mica_rewrite_begin(op, first ? "merge constant" : "hoist constant"))
    return;
  if (first) {
    mica_op_replace(op, (mica_value *[]){op_result(first, 0)}, 1);
  } else {
    if (must_change)
      mica_op_move(op, home->entry, end_of(home));
    add_to_pool(state, home, value_constant(result), op);
  }
  if (must_change)
    mica_rewrite_end(context);
}

// Only the dialect knows which dialect's op it makes, so a constant is made first and given up if the pool has its
// like. For a block's argument, the dialect of the function is asked first.
static mica_value *get_constant(replacer *state, pool *home, const mica_attr *constant, const mica_value *like) {
  const mica_dialect *dialect = like->is_argument ? NULL : value_op(like)->kind->dialect;
  mica_op *found = find_pooled(home, constant, like->type, dialect);
  if (found)
    return op_result(found, 0);
  mica_builder_set_point(state->builder, home->entry, end_of(home));
  mica_builder_set_loc(state->builder, mica_value_loc(like));
  const mica_dialect *maker = dialect ? dialect : block_parent(home->entry)->kind->dialect;
  mica_value *made = mica_builder_constant(state->builder, maker, constant, like->type);
  if (!made)
    return NULL;
  found = find_pooled(home, constant, like->type, value_op(made)->kind->dialect);
  if (found)
    mica_op_erase(value_op(made));
  else
    add_to_pool(state, home, constant, found = value_op(made));
  return op_result(found, 0);
}

// Returns whether the value is constant. `user` is the op that defines it or holds its block.
static bool replace_value(replacer *state, pool *home, mica_value *value, const mica_op *user) {
  const mica_attr *constant = mica_dataflow_constant(state->flow, value);
  if (constant && value->first_use && mica_rewrite_begin(user, "replace by constant")) {
    mica_value *replacement = get_constant(state, home, constant, value);
    if (replacement)
      mica_value_replace_uses(value, replacement);
    state->replaced += replacement != NULL;
    mica_rewrite_end(op_context(user));
  }
  return constant;
}

static bool erase_if_dead(mica_op *op) {
  mica_context *context = op_context(op);
  if (!mica_op_is_dead(op) || !mica_rewrite_begin(op, "erase dead op"))
    return false;
  mica_op_erase(op);
  mica_rewrite_end(context);
  return true;
}

static bool replace_by_operand(replacer *state, mica_op *op) {
  mica_value *same = state->simplify && op_result_count(op) == 1 ? state->simplify(state->flow, op) : NULL;
  if (!same || same == op_result(op, 0) || same->type != op_result(op, 0)->type ||
      !mica_rewrite_begin(op, "replace by operand"))
    return false;
  mica_value_replace_uses(op_result(op, 0), same);
  state->replaced++;
  mica_rewrite_end(op_context(op));
  return true;
}

// Returns whether the op is gone from its place.
static bool replace_results(replacer *state, pool *home, mica_op *op) {
  if (op_has(op, MICA_TRAIT_CONSTANT)) {
    pool_existing(state, home, op);
    return true;
  }
  bool is_known = op_result_count(op);
  for (size_t i = 0; i < op_result_count(op); i++)
    is_known &= replace_value(state, home, op_result(op, i), op);
  if (!is_known && !replace_by_operand(state, op))
    return false;
  if (op_region_count(op))
    mica_list_push(state->holders, op);
  return !op_region_count(op) && erase_if_dead(op);
}

// Inner ones come first, and one that must stay keeps those around it, so that no op is searched for effects twice.
static void erase_dead_holders(replacer *state, const mica_op *root) {
  mica_map *kept = mica_map_create(state->arena);
  for (mica_op *op; (op = mica_list_pop(state->holders));)
    if (!mica_map_get(kept, op) && !erase_if_dead(op))
      while (op != root && !mica_map_set(kept, op, op))
        op = op_parent(op);
}

// An unregistered op may be isolated. `outer` is NULL for the root.
static void enter_regions(replacer *state, pool *outer, const mica_op *op) {
  for (size_t i = 0; i < op_region_count(op); i++) {
    const mica_region *region = &op_regions(op)[i];
    pool *home = outer;
    if (!outer || op_has(op, MICA_TRAIT_ISOLATED) || op_has(op, MICA_TRAIT_UNREGISTERED)) {
      home = MICA_NEW(state->arena, pool, 1);
      *home = (pool){.entry = region->first, .by_attr = mica_map_create(state->arena)};
    }
    mica_map_set(state->pools, region, home);
    for (const mica_block *block = region->first; block; block = block->next)
      for (size_t j = 0; j < block->argument_count; j++)
        replace_value(state, home, &block->arguments[j]->value, op);
  }
}

void replace_known_values(mica_dataflow *flow, mica_op *root, simplify_fn simplify, mica_pass *pass) {
  mica_arena *arena = mica_dataflow_arena(flow), *scratch = mica_context_scratch(op_context(root));
  replacer state = {.flow = flow,
                    .simplify = simplify,
                    .arena = arena,
                    .builder = mica_builder_create(arena),
                    .pools = mica_map_create(arena),
                    .constants = mica_list_create(arena),
                    .holders = mica_list_create(arena)};
  enter_regions(&state, NULL, root);
  for (mica_op *op = walk_next(root, root, true), *next; op; op = next) {
    const mica_mark mark = arena_mark(scratch);
    pool *home = mica_map_get(state.pools, op->block->region);
    next = op->next ? op->next : walk_next(op, root, false);
    if (!replace_results(&state, home, op) && op_region_count(op)) {
      enter_regions(&state, home, op);
      next = walk_next(op, root, true);
    }
    arena_rewind(scratch, mark);
  }
  erase_dead_holders(&state, root);
  while (mica_list_count(state.constants))
    erase_if_dead(mica_list_pop(state.constants));
  mica_pass_count(pass, "replaced values", state.replaced);
}

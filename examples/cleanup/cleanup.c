// Two classic passes for any dialect, written against the public headers: dead-code elimination, and the elimination
// of common subexpressions.
#include <mica/analysis.h>
#include <mica/core.h>

// Erasing an op may leave the ops that define its operands dead, so they are looked at again.
static bool eliminate_dead_code(mica_op *root, mica_pass *pass) {
  mica_arena *arena = mica_context_scratch(mica_op_context(root));
  mica_list *pending = mica_list_create(arena);
  mica_map *erased = mica_map_create(arena);
  MICA_EACH_NESTED_OP (op, root)
    mica_list_push(pending, op);
  for (mica_op *op; (op = mica_list_pop(pending));) {
    if (mica_map_get(erased, op) || !mica_op_is_dead(op))
      continue;
    for (const mica_op *part = op; part; part = mica_op_walk_next(part, op, true)) {
      mica_map_set(erased, part, part);
      for (size_t i = 0; i < mica_op_operand_count(part); i++)
        if (mica_value_op(mica_op_operand(part, i)))
          mica_list_push(pending, mica_value_op(mica_op_operand(part, i)));
    }
    mica_op_erase(op);
    mica_pass_count(pass, "dead ops", 1);
  }
  return true;
}

// Ops are filed in a trie of maps, by all that makes them what they are. Types and attributes are uniqued, so each of
// those things is one pointer.
typedef struct expression {
  mica_map *longer;
  mica_op *op; // The latest with this description.
} expression;

static expression *extend(mica_arena *arena, expression *prefix, const void *part) {
  part = part ? part : prefix;
  prefix->longer = prefix->longer ? prefix->longer : mica_map_create(arena);
  if (!mica_map_get(prefix->longer, part))
    mica_map_set(prefix->longer, part, MICA_NEW(arena, expression, 1));
  return mica_map_get(prefix->longer, part);
}

static expression *describe(mica_arena *arena, expression *all, const mica_op *op) {
  expression *found = extend(arena, all, mica_op_kind_of(op));
  found = extend(arena, found, mica_op_properties(op));
  found = extend(arena, found, mica_op_discardable(op));
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    found = extend(arena, found, mica_value_type(mica_op_result(op, i)));
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    found = extend(arena, found, mica_op_operand(op, i));
  return found;
}

typedef struct eliminator {
  mica_arena *arena;
  mica_dominance *dominance;
  mica_op *op;     // Whose regions are being searched.
  expression *all; // Those of the nearest isolated op.
} eliminator;

static void reuse_or_remember(const eliminator *state, mica_op *op) {
  expression *same = describe(state->arena, state->all, op);
  if (same->op && mica_dominance_ops(state->dominance, same->op, op))
    mica_op_replace(op, mica_op_results(same->op), mica_op_result_count(op));
  else
    same->op = op;
}

// A pre-order walk of the dominator tree, in which an op comes after all that dominate it.
static mica_block *next_block(mica_dominance *dominance, const mica_block *block) {
  mica_block *next = mica_dominance_first_child(dominance, block);
  for (; !next && block; block = mica_dominance_parent(dominance, block))
    next = mica_dominance_next_sibling(dominance, block);
  return next;
}

static bool search_regions(void *user_data) {
  eliminator state = *(const eliminator *)user_data;
  if (!state.all || mica_op_has_trait(state.op, MICA_TRAIT_ISOLATED) ||
      mica_op_has_trait(state.op, MICA_TRAIT_UNREGISTERED))
    state.all = MICA_NEW(state.arena, expression, 1);
  for (size_t i = 0; i < mica_op_region_count(state.op); i++)
    for (mica_block *block = mica_op_entry(state.op, i); block; block = next_block(state.dominance, block))
      MICA_EACH_OP (op, block) {
        if (mica_op_region_count(op))
          mica_descend(search_regions, &(eliminator){state.arena, state.dominance, op, state.all});
        else if (mica_op_result_count(op) && !mica_op_effects(op) && !mica_op_has_trait(op, MICA_TRAIT_TERMINATOR))
          reuse_or_remember(&state, op);
      }
  return true;
}

static bool eliminate_common_subexpressions(mica_op *root, mica_pass *pass) {
  mica_arena *arena = mica_context_scratch(mica_op_context(root));
  return search_regions(&(eliminator){arena, MICA_PASS_ANALYSIS(pass, DOMINANCE), root, NULL});
}

static const mica_pass_def passes[] = {
    {MICA_PASS("simple-dce", "Erases ops that nothing needs."), .run = eliminate_dead_code},
    {MICA_PASS("simple-cse", "Reuses the results of equal ops."), .run = eliminate_common_subexpressions},
    {MICA_PASS("cleanup", "Runs both on each function."), .pipeline = "func.func(simple-cse,simple-dce)"},
    {0},
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_pass_register(context, passes);
}

MICA_PLUGIN("cleanup", load)

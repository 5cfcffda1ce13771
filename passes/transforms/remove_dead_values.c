// `remove-dead-values`: erases whatever no effect depends on, through branches, regions and calls.
//
// Values, ops and the results of functions are the nodes of a graph, whose edges say "needs". An operand that is only
// handed on is needed by its destination and not by its op. What the root does not reach is dead.
#include "analysis/group.h"
#include "analysis/region_flow.h"
#include "ir/change.h"
#include "ir/walk.h"
#include "rewrite/regions.h"
#include "transforms/signature.h"

#include <mica/builder.h>

// In a block's tag, beside BLOCK_HAS_EFFECT.
enum { ARGUMENTS_MAY_GO = 1 };

typedef struct need_node {
  uint32_t first_edge; // Counting from one.
  bool is_live;
} need_node;

typedef struct need_edge {
  uint32_t to, next;
} need_edge;

// One whose calls are all known, so that its signature may change.
typedef struct open_function {
  mica_op *op;
  mica_op *const *calls;
  size_t call_count;
  uint32_t first_result; // The nodes of its results follow each other.
} open_function;

typedef struct remover {
  mica_context *context;
  mica_arena *arena;
  mica_op *root;
  const mica_attr *poison;
  tagger *tags;
  VECTOR(need_node) nodes;
  VECTOR(need_edge) edges;
  mica_map *op_nodes;  // For ops with regions.
  mica_map *functions; // By the function and by each of its calls.
  group open_functions, blocks;
  group handed;    // The uses that an op with regions hands on.
  bool *is_passed; // For each operand of the op in hand.
  mica_list *ops;  // Those that could go, in pre-order.
} remover;

static uint32_t add_node(remover *state) {
  VECTOR_PUSH(state->context, state->nodes, (need_node){0});
  return (uint32_t)state->nodes.count - 1;
}

static void add_need(remover *state, uint32_t from, uint32_t to) {
  VECTOR_PUSH(state->context, state->edges, (need_edge){to, state->nodes.items[from].first_edge});
  state->nodes.items[from].first_edge = (uint32_t)state->edges.count;
}

static uint32_t node_of(const remover *state, const mica_value *value) {
  return value_tag(state->tags, value);
}

static bool is_live(const remover *state, const mica_value *value) {
  return state->nodes.items[node_of(state, value)].is_live;
}

// Building the graph

static void open_if_possible(remover *state, mica_op *op, const mica_symbol_uses *uses) {
  if (!signature_can_change(op, uses))
    return;
  open_function *function = MICA_NEW(state->arena, open_function, 1);
  *function = (open_function){.op = op, .first_result = (uint32_t)state->nodes.count};
  function->calls = mica_symbol_uses_of(uses, op, &function->call_count);
  for (size_t i = signature_result_count(op); i--;)
    add_node(state);
  for (size_t i = 0; i < function->call_count; i++)
    mica_map_set(state->functions, function->calls[i], function);
  mica_map_set(state->functions, op, function);
  group_add(state->arena, &state->open_functions, function);
}

static void number_values(remover *state, const mica_symbol_uses *uses) {
  for (mica_op *op = state->root; op; op = walk_next(op, state->root, true)) {
    for (size_t i = 0; i < op_result_count(op) && op != state->root; i++)
      value_set_tag(state->tags, op_result(op, i), add_node(state));
    for (mica_block *block = op_first_block(op); block; block = block_following(block)) {
      block_set_tag(state->tags, block, 0);
      for (size_t i = 0; i < block->argument_count; i++)
        value_set_tag(state->tags, &block->arguments[i]->value, add_node(state));
    }
    if (op_has(op, MICA_TRAIT_FUNCTION))
      open_if_possible(state, op, uses);
  }
}

static void pass_on(remover *state, const mica_op *op, size_t operand, uint32_t destination) {
  state->is_passed[operand] = true;
  add_need(state, destination, node_of(state, op_operand(op, operand)));
}

static void pass_to_block(remover *state, const mica_op *op, size_t start, const mica_block *block) {
  for (size_t i = 0; i < block->argument_count; i++)
    pass_on(state, op, start + i, node_of(state, &block->arguments[i]->value));
}

// Such an operand cannot be taken away, but poison can stand for it.
static void hand_over(mica_use *source, mica_value *target, void *user_data) {
  remover *state = user_data;
  if (value_constant(source->value) == state->poison)
    return;
  pass_on(state, use_op(source), use_index(source), node_of(state, target));
  group_add(state->arena, &state->handed, source);
}

static void link_passed_operands(remover *state, const mica_op *op) {
  for (size_t i = 0; i < op_successor_count(op); i++) {
    mica_range passed;
    if (block_tag(state->tags, op_edges(op)[i].block) & ARGUMENTS_MAY_GO && mica_branch_operands(op, i, &passed))
      pass_to_block(state, op, passed.start, op_edges(op)[i].block);
  }
  if (state->poison) {
    handovers_from(op, op, hand_over, state);
    handovers_from(op_parent(op), op, hand_over, state);
  }
  const open_function *function = mica_map_get(state->functions, op_has(op, MICA_TRAIT_RETURN) ? op_parent(op) : op);
  mica_range arguments;
  if (function && mica_call_arguments(op, &arguments)) {
    pass_to_block(state, op, arguments.start, op_first_block(function->op));
    for (size_t i = 0; i < op_result_count(op); i++)
      add_need(state, node_of(state, op_result(op, i)), function->first_result + (uint32_t)i);
  } else if (function && op != function->op) {
    for (size_t i = 0; i < op_operand_count(op); i++)
      pass_on(state, op, i, function->first_result + (uint32_t)i);
  }
}

static void note_holder(remover *state, const mica_op *op, uint32_t node) {
  mica_map_set(state->op_nodes, op, (const void *)((uintptr_t)node + 1));
  for (mica_block *block = op_first_block(op); block; block = block_following(block))
    if (block->previous && block_has_only_branches(block)) {
      block_set_tag(state->tags, block, block_tag(state->tags, block) | ARGUMENTS_MAY_GO);
      group_add(state->arena, &state->blocks, block);
    }
}

static void link_op(remover *state, mica_op *op) {
  mica_arena *scratch = mica_context_scratch(state->context);
  const mica_mark mark = arena_mark(scratch);
  const uint32_t node = add_node(state);
  if (op_is_removable(state->tags, op))
    mica_list_push(state->ops, op);
  else
    add_need(state, (uint32_t)(uintptr_t)mica_map_get(state->op_nodes, op_parent(op)) - 1, node);
  for (size_t i = 0; i < op_result_count(op); i++)
    add_need(state, node_of(state, op_result(op, i)), node);
  if (op_region_count(op))
    note_holder(state, op, node);
  state->is_passed = MICA_NEW(scratch, bool, op_operand_count(op));
  link_passed_operands(state, op);
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (!state->is_passed[i])
      add_need(state, node, node_of(state, op_operand(op, i)));
  arena_rewind(scratch, mark);
}

static void mark_live(remover *state, uint32_t start) {
  VECTOR(uint32_t) pending = {0};
  VECTOR_PUSH(state->context, pending, start);
  while (pending.count) {
    need_node *node = &state->nodes.items[VECTOR_POP(pending)];
    for (uint32_t edge = node->is_live ? 0 : node->first_edge; edge; edge = state->edges.items[edge - 1].next)
      VECTOR_PUSH(state->context, pending, state->edges.items[edge - 1].to);
    node->is_live = true;
  }
  VECTOR_FREE(state->context, pending);
}

static void analyze(remover *state, const mica_symbol_uses *uses) {
  const uint32_t start = add_node(state);
  number_values(state, uses);
  note_holder(state, state->root, start);
  MICA_EACH_NESTED_OP (op, state->root)
    link_op(state, op);
  mark_live(state, start);
}

// Removing

// This and `dead_results` give NULL if there is none.
static bool *dead_arguments(const remover *state, const mica_block *block) {
  bool *is_dead = MICA_NEW(state->arena, bool, block->argument_count), has_any = false;
  for (size_t i = 0; i < block->argument_count; i++)
    has_any |= is_dead[i] = !is_live(state, &block->arguments[i]->value);
  return has_any ? is_dead : NULL;
}

static mica_list *list_dead_arguments(const remover *state) {
  mica_list *dead = mica_list_create(state->arena);
  for (size_t i = 0; i < state->blocks.count; i++) {
    const mica_block *block = state->blocks.items[i];
    for (size_t j = 0; j < block->argument_count; j++)
      if (!is_live(state, &block->arguments[j]->value))
        mica_list_push(dead, block->arguments[j]);
  }
  return dead;
}

static bool *dead_results(const remover *state, const open_function *function) {
  bool *is_dead = MICA_NEW(state->arena, bool, signature_result_count(function->op)), has_any = false;
  for (size_t i = signature_result_count(function->op); i--;)
    has_any |= is_dead[i] = !state->nodes.items[function->first_result + i].is_live;
  return has_any ? is_dead : NULL;
}

static bool has_live_result(const remover *state, const mica_op *op) {
  for (size_t i = op_result_count(op); i--;)
    if (is_live(state, op_result(op, i)))
      return true;
  return false;
}

// Returns whether it placed any poison.
static bool poison_handovers(const remover *state) {
  bool has_placed = false;
  for (size_t i = 0; i < state->handed.count; i++) {
    mica_use *use = state->handed.items[i];
    if (is_live(state, use->value) ||
        (op_is_removable(state->tags, use_op(use)) && !has_live_result(state, use_op(use))))
      continue;
    mica_use_set(use, mica_builder_constant(mica_builder_before(use_op(use)), NULL, state->poison, use->value->type));
    has_placed = true;
  }
  return has_placed;
}

// Shrinking a call may replace it, so a call that is itself to be erased is left as it is.
static void shrink(const remover *state, const open_function *function) {
  mica_list *calls = mica_list_create(state->arena);
  for (size_t i = 0; i < function->call_count; i++)
    if (mica_map_get(state->functions, function->calls[i]))
      mica_list_push(calls, function->calls[i]);
  signature_shrink(function->op, mica_list_items(calls), mica_list_count(calls),
                   dead_arguments(state, op_first_block(function->op)), dead_results(state, function));
}

// Dead values may use each other, so for a moment some operands are NULL. The results of a replaced call have no node,
// so all questions about results come first.
static size_t remove_dead(const remover *state) {
  thread_state *thread = context_thread(state->context);
  mica_list *dead_ops = mica_list_create(state->arena);
  for (size_t i = 0; i < mica_list_count(state->ops); i++) {
    mica_op *op = mica_list_at(state->ops, i);
    if (has_live_result(state, op))
      continue;
    mica_list_push(dead_ops, op);
    if (op_has(op, MICA_TRAIT_CALL))
      mica_map_set(state->functions, op, NULL);
  }
  const size_t count = mica_list_count(dead_ops);
  erase_passed_arguments(thread, list_dead_arguments(state));
  for (size_t i = 0; i < state->open_functions.count; i++)
    shrink(state, state->open_functions.items[i]);
  for (mica_op *op; (op = mica_list_pop(dead_ops));)
    change_erase_op(thread, op);
  return count;
}

static bool run(mica_op *root, mica_pass *pass) {
  mica_context *context = op_context(root);
  if (!op_has(root, MICA_TRAIT_ISOLATED))
    return MICA_OP_ERROR(root, "is not known to be isolated, so its dead values cannot be found");
  mica_arena *arena = mica_arena_create(context);
  tagger tags = tagger_open(context_thread(context));
  remover state = {context,
                   arena,
                   root,
                   registry_poison(context),
                   .tags = &tags,
                   .op_nodes = mica_map_create(arena),
                   .functions = mica_map_create(arena),
                   .ops = mica_list_create(arena)};
  const stepper steps = stepper_for(context);
  bool has_poisoned = false;
  analyze(&state, MICA_PASS_ANALYSIS(pass, SYMBOL_USES));
  if (step_begin(&steps, root, "remove dead values")) {
    has_poisoned = poison_handovers(&state);
    mica_pass_count(pass, "dead ops", remove_dead(&state));
    step_end_if(&steps, mica_pass_has_changed(pass));
  }
  tagger_close(&tags);
  VECTOR_FREE(context, state.nodes);
  VECTOR_FREE(context, state.edges);
  mica_arena_destroy(arena);
  return !has_poisoned || !mica_pass_option_int(pass, "canonicalize") || mica_op_run_passes(root, "canonicalize");
}

const mica_pass_def remove_dead_values_pass = {
    MICA_PASS("remove-dead-values", "Erases the ops, arguments and results that no effect depends on."),
    .options = "canonicalize: bool = true",
    .run = run,
};

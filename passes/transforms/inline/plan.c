// Deciding which calls to inline, and in what order to take the functions.
#include "transforms/inline/inliner.h"

#include "analysis/references.h"
#include "analysis/tasks.h"
#include "ir/walk.h"

function *callee_of(const inliner *state, const function *caller, const mica_op *call) {
  const mica_attr *reference = mica_call_callee(call);
  return reference ? mica_map_get(state->by_op, mica_symbols_resolve(state->symbols, caller->op, reference)) : NULL;
}

// Whether inlining would make the program larger by more than the limit.
static bool is_too_large(const inliner *state, const mica_op *call, const function *callee) {
  const bool is_only_call = callee->is_discardable && callee->use_count == 1 && callee->user == call;
  return callee->body.op_count > state->settings->size_limit && !is_only_call &&
         !mica_op_attr(callee->op, "always_inline") && !mica_op_attr(call, "always_inline");
}

const char *inlining_obstacle(const inliner *state, const function *caller, const mica_op *call,
                              const function *callee) {
  if (callee->is_recursive || callee->level >= caller->level)
    return "it is recursive";
  if (callee->is_absorbed && callee->user != call)
    return "its body goes to another call";
  if (callee->body.has_references && callee->scope != caller->scope)
    return "its references would mean other symbols here";
  if (has_threshold(state) &&
      (!state->settings->threshold || 100 * callee->body.op_count / caller->body.op_count > state->settings->threshold))
    return "it is larger than the threshold allows";
  if (is_too_large(state, call, callee))
    return "it is larger than the size limit";
  if (callee->body.adds_frame && caller->ends_in_recursion)
    return "its stack memory would pile up in a recursion";
  return call_obstacle(call, callee->op, &callee->body, caller->body.may_cycle);
}

// The plan

static void count_use(mica_op *symbol, mica_op *user, mica_op *holder, void *user_data) {
  inliner *state = user_data;
  function *callee = mica_map_get(state->by_op, symbol), *caller = mica_map_get(state->by_op, holder);
  if (!callee || callee == caller)
    return;
  callee->use_count++;
  callee->user = user;
  callee->caller = caller;
  if (caller)
    group_add(state->arena, &caller->referents, callee);
}

static bool has_no_references(const mica_op *symbol, void *user_data) {
  const function *known = mica_map_get(((const inliner *)user_data)->by_op, symbol);
  return known && !known->body.has_references;
}

void inliner_count_uses(inliner *state, const mica_op *root) {
  for (size_t i = 0; i < state->functions.count; i++) {
    function *each = state->functions.items[i];
    each->use_count = 0;
    each->referents = (group){0};
  }
  references_visit(root, &(reference_visitor){mica_symbols_create(state->arena), count_use, .user_data = state,
                                              .skips = has_no_references});
}

// One inside another function changes with that one.
static bool stands_alone(const mica_op *op, const mica_op *root) {
  const mica_op *outer = op_parent(op);
  while (outer && outer != root && !op_has(outer, MICA_TRAIT_FUNCTION))
    outer = op_parent(outer);
  return outer == root && op_has(op, MICA_TRAIT_ISOLATED) && op_region_count(op) == 1 && op_first_block(op) &&
         op_first_block(op)->last;
}

static void add_function(inliner *state, const mica_call_graph *graph, mica_op *op, const mica_op *root) {
  function *added = MICA_NEW(state->arena, function, 1);
  *added = (function){op, mica_symbol_scope(op), .is_recursive = mica_call_graph_is_recursive(graph, op),
                      .is_discardable = symbol_is_confined(op, root) && !symbol_group(op)};
  added->ends_in_recursion = added->is_recursive;
  size_t count;
  mica_op *const *callees = mica_call_graph_callees(graph, op, &count);
  for (size_t i = 0; i < count; i++) {
    const function *callee = mica_map_get(state->by_op, callees[i]);
    if (callee && callee->level >= added->level)
      added->level = callee->level + 1;
  }
  mica_map_set(state->by_op, op, added);
  group_add(state->arena, &state->functions, added);
}

static bool summarize(size_t index, void *user_data) {
  const inliner *state = user_data;
  function *each = state->functions.items[index];
  each->body = body_summarize(each->op, state->symbols);
  return true;
}

static bool is_plainly_inside(const mica_op *op, const mica_op *function_op) {
  while ((op = op_parent(op)) != function_op)
    if (op_has(op, MICA_TRAIT_ISOLATED))
      return false;
  return true;
}

// A function that is absorbed is not simplified by itself, so the move must hold wherever the caller's body ends up.
static bool can_absorb(const inliner *state, const function *callee) {
  const function *caller = callee->caller;
  if (callee->use_count != 1 || !callee->is_discardable || !caller || callee->scope != caller->scope ||
      has_threshold(state) || !state->settings->rounds || callee->body.uses_stack || callee->body.minds_place ||
      !is_plainly_inside(callee->user, caller->op) || callee_of(state, caller, callee->user) != callee)
    return false;
  return !inlining_obstacle(state, caller, callee->user, callee) &&
         (!callee->body.needs_blocks || (op_parent(callee->user) == caller->op && caller->ends_in_blocks));
}

group *inliner_plan(inliner *state, mica_op *root, const mica_call_graph *graph) {
  size_t count;
  mica_op *const *members;
  for (size_t i = 0; (members = mica_call_graph_component(graph, i, &count)); i++)
    while (count--)
      if (stands_alone(members[count], root))
        add_function(state, graph, members[count], root);
  tasks_run(state->arena->context, state->functions.count, summarize, state);
  inliner_count_uses(state, root);
  for (size_t i = state->functions.count; i--;) {
    function *each = state->functions.items[i];
    each->is_absorbed = can_absorb(state, each);
    each->ends_in_recursion |= each->is_absorbed && each->caller->ends_in_recursion;
    each->ends_in_blocks =
        !each->is_absorbed || (op_parent(each->user) == each->caller->op && each->caller->ends_in_blocks);
  }
  group *levels = MICA_NEW(state->arena, group, state->functions.count);
  for (size_t i = 0; i < state->functions.count; i++) {
    function *each = state->functions.items[i];
    if (!each->is_absorbed)
      group_add(state->arena, &levels[each->level], each);
  }
  return levels;
}

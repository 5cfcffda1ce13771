// Builds the graph of buffers, with two walks of each function. The first is in link.c. The second, which then knows
// the root of each view, lists the uses and finds the obstacles.
//
// Functions are taken callees first, so that a call may be seen through.
#include "buffers/survey.h"

// The second walk

// Unlike `mica_use_escapes`, this does not look at the uses of a view, which come in their turn.
static bool escapes_at_once(const mica_op *op, size_t operand) {
  const mica_escape_interface *escape = mica_op_interface(op, MICA_INTERFACE_ESCAPE);
  const mica_value *result = mica_op_result_count(op) ? mica_op_result(op, 0) : NULL;
  const bool is_viewed = result && mica_value_view_source(result) == mica_op_operand(op, operand);
  mica_range passed;
  if (mica_call_arguments(op, &passed) && operand - passed.start < passed.count)
    return false;
  if ((is_viewed && !value_is_memref(result)) || mica_op_has_trait(op, MICA_TRAIT_TERMINATOR) ||
      mica_op_is(op, "memref.dma_start")) // Which goes on after the op.
    return true;
  return escape ? escape->escapes && escape->escapes(mica_op_use(op, operand)) : !is_viewed;
}

static void record_use(const survey *s, mica_op *op, size_t operand, const mica_list *path) {
  buffer_use *use = survey_use_of(s, op, operand);
  use->root = buffer_root(buffer_of(&s->graph, mica_op_operand(op, operand)));
  const level *here = level_of(s, mica_op_block(op)), *home = level_of(s, mica_value_block(use->root->value));
  use->outer = mica_list_at(path, home->depth);
  mica_list_push(use->root->uses, use);
  const buffer *target = mica_list_at(use->targets, 0);
  if (target && target->viewed)
    mica_list_truncate(use->targets, 0);
  if (here->barrier_depth > home->depth)
    leave_alone(s, use->root, here->barrier, NOT_UNDERSTOOD);
  else if (use->outer != op && mica_op_has_trait(use->outer, MICA_TRAIT_TERMINATOR))
    leave_alone(s, use->root, use->outer, "ends its block, and uses it");
  else if (!target && escapes_at_once(op, operand))
    leave_alone(s, use->root, op, "may keep its address");
}

static void record_uses(const survey *s, const mica_op *function, mica_list *path) {
  for (mica_op *op = mica_op_walk_next(function, function, true); op;
       op = mica_op_walk_next(op, function, !is_function(op))) {
    mica_list_truncate(path, level_of(s, mica_op_block(op))->depth);
    mica_list_push(path, op);
    for (size_t i = 0; i < mica_op_operand_count(op); i++)
      if (value_is_memref(mica_op_operand(op, i)))
        record_use(s, op, i, path);
  }
}

// The whole

static void survey_function(const survey *s, const mica_op *function, bool may_see_through) {
  mica_list *path = mica_list_create(s->graph.arena);
  survey_link_function(s, function, path);
  for (size_t i = 0; may_see_through && i < mica_type_result_count(mica_op_function_type(function)); i++)
    if (survey_results_of(s, function)[i])
      find_invariant_result(&s->graph, survey_results_of(s, function)[i], function);
  record_uses(s, function, path);
}

static void survey_functions(const survey *s, const mica_op *root, bool sees_through_calls) {
  const mica_call_graph *calls = mica_call_graph_create(s->graph.arena, root);
  const mica_symbol_uses *uses = mica_symbol_uses_create(s->graph.arena, root);
  mica_op *const *functions;
  for (size_t i = 0, count; (functions = mica_call_graph_component(calls, i, &count)); i++)
    for (mica_op *const *function = functions; function < functions + count; function++) {
      if (!is_function(*function))
        continue;
      const bool is_closed = s->symbols && mica_symbol_uses_are_complete(uses, *function) &&
                             function_is_only_called(*function, uses, s->symbols);
      survey_function(s, *function, sees_through_calls && is_closed && !mica_call_graph_is_recursive(calls, *function));
      if (!is_closed)
        survey_link_indirect_calls(s, *function);
    }
}

buffer_graph buffer_graph_create(mica_op *root, mica_arena *arena, bool sees_through_calls) {
  survey s = {{arena, mica_list_create(arena), mica_map_create(arena)},
              .levels = mica_map_create(arena),
              .uses = mica_map_create(arena),
              .results = mica_map_create(arena),
              .findings = mica_vector_create(arena)};
  s.symbols = mica_op_has_trait(root, MICA_TRAIT_SYMBOL_TABLE) ? mica_symbols_create(arena) : NULL;
  s.indirect = buffer_of(&s.graph, NULL);
  if (is_function(root))
    survey_function(&s, root, false);
  else
    survey_functions(&s, root, sees_through_calls);

  mica_list *stuck = mica_list_create(arena), *roots = mica_list_create(arena);
  for (size_t i = 0; i < s.findings->count; i++)
    buffer_add_obstacle(stuck, buffer_root(s.findings->items[i].node), s.findings->items[i].obstacle);
  buffers_spread_obstacles(stuck, arena);
  EACH_IN (buffer, node, s.graph.roots)
    if (!node->viewed)
      mica_list_push(roots, node);
  s.graph.roots = roots;
  return s.graph;
}

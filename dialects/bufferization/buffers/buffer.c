// The nodes of the graph of buffers, what spreads along it, and the questions about ops that its passes share.
#include "buffers/graph.h"

bool value_is_memref(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_MEMREF;
}

const mica_type *type_without_layout(const mica_type *type) {
  return mica_type_memref(mica_type_element(type), mica_type_shape(type), mica_type_rank(type), NULL,
                          mica_type_memory_space(type));
}

buffer *buffer_of(const buffer_graph *graph, mica_value *value) {
  buffer *node = value ? mica_map_get(graph->by_value, value) : NULL;
  if (node)
    return node;
  node = MICA_NEW(graph->arena, buffer, 1);
  *node = (buffer){value ? BUFFER_FOREIGN : BUFFER_RESULT, value, .uses = mica_list_create(graph->arena),
                   .sources = mica_list_create(graph->arena), .followers = mica_list_create(graph->arena)};
  if (value)
    mica_map_set(graph->by_value, value, node);
  mica_list_push(graph->roots, node);
  return node;
}

buffer *buffer_root(buffer *view) {
  for (; view->viewed; view = view->viewed)
    if (view->viewed->viewed)
      view->viewed = view->viewed->viewed;
  return view;
}

// Views may form a cycle in a graph region, and in a block that is never reached.
void buffer_view(const buffer_graph *graph, mica_value *view, mica_value *source) {
  buffer *node = buffer_of(graph, view), *root = buffer_root(buffer_of(graph, source));
  node->viewed = root == node ? NULL : root;
}

bool buffer_use_returns(const buffer_use *use) {
  const buffer *target = mica_list_at(use->targets, 0);
  return target && target->kind == BUFFER_RESULT;
}

void buffers_mark_onward(mica_list *buffers, uint32_t mark) {
  EACH_IN (buffer, seed, buffers)
    seed->marks |= mark;
  EACH_IN (const buffer, source, buffers)
    EACH_IN (const buffer_use, use, source->uses)
      EACH_IN (buffer, target, use->targets)
        if (target->kind == BUFFER_JOIN && !(target->marks & mark)) {
          target->marks |= mark;
          mica_list_push(buffers, target);
        }
}

// Obstacles

void buffer_add_obstacle(mica_list *stuck, buffer *node, obstacle why) {
  if (node->obstacle.culprit)
    return;
  node->obstacle = why;
  mica_list_push(stuck, node);
}

// To return a copy of a buffer that is left alone would lose the original, which the program may count on its caller to
// free. So that result is left alone too.
static void reach_results(mica_list *stuck, const buffer *start, mica_map *seen, mica_list *pending) {
  for (const buffer *source = start; source; source = mica_list_pop(pending))
    EACH_IN (const buffer_use, use, source->uses)
      EACH_IN (buffer, target, use->targets)
        if (target->kind == BUFFER_RESULT)
          buffer_add_obstacle(stuck, target, start->obstacle);
        else if (!mica_map_set(seen, target, target))
          mica_list_push(pending, target);
}

void buffers_spread_obstacles(mica_list *stuck, mica_arena *arena) {
  mica_map *seen = mica_map_create(arena);
  mica_list *pending = mica_list_create(arena);
  EACH_IN (const buffer, node, stuck) {
    EACH_IN (const buffer_use, source, node->sources)
      buffer_add_obstacle(stuck, source->root, node->obstacle);
    EACH_IN (buffer, follower, node->followers)
      buffer_add_obstacle(stuck, buffer_root(follower), node->obstacle);
    reach_results(stuck, node, seen, pending);
  }
}

void buffer_remark_obstacle(const buffer *stuck, const char *what) {
  const obstacle why = stuck->obstacle;
  mica_diagnostic *remark = MICA_REMARK_CREATE(mica_value_op(stuck->value), MICA_REMARK_MISSED, "{}, since '{}' {}",
                                               what, mica_op_name(why.culprit), why.reason);
  if (why.culprit != mica_value_op(stuck->value))
    MICA_ADD_NOTE(remark, mica_op_loc(why.culprit), "that op is here");
  mica_diagnostic_emit(remark);
}

// Control

const mica_flow *op_region_flows(const mica_op *op, const mica_op *from, size_t *count) {
  const mica_region_flow_interface *interface = mica_op_interface(op, MICA_INTERFACE_REGION_FLOW);
  mica_flow *flows = mica_arena_allocate_uninitialized(mica_context_scratch(mica_op_context(op)),
                                                       (mica_op_region_count(op) + 1) * sizeof *flows);
  *count = interface ? interface->flows(op, from, NULL, flows) : 0;
  return flows;
}

bool op_leaves_region(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_TERMINATOR) && !mica_op_successor_count(op);
}

static bool only_leaves(const mica_op *op, const mica_op *terminator) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const mica_mark mark = mica_arena_mark(scratch);
  size_t count;
  const mica_flow *flows = op_region_flows(op, terminator, &count);
  const bool leaves = !count || (count == 1 && !flows->target);
  mica_arena_rewind(scratch, mark);
  return leaves;
}

bool op_is_conditional(const mica_op *op) {
  if (!mica_op_interface(op, MICA_INTERFACE_REGION_FLOW) || mica_op_interface(op, MICA_INTERFACE_LOOP))
    return false;
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i)) {
      const mica_op *last = mica_block_last_op(block);
      if (!mica_op_has_trait(last, MICA_TRAIT_TERMINATOR) || mica_op_region_count(last) ||
          (op_leaves_region(last) && !only_leaves(op, last)))
        return false;
    }
  return true;
}

// Functions

const mica_attr **function_attr_list(const mica_op *function, const char *name, size_t count) {
  mica_context *context = mica_op_context(function);
  const mica_attr *list = mica_op_attr(function, name),
                  **dictionaries = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    dictionaries[i] = list && i < mica_attr_child_count(list) ? mica_attr_child(list, i)
                                                              : mica_attr_dictionary(context, NULL, NULL, 0);
  return dictionaries;
}

void function_set_attr_list(mica_op *function, const char *name, const mica_attr *const *dictionaries, size_t count) {
  bool has_any = false;
  for (size_t i = 0; i < count; i++)
    has_any |= mica_dictionary_count(dictionaries[i]) != 0;
  mica_op_set_attr(function, name, has_any ? mica_attr_array(mica_op_context(function), dictionaries, count) : NULL);
}

bool function_is_only_called(const mica_op *function, const mica_symbol_uses *uses, mica_symbols *symbols) {
  size_t count;
  mica_op *const *users = mica_symbol_uses_of(uses, function, &count);
  for (size_t i = 0; i < count; i++) {
    const mica_attr *callee = mica_call_callee(users[i]);
    if (!callee || mica_symbols_resolve(symbols, users[i], callee) != function || (i && users[i] == users[i - 1]))
      return false;
  }
  return true;
}

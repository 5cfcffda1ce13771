// Calls, and the graph of functions that they make. Components are found by Tarjan's algorithm, with a list for a
// stack, since a chain of calls can be of any length.
#include "analysis/group.h"
#include "analysis/references.h"
#include "ir/misuse.h"

#include <mica/analysis.h>

static const field *call_field(const mica_op *call, size_t which) {
  const char *const *names = op_has(call, MICA_TRAIT_CALL) ? mica_op_trait_arguments(call, MICA_TRAIT_CALL) : NULL;
  return names && names[0] && names[1] ? op_kind_field(call->kind, names[which]) : NULL;
}

const mica_attr *mica_call_callee(const mica_op *call) {
  const field *holder = USABLE(call) ? call_field(call, 0) : NULL;
  const mica_attr *callee = !holder                      ? NULL
                            : holder->role == FIELD_ATTR ? op_slot(call, holder->index)
                                                         : value_constant(mica_op_field(call, holder->name));
  return callee && callee->kind == MICA_ATTR_SYMBOL_REF ? callee : NULL;
}

bool mica_call_arguments(const mica_op *call, mica_range *operands) {
  const field *holder = USABLE(call) ? call_field(call, 1) : NULL;
  *operands = holder ? op_field_range(call, holder) : (mica_range){0};
  return holder;
}

// The graph

typedef struct call_node {
  mica_op *function;
  group callees, callers;
  size_t number, lowest, next_callee; // The first two count from one.
  bool is_placed, is_recursive;
} call_node;

struct mica_call_graph {
  mica_arena *arena;
  mica_map *by_function;
  group nodes, components;
};

static call_node *node_for(mica_call_graph *graph, mica_op *function) {
  call_node *node = mica_map_get(graph->by_function, function);
  if (!node) {
    node = MICA_NEW(graph->arena, call_node, 1);
    node->function = function;
    mica_map_set(graph->by_function, function, node);
  }
  return node;
}

static void add_function(mica_op *symbol, mica_op *holder, void *user_data) {
  (void)holder;
  mica_call_graph *graph = user_data;
  if (op_has(symbol, MICA_TRAIT_FUNCTION))
    group_add(graph->arena, &graph->nodes, node_for(graph, symbol));
}

static void add_reference(mica_op *symbol, mica_op *user, mica_op *holder, void *user_data) {
  (void)user;
  mica_call_graph *graph = user_data;
  if (!holder || !op_has(holder, MICA_TRAIT_FUNCTION) || !op_has(symbol, MICA_TRAIT_FUNCTION))
    return;
  call_node *caller = node_for(graph, holder), *callee = node_for(graph, symbol);
  caller->is_recursive |= caller == callee;
  if (group_last(&callee->callers) != holder) {
    group_add(graph->arena, &caller->callees, symbol);
    group_add(graph->arena, &callee->callers, holder);
  }
}

static void close_component(mica_call_graph *graph, mica_list *open, const call_node *head) {
  group *component = MICA_NEW(graph->arena, group, 1);
  const bool is_cycle = mica_list_at(open, mica_list_count(open) - 1) != head;
  while (!head->is_placed) {
    call_node *member = mica_list_pop(open);
    member->is_placed = true;
    member->is_recursive |= is_cycle;
    group_add(graph->arena, component, member->function);
  }
  group_add(graph->arena, &graph->components, component);
}

typedef struct component_search {
  mica_list *path, *open;
  size_t visited;
} component_search;

static void enter(component_search *search, call_node *node) {
  node->number = node->lowest = ++search->visited;
  mica_list_push(search->path, node);
  mica_list_push(search->open, node);
}

static void find_components(mica_call_graph *graph, component_search *search, call_node *start) {
  enter(search, start);
  for (call_node *node; (node = mica_list_at(search->path, mica_list_count(search->path) - 1));) {
    if (node->next_callee == node->callees.count) {
      mica_list_pop(search->path);
      if (node->lowest == node->number)
        close_component(graph, search->open, node);
      continue;
    }
    call_node *callee = mica_map_get(graph->by_function, node->callees.items[node->next_callee]);
    if (!callee->number) {
      enter(search, callee);
      continue;
    }
    if (!callee->is_placed && callee->lowest < node->lowest)
      node->lowest = callee->lowest;
    node->next_callee++;
  }
}

mica_call_graph *mica_call_graph_create(mica_arena *arena, const mica_op *root) {
  if (!USABLE(root))
    return NULL;
  mica_call_graph *graph = MICA_NEW(arena, mica_call_graph, 1);
  *graph = (mica_call_graph){.arena = arena_create_within(arena), .by_function = mica_map_create(arena)};
  references_visit(root,
                   &(reference_visitor){mica_symbols_create(arena), add_reference, add_function, .user_data = graph});
  component_search search = {mica_list_create(arena), mica_list_create(arena), 0};
  for (size_t i = 0; i < graph->nodes.count; i++)
    if (!((call_node *)graph->nodes.items[i])->number)
      find_components(graph, &search, graph->nodes.items[i]);
  return graph;
}

mica_op *const *mica_call_graph_callees(const mica_call_graph *graph, const mica_op *function, size_t *count) {
  const call_node *node = USABLE(function) ? mica_map_get(graph->by_function, function) : NULL;
  return group_view(node ? &node->callees : NULL, count);
}

mica_op *const *mica_call_graph_callers(const mica_call_graph *graph, const mica_op *function, size_t *count) {
  const call_node *node = USABLE(function) ? mica_map_get(graph->by_function, function) : NULL;
  return group_view(node ? &node->callers : NULL, count);
}

mica_op *const *mica_call_graph_component(const mica_call_graph *graph, size_t index, size_t *count) {
  return group_view(index < graph->components.count ? graph->components.items[index] : NULL, count);
}

bool mica_call_graph_is_recursive(const mica_call_graph *graph, const mica_op *function) {
  const call_node *node = USABLE(function) ? mica_map_get(graph->by_function, function) : NULL;
  return node && node->is_recursive;
}

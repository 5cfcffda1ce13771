// `symbol-dce`: erases the symbols that nothing visible needs. One walk makes a graph of who refers to whom, and what
// the visible symbols do not reach in it goes, cycles included.
#include "analysis/group.h"
#include "analysis/references.h"
#include "ir/change.h"
#include "ir/walk.h"
#include "rewrite/monitor.h"

#include <mica/pass.h>

typedef struct symbol_node {
  mica_op *op;
  const struct symbol_node *holder;
  group needs; // Of nodes.
  bool is_live;
} symbol_node;

typedef struct symbol_graph {
  mica_arena *arena;
  const mica_op *root;
  mica_map *by_op;
  mica_map *first_in_group;
  mica_list *defined; // Outer ones first.
  symbol_node outside;
} symbol_graph;

static symbol_node *node_for(symbol_graph *graph, mica_op *op) {
  symbol_node *node = op ? mica_map_get(graph->by_op, op) : &graph->outside;
  if (!node) {
    node = MICA_NEW(graph->arena, symbol_node, 1);
    node->op = op;
    mica_map_set(graph->by_op, op, node);
  }
  return node;
}

static void add_reference(mica_op *symbol, mica_op *user, mica_op *holder, void *user_data) {
  (void)user;
  symbol_graph *graph = user_data;
  group_add(graph->arena, &node_for(graph, holder)->needs, node_for(graph, symbol));
}

static void join_group(symbol_graph *graph, mica_op *symbol, const mica_attr *name) {
  mica_op *first = mica_map_get(graph->first_in_group, name);
  if (!first) {
    mica_map_set(graph->first_in_group, name, symbol);
    return;
  }
  add_reference(symbol, NULL, first, graph);
  add_reference(first, NULL, symbol, graph);
}

// A symbol that must stay is needed by the one around it, and goes only if that does.
static void add_symbol(mica_op *symbol, mica_op *holder, void *user_data) {
  symbol_graph *graph = user_data;
  symbol_node *node = node_for(graph, symbol);
  node->holder = node_for(graph, holder);
  mica_list_push(graph->defined, node);
  if (!op_has(op_parent(symbol), MICA_TRAIT_SYMBOL_TABLE) || mica_op_is_used(symbol) ||
      !symbol_is_confined(symbol, graph->root))
    add_reference(symbol, NULL, holder, graph);
  if (symbol_group(symbol))
    join_group(graph, symbol, symbol_group(symbol));
}

static void mark_live(symbol_graph *graph) {
  mica_list *pending = mica_list_create(graph->arena);
  for (symbol_node *node = &graph->outside; node; node = mica_list_pop(pending)) {
    for (size_t i = 0; i < node->needs.count && !node->is_live; i++)
      mica_list_push(pending, node->needs.items[i]);
    node->is_live = true;
  }
}

// Dead symbols may refer to each other, so they all go in one step.
static size_t sweep(const symbol_graph *graph) {
  const stepper steps = stepper_for(graph->arena->context);
  size_t erased = 0;
  for (const symbol_node *node; (node = mica_list_pop(graph->defined));) {
    if (node->is_live || !node->holder->is_live)
      continue;
    if (!erased && !step_begin(&steps, graph->root, "erase dead symbols"))
      return 0;
    change_erase_op(steps.thread, node->op);
    erased++;
  }
  if (erased)
    step_end(&steps);
  return erased;
}

static bool run(mica_op *root, mica_pass *pass) {
  mica_arena *arena = mica_arena_create(op_context(root));
  symbol_graph graph = {arena, root, mica_map_create(arena), mica_map_create(arena),
                        .defined = mica_list_create(arena)};
  references_visit(root,
                   &(reference_visitor){mica_symbols_create(arena), add_reference, add_symbol, .user_data = &graph});
  mark_live(&graph);
  mica_pass_count(pass, "dead symbols", sweep(&graph));
  mica_arena_destroy(arena);
  return true;
}

const mica_pass_def symbol_dce_pass = {
    MICA_PASS("symbol-dce", "Erases the symbols that nothing visible refers to."),
    .title = "SymbolDCE",
    .anchor = "symbol_table",
    .run = run,
};

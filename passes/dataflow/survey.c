// Gives each op a site and each value a cell, and finds which functions call which.
#include "dataflow/solver.h"

#include "analysis/references.h"
#include "ir/walk.h"

cell *dataflow_search_cell(const mica_dataflow *flow, const mica_value *value) {
  if (!flow->cells_by_value) {
    mica_map *index = ((mica_dataflow *)flow)->cells_by_value = mica_map_create(flow->arena);
    for (size_t i = 0; i < flow->cell_count; i++)
      mica_map_set(index, flow->cells[i].value, &flow->cells[i]);
  }
  return mica_map_get(flow->cells_by_value, value);
}

// Only counts it until there is room for the cells.
static void add_cell(mica_dataflow *flow, mica_value *value) {
  if (flow->cells) {
    flow->cells[flow->cell_count] = (cell){.value = value, .site = (uint32_t)flow->site_count};
    value_set_tag(&flow->tags, value, (uint32_t)flow->cell_count);
  }
  flow->cell_count++;
}

static void add_cells(mica_dataflow *flow, const mica_op *op) {
  for (size_t i = 0; op != flow->root && i < op_result_count(op); i++)
    add_cell(flow, op_result(op, i));
  for (size_t i = 0; i < op_region_count(op); i++)
    for (const mica_block *block = op_regions(op)[i].first; block; block = block->next)
      for (size_t j = 0; j < block->argument_count; j++)
        add_cell(flow, &block->arguments[j]->value);
}

// In a graph region a value may depend on itself, and would then wait for its own fact for ever. So one that is used
// before it is defined, or perhaps inside its own op, starts as unknown.
static void break_cycles(mica_dataflow *flow, const site *at) {
  const mica_op *op = at->op, *parent = op_parent(op);
  if (op_has(op, MICA_TRAIT_CONSTANT) || !(op_has(parent, MICA_TRAIT_GRAPH) || op_has(parent, MICA_TRAIT_UNREGISTERED)))
    return;
  for (size_t i = 0; i < op_result_count(op); i++)
    for (const mica_use *use = op_result(op, i)->first_use; use; use = use->next)
      if (op_region_count(op) || site_of(flow, use_op(use)) <= at)
        dataflow_give_up(flow, op_result(op, i));
}

static bool is_exact(const mica_op *call, const mica_op *function) {
  const mica_callable_interface *rules = kind_interface(function->kind, MICA_INTERFACE_CALLABLE);
  return !rules || !rules->is_exact || rules->is_exact(call, function);
}

static callee *make_callee(mica_dataflow *flow, const mica_op *op) {
  if (op == flow->root || !op_has(op, MICA_TRAIT_FUNCTION) || !op_region_count(op) || !op_regions(op)->first ||
      !is_exact(NULL, op))
    return NULL;
  const mica_type *type = mica_op_function_type(op);
  const size_t count = mica_type_result_count(type);
  callee *made = MICA_NEW(flow->arena, callee, 1);
  *made = (callee){
      .op = op, .types = mica_type_results(type), .results = MICA_NEW(flow->arena, cell, count), .result_count = count};
  return made;
}

// Calls

// A name that is mentioned other than by a call that the solver follows may be called from anywhere. Going by names
// alone stays safe among unregistered ops, whose symbol tables are not known.
typedef struct call_finder {
  mica_dataflow *flow;
  mica_symbols *symbols;
  mica_map *mentioned; // Names, and the attributes that have been searched for them.
} call_finder;

static void note_mentions(call_finder *finder, const mica_attr *attr) {
  if (!attr || !mica_attr_contains(attr, MICA_CONTENT_SYMBOL_REF) || mica_map_set(finder->mentioned, attr, attr))
    return;
  for (size_t i = 0; i < mica_attr_child_count(attr); i++) {
    const mica_attr *child = mica_attr_child(attr, i);
    if (mica_attr_kind_of(attr) == MICA_ATTR_SYMBOL_REF)
      mica_map_set(finder->mentioned, child, child);
    else
      note_mentions(finder, child);
  }
}

// Joins a call to its function, and returns the reference that it went by, or NULL.
static const mica_attr *follow_call(call_finder *finder, site *call) {
  const char *const *fields = mica_op_trait_arguments(call->op, MICA_TRAIT_CALL);
  const mica_attr *reference = mica_op_attr(call->op, fields[0]);
  if (mica_attr_kind_of(reference) != MICA_ATTR_SYMBOL_REF || !site_of(finder->flow, mica_symbol_scope(call->op)))
    return NULL;
  const site *function = site_of(finder->flow, mica_symbols_resolve(finder->symbols, call->op, reference));
  callee *target = function && op_has(function->op, MICA_TRAIT_FUNCTION) ? function->callee : NULL;
  mica_range arguments;
  if (!target || op_region_count(call->op) || op_has(call->op, MICA_TRAIT_TERMINATOR) ||
      !mica_op_field_range(call->op, fields[1], &arguments) ||
      arguments.count != op_regions(target->op)->first->argument_count ||
      op_result_count(call->op) != target->result_count || !is_exact(call->op, target->op))
    return NULL;
  call->callee = target;
  call->next_call = target->first_call;
  target->first_call = call;
  return reference;
}

static void find_calls(mica_dataflow *flow) {
  call_finder finder = {flow, mica_symbols_create(flow->arena), mica_map_create(flow->arena)};
  site *const end = flow->sites + flow->site_count;
  for (site *at = flow->sites; at < end; at++) {
    const mica_attr *followed = op_has(at->op, MICA_TRAIT_CALL) ? follow_call(&finder, at) : NULL;
    for (size_t i = 0; i < kind_slot_count(at->op->kind); i++)
      if (op_slot(at->op, i) == followed)
        followed = NULL;
      else
        note_mentions(&finder, op_slot(at->op, i));
  }
  for (site *at = flow->sites; at < end; at++)
    if (at->callee && at->callee->op == at->op)
      at->callee->is_internal = mica_symbol_name(at->op) && symbol_effective_visibility(at->op) == MICA_PRIVATE &&
                                site_of(flow, mica_symbol_scope(at->op)) &&
                                !mica_map_get(finder.mentioned, mica_symbol_name(at->op));
}

void dataflow_survey(mica_dataflow *flow) {
  const mica_op *root = flow->root;
  for (const mica_op *op = root; op; op = walk_next(op, root, true), flow->site_count++)
    add_cells(flow, op);
  flow->sites = mica_arena_allocate_uninitialized(flow->arena, flow->site_count * sizeof(site));
  flow->cells = mica_arena_allocate_uninitialized(flow->arena, (flow->cell_count + 1) * sizeof(cell));
  flow->site_count = flow->cell_count = 0;
  bool has_callees = false, has_graphs = false;
  for (const mica_op *op = root; op; op = walk_next(op, root, true), flow->site_count++) {
    site *added = &flow->sites[flow->site_count];
    *added = (site){.op = op, .callee = make_callee(flow, op)};
    has_callees |= added->callee != NULL;
    has_graphs |= op_has(op, MICA_TRAIT_GRAPH) || op_has(op, MICA_TRAIT_UNREGISTERED);
    if (!op_result_count(op) || op == root)
      mica_map_set(flow->sites_by_op, op, added);
    add_cells(flow, op);
  }
  for (size_t i = 1; has_graphs && !flow->def.backward && i < flow->site_count; i++)
    break_cycles(flow, &flow->sites[i]);
  if (has_callees)
    find_calls(flow);
}

// One walk that gives each op a site and each value a cell, and finds which functions call which.
#include "dataflow/solver.h"

static cell *add_cell(mica_dataflow *flow, const mica_value *value) {
  cell *added = MICA_NEW(flow->arena, cell, 1);
  added->value = value;
  mica_map_set(flow->cells_by_value, value, added);
  return added;
}

// In a graph region a value may depend on itself, and would then wait for its own fact for ever.
static bool is_used_early(const mica_dataflow *flow, const mica_op *op, const mica_value *result) {
  const mica_op *parent = op_parent(op);
  if (op_has(op, MICA_TRAIT_CONSTANT) || !(op_has(parent, MICA_TRAIT_GRAPH) || op_has(parent, MICA_TRAIT_UNREGISTERED)))
    return false;
  for (const mica_use *use = result->first_use; use; use = use->next)
    if (site_of(flow, use_op(use)))
      return true;
  return false;
}

static void add_cells(mica_dataflow *flow, const mica_op *op) {
  for (size_t i = 0; op != flow->root && i < op_result_count(op); i++) {
    cell *added = add_cell(flow, op_result(op, i));
    if (!flow->def.backward && is_used_early(flow, op, added->value))
      added->fact = flow->def.unknown(flow, added->value);
  }
  for (size_t i = 0; i < op_region_count(op); i++)
    for (const mica_block *block = op_regions(op)[i].first; block; block = block->next)
      for (size_t j = 0; j < block->argument_count; j++)
        add_cell(flow, &block->arguments[j]->value);
}

static callee *make_callee(mica_dataflow *flow, const mica_op *op) {
  if (op == flow->root || !op_has(op, MICA_TRAIT_FUNCTION) || !op_region_count(op) || !op_regions(op)->first)
    return NULL;
  const mica_type *type = mica_attr_as_type(mica_op_attr(op, "function_type"));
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
      op_result_count(call->op) != target->result_count)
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
      at->callee->is_internal = mica_symbol_name(at->op) && mica_symbol_visibility(at->op) == MICA_PRIVATE &&
                                site_of(flow, mica_symbol_scope(at->op)) &&
                                !mica_map_get(finder.mentioned, mica_symbol_name(at->op));
}

void dataflow_survey(mica_dataflow *flow) {
  const mica_op *root = flow->root;
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    flow->site_count++;
  site *next = flow->sites = MICA_NEW(flow->arena, site, flow->site_count);
  bool has_callees = false;
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true), next++) {
    *next = (site){.op = op, .callee = make_callee(flow, op)};
    has_callees |= next->callee != NULL;
    mica_map_set(flow->sites_by_op, op, next);
    add_cells(flow, op);
  }
  if (has_callees)
    find_calls(flow);
}

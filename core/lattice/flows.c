// The solver's first step: a union-find over the values that control flow and calls hand to each other.
#include "lattice/builtin.h"
#include "lattice/solver.h"

#include "attr/types.h"

#include <mica/symbol.h>

cell *cell_find(cell *member) {
  cell *root = member;
  while (root->parent)
    root = root->parent;
  for (cell *next; member != root; member = next) {
    next = member->parent;
    member->parent = root;
  }
  return root;
}

cell *solver_cell(solver *state, const mica_value *value) {
  cell *found = mica_map_get(state->cells, value);
  if (!found) {
    found = MICA_NEW(state->arena, cell, 1);
    *found = (cell){.type = lattice_spell_out(value->type),
                    .origin = value->is_argument ? block_parent(value_block(value)) : value_op(value)};
    mica_map_set(state->cells, value, found);
  }
  return cell_find(found);
}

const mica_type *function_type_of(const mica_op *op) {
  return op && op_has(op, MICA_TRAIT_FUNCTION) ? mica_op_function_type(op) : NULL;
}

static cell *signature_cells(solver *state, const mica_op *function) {
  cell *cells = mica_map_get(state->signatures, function);
  if (cells)
    return cells;
  const mica_attr *type = as_attr(function_type_of(function));
  cells = MICA_NEW(state->arena, cell, type->child_count);
  for (uint32_t i = 0; i < type->child_count; i++)
    cells[i] = (cell){.type = lattice_spell_out(as_type(type->children[i])), .origin = function};
  mica_map_set(state->signatures, function, cells);
  return cells;
}

// `op` hands `value` on to what `target` stands for.
static bool join(solver *state, const mica_op *op, const mica_value *value, cell *target) {
  cell *from = solver_cell(state, value), *to = cell_find(target);
  if (from == to)
    return true;
  const mica_type *both = mica_type_meet(from->type, to->type);
  if (!both) {
    mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "has {} where {} is wanted", from->type, to->type);
    if (to->origin && to->origin != op)
      MICA_ADD_NOTE(error, to->origin->loc, "'{}' wants that type", to->origin->kind->name);
    return mica_diagnostic_emit(error);
  }
  if (both == from->type)
    to->origin = from->origin;
  to->type = both;
  from->parent = to;
  return true;
}

// Joins operands of `op` with the arguments of `block`, or else the results of `outer`, from `first` on.
static bool join_operands(solver *state, const mica_op *op, mica_range operands, const mica_block *block,
                          const mica_op *outer, size_t first) {
  const size_t count = block ? block->argument_count : op_result_count(outer);
  bool holds = true;
  for (size_t i = 0; holds && i < operands.count && first + i < count; i++) {
    const mica_value *target = block ? &block->arguments[first + i]->value : op_result(outer, first + i);
    holds = join(state, op, op_operand(op, operands.start + i), solver_cell(state, target));
  }
  return holds;
}

static bool join_branch(solver *state, const mica_op *op) {
  bool holds = true;
  mica_range operands;
  for (size_t i = 0; holds && i < op_successor_count(op) && mica_branch_operands(op, i, &operands); i++)
    holds = join_operands(state, op, operands, op_edges(op)[i].block, NULL, 0);
  return holds;
}

static bool join_region_flows(solver *state, const mica_op *outer, const mica_op *from) {
  const mica_region_flow_interface *interface = kind_interface(outer->kind, MICA_INTERFACE_REGION_FLOW);
  if (!interface)
    return true;
  mica_arena *scratch = mica_context_scratch(state->context);
  const mica_mark mark = arena_mark(scratch);
  mica_flow *flows = arena_take(scratch, (op_region_count(outer) + 1) * sizeof *flows);
  bool holds = true;
  for (size_t i = 0, count = interface->flows(outer, from, NULL, flows); holds && i < count; i++)
    if (!flows[i].target || flows[i].target->first)
      holds = join_operands(state, from, flows[i].operands, flows[i].target ? flows[i].target->first : NULL, outer,
                            flows[i].first_input);
  arena_rewind(scratch, mark);
  return holds;
}

static bool join_entry(solver *state, const mica_op *function) {
  const size_t inputs = mica_type_input_count(function_type_of(function));
  const mica_block *entry = op_region_count(function) ? op_regions(function)->first : NULL;
  cell *cells = signature_cells(state, function);
  bool holds = true;
  for (size_t i = 0; holds && entry && i < inputs && i < entry->argument_count; i++)
    holds = join(state, function, &entry->arguments[i]->value, &cells[i]);
  return holds;
}

static bool join_return(solver *state, const mica_op *op, const mica_op *function) {
  const mica_type *type = function_type_of(function);
  cell *results = signature_cells(state, function) + mica_type_input_count(type);
  bool holds = true;
  for (size_t i = 0; holds && i < op_operand_count(op) && i < mica_type_result_count(type); i++)
    holds = join(state, op, op_operand(op, i), &results[i]);
  return holds;
}

static bool join_call(solver *state, mica_symbols *symbols, const mica_op *call) {
  const char *const *fields = mica_op_trait_arguments(call, MICA_TRAIT_CALL);
  const mica_attr *reference = mica_op_attr(call, fields[0]);
  const mica_op *callee = reference ? mica_symbols_resolve(symbols, call, reference) : NULL;
  const mica_type *type = function_type_of(callee);
  mica_range arguments;
  if (!type || !mica_op_field_range(call, fields[1], &arguments))
    return true;
  cell *cells = signature_cells(state, callee);
  const size_t inputs = mica_type_input_count(type);
  bool holds = true;
  for (size_t i = 0; holds && i < arguments.count && i < inputs; i++)
    holds = join(state, call, op_operand(call, arguments.start + i), &cells[i]);
  for (size_t i = 0; holds && i < op_result_count(call) && i < mica_type_result_count(type); i++)
    holds = join(state, call, op_result(call, i), &cells[inputs + i]);
  return holds;
}

static bool join_exit(solver *state, const mica_op *terminator) {
  const mica_op *outer = op_parent(terminator);
  if (op_successor_count(terminator))
    return join_branch(state, terminator);
  if (function_type_of(outer))
    return !op_has(terminator, MICA_TRAIT_RETURN) || join_return(state, terminator, outer);
  return join_region_flows(state, outer, terminator);
}

bool solver_join_flows(solver *state) {
  mica_symbols *symbols = mica_symbols_create(state->arena);
  for (const mica_op *op = state->root; op; op = mica_op_walk_next(op, state->root, true)) {
    if (function_type_of(op) && !join_entry(state, op))
      return false;
    if (op_has(op, MICA_TRAIT_CALL) && !join_call(state, symbols, op))
      return false;
    if (op != state->root && op_has(op, MICA_TRAIT_TERMINATOR) && !join_exit(state, op))
      return false;
    if (!join_region_flows(state, op, op))
      return false;
  }
  return true;
}

// The type solver: a worklist of ops, each of which narrows the types of its values by its relations and wakes the ops
// that share those values. A type only ever gets more precise, so this ends. The IR is changed last, all at once.
#include "lattice/solver.h"

#include "definition/relation.h"
#include "ir/misuse.h"
#include "lattice/builtin.h"

#include <mica/lattice.h>
#include <mica/verify.h>

enum { MOST_NOTES = 4, MOST_NARROW_VALUES = 8 };

typedef struct task {
  const mica_op *op;
  struct task *next;
  bool is_queued;
} task;

typedef struct watcher {
  task *woken;
  struct watcher *next;
} watcher;

// An op with many values waits in the second queue until the first is empty, or it would run once for each of them.
typedef struct queue {
  task *first[2], *last[2];
} queue;

// An op's values are its operands and then its results.
static size_t value_count(const mica_op *op) {
  return op_operand_count(op) + op_result_count(op);
}

static void enqueue(queue *work, task *item) {
  if (item->is_queued)
    return;
  const bool is_wide = value_count(item->op) > MOST_NARROW_VALUES;
  *item = (task){item->op, NULL, true};
  *(work->first[is_wide] ? &work->last[is_wide]->next : &work->first[is_wide]) = item;
  work->last[is_wide] = item;
}

static const mica_op *dequeue(queue *work) {
  task **first = &work->first[!work->first[0]], *item = *first;
  if (!item)
    return NULL;
  *first = item->next;
  item->is_queued = false;
  return item->op;
}

static cell *cell_at(solver *state, const mica_op *op, size_t position) {
  const size_t operands = op_operand_count(op);
  return solver_cell(state, position < operands ? op_operand(op, position) : op_result(op, position - operands));
}

static void watch(solver *state, queue *work, const mica_op *op) {
  task *item = MICA_NEW(state->arena, task, 1);
  watcher *watchers = MICA_NEW(state->arena, watcher, value_count(op));
  item->op = op;
  for (size_t i = 0; i < value_count(op); i++) {
    cell *watched = cell_at(state, op, i);
    watchers[i] = (watcher){item, watched->watchers};
    watched->watchers = &watchers[i];
  }
  enqueue(work, item);
}

// Names the other ops that had a say in the op's types.
static bool report_with_origins(solver *state, const mica_op *op, mica_diagnostic *error) {
  const size_t operands = op_operand_count(op);
  for (size_t i = 0, notes = 0; i < value_count(op) && notes < MOST_NOTES; i++) {
    const cell *known = cell_at(state, op, i);
    if (!known->origin || known->origin == op)
      continue;
    MICA_ADD_NOTE(error, known->origin->loc, "'{}' makes {} {} a {}", known->origin->kind->name,
                  i < operands ? "operand" : "result", i < operands ? i : i - operands, known->type);
    notes++;
  }
  return mica_diagnostic_emit(error);
}

static bool narrow(solver *state, queue *work, const mica_op *op, size_t position, const mica_type *type) {
  cell *known = cell_at(state, op, position);
  const mica_type *both = mica_type_meet(known->type, type);
  if (!both)
    return report_with_origins(
        state, op, MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "needs one value to be both {} and {}", known->type, type));
  if (both == known->type)
    return true;
  known->type = lattice_spell_out(both);
  known->origin = op;
  for (const watcher *other = known->watchers; other; other = other->next)
    enqueue(work, other->woken);
  return true;
}

static bool step(solver *state, queue *work, const mica_op *op) {
  const mica_type **types = MICA_SCRATCH(state->context, const mica_type *, value_count(op));
  for (size_t i = 0; i < value_count(op); i++)
    types[i] = cell_at(state, op, i)->type;
  type_clash clash;
  if (!op_narrow_types(op, types, &clash))
    return report_with_origins(state, op, type_clash_describe(op, types, &clash));
  for (size_t i = 0; i < value_count(op); i++)
    if (!narrow(state, work, op, i, types[i]))
      return false;
  return true;
}

static bool solve(solver *state) {
  queue work = {0};
  MICA_EACH_NESTED_OP (op, state->root)
    if (!op_has(op, MICA_TRAIT_UNREGISTERED) && value_count(op))
      watch(state, &work, op);
  mica_arena *scratch = mica_context_scratch(state->context);
  const mica_mark mark = arena_mark(scratch);
  bool holds = true;
  for (const mica_op *op; holds && (op = dequeue(&work));) {
    holds = step(state, &work, op) && !context_is_halted(state->context);
    arena_rewind(scratch, mark);
  }
  return holds;
}

// Reports a cell that is still unknown, once.
static bool check_resolved(cell *known, mica_loc loc, const mica_op *op, const char *noun, size_t index) {
  if (!(as_attr(known->type)->contents & CONTENT_UNKNOWN))
    return true;
  if (!known->is_reported)
    MICA_ERROR_AT(op_context(op), loc, "the type of {} {} of '{}' cannot be inferred beyond {}", noun, index,
                  op->kind->name, known->type);
  known->is_reported = true;
  return false;
}

static bool settle_value(solver *state, const mica_op *op, mica_value *value) {
  cell *known = solver_cell(state, value);
  if (known->type != value->type)
    mica_value_set_type(value, known->type);
  return check_resolved(known, mica_value_loc(value), op, value->is_argument ? "argument" : "result", value->index);
}

static bool settle_signature(solver *state, mica_op *function) {
  const mica_type *type = function_type_of(function);
  const size_t inputs = mica_type_input_count(type), count = as_attr(type)->child_count;
  cell *cells = mica_map_get(state->signatures, function);
  const mica_attr **types = MICA_NEW(state->arena, const mica_attr *, count);
  bool resolved = true;
  for (size_t i = 0; i < count; i++) {
    cell *known = cell_find(&cells[i]);
    types[i] = as_attr(known->type);
    resolved &=
        check_resolved(known, function->loc, function, i < inputs ? "argument" : "result", i < inputs ? i : i - inputs);
  }
  const mica_attr *narrowed = attr_rebuild(as_attr(type), types);
  if (narrowed && narrowed != as_attr(type))
    mica_op_set_attr(function, "function_type", narrowed);
  return resolved && narrowed;
}

static bool settle(solver *state) {
  bool resolved = true;
  for (mica_op *op = state->root; op; op = mica_op_walk_next(op, state->root, true)) {
    for (size_t i = 0; op != state->root && i < op_result_count(op); i++)
      resolved &= settle_value(state, op, op_result(op, i));
    for (size_t i = 0; i < op_region_count(op); i++)
      for (const mica_block *block = op_regions(op)[i].first; block; block = block->next)
        for (size_t j = 0; j < block->argument_count; j++)
          resolved &= settle_value(state, op, &block->arguments[j]->value);
  }
  for (mica_op *op = state->root; op; op = mica_op_walk_next(op, state->root, true))
    resolved &= !function_type_of(op) || settle_signature(state, op);
  return resolved;
}

// An op's `verify` hook may refuse types that its relations allow, so the result is verified before it is kept.
static bool commit_solution(solver *state) {
  const uint64_t before = mica_context_change_count(state->context);
  mica_checkpoint_open(state->context);
  const bool holds =
      settle(state) && (mica_context_change_count(state->context) == before || mica_op_verify(state->root));
  (holds ? mica_checkpoint_commit : mica_checkpoint_rollback)(state->context);
  return holds;
}

bool mica_op_infer_types(mica_op *root) {
  if (!USABLE(root))
    return false;
  mica_context *context = op_context(root);
  mica_arena *arena = mica_arena_create(context);
  solver state = {context, root, arena, mica_map_create(arena), mica_map_create(arena)};
  const bool holds = solver_join_flows(&state) && solve(&state) && commit_solution(&state);
  mica_arena_destroy(arena);
  return holds;
}

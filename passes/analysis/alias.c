// Basic aliasing. Each value is traced back to its origins; two allocations differ, and so do an allocation and
// something that existed before the function around it was entered, and two globals. Two views of one origin differ if
// they cover different parts of it.
#include "analysis/alias.h"

#include "analysis/footprint.h"
#include "analysis/region_flow.h"
#include "ir/misuse.h"
#include "rewrite/regions.h"

#include <mica/analysis.h>

enum { TRACE_LIMIT = 32 };

// The values met on the way back from one. Those that lead no further are its origins.
typedef struct trace {
  const mica_value *values[TRACE_LIMIT];
  bool is_origin[TRACE_LIMIT];
  size_t count, current;
  bool is_lost;
} trace;

static const mica_value *strip_casts(const mica_value *value) {
  for (size_t i = 0; i < TRACE_LIMIT; i++) {
    const mica_op *op = value_op(value);
    if (!op || !op_has(op, MICA_TRAIT_CAST) || !op_has(op, MICA_TRAIT_NO_EFFECTS) || op_operand_count(op) != 1 ||
        op_result_count(op) != 1)
      break;
    value = op_operand(op, 0);
  }
  return value;
}

static void add_source(trace *path, const mica_value *source) {
  source = source ? strip_casts(source) : NULL;
  for (size_t i = 0; i < path->count; i++)
    if (path->values[i] == source)
      return;
  path->is_lost |= !source || path->count == TRACE_LIMIT;
  if (!path->is_lost) {
    path->is_origin[path->count] = true;
    path->values[path->count++] = source;
  }
}

static void follow_handover(mica_use *source, mica_value *target, void *user_data) {
  trace *path = user_data;
  if (target == path->values[path->current]) {
    path->is_origin[path->current] = false;
    add_source(path, source->value);
  }
}

static void follow(trace *path, const mica_value *value) {
  const mica_value *viewed = mica_value_view_source(value);
  if (viewed) {
    path->is_origin[path->current] = false;
    add_source(path, viewed);
    return;
  }
  const mica_block *block = value->is_argument ? value_block(value) : NULL;
  if (block && block->previous) {
    path->is_origin[path->current] = false;
    for (const mica_edge *edge = block->first_edge; edge && !path->is_lost; edge = edge->next)
      add_source(path, edge_passed_value(edge, value->index));
    return;
  }
  const mica_op *op = block ? block_parent(block) : value_op(value);
  if (op && op_region_count(op))
    handovers_in(op, follow_handover, path);
}

static bool trace_origins(trace *path, const mica_value *value) {
  path->count = 0;
  path->is_lost = false;
  add_source(path, value);
  for (path->current = 0; path->current < path->count && !path->is_lost; path->current++)
    follow(path, path->values[path->current]);
  return !path->is_lost;
}

typedef struct effect_query {
  const mica_value *memory;
  uint32_t effects;
} effect_query;

static void note_exact(uint32_t effects, mica_value *target, void *user_data) {
  effect_query *query = user_data;
  query->effects |= target == query->memory ? effects : 0;
}

bool value_is_allocation(const mica_value *value) {
  effect_query query = {value, 0};
  if (!value->is_argument)
    mica_op_list_effects(value_op(value), note_exact, &query);
  return query.effects & MICA_EFFECT_ALLOCATE;
}

const mica_attr *value_global(const mica_value *value) {
  const mica_op *op = value_op(value);
  if (!op || op_operand_count(op) || op_region_count(op) || op_result_count(op) != 1 ||
      !op_has(op, MICA_TRAIT_NO_EFFECTS) || mica_type_kind_of(value->type) != MICA_TYPE_MEMREF)
    return NULL;
  const mica_attr *properties = mica_op_properties(op);
  const mica_attr *only = properties && mica_dictionary_count(properties) == 1 ? mica_op_property(op, 0) : NULL;
  return mica_attr_kind_of(only) == MICA_ATTR_SYMBOL_REF ? only : NULL;
}

static const mica_op *function_of_argument(const mica_value *value) {
  const mica_op *parent = value->is_argument && !value_block(value)->previous ? block_parent(value_block(value)) : NULL;
  return parent && op_has(parent, MICA_TRAIT_FUNCTION) ? parent : NULL;
}

// Whether the caller promises that the function reaches this memory by no other name.
static bool is_restricted(const mica_value *value) {
  const mica_op *function = function_of_argument(value);
  const mica_attr *all = function ? mica_op_attr(function, "arg_attrs") : NULL;
  return value->index < mica_attr_child_count(all) &&
         mica_dictionary_find(mica_attr_child(all, value->index), MICA_STR("llvm.noalias"));
}

static bool predates_function(const mica_value *value) {
  return function_of_argument(value) || value_constant(value) || value_global(value);
}

static bool stands_alone(const mica_value *value) {
  return value_is_allocation(value) || is_restricted(value);
}

static bool origins_differ(const mica_value *a, const mica_value *b) {
  if (value_global(a) && value_global(b))
    return value_global(a) != value_global(b);
  return a != b &&
         (stands_alone(a) ? stands_alone(b) || predates_function(b) : predates_function(a) && stands_alone(b));
}

static bool may_share_origin(const mica_value *a, const mica_value *b) {
  trace left, right;
  if (!trace_origins(&left, a) || !trace_origins(&right, b))
    return true;
  for (size_t i = 0; i < left.count; i++)
    for (size_t j = 0; j < right.count && left.is_origin[i]; j++)
      if (right.is_origin[j] && !origins_differ(left.values[i], right.values[j]))
        return true;
  return false;
}

// Any other base may be a different view of the same memory in the next turn of a loop.
static bool lie_apart(const mica_value *a, const mica_value *b) {
  footprint left, right;
  return footprint_find(a, &left) && footprint_find(b, &right) && left.base == right.base &&
         (left.last < right.first || right.last < left.first) &&
         (value_is_allocation(left.base) || predates_function(left.base));
}

mica_alias mica_value_alias(const mica_value *a, const mica_value *b) {
  if (!USABLE(a) || !USABLE(b))
    return MICA_MAY_ALIAS;
  if (strip_casts(a) == strip_casts(b))
    return MICA_MUST_ALIAS;
  return may_share_origin(a, b) && !lie_apart(a, b) ? MICA_MAY_ALIAS : MICA_NO_ALIAS;
}

// To free a view frees all of its origin.
static void note_aliased(uint32_t effects, mica_value *target, void *user_data) {
  effect_query *query = user_data;
  if (!(effects & ~query->effects) || (target && !may_share_origin(target, query->memory)))
    return;
  query->effects |= target && lie_apart(target, query->memory) ? effects & MICA_EFFECT_FREE : effects;
}

uint32_t mica_op_effects_on(const mica_op *op, const mica_value *memory) {
  if (!USABLE(op) || !USABLE(memory))
    return 0;
  effect_query query = {memory, 0};
  mica_op_list_effects(op, note_aliased, &query);
  return query.effects;
}

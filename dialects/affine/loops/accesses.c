// The log of accesses. Subscripts are compared by the dialect's simplifier, which is far cheaper than a question about
// dependences, and is enough for two accesses within one turn.
#include "accesses.h"

#include <mica/analysis.h>

#include <string.h>

access_log log_create(mica_context *context) {
  access_log log = {.arena = mica_arena_create(context)};
  log.origins = mica_map_create(log.arena);
  log.owners = mica_map_create(log.arena);
  log.start = mica_arena_mark(log.arena);
  log_clear(&log);
  return log;
}

void log_clear(access_log *log) {
  mica_arena_rewind(log->arena, log->start);
  log->accesses = mica_list_create(log->arena);
  log->pools = mica_list_create(log->arena);
  log->pool_of = mica_map_create(log->arena);
  log->last_of = mica_map_create(log->arena);
}

// Pools

// Each view on the way is marked at once, since in a graph region they may form a cycle.
mica_value *log_origin(access_log *log, mica_value *memory) {
  mica_value *reached = memory;
  size_t length = 0;
  for (; !mica_map_get(log->origins, reached) && mica_value_view_source(reached); length++) {
    mica_map_set(log->origins, reached, reached);
    reached = mica_value_view_source(reached);
  }
  mica_value *origin = mica_map_get(log->origins, reached) ? mica_map_get(log->origins, reached) : reached;
  for (; length--; memory = mica_value_view_source(memory))
    mica_map_set(log->origins, memory, origin);
  return origin;
}

static void note_allocation(uint32_t effects, mica_value *target, void *wanted) {
  if (effects & MICA_EFFECT_ALLOCATE && target == *(mica_value **)wanted)
    *(mica_value **)wanted = NULL;
}

static bool is_private(mica_value *origin) {
  mica_value *wanted = origin;
  if (mica_value_op(origin) && !mica_op_region_count(mica_value_op(origin)))
    mica_op_list_effects(mica_value_op(origin), note_allocation, &wanted);
  return !wanted && !mica_value_escapes(origin);
}

// The allocation whose pool has this memory, or for the shared pool the log's arena.
static void *owner_of(access_log *log, mica_value *memory) {
  if (!memory)
    return log->arena;
  mica_value *origin = log_origin(log, memory);
  if (!mica_map_get(log->owners, origin))
    mica_map_set(log->owners, origin, is_private(origin) ? (void *)origin : log->arena);
  return mica_map_get(log->owners, origin);
}

static const access_pool *pool_for(access_log *log, mica_value *memory) {
  void *owner = owner_of(log, memory);
  access_pool *pool = mica_map_get(log->pool_of, owner);
  if (!pool) {
    pool = MICA_NEW(log->arena, access_pool, 1);
    *pool =
        (access_pool){owner == log->arena ? NULL : owner, mica_list_create(log->arena), mica_list_create(log->arena)};
    mica_map_set(log->pool_of, owner, pool);
    mica_list_push(log->pools, pool);
  }
  return pool;
}

// Logging

static bool is_load_or_store(const mica_op *op) {
  return mica_op_is(op, "affine.load") || mica_op_is(op, "affine.store") || mica_op_is(op, "affine.vector_load") ||
         mica_op_is(op, "affine.vector_store");
}

static void read_subscripts(const access_log *log, logged_access *self) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(self->op));
  const mica_mark mark = mica_arena_mark(scratch);
  const applied_map simplest = affine_simplify_applied(affine_get_map(self->op, 0), TAKES_ALL);
  self->subscripts =
      (applied_map){simplest.map, MICA_NEW(log->arena, mica_value *, simplest.count + 1), simplest.count};
  memcpy(self->subscripts.inputs, simplest.inputs, simplest.count * sizeof(mica_value *));
  self->value = mica_op_field(self->op, self->writes ? "value" : "result");
  mica_arena_rewind(scratch, mark);
}

static void add_access(access_log *log, mica_op *op, mica_value *memory, bool writes) {
  const access_pool *pool = pool_for(log, memory);
  logged_access *added = MICA_NEW(log->arena, logged_access, 1);
  *added = (logged_access){op,
                           memory,
                           writes,
                           .pool = pool,
                           .position = mica_list_count(log->accesses),
                           .place = mica_list_count(pool->accesses)};
  if (is_load_or_store(op))
    read_subscripts(log, added);
  mica_list_push(log->accesses, added);
  mica_list_push(pool->accesses, added);
  if (writes)
    mica_list_push(pool->writes, added);
}

typedef struct logger {
  access_log *log;
  mica_op *op;
} logger;

// To free a view frees all of its origin.
static void add_accesses(const logger *at, uint32_t effects, mica_value *memory) {
  if (effects & MICA_EFFECT_READ)
    add_access(at->log, at->op, memory, false);
  if (effects & (MICA_EFFECT_WRITE | MICA_EFFECT_FREE))
    add_access(at->log, at->op, memory && effects & MICA_EFFECT_FREE ? log_origin(at->log, memory) : memory, true);
}

// An effect on any memory may be on the op's operands, whether or not it keeps their addresses.
static void add_effects(uint32_t effects, mica_value *target, void *user_data) {
  const logger *at = user_data;
  add_accesses(at, effects, target);
  for (size_t i = 0; !target && i < mica_op_operand_count(at->op); i++)
    if (owner_of(at->log, mica_op_operand(at->op, i)) != at->log->arena)
      add_accesses(at, effects, log_origin(at->log, mica_op_operand(at->op, i)));
}

static mica_walk_step add_op(mica_op *op, void *user_data) {
  access_log *log = user_data;
  if (mica_op_own_effects(op))
    mica_op_list_effects(op, add_effects, &(logger){log, op});
  if (mica_op_region_count(op) && mica_list_count(log->accesses))
    mica_map_set(log->last_of, op, mica_list_at(log->accesses, mica_list_count(log->accesses) - 1));
  return MICA_WALK_ON;
}

void log_add(access_log *log, mica_op *op) {
  mica_op_walk(op, MICA_POST_ORDER, add_op, log);
}

size_t log_end_of(const access_log *log, const mica_op *op) {
  const logged_access *last = mica_map_get(log->last_of, op);
  return last ? last->position + 1 : 0;
}

// Comparing

// Two ops that are alike give the same memory if they are views, or take nothing and so name a global.
bool memory_is_same(const mica_value *a, const mica_value *b) {
  if (a == b || !a || !b)
    return a && a == b;
  const mica_op *op = mica_value_op(a), *other = mica_value_op(b);
  return other && mica_op_has_trait(op, MICA_TRAIT_NO_EFFECTS) && mica_op_result_count(op) == 1 &&
         (mica_value_view_source(a) || !mica_op_operand_count(op)) && mica_op_is_equivalent(op, other, NULL);
}

// Exact if each is the same as its counterpart, and none if one never is.
static overlap compare_subscripts(const applied_map *a, const applied_map *b) {
  mica_context *context = mica_attr_context(a->map);
  input_list inputs = affine_new_inputs(context);
  const mica_attr *left = affine_restate(&inputs, a, false), *right = affine_restate(&inputs, b, false);
  const size_t rank = mica_attr_child_count(left);
  const mica_attr **differences = MICA_SCRATCH(context, const mica_attr *, rank + 1);
  for (size_t i = 0; i < rank; i++)
    differences[i] = expression_minus(mica_attr_child(left, i), mica_attr_child(right, i));
  const applied_map applied = affine_apply_results(&inputs, differences, rank);
  mica_affine_bounds *bounds = MICA_SCRATCH(context, mica_affine_bounds, rank + 1);
  mica_affine_find_bounds(mica_affine_simplify(applied.map), affine_input_bounds(&applied), bounds);
  bool are_equal = true;
  for (size_t i = 0; i < rank; i++) {
    if (bounds[i].min > 0 || bounds[i].max < 0)
      return OVERLAP_NONE;
    are_equal &= bounds[i].min == bounds[i].max;
  }
  return are_equal ? OVERLAP_EXACT : OVERLAP_POSSIBLE;
}

// A layout may put two elements in one place.
static bool has_own_place(const logged_access *self) {
  return !mica_type_layout(mica_value_type(self->memory)) &&
         !mica_op_is(self->op, self->writes ? "affine.vector_store" : "affine.vector_load");
}

overlap access_overlap(const logged_access *a, const logged_access *b) {
  if (!a->memory || !b->memory)
    return OVERLAP_POSSIBLE;
  if (!a->value || !b->value || !memory_is_same(a->memory, b->memory))
    return mica_value_alias(a->memory, b->memory) == MICA_NO_ALIAS ? OVERLAP_NONE : OVERLAP_POSSIBLE;
  mica_arena *scratch = mica_context_scratch(mica_op_context(a->op));
  const mica_mark mark = mica_arena_mark(scratch);
  const overlap found = compare_subscripts(&a->subscripts, &b->subscripts);
  mica_arena_rewind(scratch, mark);
  const bool holds = found == OVERLAP_EXACT ? mica_value_type(a->value) == mica_value_type(b->value)
                                            : has_own_place(a) && has_own_place(b);
  return holds ? found : OVERLAP_POSSIBLE;
}

// `flint-remove-checks`: erases a bounds check if a loop keeps its index in range, or if the same check has passed.
#include "flint.h"

#include <mica/rewrite.h>

// The `scf.for` whose counter this is, or NULL.
static const mica_op *loop_of(const mica_value *value) {
  if (mica_value_op(value) || mica_value_index(value) != 0)
    return NULL;
  const mica_op *loop = mica_block_parent(mica_value_block(value));
  return mica_op_is(loop, "scf.for") && !mica_op_attr(loop, "unsignedCmp") ? loop : NULL;
}

static bool get_constant(const mica_value *value, int64_t *number) {
  return mica_attr_get_int(mica_value_constant(value), number);
}

// A counter is at least its lower bound. It is also below its upper bound, so adding one cannot wrap.
static bool is_never_negative(const mica_value *value) {
  int64_t number;
  while (!get_constant(value, &number)) {
    const mica_op *sum = mica_value_op(value);
    if (mica_op_is(sum, "arith.addi") && mica_attr_is_int(mica_value_constant(mica_op_operand(sum, 1)), 1))
      value = mica_op_operand(sum, 0);
    if (!loop_of(value))
      return false;
    value = mica_op_field(loop_of(value), "lower");
  }
  return number >= 0;
}

static bool is_always_below(const mica_value *index, const mica_value *length) {
  const mica_op *loop = loop_of(index);
  const mica_value *upper = loop ? mica_op_field(loop, "upper") : NULL;
  int64_t number, limit;
  if (upper == length)
    return true;
  if (!get_constant(length, &limit))
    return false;
  return loop ? get_constant(upper, &number) && number <= limit : get_constant(index, &number) && number < limit;
}

typedef struct remover {
  mica_pass *pass;
  mica_arena *arena;
  mica_dominance *dominance;
  mica_map *kept; // By index and then by length: the latest check that stays.
} remover;

static mica_map *kept_for(const remover *state, const mica_value *index) {
  if (!mica_map_get(state->kept, index))
    mica_map_set(state->kept, index, mica_map_create(state->arena));
  return mica_map_get(state->kept, index);
}

static mica_walk_step visit(mica_op *op, void *user_data) {
  const remover *state = user_data;
  if (!mica_op_is(op, "flint.check"))
    return MICA_WALK_ON;
  const mica_value *index = mica_op_field(op, "index"), *length = mica_op_field(op, "length");
  const mica_op *earlier = mica_map_get(kept_for(state, index), length);
  const bool cannot_fail = (is_never_negative(index) && is_always_below(index, length)) ||
                           (earlier && mica_dominance_ops(state->dominance, earlier, op));
  if (cannot_fail && mica_rewrite_begin(op, "remove-check")) {
    mica_op_erase(op);
    mica_rewrite_end(mica_arena_context(state->arena));
    mica_pass_count(state->pass, "removed checks", 1);
  } else {
    mica_map_set(kept_for(state, index), length, op);
  }
  return MICA_WALK_ON;
}

bool flint_remove_checks(mica_op *root, mica_pass *pass) {
  mica_arena *arena = mica_context_scratch(mica_op_context(root));
  remover state = {pass, arena, mica_dominance_create(arena), mica_map_create(arena)};
  return mica_op_walk(root, MICA_POST_ORDER, visit, &state);
}

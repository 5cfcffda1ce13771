// Index values as piecewise affine functions of a nest's turns, and bounds and conditions as sets of those.
#include "dependence/nest.h"

// How deep an expression is followed, with the definitions of its inputs, and how many operands are looked at to tell
// that a value is invariant.
enum { NESTING_LIMIT = 128, OPERAND_LIMIT = 24 };

isl_set *space_everywhere(const nest_space *space) {
  return isl.set_universe(isl.space_set_alloc(space->isl, 0, (unsigned)space->depth));
}

isl_pw_aff *space_coordinate(const nest_space *space, size_t level) {
  isl_space *points = isl.space_set_alloc(space->isl, 0, (unsigned)space->depth);
  return isl.pw_aff_var_on_domain(isl.local_space_from_space(points), isl_dim_set, (unsigned)level);
}

isl_pw_aff *space_constant(const nest_space *space, int64_t value) {
  return isl.pw_aff_val_on_domain(space_everywhere(space), isl.val_int_from_si(space->isl, value));
}

isl_pw_aff *space_parameter(const nest_space *space, const void *identity) {
  return isl.pw_aff_param_on_domain_id(space_everywhere(space), isl.id_alloc(space->isl, NULL, (void *)identity));
}

bool space_has_failed(const nest_space *space) {
  return isl.ctx_last_error(space->isl) != isl_error_none;
}

static void release_function(void *function) {
  isl.pw_aff_free(function);
}

static void release_set(void *set) {
  isl.set_free(set);
}

static void release_map(void *map) {
  isl.map_free(map);
}

isl_pw_aff *space_keep_function(const nest_space *space, isl_pw_aff *function) {
  mica_arena_defer(space->arena, release_function, function);
  return function;
}

isl_set *space_keep_set(const nest_space *space, isl_set *set) {
  mica_arena_defer(space->arena, release_set, set);
  return set;
}

isl_map *space_keep_map(const nest_space *space, isl_map *map) {
  mica_arena_defer(space->arena, release_map, map);
  return map;
}

// Values

static bool is_invariant(const nest *self, const mica_value *value, size_t *steps_left) {
  if (!mica_value_is_within(value, self->root))
    return true;
  const mica_op *op = mica_value_op(value);
  if (!op || mica_op_region_count(op) || !mica_op_has_trait(op, MICA_TRAIT_NO_EFFECTS))
    return false;
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (!*steps_left || (--*steps_left, !is_invariant(self, mica_op_operand(op, i), steps_left)))
      return false;
  return true;
}

bool nest_is_invariant(const nest *self, const mica_value *value) {
  return is_invariant(self, value, &(size_t){OPERAND_LIMIT});
}

static isl_pw_aff *multiply(isl_pw_aff *a, isl_pw_aff *b) {
  if (isl.pw_aff_is_cst(a) == isl_bool_true || isl.pw_aff_is_cst(b) == isl_bool_true)
    return isl.pw_aff_mul(a, b);
  isl.pw_aff_free(a);
  return isl.pw_aff_free(b);
}

static mica_value *input_of(const mica_applied_map *applied, const mica_attr *expression) {
  const mica_affine_kind kind = mica_affine_kind_of(expression);
  if (kind != MICA_AFFINE_DIMENSION && kind != MICA_AFFINE_SYMBOL)
    return NULL;
  const size_t first = kind == MICA_AFFINE_SYMBOL ? mica_affine_dimension_count(applied->map) : 0;
  return applied->inputs[first + (size_t)mica_affine_value(expression)];
}

// The value of an expression that is a constant, or an input that is one.
static bool find_constant(const mica_applied_map *applied, const mica_attr *expression, int64_t *constant) {
  if (mica_affine_kind_of(expression) == MICA_AFFINE_CONSTANT)
    return *constant = mica_affine_value(expression), true;
  const mica_value *input = input_of(applied, expression);
  return input && mica_attr_get_int(mica_value_constant(input), constant);
}

static isl_pw_aff *divide(nest *self, const mica_applied_map *applied, const mica_attr *division) {
  int64_t divisor;
  if (!find_constant(applied, mica_attr_child(division, 1), &divisor) || divisor < 1)
    return NULL;
  isl_pw_aff *dividend = nest_expression(self, applied, mica_attr_child(division, 0));
  if (mica_affine_kind_of(division) == MICA_AFFINE_MOD)
    return isl.pw_aff_mod_val(dividend, isl.val_int_from_si(self->space->isl, divisor));
  isl_pw_aff *quotient = isl.pw_aff_div(dividend, space_constant(self->space, divisor));
  return (mica_affine_kind_of(division) == MICA_AFFINE_FLOOR_DIV ? isl.pw_aff_floor : isl.pw_aff_ceil)(quotient);
}

static isl_pw_aff *read_expression(nest *self, const mica_applied_map *applied, const mica_attr *expression) {
  const mica_affine_kind kind = mica_affine_kind_of(expression);
  if (kind == MICA_AFFINE_CONSTANT)
    return space_constant(self->space, mica_affine_value(expression));
  if (input_of(applied, expression))
    return nest_value(self, input_of(applied, expression));
  if (kind != MICA_AFFINE_ADD && kind != MICA_AFFINE_MUL)
    return divide(self, applied, expression);
  isl_pw_aff *left = nest_expression(self, applied, mica_attr_child(expression, 0));
  isl_pw_aff *right = nest_expression(self, applied, mica_attr_child(expression, 1));
  return kind == MICA_AFFINE_ADD ? isl.pw_aff_add(left, right) : multiply(left, right);
}

isl_pw_aff *nest_expression(nest *self, const mica_applied_map *applied, const mica_attr *expression) {
  isl_pw_aff *function = ++self->nesting > NESTING_LIMIT ? NULL : read_expression(self, applied, expression);
  self->nesting--;
  return function;
}

static isl_pw_aff *extremum(nest *self, const mica_applied_map *applied, bool takes_greatest) {
  isl_pw_aff *chosen = NULL;
  for (size_t i = 0; i < mica_attr_child_count(applied->map) && (!i || chosen); i++) {
    isl_pw_aff *next = nest_expression(self, applied, mica_attr_child(applied->map, i));
    chosen = !i ? next : (takes_greatest ? isl.pw_aff_max : isl.pw_aff_min)(chosen, next);
  }
  return chosen;
}

static isl_pw_aff *compute(nest *self, const mica_value *value) {
  int64_t constant;
  if (mica_attr_get_int(mica_value_constant(value), &constant))
    return space_constant(self->space, constant);
  const mica_affine_interface *affine = mica_op_interface(mica_value_op(value), self->space->affine);
  mica_applied_map applied;
  isl_pw_aff *function = NULL;
  if (affine && affine->result && affine->result(mica_value_op(value), &applied))
    function = extremum(self, &applied, affine->takes_greatest);
  return function || !nest_is_invariant(self, value) ? function : space_parameter(self->space, value);
}

static isl_pw_aff **remember(nest *self, const mica_value *value, isl_pw_aff *function) {
  isl_pw_aff **known = MICA_NEW(self->space->arena, isl_pw_aff *, 1);
  *known = space_keep_function(self->space, function);
  mica_map_set(self->functions, value, known);
  return known;
}

isl_pw_aff *nest_value(nest *self, const mica_value *value) {
  isl_pw_aff **known = mica_map_get(self->functions, value);
  return isl.pw_aff_copy(*(known ? known : remember(self, value, compute(self, value))));
}

void nest_define_counter(nest *self, const mica_value *counter, size_t level) {
  remember(self, counter, space_coordinate(self->space, level));
}

// Bounds and conditions

static void narrow(scope *within, isl_set *turns) {
  within->is_assumed |= !turns;
  if (turns)
    within->turns = isl.set_intersect(within->turns, turns);
}

// A bound of the loop interface as a map, which has no result if the bound is unknown.
static mica_applied_map map_of_bound(mica_context *context, const mica_folded *bound) {
  int64_t constant;
  const mica_attr *result = mica_attr_get_int(bound->constant, &constant)
                                ? mica_affine_leaf(context, MICA_AFFINE_CONSTANT, constant)
                                : mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 0);
  const bool is_known = bound->value || mica_affine_kind_of(result) == MICA_AFFINE_CONSTANT;
  return (mica_applied_map){mica_attr_affine_map(context, 1, 0, &result, is_known), &bound->value};
}

static void bound_by(nest *self, const mica_value *counter, const mica_applied_map *bound,
                     isl_set *(*compare)(isl_pw_aff *counter, isl_pw_aff *bound), scope *within) {
  within->is_assumed |= !mica_attr_child_count(bound->map);
  for (size_t i = 0; i < mica_attr_child_count(bound->map); i++)
    narrow(within, compare(nest_value(self, counter), nest_expression(self, bound, mica_attr_child(bound->map, i))));
}

static void constrain_counter(nest *self, const mica_op *loop, size_t index, const mica_counter *counter,
                              scope *within) {
  const mica_affine_interface *affine = mica_op_interface(loop, self->space->affine);
  mica_applied_map lower, upper;
  if (!affine || !affine->bounds || !affine->bounds(loop, index, &lower, &upper)) {
    lower = map_of_bound(mica_op_context(loop), &counter->lower);
    upper = map_of_bound(mica_op_context(loop), &counter->upper);
  }
  bound_by(self, counter->value, &lower, isl.pw_aff_ge_set, within);
  bound_by(self, counter->value, &upper, isl.pw_aff_lt_set, within);
  const int64_t step = counter_step(counter);
  within->is_assumed |= !step;
  if (step > 1) {
    isl_pw_aff *gone = isl.pw_aff_sub(nest_value(self, counter->value), extremum(self, &lower, true));
    narrow(within, isl.pw_aff_zero_set(isl.pw_aff_mod_val(gone, isl.val_int_from_si(self->space->isl, step))));
  }
}

static isl_set *read_condition(nest *self, const mica_op *op) {
  const mica_affine_interface *affine = mica_op_interface(op, self->space->affine);
  mica_applied_map applied;
  if (!affine || !affine->condition || !affine->condition(op, &applied))
    return NULL;
  isl_set *holds = space_everywhere(self->space);
  for (size_t i = 0; i < mica_attr_child_count(applied.map); i++) {
    isl_pw_aff *side = nest_expression(self, &applied, mica_attr_child(applied.map, i));
    holds = isl.set_intersect(
        holds, (mica_affine_is_equality(applied.map, i) ? isl.pw_aff_zero_set : isl.pw_aff_nonneg_set)(side));
  }
  return holds;
}

void nest_constrain(nest *self, const mica_block *block, scope *within) {
  const mica_op *op = mica_block_parent(block);
  mica_counter counter;
  within->turns = isl.set_copy(within->turns);
  if (!mica_op_interface(op, MICA_INTERFACE_LOOP)) {
    isl_set *holds = read_condition(self, op);
    narrow(within, holds && mica_region_index(mica_block_region(block)) ? isl.set_complement(holds) : holds);
  }
  for (size_t i = 0; block == mica_op_entry(op, 0) && mica_op_loop_counter(op, i, &counter); i++)
    if (counter.sign == MICA_AS_SIGNED)
      constrain_counter(self, op, i, &counter, within);
    else
      within->is_assumed = true;
  space_keep_set(self->space, within->turns);
}

int64_t counter_step(const mica_counter *counter) {
  int64_t step;
  const mica_attr *constant = counter->step.value ? mica_value_constant(counter->step.value) : counter->step.constant;
  return mica_attr_get_int(constant, &step) && step > 0 ? step : 0;
}

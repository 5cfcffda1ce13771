// Simplifies a map together with its inputs: constants and the maps that compute inputs go into it, inputs that repeat
// or are unused go, and each of the rest becomes a symbol if it can be one.
#include "ops.h"

// Composing stops at this many nodes in a result, since a chain of maps may double the size at each link.
enum { SIZE_LIMIT = 256 };

static mica_context *context_of(const applied_map *applied) {
  return mica_attr_context(applied->map);
}

// Bounds

static bool read_bound(mica_folded bound, int64_t *number) {
  return mica_attr_get_int(bound.value ? mica_value_constant(bound.value) : bound.constant, number);
}

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
  return b ? greatest_common_divisor(b, a % b) : a;
}

static mica_affine_bounds bounds_of(const mica_value *value) {
  mica_affine_bounds bounds = {INT64_MIN, INT64_MAX, 0};
  const mica_op *loop = mica_value_op(value) ? NULL : mica_block_parent(mica_value_block(value));
  mica_counter counter;
  if (!loop || !mica_op_loop_counter(loop, mica_value_index(value), &counter) || counter.value != value ||
      counter.sign != MICA_AS_SIGNED)
    return bounds;
  int64_t upper, step;
  const bool has_lower = read_bound(counter.lower, &bounds.min);
  if (read_bound(counter.upper, &upper) && upper > bounds.min)
    bounds.max = upper - 1;
  if (!has_lower || !read_bound(counter.step, &step) || step <= 0)
    return bounds;
  bounds.multiple_of =
      greatest_common_divisor(bounds.min < 0 ? -(uint64_t)bounds.min : (uint64_t)bounds.min, (uint64_t)step);
  if (bounds.max != INT64_MAX)
    bounds.max -= (int64_t)(((uint64_t)bounds.max - (uint64_t)bounds.min) % (uint64_t)step);
  return bounds;
}

mica_affine_bounds *affine_input_bounds(const applied_map *applied) {
  mica_affine_bounds *bounds = MICA_SCRATCH(context_of(applied), mica_affine_bounds, applied->count + 1);
  for (size_t i = 0; i < applied->count; i++)
    bounds[i] = bounds_of(applied->inputs[i]);
  return bounds;
}

// Gathering inputs

input_list affine_new_inputs(mica_context *context) {
  mica_arena *arena = mica_context_scratch(context);
  return (input_list){
      context, {mica_list_create(arena), mica_list_create(arena)}, {mica_map_create(arena), mica_map_create(arena)}};
}

const mica_attr *affine_input_leaf(input_list *list, mica_value *value, bool is_symbol) {
  int64_t constant;
  if (mica_attr_get_int(mica_value_constant(value), &constant))
    return mica_affine_leaf(list->context, MICA_AFFINE_CONSTANT, constant);
  if (!mica_map_get(list->leaves[is_symbol], value)) {
    mica_map_set(list->leaves[is_symbol], value,
                 mica_affine_leaf(list->context, is_symbol ? MICA_AFFINE_SYMBOL : MICA_AFFINE_DIMENSION,
                                  (int64_t)mica_list_count(list->values[is_symbol])));
    mica_list_push(list->values[is_symbol], value);
  }
  return mica_map_get(list->leaves[is_symbol], value);
}

// Whether an input must be free of dimensions, because its map may multiply or divide by it.
static bool must_be_symbolic(const applied_map *applied, size_t index, bool is_pure) {
  return !is_pure && index >= mica_affine_dimension_count(applied->map);
}

// Gives a leaf to each input that is not `skipped`. The symbols go first, so that dimensions which become symbols
// follow them.
static void add_inputs(input_list *list, const applied_map *applied, bool is_symbolic, const mica_op *const *skipped,
                       const mica_attr **leaves) {
  const size_t dimensions = mica_affine_dimension_count(applied->map);
  const bool is_pure = mica_affine_is_pure(applied->map);
  for (size_t turn = 0; turn < applied->count; turn++) {
    const size_t i = (dimensions + turn) % applied->count;
    if (skipped && skipped[i])
      continue;
    const affine_role role = affine_role_of(applied->inputs[i]);
    leaves[i] = affine_input_leaf(list, applied->inputs[i],
                                  is_symbolic || must_be_symbolic(applied, i, is_pure) || role == ROLE_SYMBOL ||
                                      (role == ROLE_NONE && i >= dimensions));
  }
}

const mica_attr *affine_restate(input_list *list, const applied_map *applied, bool is_symbolic) {
  const mica_attr **leaves = MICA_SCRATCH(list->context, const mica_attr *, applied->count + 1);
  add_inputs(list, applied, is_symbolic, NULL, leaves);
  return mica_affine_replace_inputs(applied->map, leaves, mica_list_count(list->values[false]),
                                    mica_list_count(list->values[true]));
}

static applied_map apply_to_list(const input_list *list, const mica_attr *map) {
  const size_t dimensions = mica_list_count(list->values[false]), count = affine_input_count(map);
  mica_value **inputs = MICA_SCRATCH(list->context, mica_value *, count + 1);
  for (size_t i = 0; i < count; i++)
    inputs[i] =
        i < dimensions ? mica_list_at(list->values[false], i) : mica_list_at(list->values[true], i - dimensions);
  return (applied_map){map, inputs, count};
}

applied_map affine_apply_results(const input_list *list, const mica_attr *const *results, size_t count) {
  return apply_to_list(list, mica_attr_affine_map(list->context, mica_list_count(list->values[false]),
                                                  mica_list_count(list->values[true]), results, count));
}

static applied_map drop_unused(applied_map applied) {
  bool *is_used = MICA_SCRATCH(context_of(&applied), bool, applied.count + 1);
  mica_affine_mark_used(applied.map, is_used);
  size_t kept = 0;
  for (size_t i = 0; i < applied.count; i++)
    if (is_used[i])
      applied.inputs[kept++] = applied.inputs[i];
  return (applied_map){mica_affine_keep_inputs(applied.map, is_used), applied.inputs, kept};
}

// Composing

// Takes the nodes of an expression from `room`, and says whether there was enough.
static bool fits(const mica_attr *expression, size_t *room) {
  if (!*room)
    return false;
  --*room;
  for (size_t i = 0; i < mica_attr_child_count(expression); i++)
    if (!fits(mica_attr_child(expression, i), room))
      return false;
  return true;
}

static bool is_small(const mica_attr *map) {
  for (size_t i = 0; i < mica_attr_child_count(map); i++)
    if (!fits(mica_attr_child(map, i), &(size_t){SIZE_LIMIT}))
      return false;
  return true;
}

bool affine_is_defined_before(const mica_value *value, const mica_op *op) {
  const mica_op *source = mica_value_op(value);
  return !source || !mica_op_block(op) || mica_op_block(source) != mica_op_block(op) ||
         (source != op && mica_op_is_before(source, op));
}

// Whether the map of an op can go into that of a user. In a graph region, following it might never end.
static bool can_absorb(const mica_op *op, bool is_symbolic) {
  if (mica_op_operand_count(op) > SIZE_LIMIT)
    return false;
  const applied_map inner = affine_get_map(op, 0);
  if (!is_small(inner.map))
    return false;
  const bool is_pure = mica_affine_is_pure(inner.map);
  for (size_t i = 0; i < inner.count; i++) {
    if (!affine_is_defined_before(inner.inputs[i], op))
      return false;
    if ((is_symbolic || must_be_symbolic(&inner, i, is_pure)) && affine_role_of(inner.inputs[i]) == ROLE_DIMENSION)
      return false;
  }
  return true;
}

// The `affine.apply` that can take the place of each input, or NULL if there is none for any.
static const mica_op **find_applies(const applied_map *applied) {
  const mica_op **applies = MICA_SCRATCH(context_of(applied), const mica_op *, applied->count + 1);
  const bool is_pure = mica_affine_is_pure(applied->map);
  bool has_any = false;
  for (size_t i = 0; i < applied->count; i++) {
    const mica_op *op = mica_value_op(applied->inputs[i]);
    if (mica_op_is(op, "affine.apply") && can_absorb(op, must_be_symbolic(applied, i, is_pure)))
      has_any = (applies[i] = op) != NULL;
  }
  return has_any ? applies : NULL;
}

// Lists the inputs anew, with those that have one of the `applies`, which may be NULL, replaced by its map.
static applied_map substitute(const applied_map *applied, const mica_op *const *applies) {
  input_list list = affine_new_inputs(context_of(applied));
  const mica_attr **replacements = MICA_SCRATCH(list.context, const mica_attr *, applied->count + 1);
  const bool is_pure = mica_affine_is_pure(applied->map);
  add_inputs(&list, applied, false, applies, replacements);
  for (size_t i = 0; applies && i < applied->count; i++)
    if (applies[i]) {
      const applied_map inner = affine_get_map(applies[i], 0);
      replacements[i] = mica_attr_child(affine_restate(&list, &inner, must_be_symbolic(applied, i, is_pure)), 0);
    }
  const mica_attr *map = mica_affine_replace_inputs(applied->map, replacements, mica_list_count(list.values[false]),
                                                    mica_list_count(list.values[true]));
  return apply_to_list(&list, map);
}

static applied_map collect_terms(applied_map applied) {
  applied.map = mica_affine_simplify(applied.map);
  return drop_unused(applied);
}

static applied_map compose(applied_map applied) {
  for (const mica_op **applies; is_small(applied.map) && (applies = find_applies(&applied));) {
    const applied_map composed = substitute(&applied, applies);
    if (!is_small(composed.map))
      break;
    applied = collect_terms(composed);
  }
  return collect_terms(substitute(&applied, NULL));
}

// The least or greatest of several results

// The op that is a result of the map, if it makes the same choice and its results can join the map's.
static const mica_op *nested_extremum(const applied_map *applied, size_t index, affine_choice choice) {
  const mica_value *input = affine_input_of(applied, mica_attr_child(applied->map, index));
  const mica_op *op = input ? mica_value_op(input) : NULL;
  return mica_op_is(op, choice == TAKES_LEAST ? "affine.min" : "affine.max") && can_absorb(op, false) ? op : NULL;
}

applied_map affine_merge_extrema(applied_map applied, affine_choice choice) {
  input_list list = affine_new_inputs(context_of(&applied));
  mica_list *results = mica_list_create(mica_context_scratch(list.context));
  const mica_attr *own = affine_restate(&list, &applied, false);
  for (size_t i = 0; i < mica_attr_child_count(own); i++)
    if (!nested_extremum(&applied, i, choice))
      mica_list_push(results, mica_attr_child(own, i));
  if (mica_list_count(results) == mica_attr_child_count(own))
    return (applied_map){0};
  for (size_t i = 0; i < mica_attr_child_count(own); i++) {
    const mica_op *op = nested_extremum(&applied, i, choice);
    const applied_map inner = op ? affine_get_map(op, 0) : (applied_map){0};
    const mica_attr *restated = op ? affine_restate(&list, &inner, false) : NULL;
    for (size_t j = 0; j < mica_attr_child_count(restated); j++)
      mica_list_push(results, mica_attr_child(restated, j));
  }
  if (mica_list_count(results) > RESULT_LIMIT)
    return (applied_map){0};
  return affine_apply_results(&list, mica_list_items(results), mica_list_count(results));
}

// Whether `a` is never further from the choice than `b` is.
static bool is_as_good(const mica_attr *map, const mica_attr *a, const mica_attr *b, affine_choice choice,
                       const mica_affine_bounds *inputs) {
  const mica_attr *excess = expression_minus(a, b);
  mica_affine_bounds bounds;
  mica_affine_find_bounds(mica_affine_simplify(affine_with_results(map, &excess, 1)), inputs, &bounds);
  return a == b || (choice == TAKES_LEAST ? bounds.max <= 0 : bounds.min >= 0);
}

static const mica_attr *drop_beaten_results(const mica_attr *map, affine_choice choice,
                                            const mica_affine_bounds *inputs) {
  const size_t count = mica_attr_child_count(map);
  if (count < 2 || count > RESULT_LIMIT)
    return map;
  const mica_attr *results[RESULT_LIMIT];
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    const mica_attr *result = mica_attr_child(map, i);
    bool is_beaten = false;
    for (size_t j = 0; j < kept && !is_beaten; j++)
      is_beaten = is_as_good(map, results[j], result, choice, inputs);
    if (is_beaten)
      continue;
    const size_t earlier = kept;
    kept = 0;
    for (size_t j = 0; j < earlier; j++)
      if (!is_as_good(map, result, results[j], choice, inputs))
        results[kept++] = results[j];
    results[kept++] = result;
  }
  return affine_with_results(map, results, kept);
}

applied_map affine_simplify_applied(applied_map applied, affine_choice choice) {
  applied = compose(applied);
  const mica_affine_bounds *bounds = affine_input_bounds(&applied);
  const mica_attr *decided = mica_affine_simplify_within(applied.map, bounds);
  if (decided != applied.map)
    applied.map = mica_affine_simplify(decided);
  if (choice != TAKES_ALL)
    applied.map = drop_beaten_results(applied.map, choice, bounds);
  return drop_unused(applied);
}

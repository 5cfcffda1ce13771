// Reads subsets from ops, and compares them. Each index is taken apart into a value and a constant, so that `%i` and
// `%i + 4` are known to be four apart. Like the dependence analysis, this takes it that index arithmetic does not wrap.
#include "transforms/subsets/subset.h"

#include "analysis/footprint.h"

#include <mica/promote.h>

enum { DEEPEST_SUM = 4 };

subset_interfaces subset_interfaces_get(mica_context *context) {
  return (subset_interfaces){mica_interface_get(context, "mica.subset"), mica_interface_get(context, "mica.subscripts"),
                             mica_interface_get(context, "mica.affine")};
}

// Spans

static const span anywhere = {NULL, INT64_MIN, INT64_MAX};

static mica_applied_map with_constants(mica_applied_map applied) {
  const size_t count = mica_affine_dimension_count(applied.map) + mica_affine_symbol_count(applied.map);
  const mica_attr **constants = MICA_SCRATCH(mica_attr_context(applied.map), const mica_attr *, count);
  for (size_t i = 0; i < count; i++) {
    const mica_attr *constant = mica_value_constant(applied.inputs[i]);
    constants[i] = mica_attr_get_int(constant, &(int64_t){0}) ? constant : NULL;
  }
  return (mica_applied_map){mica_affine_fold(applied.map, constants), applied.inputs};
}

static span locate_value(const subset_interfaces *ids, mica_value *value, size_t depth);

static span shifted(span run, int64_t by_first, int64_t by_last) {
  if (run.first == INT64_MIN || by_first == INT64_MIN || __builtin_add_overflow(run.first, by_first, &run.first))
    run.first = INT64_MIN;
  if (run.last == INT64_MAX || by_last == INT64_MAX || __builtin_add_overflow(run.last, by_last, &run.last))
    run.last = INT64_MAX;
  return run;
}

// The span of one index, which is a result of a map whose constants are folded in.
static span locate(const subset_interfaces *ids, const mica_applied_map *applied, const mica_attr *sum, size_t depth) {
  const mica_affine_kind kind = mica_affine_kind_of(sum);
  if (kind == MICA_AFFINE_CONSTANT)
    return (span){NULL, mica_affine_value(sum), mica_affine_value(sum)};
  if (kind == MICA_AFFINE_DIMENSION || kind == MICA_AFFINE_SYMBOL) {
    const size_t skipped = kind == MICA_AFFINE_SYMBOL ? mica_affine_dimension_count(applied->map) : 0;
    return locate_value(ids, applied->inputs[skipped + (size_t)mica_affine_value(sum)], depth);
  }
  if (kind != MICA_AFFINE_ADD || mica_affine_kind_of(mica_attr_child(sum, 1)) != MICA_AFFINE_CONSTANT)
    return anywhere;
  const int64_t added = mica_affine_value(mica_attr_child(sum, 1));
  return shifted(locate(ids, applied, mica_attr_child(sum, 0), depth), added, added);
}

static span locate_value(const subset_interfaces *ids, mica_value *value, size_t depth) {
  int64_t constant;
  if (mica_attr_get_int(mica_value_constant(value), &constant))
    return (span){NULL, constant, constant};
  const mica_affine_interface *form = mica_op_interface(mica_value_op(value), ids->affine);
  mica_applied_map applied;
  span found = anywhere;
  if (depth < DEEPEST_SUM && form && form->result && form->result(mica_value_op(value), &applied) &&
      mica_attr_child_count(applied.map) == 1) {
    applied = with_constants(applied);
    found = locate(ids, &applied, mica_attr_child(applied.map, 0), depth + 1);
  }
  return found.first == found.last ? found : (span){value, 0, 0};
}

// Widens the span of a first index to that of `count` indices. Either number may be MICA_DYNAMIC.
static span extended(span start, int64_t count, int64_t stride) {
  int64_t reach;
  if (count == 1)
    return start;
  if (stride < 0)
    return anywhere;
  return shifted(start, 0, count < 1 || __builtin_mul_overflow(count - 1, stride, &reach) ? INT64_MAX : reach);
}

static const span *spans_of_slice(const subset_interfaces *ids, const mica_slice *slice, mica_context *context) {
  span *spans = MICA_SCRATCH(context, span, slice->rank + 1);
  for (size_t i = 0; i < slice->rank; i++) {
    const mica_index offset = slice->offsets[i];
    const span start =
        offset.value ? locate_value(ids, offset.value, 0) : (span){NULL, offset.constant, offset.constant};
    spans[i] = extended(start, index_value(slice->sizes[i]), index_value(slice->strides[i]));
  }
  return spans;
}

// The map is NULL if the op has no subscripts.
static mica_applied_map subscripts_of(const subset_interfaces *ids, const mica_op *op) {
  const mica_subscripts_interface *subscripts = mica_op_interface(op, ids->subscripts);
  if (!subscripts || !subscripts->indices)
    return (mica_applied_map){0};
  size_t count;
  mica_value *const *indices = mica_op_field_values(op, subscripts->indices, &count);
  const mica_attr *map = subscripts->map ? mica_op_attr(op, subscripts->map) : NULL;
  return with_constants((mica_applied_map){map ? map : mica_affine_identity(mica_op_context(op), count), indices});
}

static const span *spans_of_subscripts(const subset_interfaces *ids, const mica_op *op, size_t rank) {
  const mica_subscripts_interface *subscripts = mica_op_interface(op, ids->subscripts);
  const mica_applied_map applied = subscripts_of(ids, op);
  if (!applied.map || mica_attr_child_count(applied.map) != rank)
    return NULL;
  span *spans = MICA_SCRATCH(mica_op_context(op), span, rank + 1);
  for (size_t i = 0; i < rank; i++)
    spans[i] = extended(locate(ids, &applied, mica_attr_child(applied.map, i), 0),
                        subscripts->extent ? subscripts->extent(op, i) : 1, 1);
  return spans;
}

// Describing

// The use in an operand field that has one. NULL for any other field.
static mica_use *use_in(const mica_op *op, const char *field) {
  mica_range range;
  if (!field || !mica_op_field_range(op, field, &range) || range.count != 1 || range.start >= mica_op_operand_count(op))
    return NULL;
  mica_use *use = mica_op_use(op, range.start);
  return mica_use_value(use) == mica_op_field(op, field) ? use : NULL;
}

static bool find_fields(const subset_interfaces *ids, const mica_op *op, const char **whole, const char **part) {
  const mica_subset_interface *stated = mica_op_interface(op, ids->subset);
  const mica_slice_interface *slice = mica_op_interface(op, MICA_INTERFACE_SLICE);
  const mica_access_interface *access = mica_op_interface(op, MICA_INTERFACE_ACCESS);
  if (stated)
    *whole = stated->whole, *part = stated->part;
  else if (slice && !mica_op_interface(op, MICA_INTERFACE_VIEW))
    *whole = slice->whole, *part = slice->part;
  else if (access && mica_op_interface(op, ids->subscripts) && !(access->must_stay && access->must_stay(op)))
    *whole = access->address, *part = access->stored;
  else
    return false;
  return true;
}

bool subset_describe(const subset_interfaces *ids, mica_op *op, subset *found) {
  const char *whole, *part;
  if (!find_fields(ids, op, &whole, &part) || !use_in(op, whole))
    return false;
  *found = (subset){op, use_in(op, whole), use_in(op, part), .hooks = mica_op_interface(op, ids->subset)};
  const mica_type *type = mica_value_type(mica_use_value(found->whole));
  const bool is_tensor = mica_type_kind_of(type) == MICA_TYPE_TENSOR;
  if ((!is_tensor && mica_type_kind_of(type) != MICA_TYPE_MEMREF) || mica_type_rank(type) == MICA_UNRANKED ||
      mica_op_result_count(op) != (is_tensor || !found->written))
    return false;
  found->part_type = mica_value_type(found->written ? mica_use_value(found->written) : mica_op_result(op, 0));
  mica_slice slice;
  found->spans = mica_op_get_slice(op, &slice) ? spans_of_slice(ids, &slice, mica_op_context(op))
                                               : spans_of_subscripts(ids, op, mica_type_rank(type));
  return true;
}

// Comparing

static bool is_same_index(mica_index a, mica_index b) {
  return index_value(a) == index_value(b) && (index_value(a) != MICA_DYNAMIC || a.value == b.value);
}

static bool have_same_subscripts(const subset_interfaces *ids, const mica_op *op, const mica_op *other) {
  const mica_applied_map a = subscripts_of(ids, op), b = subscripts_of(ids, other);
  if (!a.map || a.map != b.map)
    return false;
  for (size_t i = 0; i < mica_affine_dimension_count(a.map) + mica_affine_symbol_count(a.map); i++)
    if (!is_same_index((mica_index){.value = a.inputs[i]}, (mica_index){.value = b.inputs[i]}))
      return false;
  return true;
}

bool subsets_match(const subset_interfaces *ids, const subset *a, const subset *b) {
  if (a->part_type != b->part_type)
    return false;
  if ((a->hooks && a->hooks->matches) || (b->hooks && b->hooks->matches))
    return a->hooks && b->hooks && a->hooks->matches == b->hooks->matches && a->hooks->matches(a->op, b->op);
  mica_slice first, second;
  if (mica_op_get_slice(a->op, &first))
    return mica_op_get_slice(b->op, &second) && mica_slice_equal(&first, &second);
  return have_same_subscripts(ids, a->op, b->op);
}

static int64_t bound_or(mica_folded bound, int64_t otherwise) {
  int64_t number;
  return mica_attr_get_int(bound.value ? mica_value_constant(bound.value) : bound.constant, &number) ? number
                                                                                                     : otherwise;
}

// The span counted from zero, as far as its base is a counter with constant bounds.
static span without_base(span run) {
  if (!run.base)
    return run;
  mica_counter counter;
  if (mica_value_op(run.base) ||
      !mica_op_loop_counter(mica_block_parent(mica_value_block(run.base)), mica_value_index(run.base), &counter) ||
      counter.value != run.base || counter.sign != MICA_AS_SIGNED)
    return anywhere;
  run.base = NULL;
  return shifted(shifted(run, bound_or(counter.lower, INT64_MIN), bound_or(counter.upper, INT64_MAX)), 0, -1);
}

bool subsets_are_disjoint(const subset *a, const subset *b) {
  const size_t rank = a->spans && b->spans ? mica_type_rank(mica_value_type(mica_use_value(a->whole))) : 0;
  for (size_t i = 0; i < rank; i++) {
    const bool share_base = a->spans[i].base == b->spans[i].base;
    const span left = share_base ? a->spans[i] : without_base(a->spans[i]);
    const span right = share_base ? b->spans[i] : without_base(b->spans[i]);
    if (left.last < right.first || right.last < left.first)
      return true;
  }
  return false;
}

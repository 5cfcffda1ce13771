// Tracing a size back to where it was stated, through whatever interface each op on the way has.
#include "context/missing.h"
#include "ir/misuse.h"
#include "shape/numbers.h"

#include <mica/regrouping.h>
#include <mica/shape.h>
#include <mica/slice.h>

// A longer trail is not followed at all, so a query takes constant time and a cycle in a graph region has no effect.
enum { LONGEST_TRAIL = 64 };

static bool has_dimension(const mica_value *value, size_t dimension) {
  return value && type_has_rank(value->type) && dimension < mica_type_rank(value->type);
}

static bool is_that_of(mica_value *source, size_t dimension, mica_size *size) {
  *size = (mica_size){.source = source, .dimension = dimension};
  return has_dimension(source, dimension);
}

static bool ask_interface(const mica_value *result, size_t dimension, mica_size *size) {
  const mica_op *op = value_op(result);
  const mica_shape_interface *shape = kind_interface(op->kind, MICA_INTERFACE_SHAPE);
  if (!shape)
    return false;
  if (shape->find_size && shape->find_size(result, dimension, size))
    return !size->source || has_dimension(size->source, size->dimension);
  if (shape->like && is_that_of(mica_op_field(op, shape->like), dimension, size))
    return true;
  const size_t position = count_dynamic(mica_type_shape(result->type), dimension);
  if (!shape->dynamic_sizes || result->index || position >= mica_op_field_count(op, shape->dynamic_sizes))
    return false;
  *size = (mica_size){.index = {mica_op_field_at(op, shape->dynamic_sizes, position), MICA_DYNAMIC}};
  return true;
}

static bool ask_slice(const mica_value *result, size_t dimension, mica_size *size) {
  mica_slice slice;
  if (!mica_op_get_slice(value_op(result), &slice) || slice.part != result)
    return false;
  for (size_t i = 0; i < slice.rank; i++)
    if (!slice.is_dropped[i] && !dimension--)
      *size = (mica_size){.index = slice.sizes[i]};
  return true;
}

static bool ask_expansion(const mica_op *op, size_t dimension, mica_size *size) {
  const mica_regrouping_interface *pair = kind_interface(op->kind, MICA_INTERFACE_REGROUPING);
  size_t count = 0;
  const mica_index *sizes = pair && mica_op_is(op, pair->expand) ? mica_op_indices(op, "output_shape", &count) : NULL;
  if (dimension < count)
    *size = (mica_size){.index = sizes[dimension]};
  return dimension < count;
}

// What a value's type or op says of one of its sizes.
static bool step_back(const mica_value *value, size_t dimension, mica_size *size) {
  *size = (mica_size){.index.constant = mica_type_shape(value->type)[dimension]};
  if (size->index.constant != MICA_DYNAMIC)
    return true;
  if (!value_op(value))
    return false;
  const mica_use *init = mica_value_tied_init(value);
  if (init)
    return is_that_of(mica_use_value(init), dimension, size);
  return ask_interface(value, dimension, size) || ask_slice(value, dimension, size) ||
         ask_expansion(value_op(value), dimension, size);
}

bool mica_value_find_size(const mica_value *value, size_t dimension, mica_size *size) {
  if (!USABLE(value) || !GIVEN(value_context(value), size) || !is_that_of((mica_value *)value, dimension, size))
    return false;
  mica_size reached = *size, next;
  for (size_t steps = 0; reached.source && step_back(reached.source, reached.dimension, &next); reached = next)
    if (++steps > LONGEST_TRAIL)
      return true;
  *size = reached;
  return true;
}

static mica_size traced(const mica_size *size) {
  mica_size found = *size;
  if (size->source)
    mica_value_find_size(size->source, size->dimension, &found);
  return found;
}

bool mica_size_equal(const mica_size *a, const mica_size *b) {
  const mica_size first = traced(a), second = traced(b);
  if (first.source || second.source)
    return first.source == second.source && first.dimension == second.dimension;
  return first.index.value == second.index.value &&
         (first.index.value || first.index.constant == second.index.constant);
}

bool mica_size_fold(const mica_op *op, mica_fold *fold) {
  const mica_value *source = USABLE(op) ? mica_op_field(op, "source") : NULL;
  int64_t dimension;
  mica_size size;
  if (!source || !mica_attr_get_int(mica_fold_field_constant(fold, "index", 0), &dimension) ||
      !mica_value_find_size(source, (size_t)dimension, &size))
    return false;
  if (size.source)
    return size.source != source && size.dimension == (size_t)dimension &&
           as_attr(size.source->type)->class == as_attr(source->type)->class &&
           mica_fold_set_field(fold, "source", &size.source, 1);
  return size.index.value ? mica_fold_to_value(fold, size.index.value)
                          : mica_fold_to_constant(fold, mica_attr_int(op_result(op, 0)->type, size.index.constant));
}

bool mica_op_absorb_sizes(mica_op *op) {
  const mica_shape_interface *interface = USABLE(op) ? kind_interface(op->kind, MICA_INTERFACE_SHAPE) : NULL;
  if (!interface || !interface->dynamic_sizes || !op_result_count(op) || !type_has_rank(op_result(op, 0)->type))
    return false;
  const mica_type *type = op_result(op, 0)->type;
  size_t count, read = 0, kept = 0;
  mica_value **sizes = mica_op_field_values(op, interface->dynamic_sizes, &count);
  int64_t *shape = MICA_SCRATCH(op_context(op), int64_t, mica_type_rank(type));
  for (size_t i = 0; i < mica_type_rank(type); i++) {
    shape[i] = mica_type_shape(type)[i];
    if (shape[i] != MICA_DYNAMIC || read == count)
      continue;
    mica_index size = {.value = sizes[read++]};
    if (mica_indices_absorb_constants(&size, 1, MICA_REFUSE_NEGATIVE))
      shape[i] = size.constant;
    else
      sizes[kept++] = size.value;
  }
  if (kept == read || !mica_value_retype(op_result(op, 0), mica_type_with_shape(type, shape, mica_type_rank(type))))
    return false;
  mica_op_set_field(op, interface->dynamic_sizes, sizes, kept);
  return true;
}

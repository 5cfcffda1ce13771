// Building sizes, casts and empty values. A shaped type's interface names the ops, so any dialect can do so.
#include "ir/misuse.h"
#include "shape/numbers.h"

#include <mica/kind.h>
#include <mica/shape.h>

static const mica_shaped_ops_interface *ops_for(const mica_type *type) {
  static const mica_shaped_ops_interface none = {MICA_IMPLEMENT_SHAPED_OPS};
  const mica_shaped_ops_interface *ops = mica_attr_interface(mica_type_as_attr(type), MICA_INTERFACE_SHAPED_OPS);
  return ops ? ops : &none;
}

static bool has_op(const mica_builder *builder, const char *name, const char *job, const mica_type *type) {
  return name || MICA_ERROR_AT(mica_builder_context(builder), mica_builder_loc(builder),
                               "no registered dialect has an op to {} {}", job, type);
}

static bool has_failed(mica_index index) {
  return !index.value && index.constant == MICA_DYNAMIC;
}

mica_value *mica_builder_index(mica_builder *builder, mica_index index) {
  if (!USABLE(builder) || index.value || has_failed(index))
    return index.value;
  const mica_type *type = mica_type_index(mica_builder_context(builder));
  mica_value *constant = mica_builder_constant(builder, NULL, mica_attr_int(type, index.constant), type);
  return constant || has_op(builder, NULL, "make a constant of", type) ? constant : NULL;
}

mica_index mica_builder_size(mica_builder *builder, mica_value *value, size_t dimension) {
  const mica_index failed = {NULL, MICA_DYNAMIC};
  if (!USABLE(builder) || !value || !USABLE(value))
    return failed;
  mica_size size = {.source = value, .dimension = dimension};
  if (mica_type_rank(value->type) != MICA_UNRANKED && !mica_value_find_size(value, dimension, &size)) {
    MISUSE(value_context(value), mica_builder_loc(builder), "was given dimension {} of {}", dimension, value->type);
    return failed;
  }
  if (!size.source)
    return size.index;
  if (!ops_for(size.source->type)->dim)
    size = (mica_size){.source = value, .dimension = dimension};
  const char *name = ops_for(size.source->type)->dim;
  if (!has_op(builder, name, "measure", value->type))
    return failed;
  mica_value *position = mica_builder_index(builder, (mica_index){.constant = (int64_t)size.dimension});
  return (mica_index){MICA_BUILD_VALUE(builder, name, MICA_OPERANDS(size.source, position)), MICA_DYNAMIC};
}

mica_index *mica_builder_sizes(mica_builder *builder, mica_value *value) {
  if (!USABLE(builder) || !value || !USABLE(value))
    return NULL;
  if (!type_has_rank(value->type)) {
    MISUSE(value_context(value), mica_builder_loc(builder), "was given {}, which has no rank", value->type);
    return NULL;
  }
  mica_index *sizes = MICA_SCRATCH(value_context(value), mica_index, mica_type_rank(value->type));
  for (size_t i = 0; i < mica_type_rank(value->type); i++) {
    sizes[i].constant = mica_type_shape(value->type)[i];
    if (sizes[i].constant == MICA_DYNAMIC)
      sizes[i].value = mica_builder_index(builder, mica_builder_size(builder, value, i));
    if (has_failed(sizes[i]))
      return NULL;
  }
  return sizes;
}

mica_value *mica_builder_empty(mica_builder *builder, const mica_type *like, const mica_index *sizes, size_t rank) {
  if (!USABLE(builder) || !like || (rank && !sizes) || !has_op(builder, ops_for(like)->empty, "make an empty", like))
    return NULL;
  mica_context *context = mica_builder_context(builder);
  int64_t *shape = MICA_SCRATCH(context, int64_t, rank);
  mica_value **dynamic = MICA_SCRATCH(context, mica_value *, rank);
  size_t count = 0;
  for (size_t i = 0; i < rank; i++)
    if ((shape[i] = index_constant(sizes[i])) == MICA_DYNAMIC)
      dynamic[count++] = sizes[i].value;
  const mica_op_kind *kind = mica_op_kind_get(context, mica_str_from(ops_for(like)->empty));
  const mica_field *first = kind ? mica_op_kind_field(kind, MICA_FIELD_OPERAND, 0) : NULL;
  const mica_type *type = type_with_shape_alone(like, shape, rank);
  return first ? MICA_BUILD_VALUE(builder, NULL, .kind = kind, MICA_FIELDS({mica_field_name(first), dynamic, count}),
                                  MICA_RESULTS(type))
               : NULL;
}

mica_value *mica_builder_cast(mica_builder *builder, mica_value *value, const mica_type *type) {
  if (!USABLE(builder) || !value || !USABLE(value) || !type)
    return NULL;
  if (value->type == type)
    return value;
  const char *name = ops_for(type)->cast;
  return has_op(builder, name, "cast to", type)
             ? MICA_BUILD_VALUE(builder, name, MICA_OPERANDS(value), MICA_RESULTS(type))
             : NULL;
}

// Rebuilding any attribute with other children. It goes through each kind's maker, so the result is as valid and as
// canonical as one made directly.
#include "attr/store.h"

#include "context/missing.h"
#include "definition/schema.h"

#include <mica/affine.h>
#include <mica/elements.h>

static bool are_types(const mica_attr *const *children, size_t count) {
  return attrs_are_kind(children, count, MICA_ATTR_TYPE, "this part", "a type");
}

static bool are_strings(const mica_attr *const *children, size_t count) {
  return attrs_are_kind(children, count, MICA_ATTR_STRING, "this part", "a string");
}

static const mica_attr *same_bytes(const mica_attr *attr, const mica_attr *const *children) {
  return attr_intern(attr->class, children, attr->child_count, attr_bytes(attr), attr->size);
}

static const mica_type *rebuild_container(const mica_type *type, const mica_attr *const *children) {
  const mica_type *element = as_type(children[SHAPED_ELEMENT]);
  const int64_t *shape = mica_type_shape(type);
  switch (type_kind(type)) {
  case MICA_TYPE_COMPLEX:
    return mica_type_complex(element);
  case MICA_TYPE_TENSOR:
    return mica_type_tensor(element, shape, mica_type_rank(type), children[SHAPED_ENCODING]);
  case MICA_TYPE_MEMREF:
    return mica_type_memref(element, shape, mica_type_rank(type), children[SHAPED_LAYOUT],
                            children[SHAPED_MEMORY_SPACE]);
  default:
    return mica_type_with_scalar(type, element);
  }
}

static const mica_attr *rebuild_type(const mica_attr *type, const mica_attr *const *children) {
  switch (type->type_kind) {
  case MICA_TYPE_TUPLE:
  case MICA_TYPE_FUNCTION:
    return are_types(children, type->child_count) ? same_bytes(type, children) : NULL;
  case MICA_TYPE_VARIABLE:
    return are_strings(children, 2)
               ? as_attr(mica_type_variable(attr_context(type), attr_str(children[0]), attr_bytes(children[1])))
               : NULL;
  case MICA_TYPE_OPAQUE:
    return are_strings(children, 1)
               ? as_attr(mica_type_opaque(attr_context(type), attr_str(children[0]), attr_str(type)))
               : NULL;
  default:
    return are_types(children, 1) ? as_attr(rebuild_container(as_type(type), children)) : NULL;
  }
}

// Numbers keep their bits, so their new type must read them the same way.
static bool check_same_bits(const mica_type *before, const mica_type *after) {
  const bool are_complex = type_is(before, MICA_TYPE_COMPLEX) && type_is(after, MICA_TYPE_COMPLEX);
  const mica_type *a = are_complex ? type_element(before) : before, *b = are_complex ? type_element(after) : after;
  return (type_is_number(b) && mica_type_width(a) == mica_type_width(b) &&
          mica_type_float_format(a) == mica_type_float_format(b)) ||
         MICA_ERROR_AT(type_context(before), MICA_LOC_UNKNOWN, "a constant of type {} cannot become one of type {}",
                       before, after);
}

// For the kinds whose first child is their type.
static const mica_attr *rebuild_typed(const mica_attr *attr, const mica_attr *const *children) {
  const mica_type *before = as_type(attr->children[0]), *type = as_type(children[0]);
  switch (attr->kind) {
  case MICA_ATTR_STRING:
    return mica_attr_typed_string(type, attr_str(attr));
  case MICA_ATTR_DENSE:
    return check_same_bits(type_element(before), mica_type_scalar(type))
               ? mica_attr_dense(type, mica_elements_data(attr))
               : NULL;
  case MICA_ATTR_DENSE_STRINGS:
    return mica_attr_dense_strings(type, children + 1, attr->child_count - 1);
  case MICA_ATTR_DENSE_RESOURCE:
    return are_strings(children + 1, 1) ? mica_attr_dense_resource(type, attr_str(children[1])) : NULL;
  case MICA_ATTR_SPARSE:
    return mica_attr_sparse(type, children[1], children[2]);
  default:
    return check_same_bits(before, type) ? same_bytes(attr, children) : NULL;
  }
}

static const mica_attr *rebuild_dictionary(mica_context *context, const mica_attr *const *children, size_t count) {
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const mica_attr **names = arena_take(scratch, 2 * count * sizeof *names), **values = names + count;
  for (size_t i = 0; i < count; i++) {
    names[i] = children[2 * i];
    values[i] = children[2 * i + 1];
  }
  const mica_attr *dictionary = mica_attr_dictionary(context, names, values, count);
  arena_rewind(scratch, mark);
  return dictionary;
}

const mica_attr *attr_rebuild(const mica_attr *attr, const mica_attr *const *children) {
  mica_context *context = attr_context(attr);
  const size_t count = attr->child_count;
  const affine_space *space = attr_bytes(attr);
  if (!count)
    return attr;
  if (attr->class->schema)
    return schema_instance(attr->class->schema, children, count, MICA_LOC_UNKNOWN);
  switch (attr->kind) {
  case MICA_ATTR_TYPE:
    return rebuild_type(attr, children);
  case MICA_ATTR_ARRAY:
    return mica_attr_array(context, children, count);
  case MICA_ATTR_DICTIONARY:
    return rebuild_dictionary(context, children, count / 2);
  case MICA_ATTR_SYMBOL_REF:
    return mica_attr_symbol_ref(children, count);
  case MICA_ATTR_AFFINE_EXPR:
    return mica_affine_binary(mica_affine_kind_of(attr), children[0], children[1]);
  case MICA_ATTR_AFFINE_MAP:
    return mica_attr_affine_map(context, space->dimensions, space->symbols, children, count);
  case MICA_ATTR_AFFINE_SET:
    return mica_attr_affine_set(context, space->dimensions, space->symbols, children, (const bool *)(space + 1), count);
  case MICA_ATTR_DISTINCT:
    return mica_attr_distinct(children[0]);
  case MICA_ATTR_LOCATION:
    return loc_rebuild(attr, children);
  case MICA_ATTR_OPAQUE:
    return are_strings(children, 1) && are_types(children + 1, children[1] != NULL)
               ? mica_attr_opaque(context, attr_str(children[0]), attr_str(attr), as_type(children[1]))
               : NULL;
  default:
    return are_types(children, 1) ? rebuild_typed(attr, children) : NULL;
  }
}

typedef struct substitution {
  mica_substitute_fn ask;
  void *user_data;
  mica_arena *scratch;
  mica_map *done;
} substitution;

static const mica_attr *substitute_part(const substitution *state, const mica_attr *attr);

static const mica_attr *substitute_children(const substitution *state, const mica_attr *attr) {
  const mica_attr **children = arena_take(state->scratch, attr->child_count * sizeof *children);
  bool changed = false;
  for (uint32_t i = 0; i < attr->child_count; i++) {
    const mica_attr *child = attr->children[i];
    children[i] = child ? substitute_part(state, child) : NULL;
    if (child && !children[i])
      return NULL;
    changed |= children[i] != child;
  }
  return changed ? attr_rebuild(attr, children) : attr;
}

static const mica_attr *substitute_part(const substitution *state, const mica_attr *attr) {
  const mica_attr *result = mica_map_get(state->done, attr);
  if (result)
    return result;
  result = state->ask(attr, state->user_data);
  result = result ? result : substitute_children(state, attr);
  mica_map_set(state->done, attr, result);
  return result;
}

const mica_attr *mica_attr_substitute(const mica_attr *attr, mica_substitute_fn substitute, void *user_data) {
  if (!attr || !GIVEN(attr_context(attr), substitute))
    return NULL;
  mica_arena *scratch = mica_context_scratch(attr_context(attr));
  const mica_mark mark = arena_mark(scratch);
  const mica_attr *result = substitute(attr, user_data);
  if (!result)
    result = substitute_children(&(substitution){substitute, user_data, scratch, mica_map_create(scratch)}, attr);
  arena_rewind(scratch, mark);
  return result;
}

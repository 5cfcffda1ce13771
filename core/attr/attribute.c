// What all attributes have in common, and the simple ones: unit, strings, arrays, symbol references and layouts.
#include "attr/store.h"
#include "context/missing.h"

#include <string.h>

bool attrs_are_present(const mica_attr *const *attrs, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!attrs[i])
      return false;
  return true;
}

bool attrs_are_kind(const mica_attr *const *attrs, size_t count, mica_attr_kind kind, const char *what,
                    const char *wanted) {
  for (size_t i = 0; i < count; i++)
    if (!attr_is(attrs[i], kind))
      return attrs[i] &&
             MICA_ERROR_AT(attr_context(attrs[i]), MICA_LOC_UNKNOWN, "{} must be {}, not {}", what, wanted, attrs[i]);
  return true;
}

mica_attr_kind mica_attr_kind_of(const mica_attr *attr) {
  return attr ? attr->kind : MICA_ATTR_NULL;
}

mica_context *mica_attr_context(const mica_attr *attr) {
  return attr ? attr_context(attr) : NULL;
}

const mica_type *mica_attr_type(const mica_attr *attr) {
  switch (mica_attr_kind_of(attr)) {
  case MICA_ATTR_INTEGER:
  case MICA_ATTR_FLOAT:
  case MICA_ATTR_STRING:
  case MICA_ATTR_DENSE:
  case MICA_ATTR_DENSE_STRINGS:
  case MICA_ATTR_DENSE_RESOURCE:
  case MICA_ATTR_SPARSE:
    return attr->child_count ? as_type(attr->children[0]) : NULL;
  case MICA_ATTR_OPAQUE:
    return as_type(attr->children[1]);
  case MICA_ATTR_DIALECT:
    return mica_attr_as_type(attr_find_parameter(attr, "type"));
  default:
    return NULL;
  }
}

size_t mica_attr_child_count(const mica_attr *attr) {
  return attr ? attr->child_count : 0;
}

const mica_attr *mica_attr_child(const mica_attr *attr, size_t index) {
  return attr && index < attr->child_count ? attr->children[index] : NULL;
}

bool mica_attr_contains(const mica_attr *attr, mica_content content) {
  return attr && attr->contents & content;
}

const mica_attr *mica_attr_unit(mica_context *context) {
  return context->attrs->unit;
}

const mica_attr *mica_attr_string(mica_context *context, mica_str text) {
  return attr_make(context, MICA_ATTR_STRING, NULL, 0, text.data, text.size);
}

const mica_attr *mica_attr_typed_string(const mica_type *type, mica_str text) {
  if (!type)
    return NULL;
  const mica_attr *child = as_attr(type);
  return attr_make(type_context(type), MICA_ATTR_STRING, &child, !type_is(type, MICA_TYPE_NONE), text.data, text.size);
}

mica_str mica_attr_string_value(const mica_attr *attr) {
  return attr_is(attr, MICA_ATTR_STRING) ? attr_str(attr) : MICA_STR("");
}

const mica_attr *mica_attr_array(mica_context *context, const mica_attr *const *elements, size_t count) {
  if (!GIVEN_ARRAY(context, elements, count))
    return NULL;
  return attrs_are_present(elements, count) ? attr_make(context, MICA_ATTR_ARRAY, elements, count, NULL, 0) : NULL;
}

const mica_attr *mica_attr_symbol_ref(const mica_attr *const *names, size_t count) {
  if (!GIVEN_ARRAY(NULL, names, count))
    return NULL;
  if (!count || !attrs_are_kind(names, count, MICA_ATTR_STRING, "a name in a symbol reference", "a string"))
    return NULL;
  return attr_make(attr_context(names[0]), MICA_ATTR_SYMBOL_REF, names, count, NULL, 0);
}

const mica_attr *mica_attr_distinct(const mica_attr *content) {
  if (!content)
    return NULL;
  mica_context *context = attr_context(content);
  const uint64_t serial = context->attrs->distinct_count++;
  return attr_make(context, MICA_ATTR_DISTINCT, &content, 1, &serial, sizeof serial);
}

const mica_attr *mica_attr_strided(mica_context *context, int64_t offset, const int64_t *strides, size_t count) {
  if (!GIVEN_ARRAY(context, strides, count))
    return NULL;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  int64_t *numbers = arena_take(scratch, (count + 1) * sizeof *numbers);
  numbers[0] = offset;
  if (count)
    memcpy(numbers + 1, strides, count * sizeof *strides);
  const mica_attr *layout = attr_make(context, MICA_ATTR_STRIDED, NULL, 0, numbers, (count + 1) * sizeof *numbers);
  arena_rewind(scratch, mark);
  return layout;
}

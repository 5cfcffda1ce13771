// Types and attributes of dialects: those that a table defines, and the opaque ones of dialects that are not here.
#include "attr/store.h"

#include "context/missing.h"
#include "definition/misspelling.h"
#include "definition/schema.h"

#include <string.h>

static const mica_attr *instance_of(mica_context *context, bool is_type, const char *name,
                                    const mica_attr *const *parameters, size_t count) {
  const attr_schema *schema = schema_get(context, is_type, mica_str_from(name), MICA_LOC_UNKNOWN);
  if (schema && schema->kind == SCHEMA_ENUM)
    return REFUSE(context, "'{}' is an enum, whose cases come from mica_attr_enum", name);
  return schema ? schema_instance(schema, parameters, count, MICA_LOC_UNKNOWN) : NULL;
}

const mica_attr *mica_attr_get(mica_context *context, const char *name, const mica_attr *const *parameters,
                               size_t count) {
  if (!GIVEN_ARRAY(context, parameters, count))
    return NULL;
  return instance_of(context, false, name, parameters, count);
}

const mica_type *mica_type_get(mica_context *context, const char *name, const mica_attr *const *parameters,
                               size_t count) {
  if (!GIVEN_ARRAY(context, parameters, count))
    return NULL;
  return as_type(instance_of(context, true, name, parameters, count));
}

const mica_attr *mica_attr_enum(mica_context *context, const char *name, uint64_t value) {
  const attr_schema *schema = schema_get(context, false, mica_str_from(name), MICA_LOC_UNKNOWN);
  if (!schema)
    return NULL;
  if (schema->kind != SCHEMA_ENUM)
    return REFUSE(context, "'{}' is not an enum", name);
  if (!enum_has_value(schema, value))
    return REFUSE(context, "the enum '{}' has no case with the value {}", name, value);
  return enum_instance(schema, value);
}

const char *mica_attr_name(const mica_attr *attr) {
  return attr ? attr->class->name : NULL;
}

const char *mica_type_name(const mica_type *type) {
  return mica_attr_name(as_attr(type));
}

// Where this is inlined with a literal, it is a comparison of the length and of a word or two.
static ALWAYS_INLINE bool has_name(const mica_attr *attr, const char *name, const char *call) {
  const size_t size = strlen(name);
  if (attr->class->name_size == size && memcmp(attr->class->name, name, size) == 0)
    return true;
  if (UNLIKELY(attr_context(attr)->checks_handles))
    misspelling_check_test(attr_context(attr), attr->kind == MICA_ATTR_TYPE ? SPACE_TYPE : SPACE_ATTR, name,
                           attr->class->name, MICA_LOC_UNKNOWN, call);
  return false;
}

bool mica_attr_is(const mica_attr *attr, const char *name) {
  return attr && GIVEN(attr_context(attr), name) && has_name(attr, name, __func__);
}

bool mica_type_is(const mica_type *type, const char *name) {
  return type && GIVEN(type_context(type), name) && has_name(as_attr(type), name, __func__);
}

static bool is_dialect_name(mica_str name) {
  for (size_t i = 0; i < name.size; i++) {
    const char c = name.data[i];
    const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    if (!is_letter && !(i && ((c >= '0' && c <= '9') || c == '$')))
      return false;
  }
  return name.size > 0;
}

static const mica_attr *opaque_dialect(mica_context *context, mica_str name) {
  if (!is_dialect_name(name))
    return REFUSE(context, "'{}' cannot be the name of a dialect", name);
  if (!context->session->options[MICA_OPTION_ALLOW_UNREGISTERED] && !registry_find_dialect(context, name))
    return REFUSE(context, "no dialect '{}' is registered; load it, or pass --allow-unregistered-dialect", name);
  return mica_attr_string(context, name);
}

const mica_attr *mica_attr_opaque(mica_context *context, mica_str dialect, mica_str text, const mica_type *type) {
  const mica_attr *children[] = {opaque_dialect(context, dialect),
                                 type_is(type, MICA_TYPE_NONE) ? NULL : as_attr(type)};
  return children[0] ? attr_make(context, MICA_ATTR_OPAQUE, children, 2, text.data, text.size) : NULL;
}

const mica_type *mica_type_opaque(mica_context *context, mica_str dialect, mica_str text) {
  const mica_attr *name = opaque_dialect(context, dialect);
  return name ? type_make(context, MICA_TYPE_OPAQUE, &name, 1, text.data, text.size) : NULL;
}

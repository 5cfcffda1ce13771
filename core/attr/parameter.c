// The parameters of dialects' types and attributes, by name.
#include "attr/store.h"

#include "context/missing.h"
#include "definition/fields.h"
#include "definition/schema.h"
#include "ir/misuse.h"

#include <string.h>

typedef struct unknown_name {
  struct unknown_name *next;
  const char *text;
} unknown_name;

static const field *find_parameter(const attr_schema *schema, const char *name) {
  for (uint32_t i = 0; schema && i < schema->parameters.count; i++)
    if (strcmp(schema->parameters.items[i].name, name) == 0)
      return &schema->parameters.items[i];
  return NULL;
}

static COLD void report_unknown(const mica_attr *attr, const char *name, mica_severity severity) {
  const attr_schema *schema = attr->class->schema;
  const char *nearest = schema ? field_list_nearest(&schema->parameters, mica_str_from(name)) : NULL;
  mica_diagnostic *diagnostic = MICA_DIAGNOSTIC(attr_context(attr), severity, MICA_LOC_UNKNOWN,
                                                "'{}' has no parameter '{}'", attr->class->name, name);
  if (nearest)
    MICA_APPEND(diagnostic, "; did you mean '{}'?", nearest);
  mica_diagnostic_emit(diagnostic);
}

// A program may ask each type that it meets for a parameter, so a table tells of a name only once.
static COLD bool is_first_request(attr_schema *schema, const char *name) {
  mica_context *context = schema->class.context;
  pthread_mutex_lock(&context->lock);
  unknown_name **place = &schema->unknown_names;
  while (*place && strcmp((*place)->text, name) != 0)
    place = &(*place)->next;
  const bool is_first = !*place;
  if (is_first) {
    *place = MICA_NEW(mica_context_arena(context), unknown_name, 1);
    (*place)->text = mica_arena_copy(mica_context_arena(context), mica_str_from(name)).data;
  }
  pthread_mutex_unlock(&context->lock);
  return is_first;
}

const mica_attr *attr_find_parameter(const mica_attr *attr, const char *name) {
  const field *found = find_parameter(attr->class->schema, name);
  return found ? attr->children[found->index] : NULL;
}

const mica_attr *mica_attr_parameter(const mica_attr *attr, const char *name) {
  const attr_schema *schema = attr && EXPECTED(attr_context(attr), name) ? attr->class->schema : NULL;
  if (!schema)
    return NULL;
  const field *found = find_parameter(schema, name);
  if (!found && is_first_request((attr_schema *)schema, name))
    report_unknown(attr, name, MICA_WARNING);
  return found ? attr->children[found->index] : NULL;
}

const mica_attr *mica_type_parameter(const mica_type *type, const char *name) {
  return type && EXPECTED(mica_type_context(type), name) ? mica_attr_parameter(as_attr(type), name) : NULL;
}

const char *mica_attr_parameter_name(const mica_attr *attr, size_t index) {
  const attr_schema *schema = USABLE(attr) ? attr->class->schema : NULL;
  return schema && index < schema->parameters.count ? schema->parameters.items[index].name : NULL;
}

const mica_attr *mica_attr_with_parameter(const mica_attr *attr, const char *name, const mica_attr *value) {
  if (!USABLE(attr) || !GIVEN(attr_context(attr), name) || !attr_fits(attr_context(attr), value, __func__))
    return NULL;
  const field *found = find_parameter(attr->class->schema, name);
  if (!found)
    return report_unknown(attr, name, MICA_ERROR), NULL;
  mica_arena *scratch = mica_context_scratch(attr_context(attr));
  const mica_mark mark = arena_mark(scratch);
  const size_t size = attr->child_count * sizeof *attr->children;
  const mica_attr **parameters = memcpy(arena_take(scratch, size), attr->children, size);
  parameters[found->index] = value;
  const mica_attr *changed = attr_rebuild(attr, parameters);
  arena_rewind(scratch, mark);
  return changed;
}

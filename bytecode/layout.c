// Derives layouts from tables. An op's properties are its attributes in order of name, then its native properties in
// the table's order, then its segment sizes. Parameters are in the table's order.
#include "layout.h"

#include "definition/fields.h"
#include "definition/trait.h"

#include <mica/container.h>

#include <stdlib.h>
#include <string.h>

static field_layout *create_layout(layout_cache *cache, const void *owner, size_t capacity) {
  field_layout *made = mica_arena_allocate(cache->arena, sizeof *made + capacity * sizeof *made->fields);
  mica_map_set(cache->layouts, owner, made);
  return made;
}

static bool is_integer(constraint_summary value) {
  return value.sort == SORT_NUMBER && value.type && mica_type_kind_of(value.type) != MICA_TYPE_FLOAT &&
         mica_type_width(value.type) <= 64;
}

// How a value is stored that C++ holds as plain data.
static storage plain_storage(constraint_summary value) {
  if (is_integer(value) || value.sort == SORT_ENUM)
    return mica_type_is_int(value.type, 1) ? STORE_BOOL : STORE_NUMBER;
  return value.sort == SORT_STRING || value.sort == SORT_SYMBOL_NAME || value.sort == SORT_KEYWORD ? STORE_STRING
                                                                                                   : STORE_ATTR;
}

// Properties

static stored_field store_attribute(const field *property) {
  const bool is_optional = property->arity == ARITY_OPTIONAL || property->default_value;
  return (stored_field){.field = property, .how = is_optional ? STORE_OPTIONAL_ATTR : STORE_ATTR};
}

static stored_field store_native(const mica_op_kind *kind, const field *property) {
  stored_field stored = {.field = property, .value = constraint_summarize(property->constraint)};
  if (!constraint_is_unbounded(property->constraint) &&
      constraint_admits(property->constraint, mica_attr_unit(kind->context))) {
    stored.how = STORE_BOOL;
    return stored;
  }
  const constraint_summary element = {.sort = SORT_NUMBER, .type = stored.value.type};
  stored.is_guarded = property->arity == ARITY_OPTIONAL && !property->elided_value;
  stored.is_list = stored.value.sort == SORT_ARRAY || (stored.value.sort == SORT_DENSE_ARRAY && is_integer(element));
  if (stored.value.sort == SORT_ARRAY)
    stored.value = stored.value.element ? constraint_summarize(stored.value.element) : (constraint_summary){0};
  stored.how = plain_storage(stored.is_list && stored.value.sort == SORT_DENSE_ARRAY ? element : stored.value);
  stored.how = stored.how == STORE_ATTR ? STORE_UNKNOWN : stored.how;
  return stored;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const stored_field *)a)->field->name, ((const stored_field *)b)->field->name);
}

// The attribute with the sizes of the operand or result fields, if this version gives that a place of its own.
static const field *find_segments(const layout_cache *cache, const mica_op_kind *kind, field_role role) {
  const mica_str name = role == FIELD_OPERAND ? MICA_STR("operandSegmentSizes") : MICA_STR("resultSegmentSizes");
  return cache->version >= SINCE_SPARSE_SEGMENTS ? field_list_find(&kind->fields[FIELD_ATTR], name) : NULL;
}

static void add_properties(const layout_cache *cache, const mica_op_kind *kind, bool are_native, field_layout *made) {
  for (size_t i = 0; i < kind->fields[FIELD_ATTR].count; i++) {
    const field *property = &kind->fields[FIELD_ATTR].items[i];
    if (kind_property_is_native(kind, property) == are_native &&
        !trait_names_field(kind, MICA_TRAIT_DISCARDABLE, property) &&
        property != find_segments(cache, kind, FIELD_OPERAND) && property != find_segments(cache, kind, FIELD_RESULT))
      made->fields[made->count++] = are_native ? store_native(kind, property) : store_attribute(property);
  }
}

const field_layout *layout_of_properties(layout_cache *cache, const mica_op_kind *kind) {
  field_layout *made = mica_map_get(cache->layouts, kind);
  if (made)
    return made;
  made = create_layout(cache, kind, kind->fields[FIELD_ATTR].count);
  add_properties(cache, kind, false, made);
  qsort(made->fields, made->count, sizeof *made->fields, compare_names);
  add_properties(cache, kind, true, made);
  for (field_role role = FIELD_OPERAND; role <= FIELD_RESULT; role++) {
    const field *sizes = find_segments(cache, kind, role);
    if (sizes)
      made->fields[made->count++] =
          (stored_field){.field = sizes, .how = STORE_SEGMENTS, .segment_count = kind->fields[role].count};
  }
  return made;
}

// Parameters

static stored_field store_parameter(const field *parameter) {
  const bool is_list = parameter->arity == ARITY_MANY;
  const constraint_summary value = constraint_summarize(constraint_of_item(parameter));
  storage how = value.sort == SORT_TYPE ? STORE_TYPE : plain_storage(value);
  if (is_list && how == STORE_ATTR)
    how = STORE_OPTIONAL_ATTR;
  if (parameter->arity == ARITY_OPTIONAL)
    how = how != STORE_NUMBER       ? STORE_OPTIONAL_ATTR
          : value.sort == SORT_ENUM ? STORE_NONZERO_NUMBER
                                    : STORE_OPTIONAL_NUMBER;
  return (stored_field){.field = parameter, .how = how, .is_guarded = is_list, .is_list = is_list, .value = value};
}

const field_layout *layout_of_parameters(layout_cache *cache, const attr_schema *schema) {
  field_layout *made = mica_map_get(cache->layouts, schema);
  if (made)
    return made;
  const size_t stated = schema_bytecode(schema)->parameter_count, all = schema->parameters.count;
  made = create_layout(cache, schema, all);
  for (; made->count < (stated && stated < all ? stated : all); made->count++)
    made->fields[made->count] = store_parameter(&schema->parameters.items[made->count]);
  return made;
}

// Codes

const mica_bytecode_interface *schema_bytecode(const attr_schema *schema) {
  const mica_interface id = mica_interface_get(schema->class.context, "mica.bytecode");
  return schema->kind != SCHEMA_ENUM && id < schema->interfaces.count ? schema->interfaces.tables[id] : NULL;
}

const attr_schema *schema_with_code(mica_dialect *dialect, bool is_type, uint64_t code) {
  const mica_dialect_def *part;
  for (size_t i = 0; (part = mica_dialect_part(dialect, i)); i++) {
    const mica_attr_def *table;
    for (size_t j = 0; (table = mica_table_at(is_type ? part->types : part->attrs, j)); j++) {
      const attr_schema *schema =
          schema_get(mica_dialect_context(dialect), is_type, mica_str_from(table->name), MICA_LOC_UNKNOWN);
      const mica_bytecode_interface *coded = schema ? schema_bytecode(schema) : NULL;
      if (coded && coded->code == code)
        return schema;
    }
  }
  return NULL;
}

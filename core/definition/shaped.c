// A dialect's shaped type repeats its shape in its bytes, laid out as a tensor's, so that one code reads both.
#include "definition/shaped.h"

#include "attr/store.h"
#include "definition/fields.h"
#include "lattice/lattice.h"

#include <mica/elements.h>

#include <string.h>

static const field *find_named(table_reader *reader, const attr_schema *schema, const char *member, const char *text) {
  const mica_str name = mica_str_from(text);
  const field *found = field_list_find(&schema->parameters, name);
  reader->member = member;
  if (!text)
    MISTAKE(reader, "a shaped type needs both .shape and .element");
  else if (!found)
    reader_fail_unknown(reader, "parameter", name, field_list_nearest(&schema->parameters, name));
  return found;
}

static bool check_shape(const table_reader *reader, const field *shape) {
  const constraint_summary summary = constraint_summarize(shape->constraint);
  const bool is_size = summary.sort == SORT_NUMBER && shape->arity == ARITY_ONE && summary.type &&
                       type_kind(summary.type) != MICA_TYPE_FLOAT && mica_type_width(summary.type) <= 64;
  return is_size || summary.sort == SORT_DIMENSIONS ||
         MISTAKE(reader, "'{}' must be 'dimensions', or an integer such as 'i64' that is always there", shape->name);
}

static bool check_element(const table_reader *reader, const field *element) {
  return (constraint_summarize(element->constraint).sort == SORT_TYPE && element->arity == ARITY_ONE) ||
         MISTAKE(reader, "'{}' must be a 'type<...>' that is always there", element->name);
}

bool schema_compile_shape(table_reader *reader, attr_schema *schema) {
  if (!schema->def.shape && !schema->def.element)
    return true;
  const field *shape = find_named(reader, schema, "shape", schema->def.shape);
  if (!shape || !check_shape(reader, shape))
    return false;
  const field *element = find_named(reader, schema, "element", schema->def.element);
  if (!element || !check_element(reader, element))
    return false;
  if (schema->kind != SCHEMA_TYPE)
    return MISTAKE(reader, "only a type can be shaped");
  reader->member = "node";
  if (!lattice_is_under(schema->class.node, lattice_find(reader->context, MICA_STR("shaped"))))
    return MISTAKE(reader, "the node of a shaped type must be under 'shaped'");
  schema->shape = shape;
  schema->class.element = element->index;
  return true;
}

const mica_attr *schema_intern_shaped(const attr_schema *schema, const mica_attr *const *parameters, mica_loc loc) {
  const mica_attr *shape = parameters[schema->shape->index];
  const bool is_size = attr_is(shape, MICA_ATTR_INTEGER);
  const int64_t size = is_size ? mica_attr_int_value(shape) : 0;
  if (size < 0)
    return MICA_ERROR_AT(schema->class.context, loc, "'{}' cannot have the size {}", schema->name, size), NULL;
  const size_t count = is_size ? 1 : shape ? mica_elements_count(shape) : 0;
  const size_t byte_count = sizeof(shaped_layout) + count * sizeof size;
  shaped_layout *layout = arena_take(mica_context_scratch(schema->class.context), byte_count);
  layout->rank = shape ? count : MICA_UNRANKED;
  if (count)
    memcpy(layout->sizes, is_size ? &size : attr_bytes(shape), count * sizeof size);
  return attr_intern(&schema->class, parameters, schema->parameters.count, layout, byte_count);
}

// NULL after a diagnostic.
static const mica_attr *shape_parameter(const attr_schema *schema, const int64_t *shape, size_t rank) {
  mica_context *context = schema->class.context;
  const constraint_summary summary = constraint_summarize(schema->shape->constraint);
  if (rank == MICA_UNRANKED)
    return REFUSE(context, "'{}' must have a rank", schema->name);
  if (summary.sort == SORT_DIMENSIONS)
    return mica_attr_int_array(mica_type_int(context, 64), shape, rank);
  if (rank != 1 || *shape == MICA_DYNAMIC)
    return REFUSE(context, "'{}' must have one size, which is not dynamic", schema->name);
  const mica_attr *size = mica_attr_int(summary.type, *shape);
  return mica_attr_int_value(size) == *shape ? size
                                             : REFUSE(context, "'{}' cannot have the size {}", schema->name, *shape);
}

const mica_type *schema_reshaped(const mica_type *shaped, const mica_type *element, const int64_t *shape, size_t rank) {
  const attr_schema *schema = as_attr(shaped)->class->schema;
  const bool is_absent = rank == MICA_UNRANKED && schema->shape->arity == ARITY_OPTIONAL;
  const mica_attr *sizes = is_absent ? NULL : shape_parameter(schema, shape, rank);
  if (!sizes && !is_absent)
    return NULL;
  mica_arena *scratch = mica_context_scratch(schema->class.context);
  const mica_mark mark = arena_mark(scratch);
  const size_t size = schema->parameters.count * sizeof(mica_attr *);
  const mica_attr **parameters = memcpy(arena_take(scratch, size), as_attr(shaped)->children, size);
  parameters[schema->shape->index] = sizes;
  parameters[schema->class.element] = as_attr(element);
  const mica_attr *reshaped = attr_rebuild(as_attr(shaped), parameters);
  arena_rewind(scratch, mark);
  return as_type(reshaped);
}

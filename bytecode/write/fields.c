// What a layout describes: the properties of ops, and the parameters of dialects' types and attributes.
#include "write/encoder.h"

#include "definition/fields.h"
#include "definition/trait.h"

#include <mica/elements.h>

// One field

static void emit_segments(sink *out, const mica_attr *sizes) {
  emit_flagged(out, mica_elements_count(sizes), false);
  for (size_t i = 0; i < mica_elements_count(sizes); i++)
    emit_number(out, (uint64_t)mica_elements_int(sizes, i));
}

static void emit_item(encoder *writer, sink *out, storage how, const mica_attr *value) {
  const uint64_t number = (uint64_t)mica_attr_int_value(value);
  switch (how) {
  case STORE_ATTR:
    emit_attr(writer, out, value);
    break;
  case STORE_OPTIONAL_ATTR:
    emit_flagged(out, value ? attr_index(writer, value) : 0, value);
    break;
  case STORE_TYPE:
    emit_type(writer, out, as_type(value));
    break;
  case STORE_BOOL:
    emit_byte(out, number || mica_attr_kind_of(value) == MICA_ATTR_UNIT);
    break;
  case STORE_NUMBER:
  case STORE_NONZERO_NUMBER:
    emit_number(out, number);
    break;
  case STORE_OPTIONAL_NUMBER:
    emit_flagged(out, number, value);
    break;
  case STORE_STRING:
    emit_string(writer, out, mica_attr_string_value(value));
    break;
  default:
    emit_segments(out, value);
    break;
  }
}

static void emit_items(encoder *writer, sink *out, storage how, const mica_attr *list) {
  const mica_type *element = mica_elements_type(list);
  const size_t count = element ? mica_elements_count(list) : list->child_count;
  emit_number(out, count);
  for (size_t i = 0; i < count; i++)
    emit_item(writer, out, how, element ? mica_attr_int(element, mica_elements_int(list, i)) : list->children[i]);
}

static void emit_field(encoder *writer, sink *out, const stored_field *stored, const mica_attr *value) {
  const bool is_there = value && value != stored->field->default_value;
  if (stored->is_guarded)
    emit_byte(out, is_there);
  if (!stored->is_guarded || is_there)
    (stored->is_list ? emit_items : emit_item)(writer, out, stored->how, value);
}

static bool item_survives(const stored_field *stored, const mica_attr *item) {
  switch (stored->how) {
  case STORE_BOOL:
    return item->kind == MICA_ATTR_UNIT || mica_type_is_int(mica_attr_type(item), 1);
  case STORE_NONZERO_NUMBER:
    return mica_attr_int_value(item) != 0;
  case STORE_OPTIONAL_NUMBER:
    return mica_attr_int_value(item) >= 0;
  case STORE_STRING:
    return item->kind == MICA_ATTR_STRING && !item->child_count;
  default:
    return true;
  }
}

// Whether the reader will make the same value of one that suits its field. Plain data has no room for a string's type,
// for example.
static bool survives(const stored_field *stored, const mica_attr *value) {
  if (!value || !stored->is_list)
    return !value || item_survives(stored, value);
  for (size_t i = 0; value->kind == MICA_ATTR_ARRAY && i < value->child_count; i++)
    if (!item_survives(stored, value->children[i]))
      return false;
  return true;
}

// Parameters

bool encode_parameters(encoder *writer, sink *out, const mica_attr *attr) {
  const attr_schema *schema = attr->class->schema;
  const mica_bytecode_interface *coded = schema_bytecode(schema);
  if (!coded)
    return false;
  const field_layout *fields = layout_of_parameters(&writer->layouts, schema);
  for (size_t i = 0; i < attr->child_count; i++)
    if (i < fields->count ? !survives(&fields->fields[i], attr->children[i])
                          : attr->children[i] != schema->parameters.items[i].default_value)
      return false;
  emit_number(out, coded->code);
  for (size_t i = 0; i < fields->count; i++)
    emit_field(writer, out, &fields->fields[i], attr->children[i]);
  return true;
}

// Properties

static bool emit_laid_out_properties(encoder *writer, sink *out, const mica_op *op) {
  const field_layout *fields = layout_of_properties(&writer->layouts, op->kind);
  for (const stored_field *stored = fields->fields; stored < fields->fields + fields->count; stored++) {
    const field *property = stored->field;
    const mica_attr *value = op_slot(op, property->index);
    if (!value && property->arity != ARITY_OPTIONAL)
      return MICA_OP_ERROR(op, "cannot be written as bytecode without its property '{}'", property->name);
    if (stored->how == STORE_UNKNOWN && (value || !stored->is_guarded))
      return MICA_OP_ERROR(op, "has the property '{}', whose encoding in bytecode its table does not tell",
                           property->name);
    const bool is_reference = stored->how == STORE_ATTR || stored->how == STORE_OPTIONAL_ATTR;
    if (value && !is_reference && !(constraint_admits(property->constraint, value) && survives(stored, value)))
      return MICA_OP_ERROR(op, "cannot be written as bytecode with {} for its property '{}'", value, property->name);
    emit_field(writer, out, stored, value || stored->how == STORE_OPTIONAL_ATTR ? value : property->elided_value);
  }
  return true;
}

static bool encode_properties(encoder *writer, sink *out, const mica_op *op, uint8_t *mask) {
  sink *record = &writer->piece;
  record->bytes.count = 0;
  if (!op_has(op, MICA_TRAIT_UNREGISTERED) && !emit_laid_out_properties(writer, record, op))
    return false;
  if (op_has(op, MICA_TRAIT_UNREGISTERED) && mica_op_properties(op))
    emit_attr(writer, record, mica_op_properties(op));
  if (sink_size(record)) {
    emit_number(out, index_of_text(writer->records, sink_text(record)));
    *mask |= OP_HAS_PROPERTIES;
  }
  return true;
}

// The properties that are discardable in MLIR join the dictionary. Before version 5 `all` do, though a native one would
// mean nothing there.
static bool merge_properties(const mica_op *op, bool all, const mica_attr **dictionary) {
  const mica_attr *properties = mica_op_properties(op);
  if (properties && properties->kind != MICA_ATTR_DICTIONARY)
    return MICA_OP_ERROR(op, "has properties that need version {} of the bytecode", SINCE_PROPERTIES);
  const size_t own = mica_dictionary_count(*dictionary), count = own + mica_dictionary_count(properties);
  const mica_attr **names = MICA_SCRATCH(op_context(op), const mica_attr *, 2 * count), **values = names + count;
  for (size_t i = 0; i < own; i++) {
    names[i] = mica_dictionary_name(*dictionary, i);
    values[i] = mica_dictionary_value(*dictionary, i);
  }
  size_t kept = own;
  for (size_t i = 0; i < count - own; i++) {
    const mica_attr *name = names[kept] = mica_dictionary_name(properties, i);
    values[kept] = mica_dictionary_value(properties, i);
    const field *property = kind_find_property(op->kind, name);
    if (!all && !trait_names_field(op->kind, MICA_TRAIT_DISCARDABLE, property))
      continue;
    const bool is_native = property && kind_property_is_native(op->kind, property);
    if (is_native ? values[kept] != property->elided_value : mica_dictionary_find(*dictionary, attr_str(name)) != NULL)
      return MICA_OP_ERROR(op, "has the property '{}', which needs version {} of the bytecode", attr_str(name),
                           SINCE_PROPERTIES);
    kept += !is_native;
  }
  *dictionary = kept > own ? mica_attr_dictionary(op_context(op), names, values, kept) : *dictionary;
  return true;
}

bool encode_op_attrs(encoder *writer, sink *out, const mica_op *op, uint8_t *mask) {
  const mica_attr *dictionary = op_discardable(op);
  mica_arena *scratch = mica_context_scratch(writer->context);
  const mica_mark mark = arena_mark(scratch);
  const bool is_old = writer->version < SINCE_PROPERTIES;
  const bool is_merged = (!is_old && !op_has(op, MICA_TRAIT_DISCARDABLE)) || merge_properties(op, is_old, &dictionary);
  arena_rewind(scratch, mark);
  if (!is_merged)
    return false;
  if (dictionary) {
    emit_attr(writer, out, dictionary);
    *mask |= OP_HAS_ATTRS;
  }
  return is_old || encode_properties(writer, out, op, mask);
}

// What a layout describes: the properties of ops, and the parameters of dialects' types and attributes. Whether a value
// suits its field is for the verifier to say.
#include "read/ops.h"

#include "definition/fields.h"
#include "definition/trait.h"

#include <mica/elements.h>

// One field. NULL stands for one that is absent, so only the decoder tells of a failure.

static const mica_attr *make_number(decoder *reader, const stored_field *stored, uint64_t number) {
  const attr_schema *enumeration = stored->value.sort == SORT_ENUM ? stored->value.schema : NULL;
  if (!enumeration)
    return mica_attr_int(stored->value.type, (int64_t)number);
  return enum_has_value(enumeration, number) ||
                 DECODE_FAIL(reader, "the enum '{}' has no case with the value {}", enumeration->name, number)
             ? enum_instance(enumeration, number)
             : NULL;
}

static const mica_attr *make_bool(decoder *reader, const stored_field *stored, bool value) {
  const mica_attr *unit = mica_attr_unit(reader->context);
  if (stored->value.type || !constraint_admits(stored->field->constraint, unit))
    return mica_attr_bool(reader->context, value);
  return value ? unit : NULL;
}

// A flag tells all the sizes from those that are not zero, each of which has its index in its low bits.
static const mica_attr *take_segments(decoder *reader, size_t count) {
  enum { MOST_INDEX_BITS = 8 };
  int64_t *sizes = MICA_SCRATCH(reader->context, int64_t, count);
  bool is_sparse;
  const size_t given = checked_count(reader, take_flagged(reader, &is_sparse));
  const uint64_t bits = is_sparse && given ? take_number(reader) : 0;
  if (bits > MOST_INDEX_BITS)
    return (void)DECODE_FAIL(reader, "the index of a segment has at most {} bits", MOST_INDEX_BITS), NULL;
  for (size_t i = 0; i < given; i++) {
    const uint64_t number = take_number(reader), index = is_sparse ? number & ((1U << bits) - 1) : i;
    if (number >> bits > INT32_MAX)
      return (void)DECODE_FAIL(reader, "{} is too large for the size of a segment", number >> bits), NULL;
    if (check_index(reader, "segment", index, count))
      sizes[index] = (int64_t)(number >> bits);
  }
  return mica_attr_int_array(mica_type_int(reader->context, 32), sizes, count);
}

static const mica_attr *take_item(decoder *reader, const stored_field *stored) {
  bool is_there;
  uint64_t number;
  switch (stored->how) {
  case STORE_ATTR:
    return take_attr(reader);
  case STORE_OPTIONAL_ATTR:
    number = take_flagged(reader, &is_there);
    return is_there ? attr_at(reader, number) : NULL;
  case STORE_TYPE:
    return as_attr(take_type(reader));
  case STORE_BOOL:
    return make_bool(reader, stored, take_byte(reader));
  case STORE_NUMBER:
    return make_number(reader, stored, take_number(reader));
  case STORE_NONZERO_NUMBER:
    number = take_number(reader);
    return number ? make_number(reader, stored, number) : NULL;
  case STORE_OPTIONAL_NUMBER:
    number = take_flagged(reader, &is_there);
    return is_there ? make_number(reader, stored, number) : NULL;
  case STORE_STRING:
    return mica_attr_string(reader->context, take_string(reader));
  case STORE_SEGMENTS:
    return take_segments(reader, stored->segment_count);
  default:
    return (void)DECODE_FAIL(reader, "the property '{}' is in an encoding of its own", stored->field->name), NULL;
  }
}

static const mica_attr *take_items(decoder *reader, const stored_field *stored) {
  const size_t count = take_count(reader);
  const mica_attr **items = decoder_allocate(reader, &reader->thread->scratch, count, sizeof *items);
  for (size_t i = 0; i < count && !reader->has_failed; i++)
    if (!(items[i] = take_item(reader, stored)))
      (void)DECODE_FAIL(reader, "the list '{}' lacks its item {}", stored->field->name, i);
  if (stored->value.sort != SORT_DENSE_ARRAY)
    return reader->has_failed ? NULL : mica_attr_array(reader->context, items, count);
  int64_t *numbers = decoder_allocate(reader, &reader->thread->scratch, count, sizeof *numbers);
  for (size_t i = 0; numbers && i < count; i++)
    numbers[i] = mica_attr_int_value(items[i]);
  return numbers ? mica_attr_int_array(stored->value.type, numbers, count) : NULL;
}

static bool take_fields(decoder *reader, const field_layout *fields, const mica_attr **values) {
  const uint64_t errors = reader->thread->error_count;
  for (const stored_field *stored = fields->fields; stored < fields->fields + fields->count; stored++)
    if (!stored->is_guarded || take_byte(reader))
      values[stored->field->index] = (stored->is_list ? take_items : take_item)(reader, stored);
  return (!reader->has_failed && reader->thread->error_count == errors) || decoder_adopt_failure(reader);
}

const mica_attr *decode_parameters(decoder *reader, const attr_schema *schema) {
  const field_layout *fields = layout_of_parameters(&reader->layouts, schema);
  const mica_attr **values = MICA_SCRATCH(reader->context, const mica_attr *, fields->count);
  return take_fields(reader, fields, values) ? schema_instance(schema, values, fields->count, reader->loc) : NULL;
}

// Properties

// What a record means to ops of one kind, or with no kind to all that are unregistered.
typedef struct decoded_properties {
  struct decoded_properties *next;
  const mica_op_kind *kind;
  bool was_registered;
  const mica_attr *slots[];
} decoded_properties;

static bool expect_record_end(decoder *reader) {
  return expect_end(reader, "the record of properties");
}

// A writer that lacked the op's definition has stored one attribute.
static bool take_whole_properties(decoder *reader, const mica_op_kind *kind, const mica_attr **slots) {
  if (kind_has(kind, MICA_TRAIT_UNREGISTERED))
    return (slots[kind_discardable_slot(kind) + 1] = take_attr(reader)) && expect_record_end(reader);
  const mica_attr *dictionary = take_attr_of_kind(reader, MICA_ATTR_DICTIONARY, "a dictionary of properties");
  for (size_t i = 0; i < mica_dictionary_count(dictionary); i++) {
    const mica_attr *name = mica_dictionary_name(dictionary, i);
    const field *property = kind_find_property(kind, name);
    if (!property)
      return DECODE_FAIL(reader, "'{}' has no property '{}'", kind->name, attr_str(name));
    slots[property->index] = mica_dictionary_value(dictionary, i);
  }
  return dictionary && expect_record_end(reader);
}

static bool take_laid_out_properties(decoder *reader, const mica_op_kind *kind, const mica_attr **slots) {
  if (kind_has(kind, MICA_TRAIT_UNREGISTERED))
    return DECODE_FAIL(reader,
                       "the op '{}' has its properties in an encoding of its own; load its dialect, or write the file "
                       "with --emit-bytecode-version={}",
                       kind->name, SINCE_PROPERTIES - 1);
  const bool had_failed = reader->has_failed;
  const bool is_read =
      take_fields(reader, layout_of_properties(&reader->layouts, kind), slots) && expect_record_end(reader);
  if (!is_read && !had_failed)
    mica_capture_add_note(
        reader->capture, reader->loc,
        MICA_MESSAGE("these are the properties of '{}', which the writer may have defined otherwise", kind->name));
  return is_read;
}

static NOINLINE const mica_attr *const *decode_record(decoder *reader, property_record *record, const op_name *name) {
  const mica_op_kind *kind = name->kind;
  decoded_properties *decoded =
      mica_arena_allocate(&reader->arena, sizeof *decoded + kind_slot_count(kind) * sizeof *decoded->slots);
  *decoded = (decoded_properties){record->decoded, kind_has(kind, MICA_TRAIT_UNREGISTERED) ? NULL : kind,
                                  name->was_registered};
  const stretch resume = reader->in;
  const mica_mark mark = arena_mark(&reader->thread->scratch);
  reader->in = record->bytes;
  const bool is_read =
      (name->was_registered ? take_laid_out_properties : take_whole_properties)(reader, kind, decoded->slots);
  arena_rewind(&reader->thread->scratch, mark);
  reader->in = resume;
  record->decoded = decoded;
  return is_read ? decoded->slots : NULL;
}

const mica_attr *const *find_properties(const decoder *reader, op_name *name, uint64_t index) {
  if (index == name->last_record && name->last_slots)
    return name->last_slots;
  const mica_op_kind *kind = kind_has(name->kind, MICA_TRAIT_UNREGISTERED) ? NULL : name->kind;
  const decoded_properties *known = index < reader->property_count ? reader->properties[index].decoded : NULL;
  while (known && (known->kind != kind || known->was_registered != name->was_registered))
    known = known->next;
  name->last_record = index;
  return name->last_slots = known ? known->slots : NULL;
}

const mica_attr *const *take_properties(decoder *reader, op_name *name) {
  const uint64_t index = take_number(reader);
  const mica_attr *const *slots = find_properties(reader, name, index);
  if (slots || !check_index(reader, "record of properties", index, reader->property_count))
    return slots;
  return decode_record(reader, &reader->properties[index], name);
}

void store_properties(thread_state *thread, mica_op *op, const mica_attr *const *slots) {
  const size_t count = slots ? kind_slot_count(op->kind) : 0;
  for (size_t i = 0; i < count; i++)
    if (slots[i])
      op_store_slot(thread, op, i, slots[i]);
}

// Before version 5, this is the only place that properties have.
NOINLINE bool store_dictionary(decoder *reader, mica_op *op, const mica_attr *dictionary) {
  const mica_op_kind *kind = op->kind;
  const size_t count = kind_discardable_slot(kind) ? mica_dictionary_count(dictionary) : 0;
  const mica_mark mark = arena_mark(&reader->thread->scratch);
  const mica_attr **names = MICA_SCRATCH(reader->context, const mica_attr *, 2 * count), **values = names + count;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    names[kept] = mica_dictionary_name(dictionary, i);
    values[kept] = mica_dictionary_value(dictionary, i);
    const field *property = kind_find_property(kind, names[kept]);
    if (property && !kind_property_is_native(kind, property))
      op_store_slot(reader->thread, op, property->index, values[kept]);
    else
      kept++;
  }
  dictionary = kept < count ? mica_attr_dictionary(reader->context, names, values, kept) : dictionary;
  arena_rewind(&reader->thread->scratch, mark);
  op_store_slot(reader->thread, op, kind_discardable_slot(kind), mica_dictionary_count(dictionary) ? dictionary : NULL);
  return decoder_spend(reader, count);
}

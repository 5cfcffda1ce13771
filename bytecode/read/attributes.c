// The builtin attributes and locations. The core's makers check what they are given.
#include "read/decoder.h"

#include "attr/store.h"

// Dictionaries and symbols

static const mica_attr *decode_dictionary(decoder *reader) {
  const size_t count = take_count(reader);
  const mica_attr **names = decoder_allocate(reader, &reader->thread->scratch, 2 * count, sizeof *names);
  for (size_t i = 0; i < count && !reader->has_failed; i++) {
    names[i] = take_name(reader);
    names[count + i] = take_attr(reader);
    if (names[i] && !names[i]->size)
      (void)DECODE_FAIL(reader, "an attribute's name cannot be empty");
  }
  const mica_attr *made =
      reader->has_failed ? NULL : mica_attr_dictionary(reader->context, names, names + count, count);
  return !made || mica_dictionary_count(made) == count || DECODE_FAIL(reader, "a dictionary has one name twice") ? made
                                                                                                                 : NULL;
}

static const mica_attr *take_flat_symbol(decoder *reader) {
  const mica_attr *symbol = take_attr_of_kind(reader, MICA_ATTR_SYMBOL_REF, "a symbol");
  return symbol && (symbol->child_count == 1 || DECODE_FAIL(reader, "expected one name, but found {}", symbol))
             ? symbol->children[0]
             : NULL;
}

static const mica_attr *decode_symbol_ref(decoder *reader, bool is_nested) {
  const mica_attr *root = take_name(reader);
  const size_t count = is_nested ? 1 + take_count(reader) : 1;
  const mica_attr **names = decoder_allocate(reader, &reader->thread->scratch, count, sizeof *names);
  for (size_t i = 0; i < count && !reader->has_failed; i++)
    names[i] = i ? take_flat_symbol(reader) : root;
  return reader->has_failed ? NULL : mica_attr_symbol_ref(names, count);
}

// Numbers. A float is stored as its bits, and a wide number as a count and its low words.

static const mica_attr *decode_number(decoder *reader, bool is_float) {
  const mica_type *type = take_type(reader);
  if (!type || !type_is_number(type) || is_float != (type_kind(type) == MICA_TYPE_FLOAT))
    return (void)DECODE_FAIL(reader, "{} cannot have the type {}", is_float ? "a float" : "an integer", type), NULL;
  const uint32_t width = mica_type_width(type);
  const size_t count = width <= 64 ? 1 : take_count(reader);
  uint64_t *words = decoder_allocate(reader, &reader->thread->scratch, count, sizeof *words);
  for (size_t i = 0; words && i < count; i++)
    words[i] = width <= 8 ? take_byte(reader) : (uint64_t)take_signed(reader);
  if (!decoder_spend(reader, width / 8))
    return NULL;
  mica_number number = {0};
  mica_number_set_words(&number, width, mica_type_float_format(type), words, count);
  const mica_attr *attr = mica_attr_number(type, &number);
  mica_number_clear(&number);
  return attr;
}

// Locations

// One number is a line, two add a column, three the column where it ends, and four put the last line before that.
static mica_loc decode_span(decoder *reader, bool is_counted) {
  enum { MOST = 4 };
  const mica_attr *file = take_name(reader);
  const uint64_t count = is_counted ? take_number(reader) : 2;
  if (count > MOST)
    return DECODE_FAIL(reader, "a location has at most {} lines and columns, not {}", MOST, count);
  uint32_t numbers[MOST] = {0};
  for (size_t i = 0; i < count; i++) {
    const uint64_t number = take_number(reader);
    if (number > UINT32_MAX)
      return DECODE_FAIL(reader, "{} is too large for a line or a column", number);
    numbers[i] = (uint32_t)number;
  }
  const uint32_t end_line = numbers[count == MOST ? 2 : 0], end_column = numbers[count > 2 ? count - 1 : 1];
  return mica_loc_span(&(mica_span){file, numbers[0], numbers[1], end_line, end_column});
}

// Fusing copies the parts of a part that is fused itself.
static mica_loc decode_fused(decoder *reader, bool has_metadata) {
  const size_t count = take_count(reader);
  mica_loc *parts = decoder_allocate(reader, &reader->thread->scratch, count, sizeof *parts);
  for (size_t i = 0; i < count && !reader->has_failed; i++) {
    parts[i] = take_loc(reader);
    decoder_spend(reader, mica_loc_part_count(parts[i]) * sizeof *parts);
  }
  const mica_attr *metadata = has_metadata ? take_attr(reader) : NULL;
  return reader->has_failed ? MICA_LOC_UNKNOWN : mica_loc_fused(reader->context, parts, count, metadata);
}

static mica_loc decode_loc(decoder *reader, attr_code code) {
  if (code == CODE_FILE_LOC || code == CODE_SPAN_LOC)
    return decode_span(reader, code == CODE_SPAN_LOC);
  if (code == CODE_FUSED_LOC || code == CODE_LABELLED_FUSED_LOC)
    return decode_fused(reader, code == CODE_LABELLED_FUSED_LOC);
  if (code == CODE_NAME_LOC) {
    const mica_attr *name = take_name(reader);
    return mica_loc_name(name, take_loc(reader));
  }
  const mica_loc callee = take_loc(reader);
  return mica_loc_call_site(reader->context, callee, take_loc(reader));
}

// A location that nests too deeply is reported, but comes back as unknown.
static const mica_attr *decode_loc_attr(decoder *reader, attr_code code) {
  const uint64_t errors = reader->thread->error_count;
  const mica_loc loc = decode_loc(reader, code);
  return reader->thread->error_count == errors ? mica_loc_as_attr(reader->context, loc) : NULL;
}

// Any attribute

static const mica_attr *decode_array(decoder *reader) {
  size_t count;
  const mica_attr **elements = take_list(reader, take_attr, &count);
  return elements ? mica_attr_array(reader->context, elements, count) : NULL;
}

static const mica_attr *decode_string(decoder *reader, bool is_typed) {
  const mica_str text = take_string(reader);
  return is_typed ? mica_attr_typed_string(take_type(reader), text) : mica_attr_string(reader->context, text);
}

const mica_attr *decode_builtin_attr(decoder *reader, uint64_t code) {
  switch (code) {
  case CODE_ARRAY:
    return decode_array(reader);
  case CODE_DICTIONARY:
    return decode_dictionary(reader);
  case CODE_STRING:
  case CODE_TYPED_STRING:
    return decode_string(reader, code == CODE_TYPED_STRING);
  case CODE_FLAT_SYMBOL_REF:
  case CODE_SYMBOL_REF:
    return decode_symbol_ref(reader, code == CODE_SYMBOL_REF);
  case CODE_TYPE:
    return as_attr(take_type(reader));
  case CODE_UNIT:
    return mica_attr_unit(reader->context);
  case CODE_INTEGER:
  case CODE_FLOAT:
    return decode_number(reader, code == CODE_FLOAT);
  case CODE_UNKNOWN_LOC:
    return mica_loc_as_attr(reader->context, MICA_LOC_UNKNOWN);
  case CODE_CALL_SITE_LOC:
  case CODE_FILE_LOC:
  case CODE_FUSED_LOC:
  case CODE_LABELLED_FUSED_LOC:
  case CODE_NAME_LOC:
  case CODE_SPAN_LOC:
    return decode_loc_attr(reader, code);
  case CODE_DENSE_RESOURCE:
  case CODE_DENSE_ARRAY:
  case CODE_DENSE:
  case CODE_DENSE_STRINGS:
  case CODE_SPARSE:
    return decode_elements(reader, code);
  case CODE_DISTINCT:
    return mica_attr_distinct(take_attr(reader));
  default:
    return (void)DECODE_FAIL(reader, "no builtin attribute has the code {}", code), NULL;
  }
}

// The builtin attributes and locations that have a code. Their twins in read/ explain the less obvious ones.
#include "write/encoder.h"

#include "attr/types.h"

#include <mica/elements.h>

// What the data of a large constant is aligned to, so that a reader can use it where it lies.
enum { CONSTANT_ALIGNMENT = 8 };

static void emit_children(encoder *writer, sink *out, const mica_attr *attr, size_t first) {
  for (size_t i = first; i < attr->child_count; i++)
    emit_attr(writer, out, attr->children[i]);
}

// The code, and the type that is the first child.
static void open_typed(encoder *writer, sink *out, attr_code code, const mica_attr *attr) {
  emit_number(out, code);
  emit_type(writer, out, as_type(attr->children[0]));
}

static void encode_string(encoder *writer, sink *out, const mica_attr *string) {
  emit_number(out, string->child_count ? CODE_TYPED_STRING : CODE_STRING);
  emit_string(writer, out, attr_str(string));
  if (string->child_count)
    emit_type(writer, out, as_type(string->children[0]));
}

static void encode_symbol_ref(encoder *writer, sink *out, const mica_attr *symbol) {
  emit_number(out, symbol->child_count > 1 ? CODE_SYMBOL_REF : CODE_FLAT_SYMBOL_REF);
  emit_attr(writer, out, symbol->children[0]);
  if (symbol->child_count > 1)
    emit_number(out, symbol->child_count - 1);
  for (size_t i = 1; i < symbol->child_count; i++)
    emit_attr(writer, out, mica_attr_symbol_ref(&symbol->children[i], 1));
}

static void encode_number(encoder *writer, sink *out, const mica_attr *number) {
  const uint32_t width = mica_type_width(as_type(number->children[0]));
  const uint64_t *words = attr_bytes(number);
  size_t count = number->size / sizeof *words;
  while (count > 1 && !words[count - 1])
    count--;
  open_typed(writer, out, number->kind == MICA_ATTR_FLOAT ? CODE_FLOAT : CODE_INTEGER, number);
  if (width <= 8)
    emit_byte(out, (uint8_t)*words);
  if (width > 64)
    emit_number(out, count);
  for (size_t i = 0; width > 8 && i < count; i++)
    emit_signed(out, (int64_t)words[i]);
}

// Elements

static void encode_bits(encoder *writer, sink *out, const mica_attr *dense) {
  const mica_str bools = mica_elements_data(dense);
  open_typed(writer, out, CODE_DENSE, dense);
  emit_number(out, (bools.size + 7) / 8);
  char *bits = emit_room(out, (bools.size + 7) / 8);
  for (size_t i = 0; i < bools.size; i++)
    bits[i / 8] = (char)(bits[i / 8] | (bools.size == 1 ? -bools.data[0] : bools.data[i] << i % 8));
}

// An entry has no place for padding, but its code may be spelled with more bytes than it needs.
static void encode_dense(encoder *writer, sink *out, const mica_attr *dense) {
  const mica_str data = mica_elements_data(dense);
  const uint64_t type = index_in(&writer->types, dense->children[0]);
  size_t code_size = 1;
  if (data.size >= LARGE_CONSTANT) {
    code_size += -(sink_size(out) + code_size + number_size(type) + number_size(data.size)) % CONSTANT_ALIGNMENT;
    out->alignment = CONSTANT_ALIGNMENT;
  }
  spell_padded_number(emit_room(out, code_size), CODE_DENSE, code_size);
  emit_number(out, type);
  emit_number(out, data.size);
  emit_constant(out, data);
}

static bool encode_elements(encoder *writer, sink *out, const mica_attr *attr) {
  const mica_type *element = mica_elements_type(attr);
  switch (attr->kind) {
  case MICA_ATTR_DENSE:
    if (!mica_type_width(type_kind(element) == MICA_TYPE_COMPLEX ? type_element(element) : element))
      return false; // MLIR gives these no bytes.
    (mica_type_width(element) == 1 ? encode_bits : encode_dense)(writer, out, attr);
    return true;
  case MICA_ATTR_DENSE_ARRAY:
    open_typed(writer, out, CODE_DENSE_ARRAY, attr);
    emit_number(out, mica_elements_count(attr));
    emit_number(out, attr->size);
    emit_constant(out, attr_str(attr));
    return true;
  case MICA_ATTR_DENSE_STRINGS:
    open_typed(writer, out, CODE_DENSE_STRINGS, attr);
    emit_number(out, mica_elements_is_splat(attr));
    for (size_t i = 1; i < attr->child_count; i++)
      emit_string(writer, out, attr_str(attr->children[i]));
    return true;
  case MICA_ATTR_DENSE_RESOURCE:
    open_typed(writer, out, CODE_DENSE_RESOURCE, attr);
    emit_number(out, index_in(&writer->resources, attr->children[1]));
    return true;
  case MICA_ATTR_SPARSE:
    open_typed(writer, out, CODE_SPARSE, attr);
    emit_children(writer, out, attr, 1);
    return true;
  default:
    return false;
  }
}

// Locations

static void encode_span(encoder *writer, sink *out, mica_loc loc) {
  mica_span span;
  mica_loc_find_span(writer->context, loc, &span);
  const bool has_lines = span.end_line != span.line, is_range = has_lines || span.end_column != span.column;
  emit_number(out, is_range ? CODE_SPAN_LOC : CODE_FILE_LOC);
  emit_attr(writer, out, span.file);
  if (is_range)
    emit_number(out, 3 + has_lines);
  emit_number(out, span.line);
  emit_number(out, span.column);
  if (has_lines)
    emit_number(out, span.end_line);
  if (is_range)
    emit_number(out, span.end_column);
}

void encode_loc(encoder *writer, sink *out, mica_loc loc) {
  const mica_loc_kind kind = mica_loc_kind_of(loc);
  const mica_attr *label = mica_loc_label(loc);
  if (kind == MICA_LOC_KIND_FILE) {
    encode_span(writer, out, loc);
  } else if (kind == MICA_LOC_KIND_FUSED) {
    emit_number(out, label ? CODE_LABELLED_FUSED_LOC : CODE_FUSED_LOC);
    emit_number(out, mica_loc_part_count(loc));
    emit_children(writer, out, mica_loc_as_attr(writer->context, loc), 1);
    if (label)
      emit_attr(writer, out, label);
  } else {
    emit_number(out, label ? CODE_NAME_LOC : loc ? CODE_CALL_SITE_LOC : CODE_UNKNOWN_LOC);
    emit_children(writer, out, mica_loc_as_attr(writer->context, loc), 0);
  }
}

// Any attribute

bool encode_builtin_attr(encoder *writer, sink *out, const mica_attr *attr) {
  switch (attr->kind) {
  case MICA_ATTR_TYPE:
    emit_number(out, CODE_TYPE);
    emit_type(writer, out, as_type(attr));
    return true;
  case MICA_ATTR_UNIT:
  case MICA_ATTR_DISTINCT:
    emit_number(out, attr->kind == MICA_ATTR_UNIT ? CODE_UNIT : CODE_DISTINCT);
    emit_children(writer, out, attr, 0);
    return true;
  case MICA_ATTR_ARRAY:
  case MICA_ATTR_DICTIONARY:
    emit_number(out, attr->kind == MICA_ATTR_ARRAY ? CODE_ARRAY : CODE_DICTIONARY);
    emit_number(out, attr->kind == MICA_ATTR_ARRAY ? attr->child_count : mica_dictionary_count(attr));
    emit_children(writer, out, attr, 0);
    return true;
  case MICA_ATTR_INTEGER:
  case MICA_ATTR_FLOAT:
    return encode_number(writer, out, attr), true;
  case MICA_ATTR_STRING:
    return encode_string(writer, out, attr), true;
  case MICA_ATTR_SYMBOL_REF:
    return encode_symbol_ref(writer, out, attr), true;
  case MICA_ATTR_LOCATION:
    return encode_loc(writer, out, mica_attr_as_loc(attr)), true;
  default:
    return encode_elements(writer, out, attr);
  }
}

// Resources: those that other tools have left in the context, and the blobs that the IR names.
#include "write/encoder.h"

#include <mica/elements.h>

#include <stdlib.h>
#include <string.h>

// Padding is written out, so an alignment must not be absurd.
enum { LARGEST_ALIGNMENT = 2 << 20 };

static void emit_blob_head(sink *out, uint32_t alignment, size_t size) {
  alignment = alignment ? alignment : 1;
  emit_number(out, alignment);
  emit_number(out, size);
  emit_padding(out, 0, alignment);
}

// Lists the resource whose data has been written from `start` on.
static void emit_listing(encoder *writer, mica_str name, size_t start, resource_kind kind) {
  sink *list = &writer->sections[SECTION_RESOURCE_SIZES];
  emit_string(writer, list, name);
  emit_number(list, sink_size(&writer->sections[SECTION_RESOURCES]) - start);
  emit_byte(list, kind);
}

// Those of other tools

static void decode_digits(const char *digits, char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    bytes[i] = (char)strtoul((const char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
}

// Text has a blob as `0x`, its alignment and its bytes, in the capital digits that it is printed with.
static bool emit_spelled_blob(sink *out, mica_str text) {
  uint32_t alignment;
  const size_t head = strlen("0x") + 2 * sizeof alignment;
  if (text.size < head || text.size % 2 || strncmp(text.data, "0x", 2) != 0 ||
      strspn(text.data + 2, "0123456789ABCDEF") != text.size - 2)
    return false;
  decode_digits(text.data + 2, (char *)&alignment, sizeof alignment);
  if (!alignment || alignment & (alignment - 1) || alignment > LARGEST_ALIGNMENT)
    return false;
  const size_t size = (text.size - head) / 2;
  emit_blob_head(out, alignment, size);
  decode_digits(text.data + head, emit_room(out, size), size);
  return true;
}

static resource_kind emit_external_value(encoder *writer, sink *out, const mica_attr *value) {
  if (value->kind != MICA_ATTR_STRING)
    return emit_byte(out, mica_attr_int_value(value) != 0), RESOURCE_BOOL;
  if (emit_spelled_blob(out, attr_str(value)))
    return RESOURCE_BLOB;
  return emit_string(writer, out, attr_str(value)), RESOURCE_STRING;
}

static void encode_external_owner(encoder *writer, const mica_attr *owner) {
  sink *list = &writer->sections[SECTION_RESOURCE_SIZES], *data = &writer->sections[SECTION_RESOURCES];
  emit_string(writer, list, attr_str(owner->children[0]));
  emit_number(list, owner->child_count / 2);
  for (size_t i = 1; i < owner->child_count; i += 2) {
    const size_t start = sink_size(data);
    emit_listing(writer, attr_str(owner->children[i]), start,
                 emit_external_value(writer, data, owner->children[i + 1]));
  }
}

// The builtin dialect's

static bool encode_blob(encoder *writer, mica_str name) {
  sink *data = &writer->sections[SECTION_RESOURCES];
  const size_t start = sink_size(data);
  uint32_t alignment = 0;
  const mica_str blob = writer->elides_resources ? (mica_str){0} : mica_resource_get(writer->context, name, &alignment);
  if (alignment > LARGEST_ALIGNMENT)
    return MICA_ERROR_AT(writer->context, MICA_LOC_UNKNOWN,
                         "the resource '{}' has the alignment {}, but in bytecode that is at most {}", name, alignment,
                         LARGEST_ALIGNMENT);
  if (blob.data) {
    emit_blob_head(data, alignment, blob.size);
    emit_constant(data, blob);
  }
  emit_listing(writer, name, start, RESOURCE_BLOB);
  return true;
}

bool encode_resources(encoder *writer) {
  sink *list = &writer->sections[SECTION_RESOURCE_SIZES];
  const mica_attr *owners = writer->elides_resources ? NULL : writer->context->external_resources;
  emit_number(list, mica_attr_child_count(owners));
  for (size_t i = 0; i < mica_attr_child_count(owners); i++)
    encode_external_owner(writer, owners->children[i]);
  const mica_list *names = writer->resources.items;
  if (mica_list_count(names)) {
    emit_number(list, index_of_text(writer->dialects, MICA_STR("builtin")));
    emit_number(list, mica_list_count(names));
  }
  for (size_t i = 0; i < mica_list_count(names); i++)
    if (!encode_blob(writer, attr_str(mica_list_at(names, i))))
      return false;
  return true;
}

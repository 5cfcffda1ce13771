// Resources. One section lists them by owner, other tools first and then dialects, and another has their data in turn.
#include "read/decoder.h"

#include "attr/borrow.h"
#include "text/output.h"

#include <mica/elements.h>

typedef struct resource {
  mica_str name;
  resource_kind kind;
  bool is_given; // Otherwise it is only named.
  uint32_t alignment;
  mica_str data; // Of a bool, its byte.
} resource;

static void take_value(decoder *reader, resource *taken) {
  if (taken->kind == RESOURCE_STRING) {
    taken->data = take_string(reader);
    return;
  }
  const uint64_t alignment = taken->kind == RESOURCE_BLOB ? take_number(reader) : 1;
  const uint64_t size = taken->kind == RESOURCE_BLOB ? take_number(reader) : 1;
  take_padding(reader, alignment);
  taken->alignment = (uint32_t)alignment;
  taken->data = (mica_str){(const char *)take_stretch(reader, size).at, size};
}

static bool take_resource(decoder *reader, stretch *data, resource *taken) {
  *taken = (resource){.name = take_string(reader)};
  const uint64_t size = take_number(reader);
  taken->kind = take_byte(reader);
  taken->is_given = size;
  if (taken->kind > RESOURCE_STRING)
    return DECODE_FAIL(reader, "the resource '{}' is of the unknown kind {}", taken->name, taken->kind);
  const stretch resume = reader->in;
  reader->in = *data;
  reader->in = take_stretch(reader, size);
  data->at = reader->in.end;
  if (taken->is_given)
    take_value(reader, taken);
  const bool is_read = expect_end(reader, "a resource") && !context_is_halted(reader->context);
  reader->in = resume;
  return is_read;
}

// Those of other tools are kept as the text has them: see `external_resources` in the context.

static const mica_attr *external_value(decoder *reader, const resource *taken) {
  if (taken->kind != RESOURCE_BLOB)
    return taken->kind == RESOURCE_BOOL ? mica_attr_bool(reader->context, *taken->data.data)
                                        : mica_attr_string(reader->context, taken->data);
  if (!mica_context_has_room(reader->context, reader->loc, taken->data.size, 2))
    return NULL;
  output text = output_in_memory();
  PUT(&text, "0x");
  put_hex(&text, (mica_str){(const char *)&taken->alignment, sizeof taken->alignment});
  put_hex(&text, taken->data);
  const mica_attr *value = mica_attr_string(reader->context, output_since(&text, 0));
  output_finish(&text);
  return value;
}

static bool decode_external_owner(decoder *reader, stretch *data, mica_list *owners) {
  mica_list *parts = mica_list_create(&reader->arena);
  mica_list_push(parts, mica_attr_string(reader->context, take_string(reader)));
  resource taken;
  for (size_t count = take_count(reader); count; count--) {
    if (!take_resource(reader, data, &taken))
      return false;
    if (taken.is_given) {
      mica_list_push(parts, mica_attr_string(reader->context, taken.name));
      mica_list_push(parts, external_value(reader, &taken));
    }
  }
  const mica_attr *owner = mica_attr_array(reader->context, mica_list_items(parts), mica_list_count(parts));
  if (mica_attr_child_count(owner) > 1)
    mica_list_push(owners, owner);
  return (owner && !context_is_halted(reader->context)) || decoder_adopt_failure(reader);
}

// Those of dialects

static bool store_blob(decoder *reader, const resource *taken) {
  if (taken->kind != RESOURCE_BLOB)
    return DECODE_FAIL(reader, "the resource '{}' is no blob", taken->name);
  const bool is_lent = decoder_lends(reader, taken->data);
  return (is_lent ? resource_borrow : mica_resource_set)(reader->context, taken->name, taken->data, taken->alignment) ||
         decoder_adopt_failure(reader);
}

static bool decode_dialect_resources(decoder *reader, stretch *data) {
  const file_dialect *dialect = take_dialect(reader);
  const size_t count = take_count(reader);
  if (dialect && !dialect->is_builtin && count)
    return DECODE_FAIL(reader, "only the builtin dialect has resources, and '{}' has none", dialect->name);
  resource taken;
  for (size_t i = 0; i < count; i++) {
    if (!take_resource(reader, data, &taken) || (taken.is_given && !store_blob(reader, &taken)))
      return false;
    VECTOR_PUSH(reader->context, reader->resources, taken.name);
  }
  return !reader->has_failed;
}

bool decode_resources(decoder *reader, stretch sizes, stretch data) {
  reader->in = sizes;
  mica_list *owners = mica_list_create(&reader->arena);
  for (size_t count = bytes_left(reader) ? take_count(reader) : 0; count; count--)
    if (!decode_external_owner(reader, &data, owners))
      return false;
  if (mica_list_count(owners))
    reader->context->external_resources =
        mica_attr_array(reader->context, mica_list_items(owners), mica_list_count(owners));
  while (bytes_left(reader))
    if (!decode_dialect_resources(reader, &data))
      return false;
  return !reader->has_failed;
}

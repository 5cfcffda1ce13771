// A whole writing. Every section is made before the first byte goes out, so an error leaves no half of a file.
#include "write/encoder.h"

#include "context/missing.h"
#include "ir/misuse.h"
#include "support/table.h"

static numbering numbering_create(mica_arena *arena) {
  return (numbering){mica_map_create(arena), mica_list_create(arena)};
}

static void encoder_begin(encoder *writer, mica_context *context, const mica_bytecode_options *options) {
  mica_arena *arena = mica_arena_create(context);
  const uint64_t version = options->has_version ? options->version : MICA_BYTECODE_VERSION;
  *writer = (encoder){.context = context,
                      .arena = arena,
                      .version = version,
                      .elides_resources = options->elide_resources,
                      .layouts = {arena, mica_map_create(arena), version},
                      .piece = {.context = context},
                      .strings = mica_string_map_create(arena),
                      .dialects = mica_string_map_create(arena),
                      .records = mica_string_map_create(arena),
                      .kinds = numbering_create(arena),
                      .attrs = numbering_create(arena),
                      .types = numbering_create(arena),
                      .resources = numbering_create(arena),
                      .distinct_numbers = mica_map_create(arena),
                      .tags = tagger_open(context_thread(context)),
                      .op_numbers = mica_map_create(arena)};
  for (section_id id = 0; id < SECTION_COUNT; id++)
    writer->sections[id].context = context;
}

static void encoder_end(encoder *writer) {
  tagger_close(&writer->tags);
  for (section_id id = 0; id < SECTION_COUNT; id++)
    sink_free(&writer->sections[id]);
  sink_free(&writer->piece);
  VECTOR_FREE(writer->context, writer->values);
  mica_arena_destroy(writer->arena);
}

static bool encode_sections(encoder *writer, const mica_op *root) {
  if (writer->version > MICA_BYTECODE_VERSION)
    return MICA_ERROR_AT(writer->context, MICA_LOC_UNKNOWN, "bytecode has the versions 0 to {}, and no version {}",
                         MICA_BYTECODE_VERSION, writer->version);
  if (!encode_ops(writer, root))
    return false;
  encode_entries(writer);
  if (!encode_resources(writer))
    return false;
  encode_names(writer);
  return !context_is_halted(writer->context);
}

static void emit_section_header(sink *out, size_t offset, section_id id, const sink *section) {
  emit_byte(out, id | (section->alignment ? SECTION_IS_ALIGNED : 0));
  emit_number(out, sink_size(section));
  if (section->alignment) {
    emit_number(out, section->alignment);
    emit_padding(out, offset, section->alignment);
  }
}

static bool write_sections(encoder *writer, mica_write_fn write, void *user_data) {
  static const char producer[] = "Mica " MICA_VERSION;
  sink *header = &writer->piece;
  header->bytes.count = 0;
  emit_bytes(header, MICA_STR(MICA_BYTECODE_MAGIC));
  emit_number(header, writer->version);
  emit_bytes(header, MICA_BYTES(producer));
  size_t offset = 0;
  for (section_id id = 0; id < SECTION_COUNT; id++) {
    const sink *section = &writer->sections[id];
    if (id == SECTION_DIALECT_VERSION || (id == SECTION_PROPERTIES && writer->version < SINCE_PROPERTIES))
      continue;
    emit_section_header(header, offset, id, section);
    if (!sink_write(header, write, user_data) || !sink_write(section, write, user_data))
      return false;
    offset += sink_size(header) + sink_size(section);
    header->bytes.count = 0;
  }
  return true;
}

bool mica_op_write_bytecode(const mica_op *op, const mica_bytecode_options *options, mica_write_fn write,
                            void *user_data) {
  if (!USABLE(op) || !GIVEN(op_context(op), write))
    return false;
  mica_bytecode_options given;
  table_read(&given, sizeof given, options);
  encoder writer;
  encoder_begin(&writer, op_context(op), &given);
  const bool is_written = encode_sections(&writer, op) && write_sections(&writer, write, user_data);
  encoder_end(&writer);
  return is_written;
}

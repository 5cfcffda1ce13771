// A whole reading: the header, the sections, and the tables that are plain lists.
#include "read/decoder.h"

#include "definition/misspelling.h"
#include "ir/change.h"
#include "ir/storage.h"

#include <mica/builder.h>

// How many bytes the allowance has for each byte of the file.
enum { ALLOWANCE_FACTOR = 16 };

// The header

static bool decode_header(decoder *reader) {
  take_stretch(reader, strlen(MICA_BYTECODE_MAGIC));
  reader->version = reader->layouts.version = take_number(reader);
  const mica_str producer = {(const char *)reader->in.at, strnlen((const char *)reader->in.at, bytes_left(reader))};
  if (reader->version > MICA_BYTECODE_VERSION)
    return DECODE_FAIL(reader, "this is version {} of the bytecode, but the latest that Mica reads is {}",
                       reader->version, MICA_BYTECODE_VERSION);
  take_stretch(reader, producer.size + 1);
  return !reader->has_failed;
}

static bool find_sections(decoder *reader, stretch *sections) {
  while (bytes_left(reader)) {
    uint8_t id = *reader->in.at & ~SECTION_IS_ALIGNED;
    if (id >= SECTION_COUNT || sections[id].at)
      return DECODE_FAIL(reader, id < SECTION_COUNT ? "section {} comes twice" : "bytecode has no section {}", id);
    const stretch found = take_section(reader, &id);
    sections[id] = found;
  }
  for (section_id id = 0; id < SECTION_COUNT; id++) {
    const bool is_needed = id <= SECTION_OPS || (id == SECTION_PROPERTIES && reader->version >= SINCE_PROPERTIES);
    if (is_needed && !sections[id].at)
      return DECODE_FAIL(reader, "the file ends without its section {}", id);
    sections[id] = sections[id].at ? sections[id] : reader->in;
  }
  return !reader->has_failed;
}

// Tables

// The sizes come first, in reverse. Each counts a zero byte at the end of its string.
static bool decode_strings(decoder *reader, stretch section) {
  reader->in = section;
  const size_t count = take_count(reader);
  if (!(reader->strings = decoder_allocate(reader, &reader->arena, count, sizeof *reader->strings)))
    return false;
  for (size_t i = count; i--;) {
    const size_t size = take_count(reader);
    if (!size)
      return DECODE_FAIL(reader, "a string has no room for its zero byte");
    reader->in.end -= size;
    reader->strings[i] = (mica_str){(const char *)reader->in.end, size - 1};
  }
  reader->string_count = count;
  return expect_end(reader, "the list of the strings' sizes");
}

// A dialect's version is for hooks that upgrade its old files, which tables do not have.
static file_dialect decode_dialect(decoder *reader) {
  bool has_version = false;
  const mica_str name = string_at(reader, reader->version >= SINCE_DIALECT_VERSIONS ? take_flagged(reader, &has_version)
                                                                                    : take_number(reader));
  if (has_version)
    take_nested_section(reader, SECTION_DIALECT_VERSION);
  return (file_dialect){name, mica_str_is(name, "builtin")};
}

static void decode_op_names(decoder *reader) {
  const file_dialect *dialect = take_dialect(reader);
  for (size_t count = take_count(reader); count && !reader->has_failed; count--) {
    op_name name = {.dialect = dialect};
    const bool has_flag = reader->version >= SINCE_PROPERTIES;
    name.name = string_at(reader, has_flag ? take_flagged(reader, &name.was_registered) : take_number(reader));
    VECTOR_PUSH(reader->context, reader->op_names, name);
    if (context_is_halted(reader->context))
      decoder_adopt_failure(reader);
  }
}

static bool decode_dialects(decoder *reader, stretch section) {
  reader->in = section;
  const size_t count = take_count(reader);
  if (count >> DIALECT_BITS)
    return DECODE_FAIL(reader, "a file may name at most {} dialects", (1 << DIALECT_BITS) - 1);
  if (!(reader->dialects = decoder_allocate(reader, &reader->arena, count, sizeof *reader->dialects)))
    return false;
  for (; reader->dialect_count < count; reader->dialect_count++)
    reader->dialects[reader->dialect_count] = decode_dialect(reader);
  if (reader->version >= SINCE_OPTIONAL_LOCS)
    take_count(reader); // Of all op names.
  while (bytes_left(reader))
    decode_op_names(reader);
  return !reader->has_failed;
}

static bool decode_property_table(decoder *reader, stretch section) {
  reader->in = section;
  const size_t count = bytes_left(reader) ? take_count(reader) : 0;
  if (!(reader->properties = decoder_allocate(reader, &reader->arena, count, sizeof *reader->properties)))
    return false;
  for (; reader->property_count < count; reader->property_count++)
    reader->properties[reader->property_count] = (property_record){.bytes = take_stretch(reader, take_number(reader))};
  return expect_end(reader, "the table of properties");
}

static bool decode_sections(decoder *reader, mica_block *block) {
  stretch sections[SECTION_COUNT] = {0};
  if (!decode_header(reader) || !find_sections(reader, sections) ||
      !decode_strings(reader, sections[SECTION_STRINGS]) || !decode_dialects(reader, sections[SECTION_DIALECTS]) ||
      !decode_property_table(reader, sections[SECTION_PROPERTIES]) ||
      !decode_resources(reader, sections[SECTION_RESOURCE_SIZES], sections[SECTION_RESOURCES]) ||
      !decode_entry_tables(reader, sections[SECTION_ENTRY_SIZES], sections[SECTION_ENTRIES]))
    return false;
  reader->in = sections[SECTION_OPS];
  return decode_top_level(reader, block);
}

// Starting and ending

static void decoder_begin(decoder *reader, mica_context *context, const mica_source *source) {
  const uint8_t *start = (const uint8_t *)source->text.data;
  *reader = (decoder){.in = {start, start + source->text.size},
                      .context = context,
                      .thread = context_thread(context),
                      .arena = {.context = context},
                      .capture = mica_capture_begin(context),
                      .source = source,
                      .loc = mica_loc_file(mica_attr_string(context, mica_str_from(source->name)), 0, 0),
                      .allowance = EXPANSION_LIMIT + ALLOWANCE_FACTOR * source->text.size};
  reader->layouts = (layout_cache){.arena = &reader->arena, .layouts = mica_map_create(&reader->arena)};
  reader->coded = mica_map_create(&reader->arena);
}

static void decoder_end(decoder *reader) {
  mica_context *context = reader->context;
  const mica_str text = reader->source->text;
  source_release(reader->source, text.data, text.data + text.size);
  mica_capture_locate(reader->capture, reader->loc);
  mica_capture_end(reader->capture, true);
  VECTOR_FREE(context, reader->op_names);
  VECTOR_FREE(context, reader->resources);
  VECTOR_FREE(context, reader->values);
  VECTOR_FREE(context, reader->blocks);
  VECTOR_FREE(context, reader->parts);
  VECTOR_FREE(context, reader->use_orders);
  arena_clear(&reader->arena);
}

// No listener has heard of this IR, and no checkpoint could take it back, so under one it is left to the context.
static void erase_unfinished(thread_state *thread, mica_block *block) {
  const bool is_watched = thread->is_watched;
  thread->is_watched = false;
  if (!thread->checkpoints.count)
    change_erase_blocks(thread, &block, 1);
  thread->is_watched = is_watched;
}

mica_op *decode_file(mica_context *context, const mica_source *source, bool implies_module) {
  misspelling_check_awaited(context);
  decoder reader;
  decoder_begin(&reader, context, source);
  const mica_mark mark = arena_mark(&reader.thread->scratch);
  arena_take(&reader.thread->scratch, 1); // Or each entry that rewinds it would give back its only chunk.
  mica_block *block = block_allocate(reader.thread);
  const bool is_read = decode_sections(&reader, block) && !context_is_halted(context);
  mica_op *root = is_read ? root_of_file(block, implies_module, reader.loc) : NULL;
  if (root)
    mica_op_finish(root);
  else
    erase_unfinished(reader.thread, block);
  arena_rewind(&reader.thread->scratch, mark);
  decoder_end(&reader);
  return root;
}

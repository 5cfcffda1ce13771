// The tables of attributes and types. Entries refer to each other in any order, so each is decoded on first use. One is
// either text, or a code and then what that code of its dialect calls for.
#include "read/decoder.h"

#include "attr/location.h"

#include <stdlib.h>

// A type that stands as an attribute takes two entries.
enum { DEPTH_LIMIT = 2 * MICA_NESTING_LIMIT };

// The sizes come in runs that share a dialect.
static entry *decode_run(decoder *reader, entry *next, const entry *end, stretch *data) {
  const file_dialect *dialect = take_dialect(reader);
  const size_t count = take_count(reader);
  if (!dialect || count > (size_t)(end - next))
    return (void)DECODE_FAIL(reader, "there are more attributes and types than the file has counted"), NULL;
  const uint8_t *at = data->at;
  for (const entry *last = next + count; next < last; next++) {
    bool is_coded;
    const uint64_t size = take_flagged(reader, &is_coded);
    if (UNLIKELY(size > (size_t)(data->end - at)))
      return (void)DECODE_FAIL(reader, "an attribute or type of {} bytes passes the end of its section", size), NULL;
    *next = (entry){.start = at, .state = is_coded, .dialect = (size_t)(dialect - reader->dialects), .size = size};
    at += size;
  }
  data->at = at;
  return next;
}

bool decode_entry_tables(decoder *reader, stretch sizes, stretch data) {
  reader->in = sizes;
  const size_t attrs = take_count(reader), types = take_count(reader);
  entry *entries = decoder_allocate(reader, &reader->arena, attrs + types, sizeof *entries);
  for (entry *next = entries; !reader->has_failed && next < entries + attrs + types;)
    next = decode_run(reader, next, entries + attrs + types, &data);
  if (!expect_end(reader, "the list of attributes and types"))
    return false;
  reader->attrs = (entry_table){entries, attrs};
  reader->types = (entry_table){entries + attrs, types};
  return true;
}

// One entry

// Whether an entry that is yet to be read opens with this code of the builtin dialect, spelled in one byte.
static bool has_builtin_code(const decoder *reader, const entry *unread, attr_code code) {
  return unread->state == ENTRY_CODED && *unread->start == one_byte_number(code) &&
         reader->dialects[unread->dialect].is_builtin;
}

// NULL if there is no distinct attribute at `index`. The opaque text of an unknown dialect may have its numbers from
// another file, so no other entry is decoded: it might be one that holds the text.
static const mica_attr *find_distinct(decoder *reader, uint64_t index) {
  const entry *found = index < reader->attrs.count ? &reader->attrs.entries[index] : NULL;
  const bool is_distinct = found && (found->state == ENTRY_ATTR ? found->attr->kind == MICA_ATTR_DISTINCT
                                                                : has_builtin_code(reader, found, CODE_DISTINCT));
  return is_distinct ? attr_at(reader, index) : NULL;
}

// The distinct attributes that a text shares with other entries, as the parser keeps them, or NULL.
static mica_map *find_shared_distincts(decoder *reader, mica_str text) {
  const mica_str opening = MICA_STR("distinct[");
  const char *end = text.data + text.size;
  mica_map *shared = NULL;
  for (const char *at = text.data; (at = memmem(at, (size_t)(end - at), opening.data, opening.size));) {
    at += opening.size;
    const uint64_t number = strtoull(at, NULL, 10);
    const mica_attr *distinct = find_distinct(reader, number - FIRST_SHARED_DISTINCT);
    if (!distinct)
      continue;
    shared = shared ? shared : mica_map_create(&reader->thread->scratch);
    mica_map_set(shared, (const void *)(uintptr_t)(number + 1), distinct);
  }
  return shared;
}

static const mica_attr *decode_text(decoder *reader, bool is_type) {
  if (!bytes_left(reader) || reader->in.end[-1])
    return (void)DECODE_FAIL(reader, "the text of an attribute or type lacks its zero byte"), NULL;
  const mica_str text = {(const char *)reader->in.at, bytes_left(reader) - 1};
  mica_map *shared = find_shared_distincts(reader, text);
  const mica_attr *attr = reader->has_failed ? NULL : parse_lone(reader->context, text, is_type, shared);
  reader->in.at = attr ? reader->in.end : reader->in.at;
  return attr;
}

static const attr_schema *find_coded(decoder *reader, const file_dialect *named, bool is_type, uint64_t code) {
  const uint64_t owner = (uint64_t)(named - reader->dialects) << 1 | is_type;
  const void *key = code <= UINT32_MAX ? (const void *)(uintptr_t)((owner + 1) << 32 | code) : NULL;
  const attr_schema *schema = key ? mica_map_get(reader->coded, key) : NULL;
  if (schema)
    return schema;
  mica_dialect *dialect = registry_find_dialect(reader->context, named->name);
  schema = dialect ? schema_with_code(dialect, is_type, code) : NULL;
  if (schema && key)
    mica_map_set(reader->coded, key, schema);
  if (!schema)
    (void)DECODE_FAIL(reader, "{} of the dialect '{}' is in an encoding of its own, with the code {}, and {}",
                      is_type ? "a type" : "an attribute", named->name, code,
                      dialect ? "no table of that dialect has this code" : "that dialect is not registered");
  return schema;
}

static const mica_attr *decode_coded(decoder *reader, const file_dialect *dialect, bool is_type) {
  const uint64_t code = take_number(reader);
  if (dialect->is_builtin)
    return is_type ? as_attr(decode_builtin_type(reader, code)) : decode_builtin_attr(reader, code);
  const attr_schema *schema = find_coded(reader, dialect, is_type, code);
  return schema ? decode_parameters(reader, schema) : NULL;
}

typedef struct entry_reading {
  decoder *reader;
  entry unread;
  bool is_type;
  const mica_attr *attr;
} entry_reading;

static bool decode_entry(void *data) {
  entry_reading *reading = data;
  decoder *reader = reading->reader;
  const mica_mark mark = arena_mark(&reader->thread->scratch);
  reader->in = (stretch){reading->unread.start, reading->unread.start + reading->unread.size};
  reading->attr = reading->unread.state == ENTRY_TEXT
                      ? decode_text(reader, reading->is_type)
                      : decode_coded(reader, &reader->dialects[reading->unread.dialect], reading->is_type);
  arena_rewind(&reader->thread->scratch, mark);
  if (!reading->attr || context_is_halted(reader->context))
    return decoder_adopt_failure(reader);
  if (reader->weight > EXPANSION_LIMIT + reader->source->text.size)
    return DECODE_FAIL(reader, "an attribute or type expands to more than {} MiB", EXPANSION_LIMIT >> 20);
  return expect_end(reader, "an attribute or type");
}

static void settle(entry *read, const mica_attr *attr, uint64_t weight) {
  read->size = attr_prints_as_alias(attr) ? 1 : weight;
  read->state = attr->kind == MICA_ATTR_LOCATION ? ENTRY_LOC : ENTRY_ATTR;
  if (read->state == ENTRY_LOC)
    read->loc = mica_attr_as_loc(attr);
  else
    read->attr = attr;
}

static NOINLINE bool resolve(decoder *reader, entry *wanted, bool is_type) {
  if (wanted->state == ENTRY_OPEN)
    return DECODE_FAIL(reader, "an attribute or type holds itself");
  if (reader->depth > DEPTH_LIMIT)
    return DECODE_FAIL(reader, "types, attributes and locations nest at most {} deep", MICA_NESTING_LIMIT);
  entry_reading reading = {reader, *wanted, is_type, NULL};
  const stretch resume = reader->in;
  const uint64_t outer_weight = reader->weight;
  reader->weight = wanted->size;
  wanted->state = ENTRY_OPEN;
  reader->depth++;
  const bool is_read = !reader->has_failed && mica_descend(decode_entry, &reading);
  reader->depth--;
  if (is_read)
    settle(wanted, reading.attr, reader->weight);
  reader->weight = outer_weight;
  reader->in = (stretch){is_read ? resume.at : resume.end, resume.end};
  return is_read;
}

// References

static const entry *entry_at(decoder *reader, bool is_type, uint64_t index) {
  const entry_table *table = is_type ? &reader->types : &reader->attrs;
  if (!check_index(reader, is_type ? "type" : "attribute", index, table->count))
    return NULL;
  entry *found = &table->entries[index];
  if (found->state < ENTRY_ATTR && !resolve(reader, found, is_type))
    return NULL;
  reader->weight += found->size;
  return found;
}

NOINLINE const mica_type *decode_type_at(decoder *reader, uint64_t index) {
  const entry *found = entry_at(reader, true, index);
  return found ? as_type(found->attr) : NULL;
}

const mica_attr *attr_at(decoder *reader, uint64_t index) {
  const entry *found = entry_at(reader, false, index);
  return !found ? NULL : found->state == ENTRY_LOC ? mica_loc_as_attr(reader->context, found->loc) : found->attr;
}

FLATTEN const mica_attr *take_attr(decoder *reader) {
  return attr_at(reader, take_number(reader));
}

NOINLINE const mica_attr *take_attr_of_kind(decoder *reader, mica_attr_kind kind, const char *what) {
  const mica_attr *attr = take_attr(reader);
  return !attr || attr->kind == kind || DECODE_FAIL(reader, "expected {}, but found {}", what, attr) ? attr : NULL;
}

const mica_attr *take_name(decoder *reader) {
  const mica_attr *name = take_attr_of_kind(reader, MICA_ATTR_STRING, "a string");
  return !name || !name->child_count || DECODE_FAIL(reader, "the name {} cannot have a type", name) ? name : NULL;
}

const mica_attr **take_list(decoder *reader, const mica_attr *(*take)(decoder *reader), size_t *count) {
  *count = take_count(reader);
  const mica_attr **items = decoder_allocate(reader, &reader->thread->scratch, *count, sizeof *items);
  for (size_t i = 0; i < *count && !reader->has_failed; i++)
    items[i] = take(reader);
  return reader->has_failed ? NULL : items;
}

// Locations

static NOINLINE mica_loc any_loc_at(decoder *reader, uint64_t index) {
  const entry *found = entry_at(reader, false, index);
  if (found && found->state != ENTRY_LOC)
    return DECODE_FAIL(reader, "expected a location, but found {}", found->attr);
  return found ? found->loc : MICA_LOC_UNKNOWN;
}

static NOINLINE bool note_file(decoder *reader, const entry *file) {
  if (file->state != ENTRY_ATTR || file->attr->kind != MICA_ATTR_STRING || file->attr->child_count)
    return false;
  reader->last_file = file;
  reader->last_file_number = loc_file_number(file->attr);
  return true;
}

// Nearly every op has a position in a file to itself. One whose file has been read is packed straight from its bytes,
// and never becomes an attribute.
static bool pack_position(decoder *reader, entry *unread) {
  if (!has_builtin_code(reader, unread, CODE_FILE_LOC))
    return false;
  const uint8_t *at = unread->start + 1;
  const uint64_t index = pass_number(&at), line = pass_number(&at), column = pass_small_number(&at);
  if (at != unread->start + unread->size || index >= reader->attrs.count || (line | column) > UINT32_MAX)
    return false;
  const entry *file = &reader->attrs.entries[index];
  if (file != reader->last_file && !note_file(reader, file))
    return false;
  unread->loc = loc_in_file(file->attr, reader->last_file_number, (uint32_t)line, (uint32_t)column);
  unread->state = ENTRY_LOC;
  return true;
}

bool find_loc(decoder *reader, uint64_t index, mica_loc *loc) {
  entry *wanted = index < reader->attrs.count ? &reader->attrs.entries[index] : NULL;
  if (!wanted || (wanted->state != ENTRY_LOC && !pack_position(reader, wanted)))
    return false;
  *loc = wanted->loc;
  return true;
}

mica_loc take_loc(decoder *reader) {
  const uint64_t index = take_number(reader);
  mica_loc loc;
  if (!find_loc(reader, index, &loc))
    return any_loc_at(reader, index);
  reader->weight += reader->attrs.entries[index].size;
  return loc;
}

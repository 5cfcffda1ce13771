// Gives indices to all that is referred to, and writes the tables of attributes, types, names and properties.
#include "write/encoder.h"

#include "attrs/attrs.h"

// Indices

uint64_t index_in(numbering *table, const void *item) {
  uintptr_t index = (uintptr_t)mica_map_get(table->indices, item);
  if (!index) {
    mica_list_push(table->items, item);
    mica_map_set(table->indices, item, (const void *)(index = mica_list_count(table->items)));
  }
  return index - 1;
}

uint64_t index_of_text(mica_string_map *table, mica_str text) {
  uintptr_t index = (uintptr_t)mica_string_map_get(table, text);
  if (!index)
    mica_string_map_set(table, text, (const void *)(index = mica_string_map_count(table) + 1));
  return index - 1;
}

// A packed location stands for itself in the table, and so need not become an attribute.
uint64_t attr_index(encoder *writer, const mica_attr *attr) {
  const mica_loc loc = mica_attr_as_loc(attr);
  return index_in(&writer->attrs, loc ? (const void *)(uintptr_t)loc : attr);
}

void emit_attr(encoder *writer, sink *out, const mica_attr *attr) {
  emit_number(out, attr_index(writer, attr));
}

void emit_loc(encoder *writer, sink *out, mica_loc loc) {
  const void *item = loc ? (const void *)(uintptr_t)loc : mica_loc_as_attr(writer->context, loc);
  emit_number(out, index_in(&writer->attrs, item));
}

void emit_type(encoder *writer, sink *out, const mica_type *type) {
  emit_number(out, index_in(&writer->types, type));
}

void emit_string(encoder *writer, sink *out, mica_str text) {
  emit_number(out, index_of_text(writer->strings, text));
}

static void emit_runs(sink *out, const dialect_rows *rows) {
  for (size_t start = 0, end = 0; start < rows->count; start = end) {
    while (end < rows->count && rows->items[end].dialect == rows->items[start].dialect)
      end++;
    emit_number(out, rows->items[start].dialect);
    emit_number(out, end - start);
    for (size_t i = start; i < end; i++)
      emit_number(out, rows->items[i].number);
  }
}

// What comes before the first dot. A name that ends there is a dialect's name as a whole.
static mica_str dialect_of(mica_str name) {
  const char *dot = memchr(name.data, '.', name.size);
  return dot && dot + 1 < name.data + name.size ? (mica_str){name.data, (size_t)(dot - name.data)} : name;
}

// Attributes and types

// The distinct attributes and the resources that a text mentions need their places in the tables too.
static const mica_attr *enter_mentioned(const mica_attr *part, void *data) {
  encoder *writer = data;
  if (part->kind == MICA_ATTR_DISTINCT)
    mica_map_set(writer->distinct_numbers, part,
                 (const void *)(uintptr_t)(FIRST_SHARED_DISTINCT + attr_index(writer, part) + 1));
  if (part->kind == MICA_ATTR_DENSE_RESOURCE)
    index_in(&writer->resources, part->children[1]);
  return part->contents & CONTENT_ALIAS ? NULL : part;
}

static bool emit_piece_of_text(mica_str text, void *data) {
  sink *out = data;
  emit_bytes(out, text);
  return !context_is_halted(out->context);
}

static void encode_text(encoder *writer, sink *out, const mica_attr *attr) {
  mica_attr_substitute(attr, enter_mentioned, writer);
  mica_printer printer;
  printer_open(&printer, writer->context, NULL, emit_piece_of_text, out);
  printer.serials = writer->distinct_numbers;
  print_attr(&printer, attr, TYPE_ALWAYS);
  printer_close(&printer);
  emit_byte(out, 0);
}

// Returns whether it has a code, and sets its dialect unless that is the builtin one.
static bool encode_entry(encoder *writer, sink *out, const void *item, bool is_type, mica_str *dialect) {
  const mica_attr *attr = item;
  if (loc_is_packed((uintptr_t)item))
    return encode_loc(writer, out, (uintptr_t)item), true;
  const bool is_type_attr = !is_type && attr->kind == MICA_ATTR_TYPE;
  if (attr->class->schema && !is_type_attr) {
    *dialect = dialect_of(attr->class->schema->name);
    if (encode_parameters(writer, out, attr))
      return true;
  } else if (is_type ? encode_builtin_type(writer, out, as_type(attr)) : encode_builtin_attr(writer, out, attr)) {
    return true;
  }
  if (attr->kind == MICA_ATTR_OPAQUE || attr->type_kind == MICA_TYPE_OPAQUE)
    *dialect = attr_str(attr->children[0]);
  encode_text(writer, out, attr);
  return false;
}

// Writes those that have no row yet. Returns whether there were any.
static bool encode_new_entries(encoder *writer, sink *out, bool is_type, dialect_rows *rows) {
  const mica_list *items = is_type ? writer->types.items : writer->attrs.items;
  const uint64_t builtin = index_of_text(writer->dialects, MICA_STR("builtin"));
  const size_t first = rows->count;
  while (rows->count < mica_list_count(items) && !context_is_halted(writer->context)) {
    const size_t start = sink_size(out);
    mica_str name = {0};
    const bool is_coded = encode_entry(writer, out, mica_list_at(items, rows->count), is_type, &name);
    const uint64_t dialect = name.data ? index_of_text(writer->dialects, name) : builtin;
    VECTOR_PUSH(writer->context, *rows, (dialect_row){dialect, (sink_size(out) - start) << 1 | is_coded});
  }
  return rows->count > first;
}

void encode_entries(encoder *writer) {
  sink *data = &writer->sections[SECTION_ENTRIES], *sizes = &writer->sections[SECTION_ENTRY_SIZES];
  sink types = {.context = writer->context};
  dialect_rows attr_rows = {0}, type_rows = {0};
  do
    encode_new_entries(writer, data, false, &attr_rows);
  while (encode_new_entries(writer, &types, true, &type_rows));
  emit_bytes(data, sink_text(&types));
  emit_number(sizes, attr_rows.count);
  emit_number(sizes, type_rows.count);
  emit_runs(sizes, &attr_rows);
  emit_runs(sizes, &type_rows);
  sink_free(&types);
  VECTOR_FREE(writer->context, attr_rows);
  VECTOR_FREE(writer->context, type_rows);
}

// Names and properties

static dialect_row name_row(encoder *writer, const mica_op_kind *kind) {
  const mica_str dialect = dialect_of(kind->name);
  const size_t skipped = dialect.size + (dialect.size < kind->name.size);
  uint64_t number = index_of_text(writer->strings, (mica_str){kind->name.data + skipped, kind->name.size - skipped});
  if (writer->version >= SINCE_PROPERTIES)
    number = number << 1 | !kind_has(kind, MICA_TRAIT_UNREGISTERED);
  return (dialect_row){index_of_text(writer->dialects, dialect), number};
}

static void encode_dialects(encoder *writer, sink *out) {
  dialect_rows rows = {0};
  for (size_t i = 0; i < mica_list_count(writer->kinds.items); i++)
    VECTOR_PUSH(writer->context, rows, name_row(writer, mica_list_at(writer->kinds.items, i)));
  emit_number(out, mica_string_map_count(writer->dialects));
  for (const mica_string_entry *it = mica_string_map_first(writer->dialects); it; it = mica_string_entry_next(it))
    emit_number(out, index_of_text(writer->strings, it->key) << (writer->version >= SINCE_DIALECT_VERSIONS));
  if (writer->version >= SINCE_OPTIONAL_LOCS)
    emit_number(out, rows.count);
  emit_runs(out, &rows);
  VECTOR_FREE(writer->context, rows);
}

static void encode_strings(encoder *writer, sink *out) {
  mica_list *entries = mica_list_create(writer->arena);
  for (const mica_string_entry *it = mica_string_map_first(writer->strings); it; it = mica_string_entry_next(it))
    mica_list_push(entries, it);
  const mica_string_entry *const *strings = mica_list_items(entries);
  const size_t count = mica_list_count(entries);
  emit_number(out, count);
  for (size_t i = count; i--;)
    emit_number(out, strings[i]->key.size + 1);
  for (size_t i = 0; i < count; i++)
    emit_constant(out, (mica_str){strings[i]->key.data, strings[i]->key.size + 1});
}

static void encode_records(encoder *writer, sink *out) {
  emit_number(out, mica_string_map_count(writer->records));
  for (const mica_string_entry *it = mica_string_map_first(writer->records); it; it = mica_string_entry_next(it)) {
    emit_number(out, it->key.size);
    emit_bytes(out, it->key);
  }
}

void encode_names(encoder *writer) {
  encode_records(writer, &writer->sections[SECTION_PROPERTIES]);
  encode_dialects(writer, &writer->sections[SECTION_DIALECTS]);
  encode_strings(writer, &writer->sections[SECTION_STRINGS]);
}

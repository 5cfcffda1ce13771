// The text of an open file. Everything else counts bytes, and only here do they become lines and columns, by binary
// search, so that a long line costs no more than a short one.
#include "document.h"

#include "unicode.h"

#include <string.h>

enum { LONGEST_TEXT = 1 << 30 };

#define SPLIT_MARKER "// -----"

// The text

// A change forgets the lines after it, and they are found again only as far as they are needed. So the thousands of
// changes that an editor sends after formatting do not each scan the whole text.
static void find_lines(const document *file, size_t last_line) {
  const mica_str text = mica_buffer_text(file->text);
  uint32_t at = file->line_starts->items[file->line_starts->count - 1];
  for (; at < text.size && file->line_starts->count <= last_line; at++)
    if (text.data[at] == '\n' || (text.data[at] == '\r' && text.data[at + 1] != '\n'))
      MICA_VECTOR_PUSH(file->line_starts, at + 1);
}

// A line that starts at `offset` goes too, since a change there may join a CR and an LF.
static void forget_lines(document *file, uint32_t offset) {
  while (file->line_starts->count > 1 && file->line_starts->items[file->line_starts->count - 1] >= offset)
    file->line_starts->count--;
}

static void find_wide_characters(document *file) {
  const mica_str text = mica_buffer_text(file->text);
  file->wide_characters->count = 0;
  for (uint32_t at = 0, surplus = 0; !file->counts_bytes && at < text.size; at++) {
    const uint32_t size = utf8_size(text.data[at]);
    if (size > 1) {
      surplus += size - utf16_size(text.data[at]);
      MICA_VECTOR_PUSH(file->wide_characters, {at + size, surplus});
    }
  }
}

document *document_create(json_t *uri, bool counts_bytes) {
  mica_arena *arena = mica_arena_create(NULL);
  document *file = MICA_NEW(arena, document, 1);
  *file = (document){arena,
                     json_incref(uri),
                     .counts_bytes = counts_bytes,
                     .is_stale = true,
                     .text = mica_buffer_create(arena),
                     .line_starts = mica_vector_create(arena),
                     .wide_characters = mica_vector_create(arena),
                     .parts = mica_list_create(arena)};
  MICA_VECTOR_PUSH(file->line_starts, 0);
  return file;
}

void document_destroy(document *file) {
  if (!file)
    return;
  for (part *known; (known = mica_list_pop(file->parts));)
    part_destroy(known);
  json_decref(file->uri);
  mica_arena_destroy(file->arena);
}

static void splice(mica_buffer *buffer, extent at, mica_str text) {
  const size_t tail = mica_buffer_text(buffer).size - at.end;
  char *data = mica_buffer_extend(buffer, text.size) - tail - at.end;
  memmove(data + at.start + text.size, data + at.end, tail);
  memcpy(data + at.start, text.data, text.size);
  mica_buffer_truncate(buffer, at.start + text.size + tail);
}

bool document_change(document *file, json_t *change) {
  json_t *range = json_object_get(change, "range");
  const mica_str text = string_of(json_object_get(change, "text"));
  const size_t size = mica_buffer_text(file->text).size;
  extent at = {0, (uint32_t)size};
  if (range && !json_is_null(range) &&
      !(document_offset(file, json_object_get(range, "start"), &at.start) &&
        document_offset(file, json_object_get(range, "end"), &at.end) && at.start <= at.end))
    return false;
  if (!text.data || size + text.size > LONGEST_TEXT)
    return false;
  splice(file->text, at, text);
  forget_lines(file, at.start);
  file->is_stale = true;
  return true;
}

// Parts

// A longer row of dashes is only a comment.
static bool opens_part(const char *line) {
  return *line == '/' && strncmp(line, SPLIT_MARKER, strlen(SPLIT_MARKER)) == 0 && line[strlen(SPLIT_MARKER)] != '-';
}

static void add_part(document *file, workspace *work, mica_string_map *earlier, extent at) {
  const mica_str text = text_at(mica_buffer_text(file->text), at);
  part *known = mica_string_map_set(earlier, text, NULL);
  known = known ? known : part_read(work, text);
  known->offset = at.start;
  mica_list_push(file->parts, known);
}

void document_read(document *file, workspace *work) {
  const mica_str text = mica_buffer_text(file->text);
  mica_arena *arena = mica_arena_create(NULL);
  mica_string_map *earlier = mica_string_map_create(arena);
  for (part *known, *twin; (known = mica_list_pop(file->parts));)
    if ((twin = mica_string_map_set(earlier, known->text, known)))
      part_destroy(twin);
  find_lines(file, SIZE_MAX);
  find_wide_characters(file);
  uint32_t start = 0;
  for (size_t line = 1; line < file->line_starts->count; line++) {
    const uint32_t next = file->line_starts->items[line];
    if (opens_part(text.data + next)) {
      add_part(file, work, earlier, (extent){start, next});
      start = next;
    }
  }
  add_part(file, work, earlier, (extent){start, (uint32_t)text.size});
  for (const mica_string_entry *left = mica_string_map_first(earlier); left; left = mica_string_entry_next(left))
    part_destroy(left->value);
  mica_arena_destroy(arena);
  file->is_stale = false;
}

const part *document_part_at(const document *file, uint32_t offset) {
  size_t index = mica_list_count(file->parts) - 1;
  while (((const part *)mica_list_at(file->parts, index))->offset > offset)
    index--;
  return mica_list_at(file->parts, index);
}

// Positions

// How many items are at most `offset`, of sorted ones that each open with an offset.
static uint32_t count_up_to(const void *items, size_t count, size_t stride, uint32_t offset) {
  size_t low = 0, high = count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (*(const uint32_t *)((const char *)items + middle * stride) <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return (uint32_t)low;
}

static uint32_t units_before(const document *file, uint32_t offset) {
  const wide_character *wide = file->wide_characters->items;
  const uint32_t count = count_up_to(wide, file->wide_characters->count, sizeof *wide, offset);
  return offset - (count ? wide[count - 1].surplus : 0);
}

position document_position(const document *file, uint32_t offset) {
  const uint32_t *starts = file->line_starts->items;
  const uint32_t line = count_up_to(starts, file->line_starts->count, sizeof *starts, offset) - 1;
  return (position){line, units_before(file, offset) - units_before(file, starts[line])};
}

bool document_offset(const document *file, json_t *where, uint32_t *offset) {
  const mica_str text = mica_buffer_text(file->text);
  json_int_t line, column;
  if (json_unpack(where, "{sI sI}", "line", &line, "character", &column) != 0 || line < 0 || column < 0)
    return false;
  find_lines(file, (size_t)line);
  uint32_t at = (size_t)line < file->line_starts->count ? file->line_starts->items[line] : (uint32_t)text.size;
  for (; column > 0 && at < text.size && text.data[at] != '\n' && text.data[at] != '\r'; at += utf8_size(text.data[at]))
    column -= file->counts_bytes ? utf8_size(text.data[at]) : utf16_size(text.data[at]);
  *offset = at;
  return true;
}

json_t *document_range(const document *file, const part *known, extent at) {
  const position start = document_position(file, known->offset + at.start);
  const position end = document_position(file, known->offset + at.end);
  return json_pack("{s{sisi} s{sisi}}", "start", "line", (int)start.line, "character", (int)start.column, "end", "line",
                   (int)end.line, "character", (int)end.column);
}

json_t *document_location(const document *file, const part *known, extent at) {
  return json_pack("{sO so}", "uri", file->uri, "range", document_range(file, known, at));
}

json_t *document_edit(const document *file, const part *known, extent at, mica_str text) {
  return json_pack("{so so}", "range", document_range(file, known, at), "newText", string_json(text));
}

// A file that the editor has open: its text, its parts, and the protocol's positions in it.
#ifndef MICA_LSP_DOCUMENT_H
#define MICA_LSP_DOCUMENT_H

#include "part.h"

#include <jansson.h>

// Where a character that is not ASCII ends, and by how much bytes outnumber UTF-16 code units up to there.
typedef struct wide_character {
  uint32_t end, surplus;
} wide_character;

typedef struct document {
  mica_arena *arena;
  json_t *uri;
  json_int_t version;
  bool counts_bytes; // Columns are in UTF-8, and not in UTF-16.
  bool is_stale;     // The parts and wide characters are those of an earlier text, and the last lines may be missing.
  mica_buffer *text;
  MICA_VECTOR(uint32_t) * line_starts;
  MICA_VECTOR(wide_character) * wide_characters;
  mica_list *parts;
} document;

typedef struct position {
  uint32_t line, column;
} position;

// An empty document.
document *document_create(json_t *uri, bool counts_bytes);
// NULL is ignored.
void document_destroy(document *file);
// Replaces a `range` by a `text`, or with no range everything. False, with nothing changed, if that is malformed.
bool document_change(document *file, json_t *change);
// Reads the parts whose text has changed. There is always at least one.
void document_read(document *file, workspace *work);

// The document must not be stale.
position document_position(const document *file, uint32_t offset);
// Reads a position. One past the end of its line or of the text stands for that end. False if it is malformed.
bool document_offset(const document *file, json_t *where, uint32_t *offset);
// The part that holds an offset.
const part *document_part_at(const document *file, uint32_t offset);

// Each gives new JSON for some bytes of a part: a range, a location, or an edit that replaces them.
json_t *document_range(const document *file, const part *known, extent at);
json_t *document_location(const document *file, const part *known, extent at);
json_t *document_edit(const document *file, const part *known, extent at, mica_str text);

#endif

// What is known of one part of a file: the text between two `// -----`, or all of it. It is plain data that outlives
// the context in which it was read, and its offsets count from its own start, so it lasts until its own text changes.
#ifndef MICA_LSP_PART_H
#define MICA_LSP_PART_H

#include "driver/workspace.h"
#include "token.h"

#include <mica/container.h>
#include <mica/memory.h>
#include <mica/reading.h>

#define NOWHERE UINT32_MAX

// The most bytes of a type or definition that are shown.
enum { LONGEST_QUOTE = 1000 };

// A value, block, symbol, alias or op's name, in one place.
typedef struct name {
  extent at;
  mica_mention_kind kind;
  uint32_t definition; // Where the name that defines it starts, which may be this one, or NOWHERE.
  extent scope;        // Of a definition: the region in which it can be used.
  const char *detail;  // Of a definition, its type if it has one. Of an op's name, that in full.
} name;

// An op that defines a symbol.
typedef struct symbol {
  extent whole, name_at;
  const char *op_name, *type;
  bool is_function, is_table;
} symbol;

// A diagnostic. Its notes come after it.
typedef struct problem {
  extent at;
  mica_severity severity;
  mica_str message;
} problem;

// An op, label, alias or closing brace, and how many levels to indent it by if it opens a line.
typedef struct anchor {
  uint32_t start, depth;
} anchor;

typedef struct part {
  mica_arena *arena;
  mica_str text;
  uint32_t offset;               // In its file.
  bool is_parsed;                // Otherwise some names may be missing.
  MICA_VECTOR(name) * names;     // In the order of the text.
  MICA_VECTOR(symbol) * symbols; // Each after those that it holds.
  MICA_VECTOR(problem) * problems;
  MICA_VECTOR(anchor) * anchors;
} part;

// Parses and verifies a copy of `text`. The workspace gets a new session and context, and keeps them.
part *part_read(workspace *work, mica_str text);
void part_destroy(part *known);

// The name that a cursor touches, or NULL.
const name *part_name_at(const part *known, uint32_t offset);
// The name that defines another, or NULL. `used` may be NULL too.
const name *part_definition(const part *known, const name *used);

static inline bool name_is_definition(const name *entry) {
  return entry->definition == entry->at.start;
}

#endif

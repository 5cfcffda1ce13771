// The outline of a dialect file: its entries and their members, as text that has not been given a meaning yet.
#ifndef MICA_DIALECT_FILE_OUTLINE_H
#define MICA_DIALECT_FILE_OUTLINE_H

#include <mica/core.h>

// All these strings end with a zero byte, and lie in the outline's `text` where they did in the file.
typedef struct member {
  const char *key, *value;
} member;

typedef struct entry {
  const char *kind;    // NULL for a rule.
  const char *name;    // Or the whole rule.
  const char *summary; // May be NULL.
  MICA_VECTOR(member) * members;
} entry;

typedef struct outline {
  mica_arena *arena;
  const mica_attr *file; // Its name.
  uint32_t first_line;
  mica_str original;
  char *text; // A copy, with comments blanked and zero bytes put in.
  MICA_VECTOR(entry) * entries;
} outline;

// Returns false after a diagnostic.
bool outline_read(outline *read, mica_arena *arena, const mica_source *source);
// Where a character of `text` is in the file.
mica_loc outline_loc(const outline *file, const char *at);

// Whether an entry is a table of this kind.
bool entry_is(const entry *table, const char *kind);
// The value of a member, or NULL.
const char *entry_member(const entry *table, const char *key);

#define OUTLINE_ERROR(file, at, ...)                                                                                   \
  MICA_ERROR_AT(mica_arena_context((file)->arena), outline_loc(file, at), __VA_ARGS__)

#endif

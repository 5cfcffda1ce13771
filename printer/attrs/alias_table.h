// What the rehearsal has met, and the groups that the aliases of those things fall into.
//
// MLIR orders aliases by how deeply others nest in them, types before attributes, then by stem, and then as they were
// met. Those that agree in the first three form a group, so there is no need to sort the aliases, of which there may be
// one for each op.
#ifndef MICA_ATTRS_ALIAS_TABLE_H
#define MICA_ATTRS_ALIAS_TABLE_H

#include "attrs/alias.h"

// An attribute's address, or a `mica_loc`, so that a packed location need not become an attribute.
typedef uint64_t alias_key;

typedef struct alias_stem {
  mica_str text; // Padded.
  uint32_t used;
  mica_map *groups; // By depth and sort.
} alias_stem;

typedef struct alias_group {
  alias_stem *stem;
  uint32_t depth;
  bool is_type;
  VECTOR(uint32_t) members;
} alias_group;

// Something that was visited. It may have no alias itself, but hold what does.
typedef struct alias_entry {
  alias_key key;
  uint32_t older;      // The next entry in its bucket. Here entries count from one.
  uint32_t number;     // What follows its stem, once all is visited.
  uint32_t group : 31; // From one, or zero if it has no alias.
  uint32_t is_deferred : 1;
  union {
    uint32_t depth;
    uint32_t rank; // Its place among the definitions, once all is visited.
  };
} alias_entry;

typedef struct aliases {
  mica_context *context;
  mica_arena *arena;
  VECTOR(alias_entry) entries;
  uint32_t *buckets; // At least twice as many as there are entries.
  size_t bucket_count;
  VECTOR(alias_group) groups;
  mica_map *stems; // By their text as a string attribute.
  alias_stem *loc_stem;
  uint32_t file_group;          // That of file locations, once there is one.
  VECTOR(uint32_t) definitions; // The entries that have aliases, by rank, once all is visited.
  size_t defined_count;         // How many of those come before the text that is being written.
  size_t next_op_entry; // The entry that the next op is likely to have, since most have a location of their own.
} aliases;

static inline alias_key key_of(const mica_attr *attr) {
  return attr->kind == MICA_ATTR_LOCATION ? mica_attr_as_loc(attr) : (uintptr_t)attr;
}

// NULL for a location that is no attribute.
static inline const mica_attr *attr_of(alias_key key) {
  return loc_is_packed(key) ? NULL : (const mica_attr *)(uintptr_t)key;
}

// NULL if it was not visited.
alias_entry *alias_find(const aliases *table, alias_key key);

#endif

// How the properties of an op, or the parameters of a dialect's type or attribute, lie in bytecode. The file does not
// say, so it follows from their table, by the rules that MLIR's generated code has.
#ifndef MICA_BYTECODE_LAYOUT_H
#define MICA_BYTECODE_LAYOUT_H

#include "encoding.h"

#include "definition/constraint.h"
#include "definition/schema.h"

typedef enum storage {
  STORE_ATTR,
  STORE_OPTIONAL_ATTR, // With a flag that says whether it is there.
  STORE_TYPE,
  STORE_BOOL,
  STORE_NUMBER,
  STORE_NONZERO_NUMBER, // Zero if it is absent.
  STORE_OPTIONAL_NUMBER,
  STORE_STRING,
  STORE_SEGMENTS, // Numbers, of which the zeros may be left out.
  STORE_UNKNOWN,  // A native property whose constraint does not tell what data it is.
} storage;

typedef struct stored_field {
  const field *field;
  storage how;
  bool is_guarded;          // A bool comes first, and nothing follows if that is false.
  bool is_list;             // A count, and then that many items that are stored so.
  constraint_summary value; // Of the field, or of an item of an array.
  size_t segment_count;
} stored_field;

typedef struct field_layout {
  size_t count;
  stored_field fields[];
} field_layout;

// The layouts that one file has needed so far.
typedef struct layout_cache {
  mica_arena *arena;
  mica_map *layouts;
  uint64_t version;
} layout_cache;

const field_layout *layout_of_properties(layout_cache *cache, const mica_op_kind *kind);
// For a schema that has a code.
const field_layout *layout_of_parameters(layout_cache *cache, const attr_schema *schema);

// NULL if instances are stored as text.
const mica_bytecode_interface *schema_bytecode(const attr_schema *schema);
// The type or attribute of a dialect that has this code, or NULL.
const attr_schema *schema_with_code(mica_dialect *dialect, bool is_type, uint64_t code);

#endif

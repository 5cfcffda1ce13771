// The state of one writing of bytecode.
//
// The ops are walked once. Whatever they refer to takes the next index of its table when it is first met, and the
// tables are written afterwards. An attribute that is written may add more to the end of its table, so there is no
// recursion.
#ifndef MICA_WRITE_ENCODER_H
#define MICA_WRITE_ENCODER_H

#include "layout.h"
#include "write/sink.h"

#include "ir/tags.h"

#include <mica/container.h>

// Pointers, or packed locations, in the order that they were met.
typedef struct numbering {
  mica_map *indices; // From one.
  mica_list *items;
} numbering;

// What a table says of one op name or entry. The file has them in runs that share a dialect.
typedef struct dialect_row {
  uint64_t dialect, number;
} dialect_row;

typedef VECTOR(dialect_row) dialect_rows;

typedef struct encoder {
  mica_context *context;
  mica_arena *arena;
  uint64_t version;
  bool elides_resources;
  layout_cache layouts;
  sink sections[SECTION_COUNT];
  sink piece; // Of one record or list, whose size or count must come first.

  mica_string_map *strings, *dialects, *records; // Each to its index, from one.
  numbering kinds, attrs, types, resources;
  mica_map *distinct_numbers; // As the printer keeps them.

  tagger tags;                       // A value's place in `values`, and a block's in its region.
  VECTOR(const mica_value *) values; // Those of the regions that are open.
  size_t first_visible;              // The first of them inside the nearest isolated op.
  mica_map *op_numbers;              // In pre-order, from one, of the ops that have operands.
} encoder;

// Indices: tables.c

uint64_t index_in(numbering *table, const void *item);
uint64_t index_of_text(mica_string_map *table, mica_str text);
uint64_t attr_index(encoder *writer, const mica_attr *attr);
void emit_attr(encoder *writer, sink *out, const mica_attr *attr);
void emit_type(encoder *writer, sink *out, const mica_type *type);
void emit_loc(encoder *writer, sink *out, mica_loc loc);
void emit_string(encoder *writer, sink *out, mica_str text);

// The sections, in the order that they must be made. Those that return false have reported why.

bool encode_ops(encoder *writer, const mica_op *root); // ops.c
void encode_entries(encoder *writer);                  // tables.c
bool encode_resources(encoder *writer);                // resources.c
void encode_names(encoder *writer);                    // tables.c

// Each writes a code and what follows it, or nothing if it returns false and the thing must be text.

bool encode_builtin_attr(encoder *writer, sink *out, const mica_attr *attr); // attributes.c
void encode_loc(encoder *writer, sink *out, mica_loc loc);
bool encode_builtin_type(encoder *writer, sink *out, const mica_type *type); // types.c
bool encode_parameters(encoder *writer, sink *out, const mica_attr *attr);   // fields.c

// Parts of ops

// Writes the references to an op's dictionary and properties, and adds to `mask`. False after a diagnostic.
bool encode_op_attrs(encoder *writer, sink *out, const mica_op *op, uint8_t *mask); // fields.c

void number_users(encoder *writer, const mica_op *root); // use_order.c
// Writes the orders of the values' uses, unless none needs that. Returns whether it did.
bool encode_use_orders(encoder *writer, sink *out, const mica_value *const *values, size_t count);

#endif

// How locations are laid out. A packed one is, from the top, a file's number, a line, a column and a set bit.
//
// As an attribute a location has a `loc_layout` for bytes, and these children, with locations as attributes:
//
//   file        the file's name
//   name        the name, and what it names
//   call site   the callee and the caller
//   fused       the metadata or NULL, then the parts
#ifndef MICA_ATTR_LOCATION_H
#define MICA_ATTR_LOCATION_H

#include "attr/storage.h"

typedef struct loc_layout {
  uint32_t kind; // A `mica_loc_kind`.
  uint32_t line, column, end_line, end_column;
} loc_layout;

enum { LOC_NO_FILE_NUMBER = 1 << LOC_FILE_BITS };

// The number of a file's name, a string, or LOC_NO_FILE_NUMBER if the numbers have run out.
uint32_t loc_file_number(const mica_attr *file);
// The name of the file of a packed location.
const mica_attr *loc_packed_file(const mica_context *context, mica_loc loc);

// Like `mica_loc_fused`, for parts that are attributes already.
mica_loc loc_fuse_attrs(mica_context *context, const mica_attr *const *parts, size_t count, const mica_attr *metadata);

// Like `mica_loc_file`, given the file's number.
static inline mica_loc loc_in_file(const mica_attr *file, uint32_t number, uint32_t line, uint32_t column) {
  if (UNLIKELY(number >> LOC_FILE_BITS | line >> LOC_LINE_BITS | column >> LOC_COLUMN_BITS))
    return mica_loc_file(file, line, column);
  return (((mica_loc)number << LOC_LINE_BITS | line) << LOC_COLUMN_BITS | column) << 1 | 1;
}

static inline uint32_t loc_packed_line(mica_loc loc) {
  return loc >> (1 + LOC_COLUMN_BITS) & ((1U << LOC_LINE_BITS) - 1);
}

static inline uint32_t loc_packed_column(mica_loc loc) {
  return loc >> 1 & ((1U << LOC_COLUMN_BITS) - 1);
}

static inline const loc_layout *loc_attr_layout(const mica_attr *location) {
  return attr_bytes(location);
}

#endif

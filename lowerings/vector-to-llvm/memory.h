// Reading and writing one row.
#ifndef LOWERINGS_VECTOR_TO_LLVM_MEMORY_H
#define LOWERINGS_VECTOR_TO_LLVM_MEMORY_H

#include "rules.h"

typedef struct row_access {
  const mica_type *type, *element; // Of the row, and of the buffer's elements.
  mica_value *address;
  mica_index stride;          // From one element of the row to the next.
  mica_value *offsets;        // NULL, or how many strides each element is from the address.
  mica_value *mask;           // NULL for all elements.
  mica_value *data;           // What is written, or what a read gives outside its mask.
  const mica_attr *alignment; // NULL for that of a scalar.
  bool is_write;
  bool is_packed;        // The selected elements are next to each other.
  bool is_whole_element; // The row is an element of the buffer, or in one, and so has LLVM's layout for vectors.
} row_access;

// Whether LLVM can do such an access. If not, declines.
bool can_access_row(const mica_llvm_site *site, row_access row, bool is_masked);
// Returns what is read, or NULL.
mica_value *access_row(const mica_llvm_site *site, row_access row);

// The address that lies some values of a type further on.
mica_value *advance_pointer(const mica_llvm_site *site, mica_value *pointer, const mica_type *type, mica_index count);
// The address after the elements of a packed access.
mica_value *advance_past_selected(const mica_llvm_site *site, row_access row);

#endif

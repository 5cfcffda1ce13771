// The data layout: what the target makes of a type whose size the IR leaves open, as it does that of `index`.
//
// An isolated op states a layout for all that it holds. It implements the interface below, or has a discardable
// attribute that does. The nearest such op counts, and if it states several widths, the narrowest.
//
// An index constant always has 64 bits, of which a narrower target keeps the low ones. `mica_value_constant`, a fold's
// constants, range facts and the interpreter's data show those bits extended with their sign. `compute` hooks and the
// hooks of the range interface work at the target's own width.
#ifndef MICA_DATA_LAYOUT_H
#define MICA_DATA_LAYOUT_H

#include <mica/interfaces.h>

#define MICA_IMPLEMENT_DATA_LAYOUT MICA_IMPLEMENT(mica_data_layout_interface, "mica.data_layout")

typedef struct mica_data_layout_interface {
  MICA_INTERFACE_HEADER;
  // Optional. The bits in an index, from 8 to 64. Any other number, such as zero, leaves that to the ops further out.
  // `attr` is the attribute of `op` that implements the interface, or NULL if `op` itself does.
  uint32_t (*index_width)(const mica_op *op, const mica_attr *attr);
  // Optional. What the layout says of a type or a name, or NULL to leave that to the ops further out.
  const mica_attr *(*entry)(const mica_op *op, const mica_attr *attr, const mica_attr *key);
  void *user_data;
} mica_data_layout_interface;

// The bits in an index at an op, by the layout that it or an op around it states. With none, 64.
MICA_API uint32_t mica_op_index_width(const mica_op *op);
// The bits in a value, or in each of its elements: as `mica_type_width` gives them, but for an index by the layout.
MICA_API uint32_t mica_value_width(const mica_value *value);
// What the nearest layout at an op says of a type or a string, in the form that `dlti` gives it. NULL if none does.
MICA_API const mica_attr *mica_op_data_layout_entry(const mica_op *op, const mica_attr *key);

#endif

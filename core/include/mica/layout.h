// Where the elements of a view of memory lie. An op that makes a view derives its layout from that of the source, once
// for all purposes, by an arithmetic that the caller supplies: the interpreter's computes numbers, alias analysis only
// keeps track of constants, and a lowering builds ops.
#ifndef MICA_LAYOUT_H
#define MICA_LAYOUT_H

#include <mica/indices.h>
#include <mica/interfaces.h>

// Element (i, j) lies `offset + i * strides[0] + j * strides[1]` elements past an origin. This layout is fixed.
struct mica_layout {
  size_t rank;
  mica_index *sizes, *strides;
  mica_index offset;
  mica_index byte_shift; // How far the origin is past that of the source.
};

#define MICA_INDEX_ARITHMETIC .size = sizeof(mica_index_arithmetic)

// Each index that a hook gets is a constant, an operand of the op, an entry of the source's layout or an earlier
// answer. A hook that has no answer gives `{NULL, MICA_DYNAMIC}`.
struct mica_index_arithmetic {
  size_t size;
  // Gives `a * b + c`.
  mica_index (*multiply_add)(mica_index a, mica_index b, mica_index c, void *user_data);
  // Gives `size == 1 ? a : b`.
  mica_index (*if_one)(mica_index size, mica_index a, mica_index b, void *user_data);
  void *user_data;
};

// Finds the layout of the view that a valid op makes of a source with this one. Its arrays are in the scratch arena,
// and whatever the view's type states is a constant. Returns false if the op does not describe its view.
MICA_API bool mica_op_describe_view(const mica_op *op, const mica_layout *source,
                                    const mica_index_arithmetic *arithmetic, mica_layout *view);

#endif

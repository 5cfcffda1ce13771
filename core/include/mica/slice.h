// Slices of tensors and buffers. In each dimension of a whole, a slice takes `size` elements, `stride` apart, from
// `offset` on. The part that this makes may drop dimensions whose size is the constant 1.
//
//     .operands = "source: tensor, offsets[]: index, sizes[]: index, strides[]: index",
//     .verify = mica_slice_verify,
//     .interfaces = MICA_INTERFACES(&slices_source),
#ifndef MICA_SLICE_H
#define MICA_SLICE_H

#include <mica/indices.h>
#include <mica/interfaces.h>

#define MICA_IMPLEMENT_SLICE MICA_IMPLEMENT(mica_slice_interface, "mica.slice")

// For an op with the index lists `offsets`, `sizes` and `strides`, which takes a part out of a whole or puts one in.
typedef struct mica_slice_interface {
  MICA_INTERFACE_HEADER;
  const char *whole; // An operand field.
  const char *part;  // An operand or result field.
  void *user_data;
} mica_slice_interface;

// Each array has an element for each dimension of the whole. This layout is fixed.
typedef struct mica_slice {
  mica_value *whole, *part;
  size_t rank;
  mica_index *offsets, *sizes, *strides;
  bool *is_dropped; // NULL if none is.
} mica_slice;

// The index lists of a `mica_op_spec`, from a slice.
#define MICA_SLICE_LISTS(slice)                                                                                        \
  MICA_INDEX_LISTS({"offsets", (slice).offsets, (slice).rank}, {"sizes", (slice).sizes, (slice).rank},                 \
                   {"strides", (slice).strides, (slice).rank})

// The `verify` hook of such an op. It checks the lengths and signs of the lists, the bounds as far as they are static,
// and the type of the part.
MICA_API bool mica_slice_verify(const mica_op *op);
// Reads the slice of a valid op, with all four arrays in the scratch arena, to change at will. Where there is a choice,
// the outer dimensions are the dropped ones. False if the op is NULL or no slice.
MICA_API bool mica_op_get_slice(const mica_op *op, mica_slice *slice);

// These take a slice of `whole`, and do not look at its `part`.

// The type of the part, which for a memref has a strided layout. NULL if the memref has no strides.
MICA_API const mica_type *mica_slice_type(const mica_slice *slice);
// False if the constants show that it reaches outside the whole.
MICA_API bool mica_slice_may_fit(const mica_slice *slice);
// Whether it is known to take every element, in order.
MICA_API bool mica_slice_is_whole(const mica_slice *slice);
// Whether two slices have the same offsets, sizes and strides.
MICA_API bool mica_slice_equal(const mica_slice *a, const mica_slice *b);

// Each changes the slice and says whether it did, for a pattern that then builds a new op. If the slice would no longer
// fit, they leave it alone. One makes constant values into constant entries. The other moves `whole` to before a cast.
MICA_API bool mica_slice_absorb_constants(mica_slice *slice);
MICA_API bool mica_slice_absorb_cast(mica_slice *slice);

// Finds the slice of `outer`'s whole that is `inner`, a slice of `outer`'s part. What is not a constant or an entry of
// either comes from the `multiply_add` of `arithmetic` (mica/layout.h), which may be NULL. Returns false if the ranks
// do not match, or if that hook is needed and has no answer.
MICA_API bool mica_slice_compose(const mica_slice *outer, const mica_slice *inner,
                                 const mica_index_arithmetic *arithmetic, mica_slice *composed);

#endif

// What the ops that read or write the elements of a buffer or tensor share. They name their fields alike: `base` and
// `indices` for where they start, `value` for what they write, and `mask`.
#ifndef DIALECTS_VECTOR_ACCESS_H
#define DIALECTS_VECTOR_ACCESS_H

#include "shape.h"

bool access_is_transfer(const mica_op *op);
// Describes a verified op.
mica_vector_access access_of(const mica_op *op);
// Whether the elements of the base are those of the vector, or its last dimensions, and so keep their meaning.
bool access_keeps_elements(const mica_vector_access *access);
// How many elements it spans in a dimension of the base, or MICA_DYNAMIC if that depends on `vscale`.
int64_t access_extent(const mica_vector_access *access, size_t dimension);
// Whether constants show that all of them are inside the base.
bool access_is_inside(const mica_vector_access *access, size_t dimension);

static inline bool is_tensor(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_TENSOR;
}

bool access_verify_indices(const mica_op *op);
// For an op that writes: it gives the changed base if that is a tensor, and otherwise nothing.
bool access_verify_result(const mica_op *op);
// Has the op take its base from before a cast, unless that would change the type of its result.
bool access_fold_cast(const mica_op *op, mica_fold *fold);

extern const mica_effects_interface access_effects;
extern const mica_escape_interface access_escape;
extern const mica_destination_interface access_destination;

// How the elements of the vector find their places.
typedef enum access_order {
  ACCESS_TRANSFER,  // By the permutation map, and within each dimension.
  ACCESS_BLOCK,     // Along the last dimensions.
  ACCESS_SCATTERED, // Each at its own offset.
  ACCESS_PACKED,    // Those that the mask selects, one after another.
} access_order;

extern const mica_evaluation_interface access_evaluations[];

#define ACCESS_INTERFACES(order, ...) MICA_INTERFACES(&access_evaluations[order], &access_escape, __VA_ARGS__)

// forwarding.c
bool accesses_have_same_place(const mica_vector_access *a, const mica_vector_access *b);
bool transfer_fold(const mica_op *op, mica_fold *fold);

// Whether a mask is known to select every element, or none.
bool mask_selects_all(const mica_value *mask);
bool mask_selects_none(const mica_value *mask);

#endif

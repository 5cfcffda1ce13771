// What the files of the dialect share. The interpreter runs with a `vscale` of 1, so there a vector has the shape that
// its type shows.
#ifndef DIALECTS_VECTOR_PARTS_H
#define DIALECTS_VECTOR_PARTS_H

#include <mica/core.h>
#include <mica/run.h>
#include <mica/vector.h>

// Masks

#define VECTOR_MASKABLE "vector.maskable"
#define VECTOR_IMPLEMENT_MASKABLE MICA_IMPLEMENT(vector_maskable_interface, VECTOR_MASKABLE)

// For an op that may be the one inside a `vector.mask`. While that runs, its `mica_machine_state` is its mask.
typedef struct vector_maskable_interface {
  MICA_INTERFACE_HEADER;
  // The type of the mask that a verified op takes.
  const mica_type *(*mask_type)(const mica_op *op);
  // Whether the `vector.mask` may have a passthru, which is then the `mica_machine_state` of the op itself.
  bool takes_passthru;
} vector_maskable_interface;

// The `vector.mask` that an op is directly inside, or NULL. Nothing may be built beside such an op.
static inline mica_op *masking_op(const mica_op *op) {
  mica_op *parent = mica_op_parent(op);
  return mica_op_is(parent, "vector.mask") ? parent : NULL;
}

// Gives ops the interface of mica/subset.h. Returns false after a diagnostic.
bool vector_attach_subsets(mica_context *context);

// The parts, each with its ops and their patterns

extern const mica_dialect_def vector_bitcast_part;
extern const mica_dialect_def vector_chain_part;
extern const mica_dialect_def vector_contract_part;
extern const mica_dialect_def vector_forwarding_part;
extern const mica_dialect_def vector_lane_part;
extern const mica_dialect_def vector_load_part;
extern const mica_dialect_def vector_mask_part;
extern const mica_dialect_def vector_masking_part;
extern const mica_dialect_def vector_outerproduct_part;
extern const mica_dialect_def vector_position_part;
extern const mica_dialect_def vector_print_part;
extern const mica_dialect_def vector_reduction_part;
extern const mica_dialect_def vector_reshape_part;
extern const mica_dialect_def vector_shuffle_part;
extern const mica_dialect_def vector_slice_part;
extern const mica_dialect_def vector_transfer_part;

#endif

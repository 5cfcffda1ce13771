// The dialect's table, with its enums. The ops come from the parts.
#include "shape.h"

static const mica_enum_def enums[] = {
    {MICA_ENUM("vector.kind", "How a reduction or a contraction combines two elements."),
     .cases = "add, mul, minui, minsi, minnumf, maxui, maxsi, maxnumf, and, or, xor, minimumf, maximumf"},
    {MICA_ENUM("vector.iterator_type", "Whether the result of a contraction keeps a dimension, or combines along it."),
     .cases = "parallel, reduction"},
    {0},
};

static bool initialize(mica_dialect *dialect) {
  return vector_attach_subsets(mica_dialect_context(dialect));
}

static const mica_dialect_def table = {
    MICA_DIALECT("vector", "Operations on vectors of any rank."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .description =
        "A scalable size, such as `[4]`, is multiplied by the target's `vscale`. The interpreter takes that as 1, "
        "but no rewrite counts on it. `canonicalize` looks through any mix of up to 128 ops that only move elements, "
        "and folds them on constants unless that makes a new one of more than 256 elements.",
    .depends = "arith, ub, memref",
    .enums = enums,
    .parts =
        MICA_DIALECT_PARTS(&vector_bitcast_part, &vector_chain_part, &vector_contract_part, &vector_forwarding_part,
                           &vector_lane_part, &vector_load_part, &vector_mask_part, &vector_masking_part,
                           &vector_outerproduct_part, &vector_position_part, &vector_print_part, &vector_reduction_part,
                           &vector_reshape_part, &vector_shuffle_part, &vector_slice_part, &vector_transfer_part),
    .initialize = initialize,
    .gives_way = true,
};

const mica_dialect_def *mica_vector_dialect(void) {
  return &table;
}

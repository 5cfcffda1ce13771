// Sums of products: the matrix products, and `linalg.contract`, which is any such sum.
#include "ops.h"

// The maps that a matrix product may state in place of its usual ones

static size_t position_in(const mica_attr *map, const mica_attr *result) {
  size_t position = 0;
  while (position < mica_attr_child_count(map) && mica_attr_child(map, position) != result)
    position++;
  return position;
}

// An input may swap its two matrix dimensions, or else leave out any dimension but that of the sum, the last loop.
static bool is_variant(const mica_attr *map, const mica_attr *usual) {
  const size_t rank = mica_attr_child_count(usual), loop_count = mica_affine_dimension_count(usual);
  const bool may_swap = mica_attr_child_count(map) == rank;
  if (!mica_affine_is_projected_permutation(map, false) ||
      !mica_affine_uses(map, MICA_AFFINE_DIMENSION, loop_count - 1))
    return false;
  for (size_t i = 0, earliest = 0; i < mica_attr_child_count(map); i++) {
    const size_t position = position_in(usual, mica_attr_child(map, i));
    if (position == rank || (may_swap ? i + 2 < rank && position != i : position < earliest))
      return false;
    earliest = position;
  }
  return true;
}

static bool verify_matmul(const mica_op *op) {
  const mica_attr *usual = linalg_signature_maps(mica_op_context(op), mica_op_user_data(op), op);
  const mica_attr *stated = mica_op_attr(op, "indexing_maps");
  if (!usual || !stated || stated == usual)
    return usual != NULL;
  if (mica_attr_child_count(stated) != 3)
    return MICA_OP_ERROR(op, "needs 3 indexing maps, but has {}", mica_attr_child_count(stated));
  for (size_t i = 0; i < 2; i++)
    if (!is_variant(mica_attr_child(stated, i), mica_attr_child(usual, i)))
      return MICA_OP_ERROR(op, "has {} for input {}, which neither transposes nor broadcasts {}",
                           mica_attr_child(stated, i), i, mica_attr_child(usual, i));
  const mica_attr *output = mica_attr_child(stated, 2);
  const bool is_batched = mica_affine_dimension_count(mica_attr_child(usual, 2)) > 3;
  return (is_batched ? output == mica_attr_child(usual, 2) : mica_affine_is_projected_permutation(output, false)) ||
         MICA_OP_ERROR(op, "has {} for its output, where it needs {}", output, mica_attr_child(usual, 2));
}

// `linalg.contract`

static bool verify_contract(const mica_op *op) {
  if (mica_op_field_count(op, "inputs") != 2 || mica_op_field_count(op, "outputs") != 1)
    return MICA_OP_ERROR(op, "takes two inputs and one output");
  const mica_structure *nest = mica_op_structure(op);
  if (!nest)
    return false;
  for (size_t i = 0; i < nest->operand_count; i++)
    if (!mica_affine_is_projected_permutation(nest->maps[i], false))
      return MICA_OP_ERROR(op, "needs maps that choose different loops, but has {}", nest->maps[i]);
  bool has_sum = false;
  for (size_t loop = 0; loop < nest->loop_count; loop++) {
    const int inputs = mica_affine_uses(nest->maps[0], MICA_AFFINE_DIMENSION, loop) +
                       mica_affine_uses(nest->maps[1], MICA_AFFINE_DIMENSION, loop);
    if (inputs < (nest->is_reduction[loop] ? 2 : 1))
      return MICA_OP_ERROR(op, "uses loop {} for only one of its operands", loop);
    has_sum |= nest->is_reduction[loop];
  }
  return has_sum || MICA_OP_ERROR(op, "needs a loop to sum over, which both inputs use and the output does not");
}

static const mica_structured_interface row_structure = {MICA_IMPLEMENT_STRUCTURED, .inits = "outputs",
                                                        .indexing_maps = mica_linalg_indexing_maps};

#define PRODUCT(name, summary, signature) MICA_LINALG_OP("linalg." name, summary, signature, MULTIPLY_ADD)
#define QUANTIZED(name, summary, signature) MICA_LINALG_OP("linalg." name, summary, signature, SHIFTED_MULTIPLY_ADD)

// A product that may state its maps.
#define MAPPED(name, summary, signature)                                                                               \
  MICA_OP("linalg." name, summary), MICA_LINALG_ROW(signature, MULTIPLY_ADD), STRUCTURED(row_structure),               \
      .operands = "inputs*: any, outputs*: shaped", .traits = "recursive_effects"
#define MATMUL(name, summary, signature)                                                                               \
  MAPPED(name, summary " Its `indexing_maps` may transpose or broadcast the inputs.", signature),                      \
      .attributes = "indexing_maps?: array<affine_map>, cast?: linalg.type_fn", .verify = verify_matmul,               \
      .parse = linalg_parse_matmul, .print = linalg_print_matmul

static const mica_op_def ops[] = {
    {PRODUCT("dot", "Adds the inner product of two vectors to a scalar.", "(k): a[k], b[k] -> out[]")},
    {PRODUCT("matvec", "Adds a matrix times a vector to a vector.", "(m, k): a[m, k], b[k] -> out[m]")},
    {PRODUCT("vecmat", "Adds a vector times a matrix to a vector.", "(n, k): a[k], b[k, n] -> out[n]")},
    {PRODUCT("batch_matvec", "A `matvec` for each index of a batch.", "(i, m, k): a[i, m, k], b[i, k] -> out[i, m]")},
    {PRODUCT("batch_vecmat", "A `vecmat` for each index of a batch.", "(i, n, k): a[i, k], b[i, k, n] -> out[i, n]")},

    {MATMUL("matmul", "Adds the product of two matrices to a third.", "(m, n, k): a[m, k], b[k, n] -> out[m, n]")},
    {MATMUL("batch_matmul", "A `matmul` for each index of a batch.",
            "(i, m, n, k): a[i, m, k], b[i, k, n] -> out[i, m, n]")},
    {MATMUL("batch_reduce_matmul", "Adds a whole batch of matrix products to one matrix.",
            "(i, m, n, k): a[i, m, k], b[i, k, n] -> out[m, n]")},

    {QUANTIZED("quantized_matmul", "A `matmul` of inputs that each have a zero point.",
               "(m, n, k): a[m, k], b[k, n], a0[], b0[] -> out[m, n]")},
    {QUANTIZED("quantized_batch_matmul", "A `batch_matmul` of inputs that each have a zero point.",
               "(i, m, n, k): a[i, m, k], b[i, k, n], a0[], b0[] -> out[i, m, n]")},

    {PRODUCT("mmt4d", "A product of matrices that are packed in tiles, of which the second is transposed.",
             "(M, N, K, m, n, k): a[M, K, m, k], b[N, K, n, k] -> out[M, N, m, n]")},
    {PRODUCT("batch_mmt4d", "An `mmt4d` for each index of a batch.",
             "(i, M, N, K, m, n, k): a[i, M, K, m, k], b[i, N, K, n, k] -> out[i, M, N, m, n]")},

    {MAPPED("contract", "Sums products over the loops that its `indexing_maps` leave out of the output.",
            "a, b -> out"),
     .attributes = "indexing_maps: array<affine_map>, cast?: linalg.type_fn", .verify = verify_contract,
     .parse = linalg_parse_contract, .print = linalg_print_contract},
    {0},
};

const mica_dialect_def linalg_contraction_part = {MICA_DIALECT_PART, .ops = ops};

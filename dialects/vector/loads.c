// Loads and stores of vectors: plain, masked, at an offset for each element, and packed. Also `vector.type_cast`.
#include "access.h"

#include <mica/rewrite.h>
#include <string.h>

// Rules

static int64_t *strides_of(const mica_type *memref, int64_t *offset) {
  int64_t *strides = MICA_SCRATCH(mica_type_context(memref), int64_t, mica_type_rank(memref) + 1);
  return mica_type_get_strides(memref, strides, offset) ? strides : NULL;
}

static bool has_dense_rows(const mica_type *memref) {
  if (!mica_type_layout(memref))
    return true;
  const int64_t *strides = strides_of(memref, &(int64_t){0});
  return strides && (!mica_type_rank(memref) || strides[mica_type_rank(memref) - 1] == 1);
}

// Why a plain load or store cannot move this vector, or NULL if it can.
static const char *block_obstacle(const mica_type *memref, const mica_type *vector) {
  const mica_type *element = mica_type_element(memref);
  if (!has_dense_rows(memref) && (mica_type_element_count(vector) != 1 || vector_scalable_count(vector)))
    return "its last stride is not 1";
  if (mica_type_rank(memref) < vector_rank(vector))
    return "it has fewer dimensions";
  return element == vector || element == mica_type_element(vector) ? NULL : "it has other elements";
}

static bool verify_block(const mica_op *op, const mica_type *vector) {
  const char *obstacle = block_obstacle(mica_op_field_type(op, "base"), vector);
  return obstacle
             ? MICA_OP_ERROR(op, "cannot access {} as {}, since {}", mica_op_field_type(op, "base"), vector, obstacle)
             : access_verify_indices(op);
}

static bool verify_load(const mica_op *op) {
  return verify_block(op, mica_op_field_type(op, "result"));
}

static bool verify_store(const mica_op *op) {
  return verify_block(op, mica_op_field_type(op, "value"));
}

static bool verify_masked(const mica_op *op, const mica_type *vector, const char *field) {
  const mica_type *base = mica_op_field_type(op, "base"), *other = mica_op_field_type(op, field);
  if (mica_type_element(base) != mica_type_element(vector))
    return MICA_OP_ERROR(op, "cannot access {} as {}, since it has other elements", base, vector);
  if (vector_rank(other) != vector_rank(vector) ||
      memcmp(mica_type_shape(other), mica_type_shape(vector), vector_rank(vector) * sizeof(int64_t)) != 0)
    return MICA_OP_ERROR(op, "needs its {} to have the shape of {}, but has {}", field, vector, other);
  return access_verify_indices(op);
}

static bool verify_masked_load(const mica_op *op) {
  return verify_masked(op, mica_op_field_type(op, "result"), "mask");
}

static bool verify_masked_store(const mica_op *op) {
  return verify_masked(op, mica_op_field_type(op, "value"), "mask");
}

static bool verify_gather(const mica_op *op) {
  return verify_masked_load(op) && verify_masked(op, mica_op_field_type(op, "result"), "offsets");
}

static bool verify_scatter(const mica_op *op) {
  return verify_masked_store(op) && verify_masked(op, mica_op_field_type(op, "value"), "offsets") &&
         access_verify_result(op);
}

// type_cast

// The sizes of a memref, and then those of its elements.
static const mica_attr *scalar_shape(const mica_type *memref) {
  mica_context *context = mica_type_context(memref);
  const mica_type *element = mica_type_element(memref);
  const size_t rank = mica_type_rank(memref), count = rank + vector_rank(element);
  int64_t *sizes = MICA_SCRATCH(context, int64_t, count);
  for (size_t i = 0; i < count; i++)
    sizes[i] = i < rank ? mica_type_shape(memref)[i] : mica_type_shape(element)[i - rank];
  return mica_attr_int_array(mica_type_int(context, 64), sizes, count);
}

static bool is_row_major(const mica_type *memref) {
  if (!mica_type_layout(memref))
    return true;
  int64_t offset;
  const int64_t *strides = strides_of(memref, &offset);
  uint64_t wanted = 1;
  for (size_t i = mica_type_rank(memref); strides && i-- > 0; wanted *= (uint64_t)mica_type_shape(memref)[i])
    if ((uint64_t)strides[i] != wanted)
      return false;
  return strides && !offset;
}

static bool verify_type_cast(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *result = mica_op_field_type(op, "result");
  if (!is_row_major(source) || !is_row_major(result))
    return MICA_OP_ERROR(op, "needs the elements of both buffers in row-major order, with no offset");
  if (mica_type_memory_space(source) != mica_type_memory_space(result))
    return MICA_OP_ERROR(op, "cannot change the memory space");
  return (mica_type_scalar(mica_type_element(source)) == mica_type_scalar(mica_type_element(result)) &&
          scalar_shape(source) == scalar_shape(result)) ||
         MICA_OP_ERROR(op, "needs the same scalars in the same shape, but casts {} to {}", source, result);
}

static bool evaluate_type_cast(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                               mica_datum *results) {
  (void)machine;
  const mica_type *type = mica_op_field_type(op, "result");
  *results = *operands;
  if (operands->kind != MICA_DATUM_ARRAY)
    return true;
  return mica_datum_set_array(
      results, mica_array_view(operands->as.array,
                               &(mica_view_spec){MICA_VIEW_SPEC, .element = mica_type_element(type),
                                                 .rank = mica_type_rank(type), .shape = mica_type_shape(type)}));
}

// Patterns

static bool drop_idle_access(mica_op *op, mica_rewriter *rewriter) {
  const mica_vector_access access = access_of(op);
  if (!mask_selects_none(access.mask))
    return mica_rewriter_decline(rewriter, "the mask may select an element");
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "its result is used before it");
  mica_value *unchanged = access.written ? access.base : mica_op_field(op, "pass_thru");
  mica_op_replace(op, &unchanged, mica_op_result_count(op));
  return true;
}

// Puts another op in the place of one that works on a buffer, with those of its fields that both have.
static bool replace_access(mica_op *op, mica_rewriter *rewriter, const char *name) {
  mica_op *simpler =
      MICA_BUILD(mica_rewriter_builder(rewriter), name, .like = op,
                 .result_types = mica_value_types(mica_op_results(op), mica_op_result_count(op)),
                 .result_count = mica_op_result_count(op), MICA_FIELDS(MICA_FIELD("base", mica_op_field(op, "base"))));
  mica_op_replace(op, mica_op_results(simpler), mica_op_result_count(op));
  return true;
}

static bool drop_full_mask(mica_op *op, mica_rewriter *rewriter) {
  const mica_vector_access access = access_of(op);
  const bool is_packed = mica_op_is(op, "vector.expandload") || mica_op_is(op, "vector.compressstore");
  if (!mask_selects_all(access.mask))
    return mica_rewriter_decline(rewriter, "the mask may leave an element off");
  if (block_obstacle(mica_value_type(access.base), access.type) || (is_packed && access.rank > 1))
    return mica_rewriter_decline(rewriter, "no plain load or store can do the same");
  return replace_access(op, rewriter, access.written ? "vector.store" : "vector.load");
}

// Whether a vector, read as signed, is 0, 1, 2 and so on.
static bool counts_up(const mica_value *offsets) {
  const mica_attr *constant = mica_value_constant(offsets);
  const mica_type *type = mica_value_type(offsets);
  const uint32_t width = mica_value_width(offsets);
  if (mica_attr_kind_of(constant) != MICA_ATTR_DENSE || vector_scalable_count(type) || !width || width > 64)
    return mica_op_is(mica_value_op(offsets), "vector.step");
  for (uint64_t i = 0; i < mica_elements_count(constant); i++)
    if (mica_elements_int(constant, i) != (int64_t)i)
      return false;
  return (mica_elements_count(constant) - 1) >> (width - 1) == 0;
}

static bool drop_adjacent_offsets(mica_op *op, mica_rewriter *rewriter) {
  const mica_vector_access access = access_of(op);
  if (access.rank != 1 || !counts_up(mica_op_field(op, "offsets")))
    return mica_rewriter_decline(rewriter, "the offsets do not count up from 0");
  if (is_tensor(access.base) || block_obstacle(mica_value_type(access.base), access.type))
    return mica_rewriter_decline(rewriter, "the base is no buffer with dense rows");
  return replace_access(op, rewriter, access.written ? "vector.maskedstore" : "vector.maskedload");
}

#define MASKED_OPS "vector.maskedload, vector.maskedstore, vector.expandload, vector.compressstore"
#define SCATTERED_OPS "vector.gather, vector.scatter"

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("drop-idle-vector-access", MASKED_OPS ", " SCATTERED_OPS), .rewrite = drop_idle_access},
    {MICA_PATTERN("drop-full-access-mask", MASKED_OPS), .rewrite = drop_full_mask},
    {MICA_PATTERN("drop-adjacent-offsets", SCATTERED_OPS), .rewrite = drop_adjacent_offsets},
    {0},
};

// Tables

static const mica_type *gather_mask_type(const mica_op *op) {
  return mica_type_with_scalar(mica_op_field_type(op, "offsets"), mica_type_int(mica_op_context(op), 1));
}

static const vector_maskable_interface gather_masking = {VECTOR_IMPLEMENT_MASKABLE, .mask_type = gather_mask_type};
static const mica_view_interface views_source = {MICA_IMPLEMENT_VIEW, .source = "source"};
static const mica_evaluation_interface type_cast_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                               .evaluate = evaluate_type_cast};

#define PLACE "base: memref & @ranked, indices*: index"
#define OFFSET_PLACE "base: (memref | tensor) & @ranked, indices*: index, offsets: vector<fixed> & rank(1..)"
#define MASK "mask: vector<i1> & rank(1..)"
#define ALIGNMENT "alignment?: @alignment"
#define MASKED .where = "V: vector & rank(1..)", .attributes = ALIGNMENT, .fold = access_fold_cast
#define MASKED_LOAD_FORMAT                                                                                             \
  "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` type($pass_thru) "    \
  "`into` type($result)"
#define MASKED_STORE_FORMAT                                                                                            \
  "$base `[` $indices `]` `,` $mask `,` $value attr-dict `:` type($base) `,` type($mask) `,` type($value)"

static const mica_op_def ops[] = {
    {MICA_OP("vector.load", "Reads a vector along the last dimensions of a buffer, or one element that is a vector."),
     .description = "This and the other loads and stores may run on from one row into the next if the buffer's "
                    "elements are contiguous. An access outside the buffer is undefined.",
     .operands = PLACE, .results = "result: vector", .attributes = "nontemporal?: bool = false, " ALIGNMENT,
     .traits = "reads(base)", .format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
     .verify = verify_load, .fold = access_fold_cast, .interfaces = ACCESS_INTERFACES(ACCESS_BLOCK, NULL)},
    {MICA_OP("vector.store", "Writes a vector where `vector.load` would read it."), .operands = "value: vector, " PLACE,
     .attributes = "nontemporal?: bool = false, " ALIGNMENT, .traits = "writes(base)",
     .format = "$value `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value)", .verify = verify_store,
     .fold = access_fold_cast, .interfaces = ACCESS_INTERFACES(ACCESS_BLOCK, NULL)},
    {MICA_OP("vector.maskedload", "Loads the elements that a mask selects, and takes the others from `pass_thru`."),
     .operands = PLACE ", " MASK ", pass_thru: V", .results = "result: V", MASKED, .traits = "reads(base)",
     .format = MASKED_LOAD_FORMAT, .verify = verify_masked_load, .interfaces = ACCESS_INTERFACES(ACCESS_BLOCK, NULL)},
    {MICA_OP("vector.maskedstore", "Stores the elements that a mask selects."),
     .operands = PLACE ", " MASK ", value: V", MASKED, .traits = "writes(base)", .format = MASKED_STORE_FORMAT,
     .verify = verify_masked_store, .interfaces = ACCESS_INTERFACES(ACCESS_BLOCK, NULL)},
    {MICA_OP("vector.expandload", "Loads adjacent elements into the places that a mask selects."),
     .operands = PLACE ", " MASK " & @fixed_length, pass_thru: V", .results = "result: V", MASKED,
     .traits = "reads(base)", .format = MASKED_LOAD_FORMAT, .verify = verify_masked_load,
     .interfaces = ACCESS_INTERFACES(ACCESS_PACKED, NULL)},
    {MICA_OP("vector.compressstore", "Stores the elements that a mask selects next to each other."),
     .operands = PLACE ", " MASK " & @fixed_length, value: V", MASKED, .traits = "writes(base)",
     .format = MASKED_STORE_FORMAT, .verify = verify_masked_store,
     .interfaces = ACCESS_INTERFACES(ACCESS_PACKED, NULL)},
    {MICA_OP("vector.gather", "Reads each element that a mask selects at its own offset from a starting point."),
     .description = "An offset is signed, and is added to the last index. The other elements come from `pass_thru`.",
     .operands = OFFSET_PLACE ", " MASK ", pass_thru: V", .results = "result: V", MASKED,
     .format = "$base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` "
               "type($offsets) `,` type($mask) `,` type($pass_thru) `into` type($result)",
     .verify = verify_gather, .interfaces = ACCESS_INTERFACES(ACCESS_SCATTERED, &access_effects, &gather_masking)},
    {MICA_OP("vector.scatter", "Writes each element that a mask selects where `vector.gather` would read it."),
     .description = "Of elements with the same offset, the last stays. A tensor gives another as the result.",
     .operands = OFFSET_PLACE ", " MASK ", value: V", .results = "result?: tensor", MASKED,
     .format = "$base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $value attr-dict `:` type($base) `,` "
               "type($offsets) `,` type($mask) `,` type($value) (`->` type($result)^)?",
     .verify = verify_scatter, .interfaces = ACCESS_INTERFACES(ACCESS_SCATTERED, &access_effects, &access_destination)},
    {MICA_OP("vector.type_cast", "A view of a buffer in which more or fewer of its last dimensions form vectors."),
     .operands = "source: memref & @static", .results = "result: memref & @ranked", .traits = "pure",
     .format = "$source attr-dict `:` type($source) `to` type($result)", .verify = verify_type_cast,
     .interfaces = MICA_INTERFACES(&views_source, &type_cast_evaluation)},
    {0},
};

const mica_dialect_def vector_load_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};

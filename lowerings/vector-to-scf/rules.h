// The two rules of `convert-vector-to-scf`, and what both build.
#ifndef LOWERINGS_VECTOR_TO_SCF_RULES_H
#define LOWERINGS_VECTOR_TO_SCF_RULES_H

#include <mica/arith.h>
#include <mica/convert.h>
#include <mica/core.h>
#include <mica/scf.h>
#include <mica/vector.h>

// The options of the pass. They are the user data of the rule for transfers and of its legality.
typedef struct transfer_options {
  size_t target_rank;
  bool unrolls_fully, lowers_tensors;
} transfer_options;

bool transfer_is_legal(const mica_op *op, const mica_conversion *conversion, void *options);
bool transfer_lower(mica_op *op, mica_rewriter *rewriter);

bool print_is_legal(const mica_op *op, const mica_conversion *conversion, void *user_data);
bool print_lower(mica_op *op, mica_rewriter *rewriter);

static inline mica_value *build_index(mica_builder *builder, int64_t value) {
  return mica_builder_index(builder, (mica_index){.constant = value});
}

static inline mica_op *begin_counting(mica_builder *builder, mica_value *end, mica_value *const *carried,
                                      size_t count) {
  mica_value *zero = build_index(builder, 0);
  return mica_scf_begin_for(builder, zero, end, build_index(builder, 1), carried, count);
}

static inline mica_op *begin_if_less(mica_builder *builder, mica_value *a, mica_value *b, const mica_type *result) {
  return mica_scf_begin_if(builder, mica_arith_compare(builder, MICA_CMPI_SLT, a, b), &result, result != NULL);
}

// What a vector holds at one index of its first dimension, or the element of one that has no dimensions.
static inline mica_value *build_part(mica_builder *builder, mica_value *vector, mica_index index) {
  return MICA_BUILD_OR_FOLD(
      builder, "vector.extract", MICA_FIELDS(MICA_FIELD("source", vector)),
      MICA_INDEX_LISTS({"dynamic_position", &index, mica_type_rank(mica_value_type(vector)) > 0}));
}

// Whether a vector is scalable in any dimension but its last. Such a one cannot be taken apart by constant positions.
static inline bool has_scalable_rows(const mica_type *type) {
  for (size_t i = 0; i + 1 < mica_type_rank(type); i++)
    if (mica_type_is_scalable(type, i))
      return true;
  return false;
}

#define TOO_LARGE "the vector has more than 2^20 elements, or 64 dimensions"

// Whether taking a vector apart would make too many ops, or recur too deeply.
static inline bool is_huge(const mica_type *type) {
  return (uint64_t)mica_type_element_count(type) > 1 << 20 || mica_type_rank(type) > 64;
}

#endif

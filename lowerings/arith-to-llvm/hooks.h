// The hooks of those rules of `arith` and `index` that are no rows.
#ifndef MICA_ARITH_TO_LLVM_HOOKS_H
#define MICA_ARITH_TO_LLVM_HOOKS_H

#include <mica/core.h>
#include <mica/llvm_lowering.h>

static inline mica_value *build_binary(const mica_llvm_site *site, const char *name, mica_value *a, mica_value *b) {
  return MICA_BUILD_VALUE(site->builder, name, MICA_OPERANDS(a, b));
}

static inline mica_value *build_select(const mica_llvm_site *site, mica_value *condition, mica_value *a,
                                       mica_value *b) {
  return MICA_BUILD_VALUE(site->builder, "llvm.select", MICA_OPERANDS(condition, a, b));
}

static inline mica_value *build_cast(const mica_llvm_site *site, const char *name, mica_value *value,
                                     const mica_type *type) {
  return MICA_BUILD_VALUE(site->builder, name, MICA_OPERANDS(value), MICA_RESULTS(type));
}

// integers.c

mica_value *arith_llvm_signed_remainder(mica_llvm_site *site);
mica_value *arith_llvm_signed_ceiling(mica_llvm_site *site);
mica_value *arith_llvm_unsigned_ceiling(mica_llvm_site *site);
mica_value *arith_llvm_signed_floor(mica_llvm_site *site);
bool arith_llvm_add_with_carry(mica_llvm_site *site);
mica_value *arith_llvm_bitcast(mica_llvm_site *site);
// The user data of these two names the op that widens.
bool arith_llvm_wide_product(mica_llvm_site *site);
mica_value *arith_llvm_resize(mica_llvm_site *site);

// floats.c

// The ways in which LLVM takes a minimum, or a maximum.
typedef struct extremum {
  const char *or_nan, *of_any_zero; // Ops.
  const char *of_numbers;           // An intrinsic that has no op.
} extremum;

extern const extremum arith_llvm_least, arith_llvm_greatest;

mica_value *arith_llvm_float_remainder(mica_llvm_site *site);
mica_value *arith_llvm_truncate_float(mica_llvm_site *site);
// The user data of these two is an `extremum`.
mica_value *arith_llvm_extreme_number(mica_llvm_site *site);
mica_value *arith_llvm_extreme_or_nan(mica_llvm_site *site);
// A pattern's hook for the casts that `arith-expand` can take apart and LLVM lacks.
bool arith_llvm_expand_cast(mica_op *op, mica_rewriter *rewriter);

#endif

// The float ops for which LLVM's nearest instruction is not enough.
#include "hooks.h"

#include <mica/arith.h>
#include <mica/convert.h>

static mica_value *result_of(const mica_op *op) {
  return op ? mica_op_result(op, 0) : NULL;
}

// LLVM calls the C library for this instruction, by the function's usual name.
mica_value *arith_llvm_float_remainder(mica_llvm_site *site) {
  bool is_usual;
  const char *name = mica_llvm_math_function(site, "fmod", site->types[0], &is_usual);
  if (!name || is_usual)
    return name ? result_of(mica_llvm_build_like(site, "llvm.frem")) : NULL;
  const mica_type *type = site->types[0];
  if (mica_type_is_shaped(type))
    return mica_rewriter_decline(site->rewriter, "a public symbol of the module has the name of C's 'fmod'"), NULL;
  if (mica_type_width(type) >= 32)
    return result_of(mica_llvm_call(site, name, site->operands, 2, type));
  const mica_type *single = mica_type_float(mica_type_context(type), MICA_FLOAT_F32);
  mica_value *arguments[2];
  for (size_t i = 0; i < 2; i++)
    arguments[i] = build_cast(site, "llvm.fpext", site->operands[i], single);
  return build_cast(site, "llvm.fptrunc", result_of(mica_llvm_call(site, name, arguments, 2, single)), type);
}

// Minima and maxima

const extremum arith_llvm_least = {"llvm.intr.minimum", "llvm.intr.minnum", "llvm.minimumnum"};
const extremum arith_llvm_greatest = {"llvm.intr.maximum", "llvm.intr.maxnum", "llvm.maximumnum"};

// `llvm.minnum` may take either zero for the lesser, which will do only where the sign of zero is said not to matter.
mica_value *arith_llvm_extreme_number(mica_llvm_site *site) {
  const extremum *names = site->user_data;
  if (mica_attr_int_value(mica_op_attr(site->op, "fastmath")) & MICA_FASTMATH_NSZ)
    return result_of(mica_llvm_build_like(site, names->of_any_zero));
  const mica_attr *name = mica_attr_string(mica_op_context(site->op), mica_str_from(names->of_numbers));
  return mica_llvm_carry_flags(
      site, MICA_BUILD_VALUE(site->builder, "llvm.call_intrinsic", MICA_FIELDS({"args", site->operands, 2}),
                             MICA_RESULTS(site->types[0]), MICA_NAMED_ATTRS({"intrin", name})));
}

// LLVM 22 cannot compile `llvm.minimum` of `f80` or `f128` for x86.
mica_value *arith_llvm_extreme_or_nan(mica_llvm_site *site) {
  const extremum *names = site->user_data;
  if (mica_type_width(mica_type_scalar(site->types[0])) <= 64)
    return result_of(mica_llvm_build_like(site, names->or_nan));
  mica_value *a = site->operands[0], *b = site->operands[1];
  mica_value *has_nan = mica_llvm_compare(site->builder, "uno", a, b), *nan = build_binary(site, "llvm.fadd", a, b);
  return build_select(site, has_nan, nan, arith_llvm_extreme_number(site));
}

// Rounding. LLVM's constrained `fptrunc` only states the processor's mode and does not set it. So the nearest value is
// found, and is moved to its neighbour by adding to its bits: one more is away from zero, and one less is toward it.

typedef struct nearest_value {
  mica_value *exact, *widened, *bits;
} nearest_value;

static mica_value *build_step(const mica_llvm_site *site, const nearest_value *nearest, int64_t step) {
  return build_binary(site, "llvm.add", nearest->bits,
                      mica_llvm_int(site->builder, mica_value_type(nearest->bits), step));
}

static mica_value *build_tie_away(const mica_llvm_site *site, const nearest_value *nearest) {
  mica_value *bits = build_step(site, nearest, 1), *next = build_cast(site, "llvm.bitcast", bits, site->types[0]);
  mica_value *beyond = build_cast(site, "llvm.fpext", next, mica_value_type(nearest->exact));
  mica_value *inner_gap = build_binary(site, "llvm.fsub", nearest->exact, nearest->widened);
  mica_value *outer_gap = build_binary(site, "llvm.fsub", beyond, nearest->exact);
  return build_select(site, mica_llvm_compare(site->builder, "oeq", inner_gap, outer_gap), bits, nearest->bits);
}

static mica_value *build_directed(const mica_llvm_site *site, const nearest_value *nearest, mica_rounding mode) {
  mica_value *zero = mica_llvm_int(site->builder, mica_value_type(nearest->bits), 0);
  mica_value *is_negative = mica_llvm_compare(site->builder, "slt", nearest->bits, zero);
  mica_value *by_sign[2];
  for (size_t negative = 0; negative < 2; negative++) {
    const bool goes_up = mode == MICA_ROUND_TOWARD_ZERO ? negative : mode == MICA_ROUND_UP;
    mica_value *is_off = mica_llvm_compare(site->builder, goes_up ? "olt" : "ogt", nearest->widened, nearest->exact);
    by_sign[negative] =
        build_select(site, is_off, build_step(site, nearest, goes_up == negative ? -1 : 1), nearest->bits);
  }
  return build_select(site, is_negative, by_sign[1], by_sign[0]);
}

mica_value *arith_llvm_truncate_float(mica_llvm_site *site) {
  const mica_rounding mode = (mica_rounding)mica_attr_int_value(mica_op_attr(site->op, "roundingmode"));
  const mica_type *type = site->types[0], *scalar = mica_type_scalar(type);
  mica_value *exact = site->operands[0], *rounded = build_cast(site, "llvm.fptrunc", exact, type);
  if (mode == MICA_ROUND_NEAREST_EVEN)
    return rounded;
  if (mica_type_float_format(scalar) == MICA_FLOAT_F80) {
    mica_rewriter_decline(site->rewriter, "an 'f80' is only rounded to the nearest even value");
    return NULL;
  }
  const mica_type *integer = mica_type_int(mica_op_context(site->op), mica_type_width(scalar));
  nearest_value nearest = {exact, build_cast(site, "llvm.fpext", rounded, mica_value_type(exact)), NULL};
  nearest.bits = build_cast(site, "llvm.bitcast", rounded, mica_type_with_scalar(type, integer));
  mica_value *bits =
      mode == MICA_ROUND_NEAREST_AWAY ? build_tie_away(site, &nearest) : build_directed(site, &nearest, mode);
  return build_cast(site, "llvm.bitcast", bits, type);
}

// Formats that LLVM lacks

static bool is_known_to_llvm(const mica_value *value) {
  return mica_llvm_type_is_compatible(mica_type_scalar(mica_value_type(value)));
}

bool arith_llvm_expand_cast(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_operand_count(op) == 1 && is_known_to_llvm(mica_op_operand(op, 0)) &&
      is_known_to_llvm(mica_op_result(op, 0)))
    return mica_rewriter_decline(rewriter, "LLVM has both formats");
  mica_value *result = mica_arith_expand_op(mica_rewriter_builder(rewriter), op);
  return result ? mica_rewriter_replace(rewriter, op, &result, 1)
                : mica_rewriter_decline(rewriter, "it has no expansion at these types");
}

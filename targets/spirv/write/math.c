// The ops of `math`: instructions of GLSL.std.450, and short sequences for what that set lacks.
#include "writer.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <math.h>

// The set has these functions only for f16 and f32.
enum { NO_DOUBLES = 1 };

static uint32_t real(writer *w, double value) {
  return spirv_constant(w, mica_attr_float(spirv_result_type(w), value));
}

static uint32_t apply(writer *w, const translation *how, const uint32_t *operands, size_t count) {
  const mica_type *type = spirv_result_type(w);
  if (how->flags & NO_DOUBLES && spirv_width(type) == 64)
    return REFUSE(w, "the function exists only for f16 and f32");
  return spirv_extended(w, how->code, type, operands, count);
}

static uint32_t write_function(writer *w, const translation *how) {
  return apply(w, how, spirv_operands(w), mica_op_operand_count(w->op));
}

static uint32_t write_log10(writer *w, const translation *how) {
  const uint32_t natural = write_function(w, how);
  return COMPUTE(w, SpvOpFMul, spirv_result_type(w), natural, real(w, M_LOG10E));
}

static uint32_t write_log1p(writer *w, const translation *how) {
  const uint32_t sum = COMPUTE(w, SpvOpFAdd, spirv_result_type(w), spirv_operand(w, 0), real(w, 1));
  return apply(w, how, &sum, 1);
}

static uint32_t write_expm1(writer *w, const translation *how) {
  const uint32_t power = write_function(w, how);
  return COMPUTE(w, SpvOpFSub, spirv_result_type(w), power, real(w, 1));
}

static uint32_t write_sincos(writer *w, const translation *how) {
  spirv_set_result(w, 1, spirv_extended(w, GLSLstd450Cos, spirv_result_type(w), spirv_operands(w), 1));
  return write_function(w, how);
}

// The set's own Round may take a half either way. Twice the fraction, cut off, is the step away from zero.
static uint32_t write_round(writer *w, const translation *how) {
  const mica_type *type = spirv_result_type(w);
  const uint32_t whole = write_function(w, how), fraction = COMPUTE(w, SpvOpFSub, type, spirv_operand(w, 0), whole);
  const uint32_t twice = COMPUTE(w, SpvOpFAdd, type, fraction, fraction);
  const uint32_t rounded = COMPUTE(w, SpvOpFAdd, type, whole, apply(w, how, &twice, 1));
  const uint32_t is_infinite = COMPUTE(w, SpvOpIsInf, spirv_with_width(type, 1), whole);
  return COMPUTE(w, SpvOpSelect, type, is_infinite, whole, rounded);
}

static uint32_t write_copysign(writer *w, const translation *how) {
  const mica_type *type = spirv_result_type(w), *bits = spirv_with_width(type, spirv_width(type));
  const uint32_t size = apply(w, how, spirv_operands(w), 1), negated = COMPUTE(w, SpvOpFNegate, type, size);
  const uint32_t sign = COMPUTE(w, SpvOpBitcast, bits, spirv_operand(w, 1));
  const uint32_t is_negative = COMPUTE(w, SpvOpSLessThan, spirv_with_width(type, 1), sign, spirv_integer(w, bits, 0));
  return COMPUTE(w, SpvOpSelect, type, is_negative, negated, size);
}

static uint32_t write_is_finite(writer *w, const translation *how) {
  (void)how;
  const mica_type *flags = spirv_result_type(w);
  const uint32_t is_nan = COMPUTE(w, SpvOpIsNan, flags, spirv_operand(w, 0));
  const uint32_t is_infinite = COMPUTE(w, SpvOpIsInf, flags, spirv_operand(w, 0));
  return COMPUTE(w, SpvOpLogicalEqual, flags, is_nan, is_infinite);
}

// Counting bits

// Vulkan counts only in words.
static uint32_t count_ones(writer *w, uint32_t value) {
  const mica_type *type = spirv_result_type(w), *words = spirv_with_width(type, 32);
  uint32_t count = COMPUTE(w, SpvOpBitCount, words, spirv_resize(w, value, type, words, false));
  if (spirv_width(type) == 64) {
    const uint32_t high = COMPUTE(w, SpvOpShiftRightLogical, type, value, spirv_integer(w, type, 32));
    const uint32_t rest = COMPUTE(w, SpvOpBitCount, words, spirv_resize(w, high, type, words, false));
    count = COMPUTE(w, SpvOpIAdd, words, count, rest);
  }
  return spirv_resize(w, count, words, type, false);
}

static uint32_t write_ones(writer *w, const translation *how) {
  (void)how;
  return count_ones(w, spirv_operand(w, 0));
}

// Copies the outermost one over all the bits behind it, by the shift in `code`, and counts the zeros that are left.
static uint32_t write_zeros(writer *w, const translation *how) {
  const mica_type *type = spirv_result_type(w);
  uint32_t value = spirv_operand(w, 0);
  for (uint32_t distance = 1; distance < spirv_width(type) && !w->has_failed; distance *= 2) {
    const uint32_t shifted = COMPUTE(w, how->code, type, value, spirv_integer(w, type, distance));
    value = COMPUTE(w, SpvOpBitwiseOr, type, value, shifted);
  }
  return count_ones(w, COMPUTE(w, spirv_width(type) == 1 ? SpvOpLogicalNot : SpvOpNot, type, value));
}

const translation spirv_math_ops[] = {
    {"math.absf", write_function, GLSLstd450FAbs, 0},
    {"math.ceil", write_function, GLSLstd450Ceil, 0},
    {"math.floor", write_function, GLSLstd450Floor, 0},
    {"math.trunc", write_function, GLSLstd450Trunc, 0},
    {"math.roundeven", write_function, GLSLstd450RoundEven, 0},
    {"math.round", write_round, GLSLstd450Trunc, 0},
    {"math.clampf", write_function, GLSLstd450FClamp, 0},
    {"math.fma", write_function, GLSLstd450Fma, 0},
    {"math.sqrt", write_function, GLSLstd450Sqrt, 0},
    {"math.rsqrt", write_function, GLSLstd450InverseSqrt, 0},
    {"math.copysign", write_copysign, GLSLstd450FAbs, 0},
    {"math.isfinite", write_is_finite, 0, 0},
    {"math.sin", write_function, GLSLstd450Sin, NO_DOUBLES},
    {"math.cos", write_function, GLSLstd450Cos, NO_DOUBLES},
    {"math.sincos", write_sincos, GLSLstd450Sin, NO_DOUBLES},
    {"math.tan", write_function, GLSLstd450Tan, NO_DOUBLES},
    {"math.asin", write_function, GLSLstd450Asin, NO_DOUBLES},
    {"math.acos", write_function, GLSLstd450Acos, NO_DOUBLES},
    {"math.atan", write_function, GLSLstd450Atan, NO_DOUBLES},
    {"math.atan2", write_function, GLSLstd450Atan2, NO_DOUBLES},
    {"math.sinh", write_function, GLSLstd450Sinh, NO_DOUBLES},
    {"math.cosh", write_function, GLSLstd450Cosh, NO_DOUBLES},
    {"math.tanh", write_function, GLSLstd450Tanh, NO_DOUBLES},
    {"math.asinh", write_function, GLSLstd450Asinh, NO_DOUBLES},
    {"math.acosh", write_function, GLSLstd450Acosh, NO_DOUBLES},
    {"math.atanh", write_function, GLSLstd450Atanh, NO_DOUBLES},
    {"math.powf", write_function, GLSLstd450Pow, NO_DOUBLES},
    {"math.exp", write_function, GLSLstd450Exp, NO_DOUBLES},
    {"math.exp2", write_function, GLSLstd450Exp2, NO_DOUBLES},
    {"math.expm1", write_expm1, GLSLstd450Exp, NO_DOUBLES},
    {"math.log", write_function, GLSLstd450Log, NO_DOUBLES},
    {"math.log2", write_function, GLSLstd450Log2, NO_DOUBLES},
    {"math.log10", write_log10, GLSLstd450Log, NO_DOUBLES},
    {"math.log1p", write_log1p, GLSLstd450Log, NO_DOUBLES},
    {"math.ctpop", write_ones, 0, 0},
    {"math.ctlz", write_zeros, SpvOpShiftRightLogical, 0},
    {"math.cttz", write_zeros, SpvOpShiftLeftLogical, 0},
    {"shader.cross", write_function, GLSLstd450Cross, 0},
    {"shader.normalize", write_function, GLSLstd450Normalize, 0},
    {0},
};

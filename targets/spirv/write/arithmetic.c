// The ops of `arith` and `index`. SPIR-V has no arithmetic on booleans, so an op on i1 is done on words.
#include "writer.h"

#include <spirv/unified1/GLSL.std.450.h>

enum { SIGNED = 1, EXTENDED = 2, ROUNDS_UP = 4 };

uint32_t spirv_resize(writer *w, uint32_t value, const mica_type *from, const mica_type *to, bool is_signed) {
  if (spirv_width(from) == spirv_width(to))
    return value;
  if (spirv_width(from) == 1) {
    const uint32_t zero = spirv_integer(w, to, 0);
    return COMPUTE(w, SpvOpSelect, to, value, spirv_integer(w, to, is_signed ? -1 : 1), zero);
  }
  if (spirv_width(to) != 1)
    return COMPUTE(w, is_signed ? SpvOpSConvert : SpvOpUConvert, to, value);
  const uint32_t one = spirv_integer(w, from, 1), low_bit = COMPUTE(w, SpvOpBitwiseAnd, from, value, one);
  return COMPUTE(w, SpvOpIEqual, to, low_bit, one);
}

static const mica_type *widened(const mica_type *type) {
  return spirv_width(type) == 1 ? spirv_with_width(type, 32) : type;
}

static uint32_t wide_operand(writer *w, size_t index, bool is_signed) {
  const mica_type *type = spirv_operand_type(w, index);
  return spirv_resize(w, spirv_operand(w, index), type, widened(type), is_signed);
}

static uint32_t narrow_result(writer *w, uint32_t value) {
  return spirv_resize(w, value, widened(spirv_result_type(w)), spirv_result_type(w), false);
}

static uint32_t write_plain(writer *w, const translation *how) {
  const mica_type *type = widened(spirv_result_type(w));
  const size_t count = mica_op_operand_count(w->op);
  uint32_t operands[2];
  for (size_t i = 0; i < count; i++)
    operands[i] = wide_operand(w, i, how->flags & SIGNED);
  return narrow_result(w, how->flags & EXTENDED
                              ? spirv_extended(w, how->code, type, operands, count)
                              : spirv_define(w, BODY, how->code, spirv_type(w, type), operands, count));
}

// `flags` is the opcode for booleans.
static uint32_t write_bitwise(writer *w, const translation *how) {
  const mica_type *type = spirv_result_type(w);
  return COMPUTE(w, spirv_width(type) == 1 ? how->flags : how->code, type, spirv_operand(w, 0), spirv_operand(w, 1));
}

// Division

typedef struct division {
  const mica_type *type;
  uint32_t divisor, quotient, remainder;
} division;

// Vulkan leaves OpSRem undefined for negative operands.
static division divide(writer *w, uint32_t divisor, bool is_signed) {
  const mica_type *type = widened(spirv_result_type(w));
  const uint32_t dividend = wide_operand(w, 0, is_signed);
  const uint32_t quotient = COMPUTE(w, is_signed ? SpvOpSDiv : SpvOpUDiv, type, dividend, divisor);
  const uint32_t product = COMPUTE(w, SpvOpIMul, type, quotient, divisor);
  return (division){type, divisor, quotient, COMPUTE(w, SpvOpISub, type, dividend, product)};
}

// The least integer has no quotient by -1, but it has a remainder, which is the same as by 1.
static uint32_t write_signed_remainder(writer *w, const translation *how) {
  (void)how;
  const mica_type *type = widened(spirv_result_type(w));
  const uint32_t divisor = wide_operand(w, 1, true), one = spirv_integer(w, type, 1);
  const uint32_t negates = COMPUTE(w, SpvOpIEqual, spirv_with_width(type, 1), divisor, spirv_integer(w, type, -1));
  return narrow_result(w, divide(w, COMPUTE(w, SpvOpSelect, type, negates, one, divisor), true).remainder);
}

// An inexact quotient moves by one if it was cut off on the wrong side, which the signs tell.
static uint32_t write_rounding_division(writer *w, const translation *how) {
  const division done = divide(w, wide_operand(w, 1, how->flags & SIGNED), how->flags & SIGNED);
  const mica_type *flags = spirv_with_width(done.type, 1);
  const bool rounds_up = how->flags & ROUNDS_UP;
  const uint32_t zero = spirv_integer(w, done.type, 0);
  uint32_t moves = COMPUTE(w, SpvOpINotEqual, flags, done.remainder, zero);
  if (how->flags & SIGNED) {
    const uint32_t signs = COMPUTE(w, SpvOpBitwiseXor, done.type, done.remainder, done.divisor);
    const uint32_t is_short = COMPUTE(w, rounds_up ? SpvOpSGreaterThanEqual : SpvOpSLessThan, flags, signs, zero);
    moves = COMPUTE(w, SpvOpLogicalAnd, flags, moves, is_short);
  }
  const uint32_t change = spirv_resize(w, moves, flags, done.type, !rounds_up);
  return narrow_result(w, COMPUTE(w, SpvOpIAdd, done.type, done.quotient, change));
}

// Ops with two results

static uint32_t write_add_with_carry(writer *w, const translation *how) {
  const uint32_t sum = write_plain(w, how);
  const mica_type *type = spirv_result_type(w);
  const uint32_t wide_sum = spirv_resize(w, sum, type, widened(type), false), lhs = wide_operand(w, 0, false);
  spirv_set_result(w, 1, COMPUTE(w, SpvOpULessThan, spirv_with_width(type, 1), wide_sum, lhs));
  return sum;
}

// The high half of a product that fits in a word.
static uint32_t narrow_high_half(writer *w, const mica_type *type, bool is_signed) {
  const mica_type *words = spirv_with_width(type, 32);
  const uint32_t lhs = spirv_resize(w, spirv_operand(w, 0), type, words, is_signed);
  const uint32_t rhs = spirv_resize(w, spirv_operand(w, 1), type, words, is_signed);
  const uint32_t product = COMPUTE(w, SpvOpIMul, words, lhs, rhs);
  const uint32_t high = COMPUTE(w, SpvOpShiftRightLogical, words, product, spirv_integer(w, words, spirv_width(type)));
  return spirv_resize(w, high, words, type, false);
}

static uint32_t wide_high_half(writer *w, const mica_type *type, bool is_signed) {
  const mica_type_handle half = spirv_handle(w, type, PLAIN);
  const mica_type_member halves[] = {{MICA_STR("low"), half, MICA_OFFSET_NONE},
                                     {MICA_STR("high"), half, MICA_OFFSET_NONE}};
  const mica_type_handle pair =
      spirv_declare(w, &(mica_type_entry){MICA_ENTRY(MICA_ENTRY_STRUCT), .members = halves, .member_count = 2});
  const uint32_t product = spirv_define(w, BODY, is_signed ? SpvOpSMulExtended : SpvOpUMulExtended,
                                        spirv_handle_id(w, pair), spirv_operands(w), 2);
  return COMPUTE(w, SpvOpCompositeExtract, type, product, 1);
}

static uint32_t write_extended_product(writer *w, const translation *how) {
  const mica_type *type = spirv_result_type(w);
  spirv_set_result(w, 1, (spirv_width(type) < 32 ? narrow_high_half : wide_high_half)(w, type, how->flags & SIGNED));
  return write_plain(w, how);
}

// Comparisons

static uint32_t write_integer_comparison(writer *w, const translation *how) {
  (void)how;
  static const SpvOp opcodes[] = {SpvOpIEqual,       SpvOpINotEqual,         SpvOpSLessThan, SpvOpSLessThanEqual,
                                  SpvOpSGreaterThan, SpvOpSGreaterThanEqual, SpvOpULessThan, SpvOpULessThanEqual,
                                  SpvOpUGreaterThan, SpvOpUGreaterThanEqual};
  enum { FIRST_UNSIGNED = 6 };
  const mica_attr *asked = mica_op_property(w->op, 0);
  const int64_t predicate = mica_attr_int_value(mica_op_is(w->op, "index.cmp") ? mica_attr_child(asked, 0) : asked);
  const uint32_t lhs = wide_operand(w, 0, predicate < FIRST_UNSIGNED),
                 rhs = wide_operand(w, 1, predicate < FIRST_UNSIGNED);
  return COMPUTE(w, opcodes[predicate], spirv_result_type(w), lhs, rhs);
}

static uint32_t either_is_nan(writer *w) {
  const mica_type *flags = spirv_with_width(spirv_operand_type(w, 0), 1);
  const uint32_t lhs = COMPUTE(w, SpvOpIsNan, flags, spirv_operand(w, 0)),
                 rhs = COMPUTE(w, SpvOpIsNan, flags, spirv_operand(w, 1));
  return COMPUTE(w, SpvOpLogicalOr, flags, lhs, rhs);
}

static uint32_t write_float_comparison(writer *w, const translation *how) {
  (void)how;
  enum { NEVER = 0, ORDERED = 7, UNORDERED = 14, ALWAYS = 15 };
  static const SpvOp opcodes[] = {
      [NEVER + 1] = SpvOpFOrdEqual, SpvOpFOrdGreaterThan, SpvOpFOrdGreaterThanEqual,        SpvOpFOrdLessThan,
      SpvOpFOrdLessThanEqual,       SpvOpFOrdNotEqual,    [ORDERED + 1] = SpvOpFUnordEqual, SpvOpFUnordGreaterThan,
      SpvOpFUnordGreaterThanEqual,  SpvOpFUnordLessThan,  SpvOpFUnordLessThanEqual,         SpvOpFUnordNotEqual,
  };
  const int64_t predicate = mica_attr_int_value(mica_op_attr(w->op, "predicate"));
  const mica_type *type = spirv_result_type(w);
  if (predicate == NEVER || predicate == ALWAYS)
    return spirv_integer(w, type, predicate == ALWAYS);
  if (predicate == ORDERED || predicate == UNORDERED)
    return predicate == UNORDERED ? either_is_nan(w) : COMPUTE(w, SpvOpLogicalNot, type, either_is_nan(w));
  return COMPUTE(w, opcodes[predicate], type, spirv_operand(w, 0), spirv_operand(w, 1));
}

// `maximumf` and `minimumf` pass a NaN on, which the sum does too.
static uint32_t write_strict_extremum(writer *w, const translation *how) {
  const mica_type *type = spirv_result_type(w);
  const uint32_t has_nan = either_is_nan(w),
                 sum = COMPUTE(w, SpvOpFAdd, type, spirv_operand(w, 0), spirv_operand(w, 1));
  return COMPUTE(w, SpvOpSelect, type, has_nan, sum, write_plain(w, how));
}

// The rest

static uint32_t write_resize(writer *w, const translation *how) {
  return spirv_resize(w, spirv_operand(w, 0), spirv_operand_type(w, 0), spirv_result_type(w), how->flags & SIGNED);
}

static uint32_t write_bitcast(writer *w, const translation *how) {
  return spirv_operand_type(w, 0) == spirv_result_type(w) ? spirv_operand(w, 0) : write_plain(w, how);
}

static uint32_t write_float_truncation(writer *w, const translation *how) {
  return mica_op_attr(w->op, "roundingmode") ? REFUSE(w, "the rounding mode cannot be chosen") : write_plain(w, how);
}

uint32_t spirv_write_as_is(writer *w, const translation *how) {
  return spirv_define(w, BODY, how->code, spirv_type(w, spirv_result_type(w)), spirv_operands(w),
                      mica_op_operand_count(w->op));
}

static uint32_t write_constant(writer *w, const translation *how) {
  (void)how;
  return spirv_constant(w, mica_op_property(w->op, 0));
}

// An op of `arith`, and its twin in `index`.
#define TWINS(arith_name, index_name, ...)                                                                             \
  {"arith." arith_name, __VA_ARGS__}, {                                                                                \
    "index." index_name, __VA_ARGS__                                                                                   \
  }

const translation spirv_arithmetic_ops[] = {
    TWINS("constant", "constant", write_constant, 0, 0),
    TWINS("addi", "add", write_plain, SpvOpIAdd, 0),
    TWINS("subi", "sub", write_plain, SpvOpISub, 0),
    TWINS("muli", "mul", write_plain, SpvOpIMul, 0),
    TWINS("divsi", "divs", write_plain, SpvOpSDiv, SIGNED),
    TWINS("divui", "divu", write_plain, SpvOpUDiv, 0),
    TWINS("remsi", "rems", write_signed_remainder, 0, 0),
    TWINS("remui", "remu", write_plain, SpvOpUMod, 0),
    TWINS("ceildivsi", "ceildivs", write_rounding_division, 0, SIGNED | ROUNDS_UP),
    TWINS("ceildivui", "ceildivu", write_rounding_division, 0, ROUNDS_UP),
    TWINS("floordivsi", "floordivs", write_rounding_division, 0, SIGNED),
    TWINS("andi", "and", write_bitwise, SpvOpBitwiseAnd, SpvOpLogicalAnd),
    TWINS("ori", "or", write_bitwise, SpvOpBitwiseOr, SpvOpLogicalOr),
    TWINS("xori", "xor", write_bitwise, SpvOpBitwiseXor, SpvOpLogicalNotEqual),
    TWINS("shli", "shl", write_plain, SpvOpShiftLeftLogical, 0),
    TWINS("shrsi", "shrs", write_plain, SpvOpShiftRightArithmetic, SIGNED),
    TWINS("shrui", "shru", write_plain, SpvOpShiftRightLogical, 0),
    TWINS("maxsi", "maxs", write_plain, GLSLstd450SMax, EXTENDED | SIGNED),
    TWINS("maxui", "maxu", write_plain, GLSLstd450UMax, EXTENDED),
    TWINS("minsi", "mins", write_plain, GLSLstd450SMin, EXTENDED | SIGNED),
    TWINS("minui", "minu", write_plain, GLSLstd450UMin, EXTENDED),
    TWINS("cmpi", "cmp", write_integer_comparison, 0, 0),
    TWINS("index_cast", "casts", write_resize, 0, SIGNED),
    TWINS("index_castui", "castu", write_resize, 0, 0),
    {"index.bool.constant", write_constant, 0, 0},
    {"math.absi", write_plain, GLSLstd450SAbs, EXTENDED | SIGNED},
    {"arith.addui_extended", write_add_with_carry, SpvOpIAdd, 0},
    {"arith.mulsi_extended", write_extended_product, SpvOpIMul, SIGNED},
    {"arith.mului_extended", write_extended_product, SpvOpIMul, 0},
    {"arith.extsi", write_resize, 0, SIGNED},
    {"arith.extui", write_resize, 0, 0},
    {"arith.trunci", write_resize, 0, 0},
    {"arith.addf", write_plain, SpvOpFAdd, 0},
    {"arith.subf", write_plain, SpvOpFSub, 0},
    {"arith.mulf", write_plain, SpvOpFMul, 0},
    {"arith.divf", write_plain, SpvOpFDiv, 0},
    {"arith.remf", write_plain, SpvOpFRem, 0},
    {"arith.negf", write_plain, SpvOpFNegate, 0},
    {"arith.maxnumf", write_plain, GLSLstd450NMax, EXTENDED},
    {"arith.minnumf", write_plain, GLSLstd450NMin, EXTENDED},
    {"arith.maximumf", write_strict_extremum, GLSLstd450FMax, EXTENDED},
    {"arith.minimumf", write_strict_extremum, GLSLstd450FMin, EXTENDED},
    {"arith.cmpf", write_float_comparison, 0, 0},
    {"arith.extf", write_plain, SpvOpFConvert, 0},
    {"arith.truncf", write_float_truncation, SpvOpFConvert, 0},
    {"arith.sitofp", write_plain, SpvOpConvertSToF, SIGNED},
    {"arith.uitofp", write_plain, SpvOpConvertUToF, 0},
    {"arith.fptosi", write_plain, SpvOpConvertFToS, 0},
    {"arith.fptoui", write_plain, SpvOpConvertFToU, 0},
    {"arith.bitcast", write_bitcast, SpvOpBitcast, 0},
    {"arith.select", spirv_write_as_is, SpvOpSelect, 0},
    {"math.isnan", spirv_write_as_is, SpvOpIsNan, 0},
    {"math.isinf", spirv_write_as_is, SpvOpIsInf, 0},
    {"ub.poison", spirv_write_as_is, SpvOpUndef, 0},
    {0},
};

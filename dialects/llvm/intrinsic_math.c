// The intrinsics that compute on integers, floats and vectors, and touch no memory.
#include "intrinsic.h"

#define FAST_MATH .attributes = LLVM_FASTMATH
#define PURE(operands_, results_) .operands = (operands_), .results = (results_), .traits = "pure"

#define ON_FLOATS(operands_) PURE(operands_, "res: T"), .where = "T: @floats", FAST_MATH, AS_CALL
#define ON_INTEGERS(operands_) PURE(operands_, "res: T"), .where = "T: @integers"
#define ONE "in: T"
#define TWO "a: T, b: T"
#define THREE "a: T, b: T, c: T"

#define TO_INTEGERS PURE("val: @floats", "res: @type"), AS_CALL
#define SCALED PURE("val: @floats, power: integer.signless", "res: @type"), FAST_MATH, AS_CALL
#define ORDERING PURE(TWO, "res: @integers"), .where = "T: @integers", AS_CALL
#define OVERFLOWING PURE("a: @integers, b: @integers", "res: @type"), .relations = "same_element(a, b)"

#define REDUCES_INTEGERS PURE("in: vector<integer.signless>", "res: @type"), .relations = "same_element(in, res)"
#define REDUCES_FLOATS PURE("in: vector<float>", "res: @type"), .relations = "same_element(in, res)", FAST_MATH, AS_CALL
#define ACCUMULATES                                                                                                    \
  PURE("start_value: float, input: vector<float>", "res: @type"),                                                      \
      .relations = "same_element(start_value, input, res)", FAST_MATH

static bool verify_sincos(const mica_op *op) {
  const mica_type *pair = mica_op_field_type(op, "res"), *angle = mica_op_field_type(op, "val");
  return (mica_type_is(pair, "llvm.struct") && mica_llvm_member_count(pair) == 2 &&
          mica_llvm_member(pair, 0) == angle && mica_llvm_member(pair, 1) == angle) ||
         MICA_OP_ERROR(op, "gives a struct of two {}, not {}", angle, pair);
}

static uint64_t element_bits(const mica_type *vector) {
  const uint32_t width = mica_type_width(mica_type_element(vector));
  return width ? width : 64;
}

static bool verify_part(const mica_op *op, const mica_type *part, const mica_type *whole) {
  static const uint64_t most_bits = 1 << 17;
  const mica_type *const types[] = {part, whole};
  for (size_t i = 0; i < MICA_COUNT(types); i++)
    if ((uint64_t)mica_type_shape(types[i])[0] > most_bits / element_bits(types[i]))
      return MICA_OP_ERROR(op, "takes vectors of at most {} bits, but {} has more", most_bits, types[i]);
  return mica_type_is_scalable(whole, 0) || !mica_type_is_scalable(part, 0) ||
         MICA_OP_ERROR(op, "cannot have the scalable {} as a part of the fixed {}", part, whole);
}

static bool verify_extract(const mica_op *op) {
  return verify_part(op, mica_op_field_type(op, "res"), mica_op_field_type(op, "srcvec"));
}

static bool verify_insert(const mica_op *op) {
  return verify_part(op, mica_op_field_type(op, "srcvec"), mica_op_field_type(op, "dstvec"));
}

static bool verify_interleave(const mica_op *op) {
  const mica_type *half = mica_op_field_type(op, "vec1"), *whole = mica_op_field_type(op, "res");
  const int64_t size = llvm_is_vector(whole) ? mica_type_shape(whole)[0] : 0;
  return (size % 2 == 0 && size / 2 == mica_type_shape(half)[0] && mica_type_with_shape(half, &size, 1) == whole) ||
         MICA_OP_ERROR(op, "gives a vector twice as long as {}, not {}", half, whole);
}

static const mica_op_def ops[] = {
    // Floats
    {INTRINSIC("fabs", "The absolute value."), ON_FLOATS(ONE)},
    {INTRINSIC("sqrt", "The square root."), ON_FLOATS(ONE)},
    {INTRINSIC("ceil", "Rounds up."), ON_FLOATS(ONE)},
    {INTRINSIC("floor", "Rounds down."), ON_FLOATS(ONE)},
    {INTRINSIC("trunc", "Rounds towards zero."), ON_FLOATS(ONE)},
    {INTRINSIC("round", "Rounds to the nearest, and a half away from zero."), ON_FLOATS(ONE)},
    {INTRINSIC("roundeven", "Rounds to the nearest, and a half to the even one."), ON_FLOATS(ONE)},
    {INTRINSIC("rint", "Rounds in the present mode."), ON_FLOATS(ONE)},
    {INTRINSIC("nearbyint", "The same, without raising the inexact flag."), ON_FLOATS(ONE)},
    {INTRINSIC("exp", "e to this power."), ON_FLOATS(ONE)},
    {INTRINSIC("exp2", "Two to this power."), ON_FLOATS(ONE)},
    {INTRINSIC("exp10", "Ten to this power."), ON_FLOATS(ONE)},
    {INTRINSIC("log", "The natural logarithm."), ON_FLOATS(ONE)},
    {INTRINSIC("log2", "The logarithm to base two."), ON_FLOATS(ONE)},
    {INTRINSIC("log10", "The logarithm to base ten."), ON_FLOATS(ONE)},
    {INTRINSIC("sin", "The sine."), ON_FLOATS(ONE)},
    {INTRINSIC("cos", "The cosine."), ON_FLOATS(ONE)},
    {INTRINSIC("tan", "The tangent."), ON_FLOATS(ONE)},
    {INTRINSIC("asin", "The inverse sine."), ON_FLOATS(ONE)},
    {INTRINSIC("acos", "The inverse cosine."), ON_FLOATS(ONE)},
    {INTRINSIC("atan", "The inverse tangent."), ON_FLOATS(ONE)},
    {INTRINSIC("sinh", "The hyperbolic sine."), ON_FLOATS(ONE)},
    {INTRINSIC("cosh", "The hyperbolic cosine."), ON_FLOATS(ONE)},
    {INTRINSIC("tanh", "The hyperbolic tangent."), ON_FLOATS(ONE)},
    {INTRINSIC("atan2", "The angle of the point (`b`, `a`)."), ON_FLOATS(TWO)},
    {INTRINSIC("pow", "`a` to the power `b`."), ON_FLOATS(TWO)},
    {INTRINSIC("copysign", "`a` with the sign of `b`."), ON_FLOATS(TWO)},
    {INTRINSIC("maxnum", "The greater, or the one that is no NaN."), ON_FLOATS(TWO)},
    {INTRINSIC("minnum", "The lesser, or the one that is no NaN."), ON_FLOATS(TWO)},
    {INTRINSIC("maximum", "The greater, or NaN if either is."), ON_FLOATS(TWO)},
    {INTRINSIC("minimum", "The lesser, or NaN if either is."), ON_FLOATS(TWO)},
    {INTRINSIC("fma", "`a * b + c`, rounded once."), ON_FLOATS(THREE)},
    {INTRINSIC("fmuladd", "`a * b + c`, rounded once or twice as is quicker."), ON_FLOATS(THREE)},
    {INTRINSIC("powi", "A float to the power of an integer."), SCALED},
    {INTRINSIC("ldexp", "A float times two to the power of an integer."), SCALED},
    {INTRINSIC("frexp", "A struct of the fraction and the exponent."), TO_INTEGERS, FAST_MATH},
    {INTRINSIC("sincos", "A struct of the sine and the cosine."), TO_INTEGERS, FAST_MATH, .verify = verify_sincos},
    {INTRINSIC("lrint", "Rounds in the present mode, to a `long`."), TO_INTEGERS},
    {INTRINSIC("llrint", "Rounds in the present mode, to a `long long`."), TO_INTEGERS},
    {INTRINSIC("lround", "Rounds a half away from zero, to a `long`."), TO_INTEGERS},
    {INTRINSIC("llround", "Rounds a half away from zero, to a `long long`."), PURE("val: float", "res: @type"),
     AS_CALL},
    {INTRINSIC("is.fpclass", "Whether a float is in one of the classes that `bit` selects."),
     PURE("in: @floats", "res: @type"), .attributes = "bit: i32"},

    // Integers
    {INTRINSIC("abs", "The absolute value."), PURE("in: @integers", "res: @type"),
     .attributes = "is_int_min_poison: i1"},
    {INTRINSIC("bitreverse", "The bits in reverse order."), ON_INTEGERS(ONE), AS_CALL},
    {INTRINSIC("bswap", "The bytes in reverse order."), ON_INTEGERS(ONE), AS_CALL},
    {INTRINSIC("ctpop", "How many bits are set."), ON_INTEGERS(ONE), AS_CALL},
    {INTRINSIC("ctlz", "How many zeros lead."), ON_INTEGERS(ONE), .attributes = "is_zero_poison: i1"},
    {INTRINSIC("cttz", "How many zeros trail."), ON_INTEGERS(ONE), .attributes = "is_zero_poison: i1"},
    {INTRINSIC("fshl", "The high half of `a` and `b` joined and shifted left by `c`."), ON_INTEGERS(THREE), AS_CALL},
    {INTRINSIC("fshr", "The low half of `a` and `b` joined and shifted right by `c`."), ON_INTEGERS(THREE), AS_CALL},
    {INTRINSIC("smax", "The greater, as signed."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("smin", "The lesser, as signed."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("umax", "The greater, as unsigned."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("umin", "The lesser, as unsigned."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("scmp", "-1, 0 or 1 as `a` is less than, equal to or greater than `b`, as signed."), ORDERING},
    {INTRINSIC("ucmp", "The same, as unsigned."), ORDERING},
    {INTRINSIC("sadd.sat", "The sum, clamped as signed."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("uadd.sat", "The sum, clamped as unsigned."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("ssub.sat", "The difference, clamped as signed."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("usub.sat", "The difference, clamped as unsigned."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("sshl.sat", "Shifts left, clamped as signed."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("ushl.sat", "Shifts left, clamped as unsigned."), ON_INTEGERS(TWO), AS_CALL},
    {INTRINSIC("sadd.with.overflow", "A struct of the sum and whether it wrapped as signed."), OVERFLOWING},
    {INTRINSIC("uadd.with.overflow", "A struct of the sum and whether it wrapped as unsigned."), OVERFLOWING},
    {INTRINSIC("ssub.with.overflow", "A struct of the difference and whether it wrapped as signed."), OVERFLOWING},
    {INTRINSIC("usub.with.overflow", "A struct of the difference and whether it wrapped as unsigned."), OVERFLOWING},
    {INTRINSIC("smul.with.overflow", "A struct of the product and whether it wrapped as signed."), OVERFLOWING},
    {INTRINSIC("umul.with.overflow", "A struct of the product and whether it wrapped as unsigned."), OVERFLOWING},

    // Vectors
    {INTRINSIC("vector.reduce.add", "The sum of the elements."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.mul", "The product of the elements."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.and", "The bits that are set in all elements."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.or", "The bits that are set in any element."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.xor", "The bits that are set in an odd number of elements."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.smax", "The greatest element, as signed."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.smin", "The least element, as signed."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.umax", "The greatest element, as unsigned."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.umin", "The least element, as unsigned."), REDUCES_INTEGERS},
    {INTRINSIC("vector.reduce.fmax", "The greatest element that is no NaN."), REDUCES_FLOATS},
    {INTRINSIC("vector.reduce.fmin", "The least element that is no NaN."), REDUCES_FLOATS},
    {INTRINSIC("vector.reduce.fmaximum", "The greatest element, or NaN if any is."), REDUCES_FLOATS},
    {INTRINSIC("vector.reduce.fminimum", "The least element, or NaN if any is."), REDUCES_FLOATS},
    {INTRINSIC("vector.reduce.fadd", "Adds the elements to a start, in order unless it may reassociate."), ACCUMULATES},
    {INTRINSIC("vector.reduce.fmul", "Multiplies a start by the elements, likewise."), ACCUMULATES},
    {INTRINSIC("vector.extract", "The part of a vector from a position on."), PURE("srcvec: @vector", "res: @vector"),
     .attributes = "pos: i64", .verify = verify_extract,
     .format = "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)"},
    {INTRINSIC("vector.insert", "A vector with a part replaced."), PURE("dstvec: T, srcvec: @vector", "res: T"),
     .where = "T: @vector", .attributes = "pos: i64", .verify = verify_insert,
     .format = "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)"},
    {INTRINSIC("vector.interleave2", "The elements of two vectors, by turns."), PURE("vec1: T, vec2: T", "res: @type"),
     .where = "T: @vector", .verify = verify_interleave},
    {INTRINSIC("vector.deinterleave2", "A struct of the even elements and the odd ones."),
     PURE("vec: @vector", "res: @type")},
    {INTRINSIC("stepvector", "The vector 0, 1, 2 and so on."), PURE(NULL, "res: vector<integer.signless>"),
     .format = "attr-dict `:` type($res)"},
    {INTRINSIC("vscale", "The factor by which scalable vectors grow."), PURE(NULL, "res: @type")},
    {INTRINSIC("get.active.lane.mask", "For each position, whether it plus `base` is below `n`."),
     PURE("base: integer.signless, n: integer.signless", "res: @type"),
     .format = "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)"},
    {0},
};

const mica_dialect_def llvm_math_intrinsics_part = {MICA_DIALECT_PART, .ops = ops, .gives_way = true};

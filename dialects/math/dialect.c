// The `math` ops. Each is its arithmetic and nothing more, so their folds all come from `compute`.
#include <mica/core.h>
#include <mica/math.h>

// Elementary functions

// The formats of under eight bits have no NaN or infinity with which to say that a function has no finite value.
static bool is_finite_as_double(mica_math_function function, const mica_number *a, const mica_number *b) {
  mica_number wide[2] = {0};
  mica_float_convert(&wide[0], a, MICA_FLOAT_F64, MICA_ROUND_NEAREST_EVEN);
  if (b && b->format) {
    mica_float_convert(&wide[1], b, MICA_FLOAT_F64, MICA_ROUND_NEAREST_EVEN);
    b = &wide[1];
  }
  mica_float_apply(&wide[0], function, &wide[0], b);
  return mica_float_classify(&wide[0]) < MICA_CLASS_INFINITE;
}

static mica_outcome compute_function(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_math_function function = *(const mica_math_function *)mica_op_user_data(op);
  const mica_number *second = mica_op_operand_count(op) > 1 ? &in[1] : NULL;
  if (in->width < 8 && !is_finite_as_double(function, in, second))
    return MICA_DECLINED;
  mica_float_apply(out, function, in, second);
  return MICA_COMPUTED;
}

static mica_outcome compute_sincos(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_float_apply(&out[0], MICA_MATH_SIN, in, NULL);
  mica_float_apply(&out[1], MICA_MATH_COS, in, NULL);
  return MICA_COMPUTED;
}

// Exact operations on floats

static mica_outcome compute_rounding(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_float_round(out, in, *(const mica_rounding *)mica_op_user_data(op));
  return MICA_COMPUTED;
}

static mica_outcome compute_class(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_int_set(out, 1, *(const uint32_t *)mica_op_user_data(op) >> mica_float_classify(in) & 1);
  return MICA_COMPUTED;
}

static mica_outcome compute_absf(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_float_abs(out, in);
  return MICA_COMPUTED;
}

static mica_outcome compute_copysign(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_float_copysign(out, &in[0], &in[1]);
  return MICA_COMPUTED;
}

static mica_outcome compute_fma(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_float_fma(out, &in[0], &in[1], &in[2], MICA_ROUND_NEAREST_EVEN);
  return MICA_COMPUTED;
}

static mica_outcome compute_clampf(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_float_minimum(out, &in[0], &in[2]);
  mica_float_maximum(out, out, &in[1]);
  return MICA_COMPUTED;
}

// Integers

static mica_outcome compute_absi(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  if (mica_int_is_negative(in))
    mica_int_neg(out, in);
  else
    mica_number_copy(out, in);
  return MICA_COMPUTED;
}

typedef uint32_t (*bit_count)(const mica_number *number);

static mica_outcome compute_count(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_int_set_unsigned(out, in->width, (*(const bit_count *)mica_op_user_data(op))(in));
  return MICA_COMPUTED;
}

static mica_outcome compute_ipowi(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  return mica_int_pow(out, &in[0], &in[1]) & MICA_FLAG_DIVIDE_BY_ZERO ? MICA_UNDEFINED : MICA_COMPUTED;
}

// Zero to a negative power divides by zero.
static bool has_safe_exponent(const mica_op *op) {
  int64_t exponent;
  return mica_attr_get_int(mica_value_constant(mica_op_operand(op, 1)), &exponent) && exponent >= 0;
}

static const mica_speculation_interface power_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                             .is_speculatable = has_safe_exponent};

// The shapes of the tables

#define WITH(type, value) .user_data = (void *)(&(const type){value})
#define PURE .traits = "pure, elementwise"
#define ON_FLOATS .attributes = "fastmath: arith.fastmath = none", .where = "T: like<float>", PURE
#define FLAGS " (`fastmath` `` $fastmath^)? attr-dict `:` "
#define UNARY ON_FLOATS, .operands = "operand: T", .results = "result: T", .format = "$operand" FLAGS "type($result)"
#define BINARY                                                                                                         \
  ON_FLOATS, .operands = "lhs: T, rhs: T", .results = "result: T", .format = "$lhs `,` $rhs" FLAGS "type($result)"
#define FUNCTION(name) .compute = compute_function, WITH(mica_math_function, MICA_MATH_##name)
#define ROUNDING(mode) UNARY, .compute = compute_rounding, WITH(mica_rounding, MICA_ROUND_##mode)
#define CLASSES(set)                                                                                                   \
  ON_FLOATS, .operands = "operand: T", .results = "result: shape(T, i1)",                                              \
             .format = "$operand attr-dict `:` type($operand)", .compute = compute_class, WITH(uint32_t, set)
#define ON_INTEGERS .results = "result: T", .where = "T: like<integer.signless | index>"
#define INTEGER_UNARY ON_INTEGERS, PURE, .operands = "operand: T", .format = "$operand attr-dict `:` type($result)"
#define COUNT(count) INTEGER_UNARY, .compute = compute_count, WITH(bit_count, count)

static const mica_op_def ops[] = {
    {MICA_OP("math.sqrt", "The square root."), UNARY, FUNCTION(SQRT)},
    {MICA_OP("math.rsqrt", "One over the square root."), UNARY, FUNCTION(RSQRT)},
    {MICA_OP("math.cbrt", "The cube root."), UNARY, FUNCTION(CBRT)},
    {MICA_OP("math.exp", "e to a power."), UNARY, FUNCTION(EXP)},
    {MICA_OP("math.exp2", "Two to a power."), UNARY, FUNCTION(EXP2)},
    {MICA_OP("math.expm1", "e to a power, less one, accurate near zero."), UNARY, FUNCTION(EXPM1)},
    {MICA_OP("math.log", "The natural logarithm."), UNARY, FUNCTION(LOG)},
    {MICA_OP("math.log2", "The logarithm to base two."), UNARY, FUNCTION(LOG2)},
    {MICA_OP("math.log10", "The logarithm to base ten."), UNARY, FUNCTION(LOG10)},
    {MICA_OP("math.log1p", "The natural logarithm of one more than a float, accurate near zero."), UNARY,
     FUNCTION(LOG1P)},
    {MICA_OP("math.powf", "A float to the power of a float."), BINARY, FUNCTION(POW)},
    {MICA_OP("math.fpowi", "A float to the power of a signed integer."), ON_FLOATS,
     .operands = "lhs: T, rhs: like<integer.signless | index>", .results = "result: T",
     .relations = "same_shape(lhs, rhs)", .format = "$lhs `,` $rhs" FLAGS "type($lhs) `,` type($rhs)", FUNCTION(POWI)},

    {MICA_OP("math.sin", "The sine of an angle in radians."), UNARY, FUNCTION(SIN)},
    {MICA_OP("math.cos", "The cosine of an angle in radians."), UNARY, FUNCTION(COS)},
    {MICA_OP("math.tan", "The tangent of an angle in radians."), UNARY, FUNCTION(TAN)},
    {MICA_OP("math.sincos", "The sine and the cosine of an angle in radians."), .operands = "operand: T",
     .results = "sin: T, cos: T", .attributes = "fastmath: arith.fastmath = none", .where = "T: like<float>",
     .traits = "pure, elementwise, result_names(sin, cos)", .format = "$operand" FLAGS "type($operand)",
     .compute = compute_sincos},
    {MICA_OP("math.asin", "The angle that has this sine."), UNARY, FUNCTION(ASIN)},
    {MICA_OP("math.acos", "The angle that has this cosine."), UNARY, FUNCTION(ACOS)},
    {MICA_OP("math.atan", "The angle that has this tangent."), UNARY, FUNCTION(ATAN)},
    {MICA_OP("math.atan2", "The angle of the point whose y is `lhs` and whose x is `rhs`."), BINARY, FUNCTION(ATAN2)},
    {MICA_OP("math.sinh", "The hyperbolic sine."), UNARY, FUNCTION(SINH)},
    {MICA_OP("math.cosh", "The hyperbolic cosine."), UNARY, FUNCTION(COSH)},
    {MICA_OP("math.tanh", "The hyperbolic tangent."), UNARY, FUNCTION(TANH)},
    {MICA_OP("math.asinh", "The inverse of the hyperbolic sine."), UNARY, FUNCTION(ASINH)},
    {MICA_OP("math.acosh", "The inverse of the hyperbolic cosine."), UNARY, FUNCTION(ACOSH)},
    {MICA_OP("math.atanh", "The inverse of the hyperbolic tangent."), UNARY, FUNCTION(ATANH)},
    {MICA_OP("math.erf", "The error function."), UNARY, FUNCTION(ERF)},
    {MICA_OP("math.erfc", "One less the error function, accurate where that is small."), UNARY, FUNCTION(ERFC)},

    {MICA_OP("math.ceil", "Rounds up to a whole number."), ROUNDING(UP)},
    {MICA_OP("math.floor", "Rounds down to a whole number."), ROUNDING(DOWN)},
    {MICA_OP("math.trunc", "Rounds toward zero to a whole number."), ROUNDING(TOWARD_ZERO)},
    {MICA_OP("math.round", "The nearest whole number, and away from zero on a tie."), ROUNDING(NEAREST_AWAY)},
    {MICA_OP("math.roundeven", "The nearest whole number, and the even one on a tie."), ROUNDING(NEAREST_EVEN)},

    {MICA_OP("math.isnan", "Whether a float is a NaN."), CLASSES(1 << MICA_CLASS_NAN)},
    {MICA_OP("math.isinf", "Whether a float is an infinity."), CLASSES(1 << MICA_CLASS_INFINITE)},
    {MICA_OP("math.isnormal", "Whether a float is finite, and neither zero nor subnormal."),
     CLASSES(1 << MICA_CLASS_NORMAL)},
    {MICA_OP("math.isfinite", "Whether a float is neither an infinity nor a NaN."),
     CLASSES(1 << MICA_CLASS_ZERO | 1 << MICA_CLASS_SUBNORMAL | 1 << MICA_CLASS_NORMAL)},

    {MICA_OP("math.absf", "Clears the sign of a float."), UNARY, .compute = compute_absf},
    {MICA_OP("math.copysign", "The magnitude of `lhs` with the sign of `rhs`."), BINARY, .compute = compute_copysign},
    {MICA_OP("math.fma", "`a * b + c`, rounded once."), ON_FLOATS, .operands = "a: T, b: T, c: T",
     .results = "result: T", .format = "$a `,` $b `,` $c" FLAGS "type($result)", .compute = compute_fma},
    {MICA_OP("math.clampf", "The float between two bounds that is nearest to a value."), ON_FLOATS,
     .operands = "value: T, min: T, max: T", .results = "result: T",
     .format = "$value `to` ` ` `[` $min `,` $max `]`" FLAGS "type($result)", .compute = compute_clampf},

    {MICA_OP("math.absi", "The magnitude of a signed integer. The least integer stays as it is."), INTEGER_UNARY,
     .compute = compute_absi},
    {MICA_OP("math.ctlz", "Counts the zeros above the highest set bit."), COUNT(mica_int_leading_zeros)},
    {MICA_OP("math.cttz", "Counts the zeros below the lowest set bit."), COUNT(mica_int_trailing_zeros)},
    {MICA_OP("math.ctpop", "Counts the set bits."), COUNT(mica_int_population)},
    {MICA_OP("math.ipowi", "A signed integer to the power of another, wrapped and rounded toward zero."),
     .description = "Zero to a negative power is undefined behaviour.", ON_INTEGERS, .operands = "lhs: T, rhs: T",
     .traits = "no_effects, elementwise", .interfaces = MICA_INTERFACES(&power_speculation),
     .format = "$lhs `,` $rhs attr-dict `:` type($result)", .compute = compute_ipowi},
    {0},
};

const mica_dialect_def *mica_math_dialect(void) {
  static const mica_dialect_def def = {
      MICA_DIALECT("math", "Elementary functions, rounding and bit counts."),
      .parses_in_parallel = true,
      .rewrites_in_parallel = true,
      .description = "Ops work on scalars, and on each element of vectors and tensors. Constants of `f32` and `f64` "
                     "fold to what the C library gives, and those of other formats are correctly rounded.",
      .depends = "arith",
      .ops = ops,
  };
  return &def;
}

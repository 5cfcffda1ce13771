// The formulas. They avoid overflow on the way to a result that fits, and give zeros, infinities and the sides of
// branch cuts as C does. They have no branches, so they vectorize.
#include "formulas.h"

#include <math.h>

// Real terms

#define UNARY(name, op)                                                                                                \
  static term *name(term *a) {                                                                                         \
    return term_apply(op, a, NULL, NULL);                                                                              \
  }
#define BINARY(name, op)                                                                                               \
  static term *name(term *a, term *b) {                                                                                \
    return term_apply(op, a, b, NULL);                                                                                 \
  }

UNARY(negate, "arith.negf")
UNARY(absolute, "math.absf")
BINARY(add, "arith.addf")
BINARY(subtract, "arith.subf")
BINARY(multiply, "arith.mulf")
BINARY(divide, "arith.divf")
BINARY(with_sign, "math.copysign")
BINARY(both, "arith.andi")
BINARY(either, "arith.ori")

static term *apply(const char *op, term *a) {
  return term_apply(op, a, NULL, NULL);
}

static term *choose(term *condition, term *a, term *b) {
  return term_apply("arith.select", condition, a, b);
}

static term *compare(term *a, const char *predicate, double constant) {
  return term_compare(predicate, a, term_constant(a, constant));
}

static term *times(double constant, term *a) {
  return multiply(term_constant(a, constant), a);
}

static term *one_plus(term *a) {
  return add(term_constant(a, 1), a);
}

static term *square(term *a) {
  return multiply(a, a);
}

static term *is_infinite(term *a) {
  return compare(absolute(a), "oeq", INFINITY);
}

// A product that is zero if `a` is, even where `b` has overflowed.
static term *scale_unless_zero(term *a, term *b) {
  return multiply(a, choose(compare(a, "oeq", 0), with_sign(term_constant(b, 1), b), b));
}

// Complex terms

#define PARTS(...) ((complex_term){__VA_ARGS__})

static complex_term constant(complex_term like, double re, double im) {
  return PARTS(term_constant(like.re, re), term_constant(like.re, im));
}

static complex_term choose_whole(term *condition, complex_term z, complex_term w) {
  return PARTS(choose(condition, z.re, w.re), choose(condition, z.im, w.im));
}

static complex_term conjugate(complex_term z) {
  return PARTS(z.re, negate(z.im));
}

static complex_term sum(complex_term z, complex_term w) {
  return PARTS(add(z.re, w.re), add(z.im, w.im));
}

static complex_term product(complex_term z, complex_term w) {
  return PARTS(subtract(multiply(z.re, w.re), multiply(z.im, w.im)), add(multiply(z.im, w.re), multiply(z.re, w.im)));
}

static complex_term scaled(complex_term z, term *factor) {
  return PARTS(multiply(z.re, factor), multiply(z.im, factor));
}

static complex_term shrunk(complex_term z, term *divisor) {
  return PARTS(divide(z.re, divisor), divide(z.im, divisor));
}

static term *is_real_number(complex_term z, double value) {
  return both(compare(z.re, "oeq", value), compare(z.im, "oeq", 0));
}

static term *has_infinity(complex_term z) {
  return either(is_infinite(z.re), is_infinite(z.im));
}

#define FORMULA(name, ...)                                                                                             \
  static complex_term name(const complex_term *in) {                                                                   \
    return __VA_ARGS__;                                                                                                \
  }

FORMULA(exact_add, sum(in[0], in[1]))
FORMULA(exact_sub, PARTS(subtract(in[0].re, in[1].re), subtract(in[0].im, in[1].im)))
FORMULA(exact_mul, product(in[0], in[1]))
FORMULA(exact_neg, PARTS(negate(in->re), negate(in->im)))
FORMULA(exact_conj, conjugate(*in))
FORMULA(exact_eq, PARTS(both(term_compare("oeq", in[0].re, in[1].re), term_compare("oeq", in[0].im, in[1].im)), NULL))
FORMULA(exact_neq,
        PARTS(either(term_compare("une", in[0].re, in[1].re), term_compare("une", in[0].im, in[1].im)), NULL))

// Division

FORMULA(divide_algebraically, shrunk(product(in[0], conjugate(in[1])), add(square(in[1].re), square(in[1].im))))

// Smith's method. The divisor's greater part is made its real one, by turning both numbers through a right angle.
static complex_term divide_finite(const complex_term *in) {
  term *turns = term_compare("olt", absolute(in[1].re), absolute(in[1].im));
  const complex_term z = choose_whole(turns, PARTS(in[0].im, negate(in[0].re)), in[0]);
  const complex_term w = choose_whole(turns, PARTS(in[1].im, negate(in[1].re)), in[1]);
  term *ratio = divide(w.im, w.re);
  return shrunk(PARTS(add(z.re, multiply(z.im, ratio)), subtract(z.im, multiply(z.re, ratio))),
                add(w.re, multiply(w.im, ratio)));
}

// Which way an infinite number points.
static complex_term direction(complex_term z) {
  const mica_type *type = term_type(z.re);
  return PARTS(with_sign(term_cast("arith.uitofp", is_infinite(z.re), type), z.re),
               with_sign(term_cast("arith.uitofp", is_infinite(z.im), type), z.im));
}

// Where that gives two NaNs, the quotient may still be an infinity or a zero.
static complex_term divide_any(const complex_term *in) {
  const complex_term z = in[0], w = in[1], quotient = divide_finite(in);
  term *infinity = term_constant(z.re, INFINITY);
  complex_term limit = scaled(product(z, conjugate(direction(w))), term_constant(z.re, 0));
  limit = choose_whole(has_infinity(w), limit, quotient);
  limit = choose_whole(both(has_infinity(z), compare(add(absolute(w.re), absolute(w.im)), "olt", INFINITY)),
                       scaled(product(direction(z), conjugate(w)), infinity), limit);
  limit = choose_whole(is_real_number(w, 0), scaled(z, with_sign(infinity, w.re)), limit);
  return choose_whole(both(compare(quotient.re, "uno", 0), compare(quotient.im, "uno", 0)), limit, quotient);
}

// The other functions of C's library

// A distance from zero, as `greater * sqrt(1 + excess)`.
typedef struct magnitude {
  term *greater, *excess;
} magnitude;

static magnitude magnitude_of(complex_term z) {
  term *x = absolute(z.re), *y = absolute(z.im), *is_endless = has_infinity(z);
  term *greater = choose(is_endless, term_constant(x, INFINITY), term_apply("arith.maximumf", x, y, NULL));
  term *ratio = divide(term_apply("arith.minimumf", x, y, NULL), greater);
  return (magnitude){greater,
                     choose(either(is_endless, compare(greater, "oeq", 0)), term_constant(x, 0), square(ratio))};
}

static term *distance(complex_term z) {
  const magnitude size = magnitude_of(z);
  return multiply(size.greater, apply("math.sqrt", one_plus(size.excess)));
}

static term *angle(complex_term z) {
  return term_apply("math.atan2", z.im, z.re, NULL);
}

static complex_term logarithm(const complex_term *in) {
  const magnitude size = magnitude_of(*in);
  return PARTS(add(apply("math.log", size.greater), times(0.5, apply("math.log1p", size.excess))), angle(*in));
}

// The number is first scaled by an even power of two, away from both ends of its format's range.
static complex_term square_root(const complex_term *in) {
  term *x = in->re, *y = in->im, *is_large = compare(add(absolute(x), absolute(y)), "ugt", 1);
  const complex_term z = scaled(*in, choose(is_large, term_constant(x, 0x1p-2), term_constant(x, 0x1p60)));
  term *greater = multiply(apply("math.sqrt", times(0.5, add(absolute(z.re), distance(z)))),
                           choose(is_large, term_constant(x, 2), term_constant(x, 0x1p-30)));
  term *lesser = choose(compare(greater, "oeq", 0), greater, divide(absolute(y), add(greater, greater)));
  term *is_left = compare(x, "olt", 0);
  return choose_whole(is_infinite(y), PARTS(absolute(y), y),
                      PARTS(choose(is_left, lesser, greater), with_sign(choose(is_left, greater, lesser), y)));
}

// A length that would overflow is applied in two halves.
static complex_term exponential(const complex_term *in) {
  term *length = apply("math.exp", in->re), *overflows = compare(length, "oeq", INFINITY);
  term *first = choose(overflows, apply("math.exp", times(0.5, in->re)), length);
  term *second = choose(overflows, first, term_constant(first, 1));
  return PARTS(multiply(multiply(apply("math.cos", in->im), first), second),
               scale_unless_zero(scale_unless_zero(apply("math.sin", in->im), first), second));
}

// Kahan's formula. Far from the imaginary axis its squares would overflow, and the real part rounds to 1 or -1.
static complex_term hyperbolic_tangent(const complex_term *in) {
  term *x = in->re, *y = in->im, *tangent = apply("math.tan", y), *sine = apply("math.sinh", x);
  term *secant_squared = one_plus(square(tangent)), *cosine = apply("math.sqrt", one_plus(square(sine)));
  const complex_term near = shrunk(PARTS(multiply(multiply(secant_squared, cosine), sine), tangent),
                                   one_plus(multiply(secant_squared, square(sine))));
  term *rest = multiply(times(4, divide(tangent, secant_squared)), apply("math.exp", times(-2, absolute(x))));
  const double reach = 1 + mica_float_format_precision(mica_type_float_format(term_type(x))) * log(2) / 2;
  return choose_whole(compare(absolute(x), "ogt", ceil(reach)), PARTS(with_sign(term_constant(x, 1), x), rest), near);
}

static complex_term tangent(const complex_term *in) {
  const complex_term turned = hyperbolic_tangent(&PARTS(negate(in->im), in->re));
  return PARTS(turned.im, negate(turned.re));
}

FORMULA(library_abs, PARTS(distance(*in), NULL))
FORMULA(library_angle, PARTS(angle(*in), NULL))
FORMULA(sine, PARTS(scale_unless_zero(apply("math.sin", in->re), apply("math.cosh", in->im)),
                    multiply(apply("math.cos", in->re), apply("math.sinh", in->im))))
FORMULA(cosine, PARTS(multiply(apply("math.cos", in->re), apply("math.cosh", in->im)),
                      negate(scale_unless_zero(apply("math.sin", in->re), apply("math.sinh", in->im)))))

// Derived functions. They are built of `complex` ops, which are then lowered or kept like any others.

static complex_term call(const char *op, complex_term z) {
  return term_split(apply(op, term_join(z)));
}

static term *call_abs(complex_term z) {
  return term_cast("complex.abs", term_join(z), term_type(z.re));
}

FORMULA(sign, choose_whole(is_real_number(*in, 0), *in, shrunk(*in, call_abs(*in))))

FORMULA(reciprocal_root, choose_whole(is_real_number(*in, 0), constant(*in, INFINITY, NAN),
                                      shrunk(conjugate(call("complex.sqrt", *in)), call_abs(*in))))

static complex_term exponential_less_one(const complex_term *in) {
  term *x = in->re, *y = in->im, *half_sine = apply("math.sin", times(0.5, y));
  return PARTS(
      subtract(multiply(apply("math.expm1", x), apply("math.cos", y)), multiply(times(2, half_sine), half_sine)),
      choose(compare(y, "oeq", 0), y, multiply(apply("math.exp", x), apply("math.sin", y))));
}

static complex_term logarithm_of_one_more(const complex_term *in) {
  term *x = in->re, *y = in->im, *growth = add(multiply(x, add(term_constant(x, 2), x)), square(y));
  const complex_term moved = {one_plus(x), y};
  return choose_whole(compare(call_abs(*in), "olt", 0.5), PARTS(times(0.5, apply("math.log1p", growth)), angle(moved)),
                      call("complex.log", moved));
}

static complex_term power(const complex_term *in) {
  const complex_term base = in[0], exponent = in[1];
  term *is_real = both(compare(base.re, "ogt", 0), both(compare(base.im, "oeq", 0), compare(exponent.im, "oeq", 0)));
  const complex_term real = {term_apply("math.powf", base.re, exponent.re, NULL), term_constant(base.re, 0)};
  const complex_term of_zero =
      choose_whole(compare(exponent.re, "ogt", 0), constant(base, 0, 0), constant(base, NAN, NAN));
  complex_term general = call("complex.exp", product(exponent, call("complex.log", base)));
  general = choose_whole(is_real_number(base, 0), of_zero, choose_whole(is_real, real, general));
  return choose_whole(either(is_real_number(exponent, 0), is_real_number(base, 1)), constant(base, 1, 0), general);
}

static complex_term arc_tangent(const complex_term *in) {
  const complex_term y = in[0], x = in[1], length = call("complex.sqrt", sum(product(x, x), product(y, y)));
  term *unit = term_apply("complex.div", term_join(sum(x, product(constant(y, 0, 1), y))), term_join(length), NULL);
  return product(constant(y, -0.0, -1), term_split(apply("complex.log", unit)));
}

static const formula formulas[] = {
    {"complex.add", FORMULA_EXACT, exact_add},
    {"complex.sub", FORMULA_EXACT, exact_sub},
    {"complex.mul", FORMULA_EXACT, exact_mul},
    {"complex.neg", FORMULA_EXACT, exact_neg},
    {"complex.conj", FORMULA_EXACT, exact_conj},
    {"complex.eq", FORMULA_EXACT, exact_eq},
    {"complex.neq", FORMULA_EXACT, exact_neq},
    {"complex.div", FORMULA_LIBRARY, divide_any},
    {"complex.abs", FORMULA_LIBRARY, library_abs},
    {"complex.angle", FORMULA_LIBRARY, library_angle},
    {"complex.log", FORMULA_LIBRARY, logarithm},
    {"complex.sqrt", FORMULA_LIBRARY, square_root},
    {"complex.exp", FORMULA_LIBRARY, exponential},
    {"complex.sin", FORMULA_LIBRARY, sine},
    {"complex.cos", FORMULA_LIBRARY, cosine},
    {"complex.tan", FORMULA_LIBRARY, tangent},
    {"complex.tanh", FORMULA_LIBRARY, hyperbolic_tangent},
    {"complex.sign", FORMULA_DERIVED, sign},
    {"complex.rsqrt", FORMULA_DERIVED, reciprocal_root},
    {"complex.expm1", FORMULA_DERIVED, exponential_less_one},
    {"complex.log1p", FORMULA_DERIVED, logarithm_of_one_more},
    {"complex.pow", FORMULA_DERIVED, power},
    {"complex.powi", FORMULA_DERIVED, power},
    {"complex.atan2", FORMULA_DERIVED, arc_tangent},
};

const formula finite_division = {"complex.div", FORMULA_LIBRARY, divide_finite};
const formula algebraic_division = {"complex.div", FORMULA_LIBRARY, divide_algebraically};

const formula *formula_for(const mica_op *op) {
  for (size_t i = 0; i < MICA_COUNT(formulas); i++)
    if (mica_op_is(op, formulas[i].op))
      return &formulas[i];
  return NULL;
}

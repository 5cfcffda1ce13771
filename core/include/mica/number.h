// Exact arithmetic on integers of any width and floats of every format. It needs no context.
//
// - A number is a value that you own. Start it as `{0}`, and end it with `mica_number_clear`, which only matters for
//   integers of more than 128 bits: nothing else allocates.
// - An operation overwrites its first parameter and frees what that held. The result may be one of the operands.
// - The operands of an operation have one width and format, unless it says otherwise.
// - An integer is signless: the operation says how its bits are read. Results wrap, and the flags that come back say
//   what was lost, so every operation is defined on every input.
//
//     mica_number sum = {0};
//     if (mica_int_add(&sum, a, b) & MICA_FLAG_SIGNED_OVERFLOW)
//       ...
//     mica_number_clear(&sum);
#ifndef MICA_NUMBER_H
#define MICA_NUMBER_H

#include <mica/base.h>

#define MICA_INT_MAX_WIDTH 16777215u

typedef enum mica_float_format {
  MICA_FLOAT_NONE, // An integer.
  MICA_FLOAT_F4E2M1FN,
  MICA_FLOAT_F6E2M3FN,
  MICA_FLOAT_F6E3M2FN,
  MICA_FLOAT_F8E5M2,
  MICA_FLOAT_F8E4M3,
  MICA_FLOAT_F8E4M3FN,
  MICA_FLOAT_F8E5M2FNUZ,
  MICA_FLOAT_F8E4M3FNUZ,
  MICA_FLOAT_F8E4M3B11FNUZ,
  MICA_FLOAT_F8E3M4,
  MICA_FLOAT_F8E8M0FNU,
  MICA_FLOAT_BF16,
  MICA_FLOAT_F16,
  MICA_FLOAT_TF32,
  MICA_FLOAT_F32,
  MICA_FLOAT_F64,
  MICA_FLOAT_F80,
  MICA_FLOAT_F128,
} mica_float_format;

// An integer, or the bits of a float. Read the fields freely: this layout is fixed, and the bits above the width are
// always zero.
typedef struct mica_number {
  uint32_t width;
  uint32_t format; // A `mica_float_format`; `MICA_FLOAT_NONE` for an integer.
  union {
    uint64_t words[2]; // Up to 128 bits, the low word first.
    uint64_t *heap;    // More than that.
  } bits;
} mica_number;

// What happened during an operation: a set of `MICA_FLAG_*`, and zero if the result is exact.
typedef uint32_t mica_flags;
enum {
  MICA_FLAG_SIGNED_OVERFLOW = 1 << 0,   // Read as signed, the true result does not fit the integer.
  MICA_FLAG_UNSIGNED_OVERFLOW = 1 << 1, // Read as unsigned, it does not fit.
  MICA_FLAG_DIVIDE_BY_ZERO = 1 << 2,
  MICA_FLAG_INEXACT = 1 << 3,   // A result was rounded, a division left a remainder or a right shift lost ones.
  MICA_FLAG_OVERFLOW = 1 << 4,  // Too large for the float format.
  MICA_FLAG_UNDERFLOW = 1 << 5, // Inexact, and below the format's normal numbers.
  MICA_FLAG_INVALID = 1 << 6,   // There is no meaningful result, as for 0.0 / 0.0 or a shift by the whole width.
};

// How an integer's bits are read.
typedef enum mica_sign { MICA_AS_UNSIGNED, MICA_AS_SIGNED } mica_sign;

// The values are those of `arith`'s rounding modes.
typedef enum mica_rounding {
  MICA_ROUND_NEAREST_EVEN,
  MICA_ROUND_DOWN,
  MICA_ROUND_UP,
  MICA_ROUND_TOWARD_ZERO,
  MICA_ROUND_NEAREST_AWAY,
} mica_rounding;

// Any number

// Frees what a number holds, and leaves it as `{0}`.
MICA_API void mica_number_clear(mica_number *number);

// Makes `result` an independent copy.
MICA_API void mica_number_copy(mica_number *result, const mica_number *number);

// The bits in `(width + 63) / 64` words, the lowest first; the first is always readable. They belong to the number.
MICA_API const uint64_t *mica_number_words(const mica_number *number);

// Sets a number from `count` words, cut to the width or padded with zeros. A float's width is its format's.
MICA_API void mica_number_set_words(mica_number *result, uint32_t width, mica_float_format format,
                                    const uint64_t *words, size_t count);

// Sets a number from `(width + 7) / 8` little-endian bytes, ignoring the bits above the width.
MICA_API void mica_number_load(mica_number *result, uint32_t width, mica_float_format format, const void *bytes);

// Writes `(width + 7) / 8` little-endian bytes.
MICA_API void mica_number_store(const mica_number *number, void *bytes);

// The same bits in a format of that width, or as an integer with `MICA_FLOAT_NONE`.
MICA_API void mica_number_bitcast(mica_number *result, const mica_number *number, mica_float_format format);

// Whether width, format and bits are the same. So a NaN equals itself, and the two zeros differ.
MICA_API bool mica_number_equal(const mica_number *a, const mica_number *b);

// Integers: values

// Sets an integer to a signed or an unsigned value, extended or cut to the width.
MICA_API void mica_int_set(mica_number *result, uint32_t width, int64_t value);
MICA_API void mica_int_set_unsigned(mica_number *result, uint32_t width, uint64_t value);

// The value read as signed or as unsigned, or its low 64 bits if it needs more.
MICA_API int64_t mica_int_get(const mica_number *number);
MICA_API uint64_t mica_int_get_unsigned(const mica_number *number);

// Whether `width` bits are enough for the value.
MICA_API bool mica_int_fits(const mica_number *number, uint32_t width, mica_sign sign);

// The least and the greatest integer of a width. The unsigned maximum is all ones.
MICA_API void mica_int_set_min(mica_number *result, uint32_t width, mica_sign sign);
MICA_API void mica_int_set_max(mica_number *result, uint32_t width, mica_sign sign);
MICA_API bool mica_int_is_min(const mica_number *number, mica_sign sign);
MICA_API bool mica_int_is_max(const mica_number *number, mica_sign sign);

// Whether a number has the bits that `mica_int_set` would give it: 0, 1 and -1 (all ones) are the usual questions.
MICA_API bool mica_int_is(const mica_number *number, int64_t value);

// Whether the top bit is set.
MICA_API bool mica_int_is_negative(const mica_number *number);

// -1, 0 or 1 as `a` is less than, equal to or greater than `b`.
MICA_API int mica_int_compare(const mica_number *a, const mica_number *b, mica_sign sign);

// Counts of bits. Zero has as many leading and trailing zeros as its width.
MICA_API uint32_t mica_int_leading_zeros(const mica_number *number);
MICA_API uint32_t mica_int_trailing_zeros(const mica_number *number);
MICA_API uint32_t mica_int_population(const mica_number *number);

// Integers: operations

// Wrapping arithmetic. Each reports signed and unsigned overflow.
MICA_API mica_flags mica_int_add(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API mica_flags mica_int_sub(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API mica_flags mica_int_mul(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API mica_flags mica_int_neg(mica_number *result, const mica_number *a);

// The upper half of the double-width product.
MICA_API void mica_int_mul_high(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign);

// The quotient, rounded toward zero, down (floor) or up (ceiling); other modes count as toward zero. Reports a division
// by zero (the result is 0), signed overflow (the minimum by -1) and inexact.
MICA_API mica_flags mica_int_div(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign,
                                 mica_rounding rounding);

// The remainder, with the sign of `a`. Reports a division by zero, and signed overflow where the quotient has it; the
// result is then 0.
MICA_API mica_flags mica_int_rem(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign);

// The wrapped power, with both read as signed. A negative exponent gives the reciprocal rounded toward zero, and
// reports a division by zero if the base is 0.
MICA_API mica_flags mica_int_pow(mica_number *result, const mica_number *base, const mica_number *exponent);

// Bitwise operations.
MICA_API void mica_int_and(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API void mica_int_or(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API void mica_int_xor(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API void mica_int_not(mica_number *result, const mica_number *a);

// Shifts by an unsigned amount of any width. Left reports both overflows, and right reports inexact. An amount that
// reaches `a`'s width shifts everything out, and is reported as invalid too.
MICA_API mica_flags mica_int_shl(mica_number *result, const mica_number *a, const mica_number *amount);
MICA_API mica_flags mica_int_shr(mica_number *result, const mica_number *a, const mica_number *amount, mica_sign sign);

// Extends by the sign or by zeros, or truncates. Truncating reports both overflows, whatever `sign` is.
MICA_API mica_flags mica_int_resize(mica_number *result, const mica_number *a, uint32_t width, mica_sign sign);

// Integers: text

// Reads decimal digits, or `0x` and hexadecimal ones, after an optional `-`. Reports both overflows (the result wraps),
// or invalid for any other text.
MICA_API mica_flags mica_int_parse(mica_number *result, uint32_t width, mica_str text);

// Writes the value in decimal. Returns what `write` does.
MICA_API bool mica_int_print(const mica_number *number, mica_sign sign, mica_write_fn write, void *user_data);

// Writes the bits of any number as `0x` and capital digits, without leading zeros. Returns what `write` does.
MICA_API bool mica_number_print_hex(const mica_number *number, mica_write_fn write, void *user_data);

// Floats: formats and values
//
// Results follow IEEE 754, and LLVM where that leaves a choice. A NaN operand comes back quieted, and arithmetic makes
// positive NaNs. A format without infinities has NaN in their place. One without NaN either has its largest value for
// both, so there only the flags tell that an operation had no answer.

// A format's name as a type ("f32", "f8E4M3FN"), its size in bits, and its significand's, the leading one included.
// Formats count up from one, and past the last these give NULL and zero.
MICA_API const char *mica_float_format_name(mica_float_format format);
MICA_API uint32_t mica_float_format_width(mica_float_format format);
MICA_API uint32_t mica_float_format_precision(mica_float_format format);

// The format with that name, or `MICA_FLOAT_NONE`.
MICA_API mica_float_format mica_float_format_find(mica_str name);

// Sets a float to the nearest value to a C double, which may be an infinity or a NaN.
MICA_API mica_flags mica_float_set(mica_number *result, mica_float_format format, double value);

// The nearest C double.
MICA_API double mica_float_get(const mica_number *number);

// The largest finite value of a format.
MICA_API void mica_float_set_largest(mica_number *result, mica_float_format format);

// Whether a float is exactly `value`. The two zeros differ, and nothing is a NaN.
MICA_API bool mica_float_is(const mica_number *number, double value);

typedef enum mica_float_class {
  MICA_CLASS_ZERO,
  MICA_CLASS_SUBNORMAL,
  MICA_CLASS_NORMAL,
  MICA_CLASS_INFINITE,
  MICA_CLASS_NAN,
} mica_float_class;

// What kind of value a float is, and whether its sign is set.
MICA_API mica_float_class mica_float_classify(const mica_number *number);
MICA_API bool mica_float_is_negative(const mica_number *number);

// Each is one bit, so that a predicate is a mask: "ule" is unordered, less or equal.
typedef enum mica_order {
  MICA_ORDER_LESS = 1,
  MICA_ORDER_EQUAL = 2,
  MICA_ORDER_GREATER = 4,
  MICA_ORDER_UNORDERED = 8,
} mica_order;

// How `a` stands to `b`. The zeros are equal, and a NaN is unordered.
MICA_API mica_order mica_float_compare(const mica_number *a, const mica_number *b);

// Floats: operations

// Arithmetic, rounded once. `fma` is `a * b + c`.
MICA_API mica_flags mica_float_add(mica_number *result, const mica_number *a, const mica_number *b,
                                   mica_rounding rounding);
MICA_API mica_flags mica_float_sub(mica_number *result, const mica_number *a, const mica_number *b,
                                   mica_rounding rounding);
MICA_API mica_flags mica_float_mul(mica_number *result, const mica_number *a, const mica_number *b,
                                   mica_rounding rounding);
MICA_API mica_flags mica_float_div(mica_number *result, const mica_number *a, const mica_number *b,
                                   mica_rounding rounding);
MICA_API mica_flags mica_float_fma(mica_number *result, const mica_number *a, const mica_number *b,
                                   const mica_number *c, mica_rounding rounding);

// The exact remainder with the sign of `a`, as C's `fmod`.
MICA_API mica_flags mica_float_rem(mica_number *result, const mica_number *a, const mica_number *b);

// Changes of the sign alone. A value that its format has with only one sign stays as it is.
MICA_API void mica_float_neg(mica_number *result, const mica_number *a);
MICA_API void mica_float_abs(mica_number *result, const mica_number *a);
MICA_API void mica_float_copysign(mica_number *result, const mica_number *magnitude, const mica_number *sign);

// The lesser or greater, with -0 below +0. The first two give NaN if either is; the others prefer the number.
MICA_API void mica_float_minimum(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API void mica_float_maximum(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API void mica_float_minnum(mica_number *result, const mica_number *a, const mica_number *b);
MICA_API void mica_float_maxnum(mica_number *result, const mica_number *a, const mica_number *b);

// Rounds to a whole number: by the mode, this is roundeven, floor, ceil, trunc or round.
MICA_API mica_flags mica_float_round(mica_number *result, const mica_number *a, mica_rounding rounding);

// Converts to another format. No flags means that the value, or a NaN's payload, is kept exactly.
MICA_API mica_flags mica_float_convert(mica_number *result, const mica_number *a, mica_float_format format,
                                       mica_rounding rounding);

// Converts an integer to a float.
MICA_API mica_flags mica_float_from_int(mica_number *result, const mica_number *integer, mica_sign sign,
                                        mica_float_format format, mica_rounding rounding);

// Converts a float to an integer. What is out of range saturates and a NaN gives 0; both are reported as invalid.
MICA_API mica_flags mica_float_to_int(mica_number *result, const mica_number *a, uint32_t width, mica_sign sign,
                                      mica_rounding rounding);

typedef enum mica_math_function {
  MICA_MATH_SQRT,
  MICA_MATH_RSQRT,
  MICA_MATH_CBRT,
  MICA_MATH_EXP,
  MICA_MATH_EXP2,
  MICA_MATH_EXPM1,
  MICA_MATH_LOG,
  MICA_MATH_LOG2,
  MICA_MATH_LOG10,
  MICA_MATH_LOG1P,
  MICA_MATH_SIN,
  MICA_MATH_COS,
  MICA_MATH_TAN,
  MICA_MATH_ASIN,
  MICA_MATH_ACOS,
  MICA_MATH_ATAN,
  MICA_MATH_SINH,
  MICA_MATH_COSH,
  MICA_MATH_TANH,
  MICA_MATH_ASINH,
  MICA_MATH_ACOSH,
  MICA_MATH_ATANH,
  MICA_MATH_ERF,
  MICA_MATH_ERFC,
  MICA_MATH_POW,   // `a` to the power `b`.
  MICA_MATH_POWI,  // The same, where `b` is a signed integer of any width.
  MICA_MATH_ATAN2, // The angle of the point with y = `a` and x = `b`.
} mica_math_function;

// Applies a function; `b` is NULL for those of one operand. f32 and f64 use the C library, as compiled code does, and
// the other formats are correctly rounded. Reports only invalid: a NaN from operands that were not.
MICA_API mica_flags mica_float_apply(mica_number *result, mica_math_function function, const mica_number *a,
                                     const mica_number *b);

// Floats: text

// Reads `-?digits(.digits?)?([eE][+-]?digits)?`, rounded once to the nearest value of the format. Reports what rounding
// did, or invalid for any other text and for a negative number in a format that has none.
MICA_API mica_flags mica_float_parse(mica_number *result, mica_float_format format, mica_str text);

#define MICA_FLOAT_TEXT_SIZE 64

// Spells a float as a literal of the IR that reads back to the same bits: `1.000000e+00` if that is enough, or else
// with more digits, or else its bits in hexadecimal (which start with `0x`). Returns the length. No zero byte is added.
MICA_API size_t mica_float_spell(const mica_number *number, char text[MICA_FLOAT_TEXT_SIZE]);

#endif

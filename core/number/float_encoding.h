// Floats of every format, taken apart and put together. An operation unpacks its operands, works out the true result or
// enough of it, and hands that to `float_round`: the one place that knows how to round, overflow and underflow.
#ifndef MICA_NUMBER_FLOAT_ENCODING_H
#define MICA_NUMBER_FLOAT_ENCODING_H

#include "number/formats.h"
#include "number/storage.h"
#include "support/float_mode.h"

#include <float.h>
#include <gmp.h>
#include <math.h>
#include <string.h>

// What a format does with its special encodings.
typedef enum float_family {
  FAMILY_IEEE,          // The top exponent is for infinities and NaNs.
  FAMILY_EXPLICIT_ONE,  // The same, and the significand's leading bit is stored: x87's format.
  FAMILY_NAN_ALL_ONES,  // No infinity; a magnitude of all ones is NaN.
  FAMILY_NAN_SIGN_ONLY, // No infinity; what would be -0 is NaN.
  FAMILY_FINITE,        // No infinity and no NaN.
  FAMILY_EXPONENT_ONLY, // Powers of two: no sign, zero or infinity; all ones is NaN.
} float_family;

typedef struct float_layout {
  char name[16];
  int width;
  int precision;
  int exponent_bits;
  int min_exponent; // Of the least normal number.
  float_family family;
} float_layout;

extern const float_layout float_layouts[FLOAT_FORMAT_COUNT];

// A finite value is `significand * 2^exponent`. A NaN's significand is its payload, with the quiet bit at the top.
typedef struct float_parts {
  uint128 significand;
  int64_t exponent;
  mica_float_class kind;
  bool negative;
  bool sticky; // The true magnitude is larger, by less than the significand's last bit.
} float_parts;

#define FLOAT_QUIET_BIT ((uint128)1 << 127)

float_parts float_unpack(const mica_number *number);

// Rounds a finite value, whatever its `kind` says. If it is sticky, its significand is longer than the precision.
mica_flags float_round(mica_number *result, mica_float_format format, const float_parts *value, mica_rounding rounding);

// Rounds `integer * 2^exponent` in the same way, and clears `integer`.
mica_flags float_round_wide(mica_number *result, mica_float_format format, mpz_t integer, int64_t exponent, bool sticky,
                            mica_rounding rounding);

// Drops the low `count` bits of a value's significand, at least one, and rounds. Reports whether that was inexact.
mica_flags float_drop_bits(float_parts *value, int64_t count, mica_rounding rounding);

// Each sets a special value, or what stands for it in the format, and reports if it is a stand-in.
mica_flags float_set_infinity(mica_number *result, mica_float_format format, bool negative);
mica_flags float_set_quiet_nan(mica_number *result, mica_float_format format, bool negative, uint128 payload);

// Sets the NaN of an operation that has no answer, and reports that.
mica_flags float_set_invalid(mica_number *result, mica_float_format format);

// If an operand is a NaN, sets `result` to the first such, quieted, and `flags` to invalid if any was signalling. `b`
// and `c` may be NULL.
bool float_propagate_nan(mica_number *result, const mica_number *a, const mica_number *b, const mica_number *c,
                         mica_flags *flags);

static inline bool float_is_signalling(const float_parts *value) {
  return value->kind == MICA_CLASS_NAN && !(value->significand & FLOAT_QUIET_BIT);
}

// ---- The processor's own formats ----
//
// To be read, computed with and written only in Mica's float mode.

static inline mica_flags float_mode_leave_with(float_mode host, mica_flags flags) {
  flags = (mica_flags)float_mode_fence(flags);
  float_mode_leave(host);
  return flags;
}

static inline bool float_is_machine(uint32_t format) {
  return format == MICA_FLOAT_F32 || format == MICA_FLOAT_F64;
}

static inline bool float_on_machine(const mica_number *a, mica_rounding rounding) {
  return rounding == MICA_ROUND_NEAREST_EVEN && float_is_machine(a->format);
}

// Whether a result that is finite in f64 neither overflows nor underflows in the format.
static inline bool float_is_in_range(uint32_t format, double value) {
  return format == MICA_FLOAT_F64 || value == 0 || (fabs(value) >= FLT_MIN && fabs(value) <= FLT_MAX);
}

static inline float float_read_f32(const mica_number *number) {
  uint32_t bits = (uint32_t)float_mode_fence(number->bits.words[0]);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline double float_read_f64(const mica_number *number) {
  uint64_t bits = float_mode_fence(number->bits.words[0]);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline double float_read_machine(const mica_number *number) {
  return number->format == MICA_FLOAT_F32 ? (double)float_read_f32(number) : float_read_f64(number);
}

static inline void float_write_f32(mica_number *result, float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  number_set_inline(result, 32, MICA_FLOAT_F32, float_mode_fence(bits));
}

static inline void float_write_f64(mica_number *result, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  number_set_inline(result, 64, MICA_FLOAT_F64, float_mode_fence(bits));
}

// Writes an f64, or rounds it to an f32. Reports whether that, or the value already, is inexact.
static inline mica_flags float_write_machine(mica_number *result, uint32_t format, double value, bool inexact) {
  if (format == MICA_FLOAT_F64) {
    float_write_f64(result, value);
    return flags_inexact(inexact);
  }
  float_write_f32(result, (float)value);
  return flags_inexact(inexact | ((double)(float)value != value));
}

#endif

// What reading and spelling floats share. A power of ten is a power of five and a shift, and the powers of five that
// everyday literals need fit in 128 bits.
#ifndef MICA_NUMBER_FLOAT_DECIMAL_H
#define MICA_NUMBER_FLOAT_DECIMAL_H

#include "number/float_encoding.h"

enum { DECIMAL_WORD_FIVES = 27, DECIMAL_MAX_FIVES = 2 * DECIMAL_WORD_FIVES };

extern const uint64_t decimal_fives[DECIMAL_WORD_FIVES + 1];

// 5^count, for a count up to DECIMAL_MAX_FIVES.
static inline uint128 decimal_power_of_five(int64_t count) {
  if (count <= DECIMAL_WORD_FIVES)
    return decimal_fives[count];
  return (uint128)decimal_fives[DECIMAL_WORD_FIVES] * decimal_fives[count - DECIMAL_WORD_FIVES];
}

// Sets `result` to the float nearest to `digits * 10^exponent`. Only in Mica's float mode.
mica_flags decimal_to_float(mica_number *result, mica_float_format format, bool negative, uint64_t digits,
                            int64_t exponent);

#endif

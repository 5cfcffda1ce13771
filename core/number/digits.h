// Writing digits, for the text of integers and floats. Digits come out lowest first, so these write backward from the
// end of a buffer and return where the text starts.
#ifndef MICA_NUMBER_DIGITS_H
#define MICA_NUMBER_DIGITS_H

#include "number/storage.h"

#include <string.h>

static inline char *digits_prepend_pair(char *end, uint32_t pair) {
  static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                              "25262728293031323334353637383940414243444546474849"
                              "50515253545556575859606162636465666768697071727374"
                              "75767778798081828384858687888990919293949596979899";
  return memcpy(end - 2, pairs + 2 * pair, 2);
}

static inline char *digits_prepend_decimal(char *end, uint64_t value) {
  for (; value >= 100; value /= 100)
    end = digits_prepend_pair(end, (uint32_t)(value % 100));
  if (value >= 10)
    return digits_prepend_pair(end, (uint32_t)value);
  *--end = (char)('0' + value);
  return end;
}

// The size of `digits_write_hex`'s text.
size_t digits_hex_size(const mica_number *number);

// Writes `0x` and a number's bits, forward.
void digits_write_hex(const mica_number *number, char *text);

#endif

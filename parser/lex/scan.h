// Scanning eight bytes at a time, in a little-endian word. The padding after the text makes that safe.
#ifndef MICA_LEX_SCAN_H
#define MICA_LEX_SCAN_H

#include "support/compiler.h"

#include <stdint.h>
#include <string.h>

#define EACH_BYTE(byte) (0x0101010101010101U * (uint8_t)(byte))

static inline uint64_t load_word(const char *text) {
  uint64_t bytes;
  memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

// Each marks bytes with their top bits. Only the first mark can be trusted.
static inline uint64_t mark_below(uint64_t bytes, char bound) {
  return (bytes - EACH_BYTE(bound)) & ~bytes & EACH_BYTE(0x80);
}

static inline uint64_t mark_equal(uint64_t bytes, char wanted) {
  return mark_below(bytes ^ EACH_BYTE(wanted), 1);
}

static inline size_t first_mark(uint64_t marks) {
  return marks ? (size_t)__builtin_ctzll(marks) / 8 : 8;
}

// Reads up to eight decimal digits, and returns how many there are.
static inline size_t scan_decimal(const char *text, uint32_t *value) {
  uint64_t digits = load_word(text) ^ EACH_BYTE('0');
  const size_t count = first_mark(((digits + EACH_BYTE(0x80 - 10)) | digits) & EACH_BYTE(0x80));
  digits = count ? digits << (64 - 8 * count) : 0;
  // Joins neighbours into pairs, fours and then all eight.
  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FFU;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFFU;
  *value = (uint32_t)((digits * ((uint64_t)10000 << 32 | 1)) >> 32);
  return count;
}

// This goes by blocks, which the compiler vectorizes.
static inline size_t count_line_breaks(const char *at, const char *end) {
  enum { BLOCK = 128 };
  size_t count = 0;
  for (; end - at >= BLOCK; at += BLOCK) {
    uint8_t in_block = 0;
    for (size_t i = 0; i < BLOCK; i++)
      in_block += at[i] == '\n';
    count += in_block;
  }
  for (; at < end; at++)
    count += *at == '\n';
  return count;
}

#endif

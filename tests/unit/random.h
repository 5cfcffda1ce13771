// Seeded random numbers, by SplitMix64.
#ifndef MICA_TESTS_RANDOM_H
#define MICA_TESTS_RANDOM_H

#include <stdint.h>

static inline uint64_t random_word(uint64_t *state) {
  uint64_t word = *state += 0x9E3779B97F4A7C15U;
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
  word = (word ^ word >> 27) * 0x94D049BB133111EBU;
  return word ^ word >> 31;
}

static inline uint64_t random_below(uint64_t *state, uint64_t bound) {
  return random_word(state) % bound;
}

#endif

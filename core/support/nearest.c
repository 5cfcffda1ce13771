// "Did you mean": the nearest name by edit distance, in which swapping two neighbours is one edit.
#include "support/nearest.h"

#include <mica/diagnostic.h>

#include <string.h>

enum { LONGEST_NAME = 127 };

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

static size_t edit_distance(mica_str a, mica_str b) {
  uint8_t rows[3][LONGEST_NAME + 1];
  for (size_t i = 0; i <= a.size; i++) {
    uint8_t *row = rows[i % 3];
    const uint8_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    for (size_t j = 0; j <= b.size; j++) {
      size_t edits = i + j;
      if (i && j)
        edits = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (size_t)(a.data[i - 1] != b.data[j - 1]));
      if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
        edits = least(edits, two_above[j - 2] + 1U);
      row[j] = (uint8_t)edits;
    }
  }
  return rows[a.size % 3][b.size];
}

const char *mica_nearest_name(mica_str typed, const char *const *candidates, size_t count) {
  const char *nearest = NULL;
  size_t too_far = least(typed.size / 3, 3) + 1;
  for (size_t i = 0; candidates && i < count && typed.size <= LONGEST_NAME; i++) {
    const mica_str candidate = mica_str_from(candidates[i]);
    const size_t distance = candidate.size <= LONGEST_NAME ? edit_distance(typed, candidate) : too_far;
    if (distance < too_far) {
      too_far = distance;
      nearest = candidates[i];
    }
  }
  return nearest;
}

// A bit for each character that occurs. One edit changes at most two of them.
static uint64_t characters_in(mica_str name) {
  uint64_t bits = 0;
  for (size_t i = 0; i < name.size; i++)
    bits |= UINT64_C(1) << (unsigned char)name.data[i] % 64;
  return bits;
}

bool name_is_slip_of(mica_str typed, mica_str name) {
  const size_t shorter = least(typed.size, name.size), longer = typed.size + name.size - shorter;
  const size_t allowed = shorter < 8 ? 1 : 2;
  if (shorter < 3 || longer > LONGEST_NAME || longer - shorter > allowed ||
      (size_t)__builtin_popcountll(characters_in(typed) ^ characters_in(name)) > 2 * allowed)
    return false;
  const size_t distance = edit_distance(typed, name);
  return distance && distance <= allowed;
}

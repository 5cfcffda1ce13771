// The names that hooks have given in a region and those around it: a hash set that shrinks like a stack. Texts stay.
#ifndef MICA_OPS_TAKEN_NAMES_H
#define MICA_OPS_TAKEN_NAMES_H

#include "support/vector.h"

typedef struct taken_name {
  uint32_t hash;     // Zero for a name that is in no slot.
  uint32_t position; // Of its text.
} taken_name;

// With only its context set, it is empty.
typedef struct taken_names {
  mica_context *context;
  VECTOR(uint32_t) texts; // For each name, its length and then its bytes.
  VECTOR(taken_name) entries;
  taken_name *slots;
  size_t slot_count, used_slots;
  bool has_suffixes; // A hook has itself suggested a name that ends like `_7`.
} taken_names;

// Makes a name legal, adds `_N` from `*conflicts` on until it is free, and takes it. Returns its position.
uint32_t taken_names_add(taken_names *names, mica_str suggested, uint32_t *conflicts);
// Frees all but the first `count` names to be taken again.
void taken_names_truncate(taken_names *names, size_t count);
void taken_names_free(taken_names *names);

static inline mica_str name_text_at(const uint32_t *texts, uint32_t position) {
  return (mica_str){(const char *)&texts[position + 1], texts[position]};
}

#endif

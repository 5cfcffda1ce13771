// An insert-only hash set that any thread may search without a lock. It uniques attributes and finds op kinds by name.
//
// A slot holds an address and 16 bits of its hash, so a search touches only entries that are likely to match. Slot
// arrays that have been outgrown are kept while another thread might be reading them.
#ifndef MICA_SUPPORT_INTERN_H
#define MICA_SUPPORT_INTERN_H

#include "support/compiler.h"

#include <mica/base.h>

#include <stdatomic.h>

// Every entry starts with this.
typedef struct intern_entry {
  uint32_t hash;
} intern_entry;

typedef struct intern_slots {
  struct intern_slots *outgrown;
  size_t mask;
  _Atomic uint64_t slots[];
} intern_slots;

// Zero is an empty set.
typedef struct intern_set {
  intern_slots *_Atomic current;
  char apart[CACHE_LINE];
  size_t count;
} intern_set;

enum { INTERN_ADDRESS_BITS = 48 };

static inline uint64_t intern_tag(uint32_t hash) {
  return hash >> 16;
}

static inline void *intern_address(uint64_t slot) {
  return (void *)(uintptr_t)(slot & (((uint64_t)1 << INTERN_ADDRESS_BITS) - 1));
}

// The entry with this hash that `matches` the key, or NULL.
static inline void *intern_find(const intern_set *set, uint32_t hash,
                                bool (*matches)(const void *entry, const void *key), const void *key) {
  intern_slots *table = atomic_load_explicit(&((intern_set *)set)->current, memory_order_acquire);
  if (!table)
    return NULL;
  for (size_t i = hash & table->mask;; i = (i + 1) & table->mask) {
    const uint64_t slot = atomic_load_explicit(&table->slots[i], memory_order_acquire);
    void *entry = intern_address(slot);
    if (!entry || (slot >> INTERN_ADDRESS_BITS == intern_tag(hash) && matches(entry, key)))
      return entry;
  }
}

// Adds an entry that the set lacks. Writers must exclude each other.
void intern_insert(mica_context *context, intern_set *set, intern_entry *entry);
// Frees the slots, but not the entries.
void intern_free(mica_context *context, intern_set *set);

#endif

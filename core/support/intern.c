// Growing and filling an `intern_set`.
#include "support/intern.h"

#include "support/heap.h"

enum { FIRST_SLOT_COUNT = 64, LOOK_AHEAD = 32 };

static void place(intern_slots *table, uint32_t hash, uint64_t slot) {
  size_t i = hash & table->mask;
  while (atomic_load_explicit(&table->slots[i], memory_order_relaxed))
    i = (i + 1) & table->mask;
  atomic_store_explicit(&table->slots[i], slot, memory_order_release);
}

static void free_slots(mica_context *context, intern_slots *table) {
  for (intern_slots *outgrown; table; table = outgrown) {
    outgrown = table->outgrown;
    heap_free(context, table);
  }
}

static intern_slots *grow(mica_context *context, intern_set *set, intern_slots *old) {
  const size_t count = old ? 2 * (old->mask + 1) : FIRST_SLOT_COUNT;
  intern_slots *table = heap_allocate_zeroed(context, sizeof *table + count * sizeof table->slots[0]);
  table->mask = count - 1;
  table->outgrown = old;
  for (size_t i = 0; old && i <= old->mask; i++) {
    const uint64_t slot = atomic_load_explicit(&old->slots[i], memory_order_relaxed);
    // The entries are all over memory, and each is read for its hash.
    __builtin_prefetch(
        intern_address(atomic_load_explicit(&old->slots[(i + LOOK_AHEAD) & old->mask], memory_order_relaxed)));
    if (slot)
      place(table, ((const intern_entry *)intern_address(slot))->hash, slot);
  }
  atomic_store_explicit(&set->current, table, memory_order_release);
  return table;
}

void intern_insert(mica_context *context, intern_set *set, intern_entry *entry) {
  intern_slots *table = atomic_load_explicit(&set->current, memory_order_relaxed);
  if (!table || 3 * set->count >= 2 * table->mask)
    table = grow(context, set, table);
  place(table, entry->hash, intern_tag(entry->hash) << INTERN_ADDRESS_BITS | (uintptr_t)entry);
  set->count++;
}

void intern_free(mica_context *context, intern_set *set) {
  free_slots(context, atomic_exchange(&set->current, NULL));
  set->count = 0;
}

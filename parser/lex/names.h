// The two tables that take names in the text to what they mean.
#ifndef MICA_LEX_NAMES_H
#define MICA_LEX_NAMES_H

#include "context/context.h"
#include "support/hash.h"

// A word table gives each spelling that it is asked about an address of its own. Threads may share one.

typedef struct word_table {
  intern_set set;
  pthread_mutex_t lock; // Guards writes.
  mica_arena arena;
} word_table;

word_table *word_table_create(mica_arena *arena);

// A name table is a stack of names in scope. Most names are a short stem and a number, as in `%12` or `%arg3`, and are
// kept as those two words: comparing them reads no text, and neighbouring numbers have neighbouring buckets.

enum { LONGEST_PACKED_STEM = 7 };

typedef struct name_key {
  uint64_t stem;   // Its bytes, or for a long one its address in the word table.
  uint32_t number; // Plus one, or zero for none.
} name_key;

typedef struct name_entry {
  uint64_t stem;
  uint32_t number;
  uint32_t older; // The next entry in the bucket. Entries count from one.
  void *meaning;
} name_entry;

typedef struct name_table {
  name_entry *entries;
  uint32_t *buckets;
  uint32_t count, capacity; // The capacity is a power of two, and is also the number of buckets.
} name_table;

// The stem for a text, by its address in the word table.
uint64_t name_long_stem(word_table *words, mica_str text);
name_key name_key_of(word_table *words, mica_str text);
void name_table_grow(mica_context *context, name_table *table);
// Forgets all but the first `count` names.
void name_table_truncate(name_table *table, size_t count);
void name_table_free(mica_context *context, name_table *table);

static inline uint32_t *name_bucket(const name_table *table, uint64_t stem, uint32_t number) {
  return &table->buckets[(hash_mix(stem, (uint64_t)(number >> 8) << 40) + number) & (table->capacity - 1)];
}

static inline name_key name_key_at(const name_entry *entry) {
  return (name_key){entry->stem, entry->number};
}

// The latest entry for a name, or NULL.
static inline name_entry *name_find(const name_table *table, name_key key) {
  for (uint32_t i = table->count ? *name_bucket(table, key.stem, key.number) : 0; i;) {
    name_entry *entry = &table->entries[i - 1];
    if (entry->number == key.number && entry->stem == key.stem)
      return entry;
    i = entry->older;
  }
  return NULL;
}

static inline name_entry *name_push(mica_context *context, name_table *table, name_key key, void *meaning) {
  if (UNLIKELY(table->count == table->capacity))
    name_table_grow(context, table);
  uint32_t *bucket = name_bucket(table, key.stem, key.number);
  name_entry *entry = &table->entries[table->count];
  *entry = (name_entry){key.stem, key.number, *bucket, meaning};
  *bucket = ++table->count;
  return entry;
}

#endif

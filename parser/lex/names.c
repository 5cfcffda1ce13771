// Word tables and name tables.
#include "lex/names.h"

#include "lex/parser.h"

typedef struct word {
  intern_entry entry;
  uint32_t size;
  char text[];
} word;

static void release_words(void *data) {
  word_table *table = data;
  intern_free(table->arena.context, &table->set);
  arena_clear(&table->arena);
  pthread_mutex_destroy(&table->lock);
}

word_table *word_table_create(mica_arena *arena) {
  word_table *table = MICA_NEW(arena, word_table, 1);
  table->arena.context = arena->context;
  pthread_mutex_init(&table->lock, NULL);
  mica_arena_defer(arena, release_words, table);
  return table;
}

static bool is_spelled(const void *entry, const void *key) {
  const word *found = entry;
  const mica_str *text = key;
  return found->size == text->size && memcmp(found->text, text->data, text->size) == 0;
}

static NOINLINE const word *add_word(word_table *table, mica_str text, uint32_t hash) {
  pthread_mutex_lock(&table->lock);
  word *found = intern_find(&table->set, hash, is_spelled, &text);
  if (!found) {
    found = arena_take(&table->arena, sizeof *found + text.size);
    *found = (word){.entry = {hash}, .size = (uint32_t)text.size};
    memcpy(found->text, text.data, text.size);
    intern_insert(table->arena.context, &table->set, &found->entry);
  }
  pthread_mutex_unlock(&table->lock);
  return found;
}

// No packed stem has the top bit.
NOINLINE uint64_t name_long_stem(word_table *words, mica_str text) {
  const uint32_t hash = (uint32_t)hash_bytes(text.data, text.size);
  const word *found = intern_find(&words->set, hash, is_spelled, &text);
  return (uintptr_t)(LIKELY(found) ? found : add_word(words, text, hash)) | (uint64_t)1 << 63;
}

enum { LONGEST_NUMBER = 9, FIRST_CAPACITY = 64 };

name_key name_key_of(word_table *words, mica_str text) {
  const char *const end = text.data + text.size, *digits = end;
  while (digits > text.data && end - digits < LONGEST_NUMBER && char_is(digits[-1], CHAR_DIGIT))
    digits--;
  while (end - digits > 1 && *digits == '0') // Leading zeros tell names apart, so they go with the stem.
    digits++;
  name_key key = {0};
  for (const char *digit = digits; digit < end; digit++)
    key.number = key.number * 10 + (uint32_t)(*digit - '0');
  key.number += digits < end;
  if (digits - text.data > LONGEST_PACKED_STEM)
    key.stem = name_long_stem(words, str_between(text.data, digits));
  else
    for (const char *letter = text.data; letter < digits; letter++)
      key.stem = key.stem << 8 | (uint8_t)*letter;
  return key;
}

void name_table_grow(mica_context *context, name_table *table) {
  table->capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
  heap_free(context, table->buckets);
  table->entries = heap_resize(context, table->entries, table->capacity * sizeof *table->entries);
  table->buckets = heap_allocate_zeroed(context, table->capacity * sizeof *table->buckets);
  for (uint32_t i = 0; i < table->count; i++) {
    name_entry *entry = &table->entries[i];
    uint32_t *bucket = name_bucket(table, entry->stem, entry->number);
    entry->older = *bucket;
    *bucket = i + 1;
  }
}

void name_table_truncate(name_table *table, size_t count) {
  while (table->count > count) {
    const name_entry *entry = &table->entries[--table->count];
    *name_bucket(table, entry->stem, entry->number) = entry->older;
  }
}

void name_table_free(mica_context *context, name_table *table) {
  heap_free(context, table->entries);
  heap_free(context, table->buckets);
}

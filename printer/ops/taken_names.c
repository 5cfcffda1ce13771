// Chained buckets, whose latest entry is first, so that names leave in the reverse of the order they came in.
#include "ops/taken_names.h"

#include "ops/names.h"
#include "support/hash.h"

static uint32_t *bucket_of(const taken_names *names, uint32_t hash) {
  return &names->buckets[hash & (names->bucket_count - 1)];
}

static void link_entry(taken_names *names, size_t index) {
  uint32_t *bucket = bucket_of(names, names->entries.items[index].hash);
  names->entries.items[index].older = *bucket;
  *bucket = (uint32_t)index + 1;
}

static COLD void grow(taken_names *names) {
  heap_free(names->context, names->buckets);
  names->bucket_count = names->bucket_count ? 4 * names->bucket_count : 64;
  names->buckets = heap_allocate_zeroed(names->context, names->bucket_count * sizeof *names->buckets);
  for (size_t i = 0; i < names->entries.count; i++)
    link_entry(names, i);
}

// `arg7` and the like are kept for the arguments that have no other name.
static bool is_reserved(mica_str name) {
  if (name.size <= 3 || memcmp(name.data, "arg", 3) != 0)
    return false;
  size_t end = 3;
  while (end < name.size && is_digit(name.data[end]))
    end++;
  return end == name.size;
}

static bool is_taken(const taken_names *names, mica_str name, uint32_t hash) {
  for (uint32_t next = *bucket_of(names, hash); next; next = names->entries.items[next - 1].older) {
    const taken_name *entry = &names->entries.items[next - 1];
    if (entry->hash == hash && mica_str_equal(name, taken_names_text(names, entry->position)))
      return true;
  }
  return is_reserved(name);
}

uint32_t taken_names_add(taken_names *names, mica_str suggested, uint32_t *conflicts) {
  if (2 * names->entries.count >= names->bucket_count)
    grow(names);
  VECTOR_RESERVE(names->context, names->texts, 2 + (2 * suggested.size + SPELLING_ROOM + NAME_PADDING) / 4);
  const uint32_t position = (uint32_t)names->texts.count;
  char *text = (char *)&names->texts.items[position + 1], *stem_end = spell_legal_name(text, suggested, "$._-");
  mica_str name = {text, (size_t)(stem_end - text)};
  uint32_t hash = 0;
  *stem_end = '_';
  while (is_taken(names, name, hash = (uint32_t)hash_bytes(name.data, name.size)))
    name.size = (size_t)(spell_unsigned(stem_end + 1, (*conflicts)++) - text);
  names->texts.items[position] = (uint32_t)name.size;
  names->texts.count += 1 + (name.size + 3) / 4;
  VECTOR_PUSH(names->context, names->entries, (taken_name){.hash = hash, .position = position});
  link_entry(names, names->entries.count - 1);
  return position;
}

void taken_names_truncate(taken_names *names, size_t count) {
  while (names->entries.count > count) {
    const taken_name last = VECTOR_POP(names->entries);
    *bucket_of(names, last.hash) = last.older;
  }
}

void taken_names_free(taken_names *names) {
  VECTOR_FREE(names->context, names->texts);
  VECTOR_FREE(names->context, names->entries);
  heap_free(names->context, names->buckets);
}

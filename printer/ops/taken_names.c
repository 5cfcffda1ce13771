// Linear probing. Names leave in the reverse of the order they came in, so removing one only empties its slot.
//
// No two suffixes are the same, so a name with one can clash only with a suggestion that ends likewise. Until there is
// such a suggestion, which is rare, names with suffixes need no slots.
#include "ops/taken_names.h"

#include "support/hash.h"
#include "text/output.h"

static uint32_t hash_name(mica_str name) {
  return (uint32_t)hash_bytes(name.data, name.size) | 1U << 31;
}

// The slot that has this name, or the empty one where it belongs.
static taken_name *slot_of(const taken_names *names, mica_str name, uint32_t hash) {
  for (size_t i = hash;; i++) {
    taken_name *slot = &names->slots[i & (names->slot_count - 1)];
    if (!slot->hash || (slot->hash == hash && mica_str_equal(name, name_text_at(names->texts.items, slot->position))))
      return slot;
  }
}

static taken_name *slot_of_entry(const taken_names *names, taken_name entry) {
  return slot_of(names, name_text_at(names->texts.items, entry.position), entry.hash);
}

static COLD void rebuild(taken_names *names) {
  names->used_slots = 0;
  for (size_t i = 0; i < names->entries.count; i++) {
    taken_name *entry = &names->entries.items[i];
    if (!entry->hash && names->has_suffixes)
      entry->hash = hash_name(name_text_at(names->texts.items, entry->position));
    names->used_slots += entry->hash != 0;
  }
  for (names->slot_count = 64; names->slot_count <= 4 * names->used_slots;)
    names->slot_count *= 2;
  heap_free(names->context, names->slots);
  names->slots = heap_allocate_zeroed(names->context, names->slot_count * sizeof *names->slots);
  for (size_t i = 0; i < names->entries.count; i++)
    if (names->entries.items[i].hash)
      *slot_of_entry(names, names->entries.items[i]) = names->entries.items[i];
}

// What comes before the digits that end a name, or the empty string if it ends in none.
static mica_str before_number(mica_str name) {
  size_t size = name.size;
  while (size && is_digit(name.data[size - 1]))
    size--;
  return (mica_str){name.data, size == name.size ? 0 : size};
}

// Adds suffixes to the name at `text` until it is free, and returns its hash.
static uint32_t add_suffix(const taken_names *names, char *text, size_t *size, uint32_t *conflicts) {
  char *digits = mempcpy(text + *size, "_", 1);
  for (;;) {
    *size = (size_t)(spell_unsigned(digits, (*conflicts)++) - text);
    const uint32_t hash = names->has_suffixes ? hash_name((mica_str){text, *size}) : 0;
    if (!hash || !slot_of(names, (mica_str){text, *size}, hash)->hash)
      return hash;
  }
}

uint32_t taken_names_add(taken_names *names, mica_str suggested, uint32_t *conflicts) {
  VECTOR_RESERVE(names->context, names->texts, 2 + (2 * suggested.size + SPELLING_ROOM + TEXT_PADDING) / 4);
  const uint32_t position = (uint32_t)names->texts.count;
  char *text = (char *)&names->texts.items[position + 1];
  mica_str name = {text, (size_t)(spell_legal_name(text, suggested, "$._-") - text)};
  const mica_str stem = before_number(name);
  const bool is_first_suffix = !names->has_suffixes && stem.size && stem.data[stem.size - 1] == '_';
  names->has_suffixes |= is_first_suffix;
  if (is_first_suffix || 2 * names->used_slots >= names->slot_count)
    rebuild(names);
  taken_name entry = {hash_name(name), position}, *slot = slot_of(names, name, entry.hash);
  // `arg7` and the like are kept for the arguments that have no other name.
  if (slot->hash || (stem.size == 3 && memcmp(stem.data, "arg", 3) == 0)) {
    entry.hash = add_suffix(names, text, &name.size, conflicts);
    slot = entry.hash ? slot_of(names, name, entry.hash) : NULL;
  }
  if (slot)
    *slot = entry;
  names->used_slots += slot != NULL;
  names->texts.items[position] = (uint32_t)name.size;
  names->texts.count += 1 + (name.size + 3) / 4;
  VECTOR_PUSH(names->context, names->entries, entry);
  return position;
}

static void empty_slot(taken_names *names, taken_name entry) {
  size_t i = entry.hash;
  while (names->slots[i & (names->slot_count - 1)].position != entry.position)
    i++;
  names->slots[i & (names->slot_count - 1)].hash = 0;
  names->used_slots--;
}

void taken_names_truncate(taken_names *names, size_t count) {
  while (names->entries.count > count) {
    const taken_name last = VECTOR_POP(names->entries);
    if (last.hash)
      empty_slot(names, last);
  }
}

void taken_names_free(taken_names *names) {
  VECTOR_FREE(names->context, names->texts);
  VECTOR_FREE(names->context, names->entries);
  heap_free(names->context, names->slots);
}

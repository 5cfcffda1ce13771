// Equality and hashing of variables by structure, across reflections. Types may be cyclic, so two are equal
// unless following them in step leads to a pair that differs; each pair is looked at once. Hashes stop at
// pointers.
#include "model.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t mix(uint64_t hash, uint64_t value) {
  return XXH3_64bits_withSeed(&value, sizeof value, hash);
}

static uint64_t mix_name(uint64_t hash, mica_str name) {
  return XXH3_64bits_withSeed(name.data, name.size, hash);
}

uint64_t reflect_type_hash(const mica_reflect_type *type) {
  uint64_t hash = mix_name(XXH3_64bits_withSeed(type->properties, sizeof type->properties, type->kind), type->name);
  if (type->element && type->kind != MICA_REFLECT_POINTER)
    hash = mix(hash, type->element->hash);
  for (size_t i = 0; i < type->member_count; i++)
    hash = mix(mix(mix_name(hash, type->members[i].name), type->members[i].offset), type->members[i].type->hash);
  return hash;
}

uint64_t mica_reflect_variable_hash(const mica_reflect_variable *variable) {
  return mix_name(XXH3_64bits_withSeed(&variable->facts, sizeof variable->facts, variable->type->hash), variable->name);
}

// The map's keys are pairs of types. It keeps them in order, so it is also the queue of those still to compare.
static void expect_equal(mica_string_map *pairs, const mica_reflect_type *a, const mica_reflect_type *b) {
  const mica_reflect_type *const types[2] = {a, b};
  if (a != b)
    mica_string_map_set(pairs, MICA_BYTES(types), pairs);
}

// Compares the types themselves, and queues their children.
static bool compare_pair(mica_string_map *pairs, mica_str key) {
  const mica_reflect_type *types[2];
  memcpy((void *)types, key.data, sizeof types);
  const mica_reflect_type *a = types[0], *b = types[1];
  if (a->kind != b->kind || !mica_str_equal(a->name, b->name) ||
      memcmp(a->properties, b->properties, sizeof a->properties) != 0)
    return false;
  expect_equal(pairs, a->element, b->element);
  for (size_t i = 0; i < a->member_count; i++) {
    const reflect_member *left = &a->members[i], *right = &b->members[i];
    if (!mica_str_equal(left->name, right->name) || left->offset != right->offset ||
        left->location != right->location || left->component != right->component)
      return false;
    expect_equal(pairs, left->type, right->type);
  }
  return true;
}

bool mica_reflect_variable_equal(const mica_reflect_variable *a, const mica_reflect_variable *b) {
  if (memcmp(&a->facts, &b->facts, sizeof a->facts) != 0 || !mica_str_equal(a->name, b->name))
    return false;
  mica_arena *arena = mica_arena_create(NULL);
  mica_string_map *pairs = mica_string_map_create(arena);
  expect_equal(pairs, a->type, b->type);
  const mica_string_entry *pair = mica_string_map_first(pairs);
  while (pair && compare_pair(pairs, pair->key))
    pair = mica_string_entry_next(pair);
  const bool equal = pair == NULL;
  mica_arena_destroy(arena);
  return equal;
}

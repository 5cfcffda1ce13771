// Equality and hashing of variables by structure, across reflections. Types may be cyclic, so two are equal
// unless following them in step leads to a pair that differs; each pair is looked at once. Hashes stop at
// pointers.
#include "hash_table.h"
#include "model.h"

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

// The table keeps its pairs in order of insertion, so it is also the queue of those still to compare.
typedef struct type_pair {
  const mica_reflect_type *types[2];
  UT_hash_handle hh;
} type_pair;

typedef struct comparison {
  type_pair *pairs;
  reflect_pool pool;
} comparison;

static void expect_equal(comparison *state, const mica_reflect_type *a, const mica_reflect_type *b) {
  const mica_reflect_type *const types[2] = {a, b};
  type_pair *pair;
  HASH_FIND(hh, state->pairs, types, sizeof types, pair);
  if (pair || a == b)
    return;
  pair = reflect_allocate(&state->pool, 1, sizeof *pair);
  memcpy(pair->types, types, sizeof types);
  HASH_ADD(hh, state->pairs, types, sizeof types, pair);
}

// Compares the types themselves, and queues their children.
static bool compare_pair(comparison *state, const mica_reflect_type *a, const mica_reflect_type *b) {
  if (a->kind != b->kind || !mica_str_equal(a->name, b->name) ||
      memcmp(a->properties, b->properties, sizeof a->properties) != 0)
    return false;
  expect_equal(state, a->element, b->element);
  for (size_t i = 0; i < a->member_count; i++) {
    const reflect_member *left = &a->members[i], *right = &b->members[i];
    if (!mica_str_equal(left->name, right->name) || left->offset != right->offset ||
        left->location != right->location || left->component != right->component)
      return false;
    expect_equal(state, left->type, right->type);
  }
  return true;
}

bool mica_reflect_variable_equal(const mica_reflect_variable *a, const mica_reflect_variable *b) {
  if (memcmp(&a->facts, &b->facts, sizeof a->facts) != 0 || !mica_str_equal(a->name, b->name))
    return false;
  comparison state = {0};
  expect_equal(&state, a->type, b->type);
  const type_pair *pair = state.pairs;
  while (pair && compare_pair(&state, pair->types[0], pair->types[1]))
    pair = pair->hh.next;
  const bool equal = pair == NULL;
  HASH_CLEAR(hh, state.pairs);
  reflect_pool_free(&state.pool);
  return equal;
}

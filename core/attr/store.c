// The uniquer. Every type, attribute and location is a class, children and bytes, so one table serves them all.
// Finding one takes no lock; only making a new one does.
#include "attr/store.h"

#include "support/hash.h"

#include <mica/affine.h>

#include <string.h>

// A longer tuple is printed through an alias.
enum { LONGEST_PLAIN_TUPLE = 16 };

typedef struct attr_key {
  const attr_class *class;
  const mica_attr *const *children;
  size_t child_count;
  const void *bytes;
  size_t size;
} attr_key;

typedef struct builtin_class {
  const char *name;
  uint8_t contents;
} builtin_class;

static const builtin_class builtin_attrs[ATTR_KINDS] = {
    [MICA_ATTR_UNIT] = {"builtin.unit", 0},
    [MICA_ATTR_INTEGER] = {"builtin.integer", 0},
    [MICA_ATTR_FLOAT] = {"builtin.float", 0},
    [MICA_ATTR_STRING] = {"builtin.string", 0},
    [MICA_ATTR_ARRAY] = {"builtin.array", 0},
    [MICA_ATTR_DICTIONARY] = {"builtin.dictionary", 0},
    [MICA_ATTR_SYMBOL_REF] = {"builtin.symbol_ref", MICA_CONTENT_SYMBOL_REF},
    [MICA_ATTR_DENSE_ARRAY] = {"builtin.dense_array", 0},
    [MICA_ATTR_DENSE] = {"builtin.dense_int_or_fp_elements", 0},
    [MICA_ATTR_DENSE_STRINGS] = {"builtin.dense_string_elements", 0},
    [MICA_ATTR_DENSE_RESOURCE] = {"builtin.dense_resource_elements", CONTENT_ALIAS},
    [MICA_ATTR_SPARSE] = {"builtin.sparse_elements", 0},
    [MICA_ATTR_AFFINE_EXPR] = {"builtin.affine_expr", 0},
    [MICA_ATTR_AFFINE_MAP] = {"builtin.affine_map", CONTENT_ALIAS},
    [MICA_ATTR_AFFINE_SET] = {"builtin.integer_set", CONTENT_ALIAS},
    [MICA_ATTR_STRIDED] = {"builtin.strided_layout", 0},
    [MICA_ATTR_DISTINCT] = {"builtin.distinct", CONTENT_ALIAS},
    [MICA_ATTR_LOCATION] = {"builtin.location", CONTENT_ALIAS},
    [MICA_ATTR_OPAQUE] = {"builtin.opaque", 0},
};

static const builtin_class builtin_types[TYPE_KINDS] = {
    [MICA_TYPE_INTEGER] = {"builtin.integer", 0},
    [MICA_TYPE_INDEX] = {"builtin.index", 0},
    [MICA_TYPE_FLOAT] = {"builtin.float", 0},
    [MICA_TYPE_NONE] = {"builtin.none", 0},
    [MICA_TYPE_COMPLEX] = {"builtin.complex", 0},
    [MICA_TYPE_TUPLE] = {"builtin.tuple", 0},
    [MICA_TYPE_FUNCTION] = {"builtin.function", 0},
    [MICA_TYPE_VECTOR] = {"builtin.vector", 0},
    [MICA_TYPE_TENSOR] = {"builtin.tensor", 0},
    [MICA_TYPE_MEMREF] = {"builtin.memref", 0},
    [MICA_TYPE_VARIABLE] = {"builtin.var", MICA_CONTENT_TYPE_VARIABLE | CONTENT_ALIAS},
    [MICA_TYPE_OPAQUE] = {"builtin.opaque", 0},
};

static attr_class class_of(mica_context *context, builtin_class builtin, size_t kind, size_t type_kind) {
  return (attr_class){.context = context,
                      .name = builtin.name,
                      .name_size = (uint32_t)mica_str_from(builtin.name).size,
                      .kind = (uint8_t)kind,
                      .type_kind = (uint8_t)type_kind,
                      .contents = builtin.contents};
}

void attr_store_create(mica_context *context) {
  attr_store *store = context->attrs = heap_allocate_zeroed(context, sizeof *store);
  pthread_mutex_init(&store->lock, NULL);
  store->arena.context = context;
  for (size_t i = 0; i < MICA_COUNT(store->shards); i++)
    pthread_mutex_init(&store->shards[i].lock, NULL);
  for (size_t kind = 0; kind < ATTR_KINDS; kind++)
    store->attr_classes[kind] = class_of(context, builtin_attrs[kind], kind, MICA_TYPE_NULL);
  for (size_t kind = 0; kind < TYPE_KINDS; kind++)
    store->type_classes[kind] = class_of(context, builtin_types[kind], MICA_ATTR_TYPE, kind);
  const scalar_layout index = {.width = 64};
  store->unit = attr_make(context, MICA_ATTR_UNIT, NULL, 0, NULL, 0);
  store->index = as_attr(type_make(context, MICA_TYPE_INDEX, NULL, 0, &index, sizeof index));
  store->none = as_attr(type_make(context, MICA_TYPE_NONE, NULL, 0, NULL, 0));
}

void attr_store_destroy(mica_context *context) {
  attr_store *store = context->attrs;
  for (size_t i = 0; i < MICA_COUNT(store->shards); i++) {
    intern_free(context, &store->shards[i].uniqued);
    pthread_mutex_destroy(&store->shards[i].lock);
  }
  arena_clear(&store->arena);
  pthread_mutex_destroy(&store->lock);
  heap_free(context, store);
}

static inline uint32_t hash_key(const attr_key *key) {
  uint64_t hash = (uintptr_t)key->class;
  for (size_t i = 0; i < key->child_count; i++)
    hash = hash_pointer(hash, key->children[i]);
  uint64_t word = 0;
  if (key->size == sizeof word)
    memcpy(&word, key->bytes, sizeof word);
  else if (key->size)
    word = hash_bytes(key->bytes, key->size);
  return (uint32_t)hash_mix(hash, word);
}

static inline attr_shard *shard_of(attr_store *store, uint32_t hash) {
  return &store->shards[hash >> (32 - SHARD_BITS)];
}

static inline bool has_key(const void *entry, const void *wanted) {
  const mica_attr *attr = entry;
  const attr_key *key = wanted;
  if (attr->class != key->class || attr->child_count != key->child_count || attr->size != key->size)
    return false;
  for (size_t i = 0; i < key->child_count; i++)
    if (attr->children[i] != key->children[i])
      return false;
  return !key->size || memcmp(attr_bytes(attr), key->bytes, key->size) == 0;
}

// What an attribute holds by itself, whatever its children hold.
static unsigned own_contents(const attr_key *key) {
  const attr_class *class = key->class;
  if (class->type_kind == MICA_TYPE_VARIABLE && !key->children[0]->size)
    return class->contents | CONTENT_UNKNOWN;
  if (class->type_kind == MICA_TYPE_TUPLE && key->child_count > LONGEST_PLAIN_TUPLE)
    return CONTENT_ALIAS;
  if (class->kind == MICA_ATTR_AFFINE_EXPR && ((const affine_node *)key->bytes)->kind == MICA_AFFINE_DIMENSION)
    return CONTENT_DIMENSION;
  return class->contents;
}

static mica_attr *allocate(mica_arena *arena, const attr_key *key, const mica_attr *header) {
  const bool has_body = key->class->type_kind == MICA_TYPE_DIALECT;
  const size_t children_size = key->child_count * sizeof(mica_attr *);
  const size_t tail_size = align_word(key->size + 1) + (has_body ? sizeof(attr_slot) : 0);
  mica_attr *attr = arena_take(arena, sizeof *attr + children_size + tail_size);
  memcpy(attr, header, sizeof *attr);
  char *bytes = (char *)attr->children + children_size;
  if (children_size)
    memcpy(attr->children, key->children, children_size);
  if (key->size)
    memcpy(bytes, key->bytes, key->size);
  bytes[key->size] = 0;
  if (has_body)
    atomic_init(type_body_slot(attr), NULL);
  return attr;
}

static NOINLINE const mica_attr *insert(const attr_key *key, uint32_t hash) {
  mica_context *context = key->class->context;
  unsigned contents = own_contents(key), depth = 0;
  for (size_t i = 0; i < key->child_count; i++) {
    const mica_attr *child = key->children[i];
    if (!child)
      continue;
    if (attr_context(child) != context)
      return REFUSE(context, "a type or attribute cannot hold one that belongs to another context");
    contents |= child->contents;
    depth = child->depth > depth ? child->depth : depth;
  }
  if (depth >= MICA_NESTING_LIMIT)
    return REFUSE(context, "types, attributes and locations may nest at most {} deep", MICA_NESTING_LIMIT);
  if (key->size >= UINT32_MAX || key->child_count > UINT32_MAX)
    return REFUSE(context, "only dense elements and resources may be larger than 4 GiB");
  const mica_attr header = {.hash = hash,
                            .kind = key->class->kind,
                            .type_kind = key->class->type_kind,
                            .contents = contents,
                            .depth = depth + 1,
                            .child_count = (uint32_t)key->child_count,
                            .size = (uint32_t)key->size,
                            .class = key->class};
  attr_shard *shard = shard_of(context->attrs, hash);
  pthread_mutex_lock(&shard->lock);
  mica_attr *attr = intern_find(&shard->uniqued, hash, has_key, key);
  if (!attr) {
    attr = allocate(&context_thread(context)->attrs, key, &header);
    if (attr->kind != MICA_ATTR_LOCATION)
      attr_note_held(attr);
    intern_insert(context, &shard->uniqued, (intern_entry *)attr);
  }
  pthread_mutex_unlock(&shard->lock);
  return attr;
}

const mica_attr *attr_intern(const attr_class *class, const mica_attr *const *children, size_t child_count,
                             const void *bytes, size_t size) {
  const attr_key key = {class, children, child_count, bytes, size};
  const uint32_t hash = hash_key(&key);
  const mica_attr *found = intern_find(&shard_of(class->context->attrs, hash)->uniqued, hash, has_key, &key);
  return LIKELY(found) ? found : insert(&key, hash);
}

static inline bool is_same_word(const void *entry, const void *wanted) {
  const mica_attr *attr = entry;
  const attr_key *key = wanted;
  return attr->class == key->class && attr->children[0] == key->children[0] &&
         *(const uint64_t *)attr_bytes(attr) == *(const uint64_t *)key->bytes;
}

const mica_attr *attr_intern_word(mica_attr_kind kind, const mica_type *type, uint64_t word) {
  const mica_attr *child = as_attr(type);
  attr_store *store = attr_context(child)->attrs;
  const attr_key key = {&store->attr_classes[kind], &child, 1, &word, sizeof word};
  const uint32_t hash = hash_key(&key);
  const mica_attr *found = intern_find(&shard_of(store, hash)->uniqued, hash, is_same_word, &key);
  return LIKELY(found) ? found : insert(&key, hash);
}

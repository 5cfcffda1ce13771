// The entries of a context's lattice, and the questions about them. One set finds an entry by id or by hash.
#include "lattice/builtin.h"

#include "context/missing.h"
#include "support/hash.h"
#include "support/nearest.h"
#include "support/table.h"

// A way to find an entry: by its id, or if that is NULL by its hash.
typedef struct key {
  intern_entry in_set;
  const char *id;
  const struct record *record;
} key;

typedef struct record {
  lattice_entry entry;
  key by_id, by_hash;
  bool is_forgotten;
  struct record *older;
} record;

typedef struct lattice {
  intern_set keys;
  const lattice_entry *root;
  record *newest;
  size_t count;
} lattice;

static bool has_id(const void *entry, const void *id) {
  const key *found = entry;
  return found->id && !found->record->is_forgotten && mica_str_is(*(const mica_str *)id, found->id);
}

static bool has_hash(const void *entry, const void *hash) {
  const key *found = entry;
  return !found->id && !found->record->is_forgotten && found->record->entry.hash == *(const uint64_t *)hash;
}

const lattice_entry *lattice_add(mica_context *context, const mica_node_def *node, const lattice_entry *parent) {
  mica_node_def def;
  table_read(&def, sizeof def, node);
  lattice *tree = context->lattice;
  const uint32_t depth = parent ? parent->depth + 1 : 0;
  record *added = MICA_NEW(mica_context_arena(context), record, 1);
  const lattice_entry **display = MICA_NEW(mica_context_arena(context), const lattice_entry *, depth + 1);
  for (uint32_t i = 0; i < depth; i++)
    display[i] = parent->display[i];
  display[depth] = &added->entry;
  added->entry = (lattice_entry){node, def.id, def.hash, depth, display};
  added->by_id = (key){{(uint32_t)hash_bytes(def.id, strlen(def.id))}, def.id, added};
  added->by_hash = (key){{(uint32_t)hash_mix(0, def.hash)}, NULL, added};
  added->older = tree->newest;
  tree->newest = added;
  tree->count++;
  intern_insert(context, &tree->keys, &added->by_id.in_set);
  if (def.hash)
    intern_insert(context, &tree->keys, &added->by_hash.in_set);
  return &added->entry;
}

void lattice_create(mica_context *context) {
  context->lattice = MICA_NEW(mica_context_arena(context), lattice, 1);
  const mica_node_def *node = lattice_builtin_nodes();
  context->lattice->root = lattice_add(context, node, NULL);
  for (node++; node->size; node++)
    lattice_add(context, node, lattice_find(context, mica_str_from(node->parent)));
}

void lattice_destroy(mica_context *context) {
  intern_free(context, &context->lattice->keys);
}

size_t lattice_added_count(const mica_context *context) {
  return context->lattice->count;
}

void lattice_forget_since(mica_context *context, size_t count) {
  for (lattice *tree = context->lattice; tree->count > count; tree->count--) {
    tree->newest->is_forgotten = true;
    tree->newest = tree->newest->older;
  }
}

const lattice_entry *lattice_root(const mica_context *context) {
  return context->lattice->root;
}

const lattice_entry *lattice_find(const mica_context *context, mica_str id) {
  const key *found = intern_find(&context->lattice->keys, (uint32_t)hash_bytes(id.data, id.size), has_id, &id);
  return found ? &found->record->entry : NULL;
}

const lattice_entry *lattice_common_bound(const lattice_entry *a, const lattice_entry *b) {
  uint32_t depth = a->depth < b->depth ? a->depth : b->depth;
  while (a->display[depth] != b->display[depth])
    depth--;
  return a->display[depth];
}

// FNV-1a, which is the same on every machine.
static uint64_t wire_hash(const char *id) {
  uint64_t hash = 0xCBF29CE484222325U;
  for (; *id; id++)
    hash = (hash ^ (unsigned char)*id) * 0x100000001B3U;
  return hash;
}

const lattice_entry *lattice_implicit_leaf(mica_context *context, const char *id, const char *parent) {
  pthread_mutex_lock(&context->lock);
  const lattice_entry *entry = lattice_find(context, mica_str_from(id));
  if (!entry) {
    mica_arena *arena = mica_context_arena(context);
    mica_node_def *node = MICA_NEW(arena, mica_node_def, 1);
    *node = (mica_node_def){MICA_NODE(mica_arena_copy(arena, mica_str_from(id)).data, parent), .concrete = true,
                            .hash = wire_hash(id)};
    entry = lattice_add(context, node, lattice_find(context, mica_str_from(parent)));
  }
  pthread_mutex_unlock(&context->lock);
  return entry;
}

// NULL for a node that this context lacks.
static const lattice_entry *entry_of_node(const mica_context *context, const mica_node_def *node) {
  const lattice_entry *entry = node ? lattice_find(context, mica_str_from(node->id)) : NULL;
  return entry && entry->node == node ? entry : NULL;
}

const mica_node_def *mica_node_find(mica_context *context, const char *id) {
  WARN_IF_NULL(context, id);
  const lattice_entry *entry = lattice_find(context, mica_str_from(id));
  return entry ? entry->node : NULL;
}

const mica_node_def *mica_node_find_hash(mica_context *context, uint64_t hash) {
  const key *found = intern_find(&context->lattice->keys, (uint32_t)hash_mix(0, hash), has_hash, &hash);
  return found ? found->record->entry.node : NULL;
}

bool mica_node_is_concrete(const mica_node_def *node) {
  mica_node_def def;
  table_read(&def, sizeof def, node);
  return def.concrete;
}

bool mica_node_is_abstract(const mica_node_def *node) {
  return node && !mica_node_is_concrete(node);
}

bool mica_node_is_subtype(mica_context *context, const mica_node_def *node, const mica_node_def *bound) {
  const lattice_entry *lower = entry_of_node(context, node), *upper = entry_of_node(context, bound);
  return lower && upper && lattice_is_under(lower, upper);
}

const mica_node_def *mica_node_common_bound(mica_context *context, const mica_node_def *a, const mica_node_def *b) {
  const lattice_entry *left = entry_of_node(context, a), *right = entry_of_node(context, b);
  return left && right ? lattice_common_bound(left, right)->node : NULL;
}

const mica_type *mica_node_type(mica_context *context, const mica_node_def *node) {
  const lattice_entry *entry = entry_of_node(context, node);
  return entry ? lattice_sole_type(context, entry) : NULL;
}

const mica_node_def *mica_type_node(const mica_type *type) {
  return type ? lattice_entry_of(type)->node : NULL;
}

static COLD void warn_if_misspelt(mica_context *context, const lattice_entry *entry, const char *id) {
  for (uint32_t depth = 0; depth <= entry->depth; depth++)
    if (name_is_slip_of(mica_str_from(id), mica_str_from(entry->display[depth]->id)) &&
        !lattice_find(context, mica_str_from(id)))
      mica_diagnostic_emit(MICA_DIAGNOSTIC(context, MICA_WARNING, MICA_LOC_UNKNOWN,
                                           "mica_type_is_a was given '{}', which is no node; did you mean '{}'?", id,
                                           entry->display[depth]->id));
}

// A type has few ancestors, so comparing their ids is quicker than hashing this one.
bool mica_type_is_a(const mica_type *type, const char *id) {
  const lattice_entry *entry = type && GIVEN(mica_type_context(type), id) ? lattice_entry_of(type) : NULL;
  for (uint32_t depth = 0; entry && depth <= entry->depth; depth++)
    if (entry->display[depth]->id[0] == id[0] && strcmp(entry->display[depth]->id, id) == 0)
      return true;
  if (entry && UNLIKELY(mica_type_context(type)->checks_handles))
    warn_if_misspelt(mica_type_context(type), entry, id);
  return false;
}

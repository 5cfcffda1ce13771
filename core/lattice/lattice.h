// A context's view of the type lattice. A node is a static table, and its entry is where it stands in one context.
//
// Each entry lists its ancestors by depth (Cohen's display), so "is A under B?" is one comparison. Entries are only
// ever added, and any thread may read them.
#ifndef MICA_LATTICE_LATTICE_H
#define MICA_LATTICE_LATTICE_H

#include "attr/storage.h"

#include <mica/lattice.h>

typedef struct lattice_entry {
  const mica_node_def *node; // Its identity.
  const char *id;
  uint64_t hash; // Zero for an abstract bound.
  uint32_t depth;
  const struct lattice_entry *const *display; // From `any` down to this entry, which is at `depth`.
} lattice_entry;

static inline bool lattice_is_under(const lattice_entry *entry, const lattice_entry *bound) {
  return entry->depth >= bound->depth && entry->display[bound->depth] == bound;
}

const lattice_entry *lattice_classify(const mica_type *type);

// A type's leaf, or else its nearest bound. That of a dialect's type is its class's `node`.
static inline const lattice_entry *lattice_entry_of(const mica_type *type) {
  const uintptr_t memo = atomic_load_explicit(&((mica_attr *)type)->memo, memory_order_acquire);
  return LIKELY(memo) ? (const lattice_entry *)memo : lattice_classify(type);
}

// The entry of `any`.
const lattice_entry *lattice_root(const mica_context *context);
// The entry with this id, or NULL.
const lattice_entry *lattice_find(const mica_context *context, mica_str id);
const lattice_entry *lattice_common_bound(const lattice_entry *a, const lattice_entry *b);
// The one type that an entry admits, such as `i1` or `index`, or NULL if it admits several.
const mica_type *lattice_sole_type(mica_context *context, const lattice_entry *entry);

// Adds an array of a dialect's nodes, which may be NULL, or else reports every mistake in it.
bool lattice_add_nodes(mica_context *context, const mica_node_def *nodes);
// The entry with this id, which is made as a leaf under the built-in node `parent` if there is none. For a type whose
// table has no node.
const lattice_entry *lattice_implicit_leaf(mica_context *context, const char *id, const char *parent);

// To take back the nodes of a dialect that fails to register: forgets all that were added since the count was read.
size_t lattice_added_count(const mica_context *context);
void lattice_forget_since(mica_context *context, size_t count);

#endif

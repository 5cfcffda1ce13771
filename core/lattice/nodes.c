// Checking and adding a dialect's nodes, which come in any order and stand or fall together.
#include "lattice/builtin.h"

#include "support/hash.h"
#include "support/table.h"

typedef struct candidate {
  const mica_node_def *node;
  mica_node_def def;
  struct candidate *parent;     // If it is among the candidates.
  const struct candidate *walk; // The candidate from which the search for cycles first came here.
  const lattice_entry *entry;   // Once it is added.
} candidate;

typedef struct batch {
  mica_context *context;
  candidate *candidates;
  size_t count;
  mica_map *by_id, *by_hash;
} batch;

#define FAULT(nodes, node, format, ...)                                                                                \
  MICA_ERROR_AT((nodes)->context, MICA_LOC_UNKNOWN, "the lattice node '{}' " format, (node)->def.id, __VA_ARGS__)

static const void *id_key(const batch *nodes, const char *id) {
  return mica_attr_string(nodes->context, mica_str_from(id));
}

static batch read_batch(mica_context *context, const mica_node_def *array) {
  mica_arena *scratch = mica_context_scratch(context);
  batch nodes = {context, NULL, 0, mica_map_create(scratch), mica_map_create(scratch)};
  while (table_at(array, nodes.count))
    nodes.count++;
  nodes.candidates = MICA_NEW(scratch, candidate, nodes.count);
  for (size_t i = 0; i < nodes.count; i++) {
    nodes.candidates[i].node = table_at(array, i);
    table_read(&nodes.candidates[i].def, sizeof(mica_node_def), nodes.candidates[i].node);
  }
  return nodes;
}

static bool check_id(const batch *nodes, candidate *node) {
  if (!node->def.id || !*node->def.id)
    return MICA_ERROR_AT(nodes->context, MICA_LOC_UNKNOWN, "lattice node {} has no id", node - nodes->candidates);
  if (mica_node_find(nodes->context, node->def.id) || mica_map_get(nodes->by_id, id_key(nodes, node->def.id)))
    return FAULT(nodes, node, "{}", "is defined twice");
  mica_map_set(nodes->by_id, id_key(nodes, node->def.id), node);
  return true;
}

static bool check_hash(const batch *nodes, const candidate *node) {
  if (!node->def.concrete)
    return (!node->def.hash && !node->def.c_name) ||
           FAULT(nodes, node, "is abstract, so it cannot have a {}", node->def.hash ? "hash" : "C name");
  if (!node->def.hash)
    return FAULT(nodes, node, "{}", "is a leaf, so it needs a hash that is not zero");
  const mica_node_def *holder = mica_map_set(nodes->by_hash, (const void *)(uintptr_t)node->def.hash, node->node);
  holder = holder ? holder : mica_node_find_hash(nodes->context, node->def.hash);
  return !holder || FAULT(nodes, node, "has the same hash as '{}'", holder->id);
}

static bool check_parent(const batch *nodes, candidate *node) {
  node->parent = mica_map_get(nodes->by_id, id_key(nodes, node->def.parent));
  const mica_node_def *parent = node->parent ? node->parent->node : mica_node_find(nodes->context, node->def.parent);
  if (!parent)
    return FAULT(nodes, node, "has the unknown parent '{}'", node->def.parent);
  return mica_node_is_abstract(parent) || FAULT(nodes, node, "cannot be under '{}', which is a leaf", parent->id);
}

static bool check_no_cycle(const batch *nodes, candidate *start) {
  if (start->walk)
    return true;
  candidate *node = start;
  for (; node && !node->walk; node = node->parent)
    node->walk = start;
  return !node || node->walk != start || FAULT(nodes, node, "is its own ancestor, by way of '{}'", node->def.parent);
}

static bool check_batch(const batch *nodes) {
  bool valid = true;
  for (size_t i = 0; i < nodes->count; i++)
    valid &= check_id(nodes, &nodes->candidates[i]) && check_hash(nodes, &nodes->candidates[i]);
  for (size_t i = 0; i < nodes->count; i++)
    valid &= check_parent(nodes, &nodes->candidates[i]);
  for (size_t i = 0; i < nodes->count; i++)
    valid &= check_no_cycle(nodes, &nodes->candidates[i]);
  return valid;
}

static const lattice_entry *add_with_ancestors(mica_context *context, candidate *node) {
  if (!node->entry)
    node->entry = lattice_add(context, node->node,
                              node->parent ? add_with_ancestors(context, node->parent)
                                           : lattice_find(context, mica_str_from(node->def.parent)));
  return node->entry;
}

bool lattice_add_nodes(mica_context *context, const mica_node_def *array) {
  if (!array)
    return true;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  pthread_mutex_lock(&context->lock);
  const batch nodes = read_batch(context, array);
  const bool valid = check_batch(&nodes);
  for (size_t i = 0; valid && i < nodes.count; i++)
    add_with_ancestors(context, &nodes.candidates[i]);
  pthread_mutex_unlock(&context->lock);
  arena_rewind(scratch, mark);
  return valid;
}

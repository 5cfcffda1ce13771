// Linking and unlinking the IR's intrusive lists. Only for ir/change.c, and for IR that nobody has seen yet.
#ifndef MICA_IR_LINKS_H
#define MICA_IR_LINKS_H

#include "ir/layout.h"

static inline void op_list_link(mica_op *op, mica_block *block, mica_op *before) {
  op->block = block;
  op->next = before;
  op->previous = before ? before->previous : block->last;
  // An op that is appended takes its number at once, while there is room.
  const uint32_t last = op->previous ? op->previous->order : 1;
  op->order = !before && last && last <= UINT32_MAX - ORDER_STEP ? last + ORDER_STEP : 0;
  *(op->previous ? &op->previous->next : &block->first) = op;
  *(before ? &before->previous : &block->last) = op;
}

static inline void op_list_unlink(mica_op *op) {
  *(op->previous ? &op->previous->next : &op->block->first) = op->next;
  *(op->next ? &op->next->previous : &op->block->last) = op->previous;
  op->previous = op->next = NULL;
  op->block = NULL;
}

static inline void block_list_link(mica_block *block, mica_region *region, mica_block *before) {
  block->region = region;
  block->next = before;
  block->previous = before ? before->previous : region->last;
  *(block->previous ? &block->previous->next : &region->first) = block;
  *(before ? &before->previous : &region->last) = block;
}

static inline void block_list_unlink(mica_block *block) {
  *(block->previous ? &block->previous->next : &block->region->first) = block->next;
  *(block->next ? &block->next->previous : &block->region->last) = block->previous;
  block->previous = block->next = NULL;
  block->region = NULL;
}

// Points a use at `value`, after the use `neighbour` or else first in its list.
static inline void use_relink(mica_use *use, mica_value *value, mica_use *neighbour) {
  if (use->value) {
    *use_link_of(use) = use->next;
    if (use->next)
      use->next->link = use->link;
  }
  use->value = value;
  if (!value)
    return;
  mica_use **link = neighbour ? &neighbour->next : &value->first_use;
  use->next = *link;
  use->link = (uintptr_t)link;
  if (use->next)
    use->next->link = (uintptr_t)&use->next;
  *link = use;
}

// The same for an edge.
static inline void edge_relink(mica_edge *edge, mica_block *block, mica_edge *neighbour) {
  if (edge->block) {
    *edge->link = edge->next;
    if (edge->next)
      edge->next->link = edge->link;
  }
  edge->block = block;
  if (!block)
    return;
  edge->link = neighbour ? &neighbour->next : &block->first_edge;
  edge->next = *edge->link;
  if (edge->next)
    edge->next->link = &edge->next;
  *edge->link = edge;
}

// What comes before a use or an edge in its list, or NULL.

static inline const mica_use *use_neighbour(const mica_use *use) {
  if (!use->value || use->value->first_use == use)
    return NULL;
  return (const mica_use *)((const char *)use_link_of(use) - offsetof(mica_use, next));
}

static inline const mica_edge *edge_neighbour(const mica_edge *edge) {
  if (!edge->block || edge->block->first_edge == edge)
    return NULL;
  return (const mica_edge *)((const char *)edge->link - offsetof(mica_edge, next));
}

static inline size_t edge_index(const mica_edge *edge) {
  return (size_t)(edge - op_edges(edge->op));
}

#endif

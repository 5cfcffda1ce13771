// How the IR graph lies in memory. An op is one allocation:
//
//     [results, last first] [op] [uses] [tail: edges and regions, if it has any]
//
// A binary op takes 128 bytes and a constant 80. Whatever does not fit, such as a second attribute, operands that
// outgrew the op, or a stable id, goes to an `op_extra`. Only ir/change.c changes an op or block that has been
// finished.
#ifndef MICA_IR_LAYOUT_H
#define MICA_IR_LAYOUT_H

#include "attr/storage.h"
#include "definition/op_kind.h"

#include <mica/ir.h>

struct mica_value {
  const mica_type *type;
  mica_use *first_use;
  uint32_t index : 30, is_argument : 1, is_erased : 1;
  uint32_t tag_word; // Only ir/tags.h touches it.
};

typedef struct block_argument {
  mica_value value;
  mica_block *block;
  mica_loc loc;
  uint64_t id;
} block_argument;

// A use finds its op by its distance from the first use. Beyond USE_DISTANCE_LIMIT, that takes several steps.
struct mica_use {
  mica_value *value;
  mica_use *next;
  uint64_t link : 48; // The address of the pointer to this use.
  uint64_t distance : 15;
  uint64_t is_spilled : 1; // It is in a `use_array`.
};

enum { USE_DISTANCE_LIMIT = (1 << 15) - 1 };

typedef struct use_array {
  mica_op *op;
  uint32_t count, capacity;
  mica_use uses[];
} use_array;

struct mica_edge {
  mica_block *block;
  mica_edge *next, **link;
  mica_op *op;
};

struct mica_region {
  mica_block *first, *last;
  mica_op *op;
};

typedef struct op_tail {
  uint32_t successor_count, region_count;
  mica_edge edges[]; // The regions follow.
} op_tail;

// An op has a slot for each property, then one for its discardable attributes, and, if it is unregistered, one for its
// properties as a whole.
typedef struct op_extra {
  use_array *operands; // NULL while they are in the op.
  uint64_t id;         // Its results have the ids that follow.
  uint32_t result_count;
  const mica_attr *slots[];
} op_extra;

// A count that does not fit its byte.
enum { COUNT_IS_EXTRA = UINT8_MAX, OP_PINS = 4, ORDER_STEP = 1 << 10 };

struct mica_op {
  mica_op *previous, *next;
  mica_block *block;
  const mica_op_kind *kind;
  mica_loc loc;
  union {
    const mica_attr *first_slot; // The other slots are then NULL.
    op_extra *extra;
  };
  uint32_t order; // Rises along the block, or is zero until it is asked for.
  uint8_t operand_count, operand_capacity, result_count;
  uint8_t has_extra : 1, has_tail : 1, is_erased : 1;
  uint8_t is_doomed : 1; // Erased and out of every journal, so it is freed when its last pin goes.
  uint8_t pins : OP_PINS;
};

struct mica_block {
  mica_block *previous, *next;
  mica_region *region;
  mica_op *first, *last;
  mica_edge *first_edge;
  block_argument **arguments;
  uint32_t argument_count, argument_capacity;
  mica_context *context;
  uint64_t id;
  uint32_t tag_word; // Like a value's.
  bool is_erased;
};

static inline mica_context *op_context(const mica_op *op) {
  return op->kind->context;
}

static inline bool op_has(const mica_op *op, mica_trait trait) {
  return kind_has(op->kind, trait);
}

static inline mica_op *block_parent(const mica_block *block) {
  return block && block->region ? block->region->op : NULL;
}

static inline mica_op *op_parent(const mica_op *op) {
  return block_parent(op->block);
}

static inline bool op_is_wrapped(const mica_op *op) {
  const mica_op *parent = op_parent(op);
  return parent && op_has(parent, MICA_TRAIT_WRAPPER);
}

static inline size_t op_operand_count(const mica_op *op) {
  return LIKELY(op->operand_count != COUNT_IS_EXTRA) ? op->operand_count : op->extra->operands->count;
}

static inline mica_use *op_uses(const mica_op *op) {
  return LIKELY(op->operand_count != COUNT_IS_EXTRA) ? (mica_use *)(op + 1) : op->extra->operands->uses;
}

static inline mica_value *op_operand(const mica_op *op, size_t index) {
  return op_uses(op)[index].value;
}

static inline size_t op_result_count(const mica_op *op) {
  return LIKELY(op->result_count != COUNT_IS_EXTRA) ? op->result_count : op->extra->result_count;
}

static inline mica_value *op_result(const mica_op *op, size_t index) {
  return (mica_value *)op - 1 - index;
}

static inline bool op_is_used(const mica_op *op) {
  for (size_t i = op_result_count(op); i--;)
    if (op_result(op, i)->first_use)
      return true;
  return false;
}

static inline op_tail *op_tail_of(const mica_op *op) {
  return (op_tail *)((mica_use *)(op + 1) + op->operand_capacity);
}

static inline size_t op_successor_count(const mica_op *op) {
  return op->has_tail ? op_tail_of(op)->successor_count : 0;
}

static inline mica_edge *op_edges(const mica_op *op) {
  return op_tail_of(op)->edges;
}

static inline size_t op_region_count(const mica_op *op) {
  return op->has_tail ? op_tail_of(op)->region_count : 0;
}

// Only for an op that has regions.
static inline mica_region *op_regions(const mica_op *op) {
  return (mica_region *)(op_edges(op) + op_tail_of(op)->successor_count);
}

static inline size_t kind_discardable_slot(const mica_op_kind *kind) {
  return kind->fields[FIELD_ATTR].count;
}

static inline size_t kind_slot_count(const mica_op_kind *kind) {
  return kind_discardable_slot(kind) + 1 + kind_has(kind, MICA_TRAIT_UNREGISTERED);
}

static inline const mica_attr *op_slot(const mica_op *op, size_t slot) {
  if (op->has_extra)
    return op->extra->slots[slot];
  return slot == 0 ? op->first_slot : NULL;
}

// Never an empty dictionary.
static inline const mica_attr *op_discardable(const mica_op *op) {
  return op_slot(op, kind_discardable_slot(op->kind));
}

static inline block_argument *value_argument(const mica_value *value) {
  return (block_argument *)value;
}

static inline mica_op *value_op(const mica_value *value) {
  return value->is_argument ? NULL : (mica_op *)(value + 1 + value->index);
}

static inline mica_block *value_block(const mica_value *value) {
  return value->is_argument ? value_argument(value)->block : value_op(value)->block;
}

// For an op with the `constant` trait.
static inline const mica_attr *op_constant(const mica_op *op) {
  return UNLIKELY(op->kind->def.constant) ? op->kind->def.constant(op) : op_slot(op, 0);
}

// For a constant op whose table does not tie its value to its result's type: the value as an attribute that suits that
// type, or NULL if reading it as one would go wrong.
const mica_attr *constant_fit(const mica_attr *constant, const mica_type *type);

static inline const mica_attr *value_constant(const mica_value *value) {
  const mica_op *op = value ? value_op(value) : NULL;
  const mica_attr *constant = op && op_has(op, MICA_TRAIT_CONSTANT) ? op_constant(op) : NULL;
  return !constant || mica_attr_type(constant) == value->type ? constant : constant_fit(constant, value->type);
}

static inline const mica_use *use_first(const mica_use *use) {
  while (UNLIKELY(use->distance == USE_DISTANCE_LIMIT))
    use -= USE_DISTANCE_LIMIT;
  return use - use->distance;
}

static inline mica_op *use_op(const mica_use *use) {
  const mica_use *first = use_first(use);
  return use->is_spilled ? ((const use_array *)first - 1)->op : (mica_op *)first - 1;
}

static inline size_t use_index(const mica_use *use) {
  return (size_t)(use - use_first(use));
}

static inline mica_use **use_link_of(const mica_use *use) {
  return (mica_use **)(uintptr_t)use->link;
}

static inline mica_context *value_context(const mica_value *value) {
  return value->is_argument ? value_argument(value)->block->context : op_context(value_op(value));
}

// Makers for an op that is not finished. They check nothing and tell nobody.
mica_op *op_allocate(thread_state *thread, const mica_op_kind *kind, mica_loc loc, size_t operands, size_t results,
                     size_t successors, size_t regions);
void op_store_slot(thread_state *thread, mica_op *op, size_t slot, const mica_attr *value);

// Puts a use that is on no list at the front of a value's. A NULL value has no list.
static inline void use_link(mica_use *use, mica_value *value) {
  use->value = value;
  if (UNLIKELY(!value))
    return;
  use->next = value->first_use;
  use->link = (uintptr_t)&value->first_use;
  if (use->next)
    use->next->link = (uintptr_t)&use->next;
  value->first_use = use;
}

// A pin is a bit that says "this op is on my worklist". If the op is erased, its memory stays, marked `is_erased`,
// until the last pin goes. A worklist claims bit `thread->pin_depth++`, which must be below OP_PINS.
static inline bool op_is_pinned(const mica_op *op, uint32_t bit) {
  return op->pins >> bit & 1;
}

static inline void op_pin(mica_op *op, uint32_t bit) {
  op->pins |= 1U << bit;
}

void op_free(thread_state *thread, mica_op *op);

// Returns whether the op is still alive.
static inline bool op_unpin(thread_state *thread, mica_op *op, uint32_t bit) {
  op->pins &= ~(1U << bit);
  if (LIKELY(!op->is_erased))
    return true;
  if (op->is_doomed && !op->pins)
    op_free(thread, op);
  return false;
}

#endif

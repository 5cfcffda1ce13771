// Ops: what they are, where they are, and their operands, results, successors and regions.
#include "context/missing.h"
#include "definition/misspelling.h"
#include "ir/change.h"
#include "ir/misuse.h"
#include "ir/storage.h"
#include "ir/walk.h"

#include <string.h>

static thread_state *thread_of(const mica_op *op) {
  return context_thread(op_context(op));
}

// These three answer for an erased op too, so that a diagnostic about one can be made.

mica_context *mica_op_context(const mica_op *op) {
  return USABLE(op) || op ? op_context(op) : NULL;
}

const char *mica_op_name(const mica_op *op) {
  return USABLE(op) || op ? op->kind->name.data : "";
}

mica_loc mica_op_loc(const mica_op *op) {
  return USABLE(op) || op ? op->loc : MICA_LOC_UNKNOWN;
}

const mica_op_kind *mica_op_kind_of(const mica_op *op) {
  return USABLE(op) ? op->kind : NULL;
}

bool mica_op_is(const mica_op *op, const char *name) {
  if (!GIVEN(mica_op_context(op), name) || !op || !USABLE(op))
    return false;
  // Where this is inlined with a literal, it is a comparison of the length and of a word or two.
  const size_t size = strlen(name);
  if (op->kind->name.size == size && memcmp(op->kind->name.data, name, size) == 0)
    return true;
  if (UNLIKELY(op_context(op)->checks_handles))
    misspelling_check_test(op_context(op), SPACE_OP, name, op->kind->name.data, op->loc, __func__);
  return false;
}

void mica_op_set_loc(mica_op *op, mica_loc loc) {
  if (USABLE(op))
    change_set_loc(thread_of(op), op, NULL, loc);
}

uint64_t mica_op_id(const mica_op *op) {
  if (!op)
    return USABLE(op);
  op_extra *extra = op_ensure_extra(thread_of(op), (mica_op *)op);
  if (!extra->id)
    extra->id = atomic_fetch_add(&op_context(op)->last_id, 1 + op_result_count(op)) + 1;
  return extra->id;
}

// Position

mica_block *mica_op_block(const mica_op *op) {
  return USABLE(op) ? op->block : NULL;
}

mica_region *mica_op_parent_region(const mica_op *op) {
  return USABLE(op) && op->block ? op->block->region : NULL;
}

mica_op *mica_op_parent(const mica_op *op) {
  return USABLE(op) ? op_parent(op) : NULL;
}

mica_op *mica_op_next(const mica_op *op) {
  prefetch_after(op);
  return USABLE(op) ? op->next : NULL;
}

mica_op *mica_op_previous(const mica_op *op) {
  prefetch_before(op);
  return USABLE(op) ? op->previous : NULL;
}

bool mica_op_is_within(const mica_op *op, const mica_op *ancestor) {
  if (!USABLE(op) || !USABLE(ancestor))
    return false;
  while (op && op != ancestor)
    op = op_parent(op);
  return op != NULL;
}

static bool can_place(const mica_op *op, const mica_block *block, const mica_op *before, const char *call) {
  if (!USABLE_IN(op, call) || !USABLE_IN(block, call) || !context_is_same(op_context(op), block->context, call))
    return false;
  if (before && !USABLE_IN(before, call))
    return false;
  if (before && before->block != block)
    return misuse_report(call, block->context, op->loc, MICA_MESSAGE("was given a position that is not in the block"));
  if (op->has_tail && block->context->checks_handles && block_parent(block) &&
      mica_op_is_within(block_parent(block), op))
    return misuse_report(call, block->context, op->loc, MICA_MESSAGE("would put '{}' inside itself", op->kind->name));
  return true;
}

void mica_op_insert(mica_op *op, mica_block *block, mica_op *before) {
  if (!can_place(op, block, before, __func__))
    return;
  if (op->block)
    MISUSE(op_context(op), op->loc, "was given an op '{}' that is in a block already", op->kind->name);
  else
    change_insert_op(thread_of(op), op, block, before);
}

void mica_op_move(mica_op *op, mica_block *block, mica_op *before) {
  if (!can_place(op, block, before, __func__) || before == op || (op->block == block && op->next == before))
    return;
  mica_op_detach(op);
  change_insert_op(thread_of(op), op, block, before);
}

void mica_op_detach(mica_op *op) {
  if (USABLE(op) && op->block)
    change_detach_op(thread_of(op), op);
}

// In a graph region an op may be used by itself or from inside, which does not stand in the way.
static COLD bool has_no_outer_use(const mica_op *op, const char *call) {
  for (size_t i = 0; i < op_result_count(op); i++)
    for (const mica_use *use = op_result(op, i)->first_use; use; use = use->next)
      if (!mica_op_is_within(use_op(use), op))
        return misuse_report(call, op_context(op), op->loc,
                             MICA_MESSAGE("was given an op '{}' whose result {} is still used by '{}'", op->kind->name,
                                          i, use_op(use)->kind->name));
  return true;
}

static inline void erase_if_unused(mica_op *op, const char *call) {
  if (LIKELY(!op_is_used(op)) || has_no_outer_use(op, call))
    change_erase_op(thread_of(op), op);
}

FLATTEN void mica_op_erase(mica_op *op) {
  if (USABLE(op))
    erase_if_unused(op, __func__);
}

void mica_op_replace(mica_op *op, mica_value *const *values, size_t count) {
  if (!USABLE(op) || !GIVEN_ARRAY(op_context(op), values, count))
    return;
  if (count != op_result_count(op)) {
    MISUSE(op_context(op), op->loc, "was given {} values for the {} results of '{}'", count, op_result_count(op),
           op->kind->name);
    return;
  }
  for (size_t i = 0; i < count; i++)
    if (values[i])
      mica_value_replace_uses(op_result(op, i), values[i]);
  erase_if_unused(op, __func__);
}

// Operands and results

size_t mica_op_operand_count(const mica_op *op) {
  return USABLE(op) ? op_operand_count(op) : 0;
}

mica_value *mica_op_operand(const mica_op *op, size_t index) {
  return USABLE(op) && OP_HAS_INDEX(op, index, op_operand_count(op)) ? op_operand(op, index) : NULL;
}

mica_use *mica_op_use(const mica_op *op, size_t index) {
  return USABLE(op) && OP_HAS_INDEX(op, index, op_operand_count(op)) ? &op_uses(op)[index] : NULL;
}

void mica_op_set_operand(mica_op *op, size_t index, mica_value *value) {
  if (USABLE(op) && OP_HAS_INDEX(op, index, op_operand_count(op)) && value_fits(op_context(op), value, __func__))
    change_set_operand(thread_of(op), &op_uses(op)[index], value);
}

void mica_op_splice_operands(mica_op *op, size_t start, size_t removed, mica_value *const *values, size_t count) {
  if (!GIVEN_ARRAY(mica_op_context(op), values, count))
    return;
  if (!USABLE(op) || !OP_HAS_INDEX(op, start, op_operand_count(op) + 1) ||
      !OP_HAS_INDEX(op, removed, op_operand_count(op) - start + 1))
    return;
  for (size_t i = 0; i < count; i++)
    if (!value_fits(op_context(op), values[i], __func__))
      return;
  thread_state *thread = thread_of(op);
  const size_t rest = op_operand_count(op) - start - removed;
  if (count > removed) {
    change_set_operand_count(thread, op, start + count + rest);
    for (size_t i = rest; i--;)
      change_set_operand(thread, &op_uses(op)[start + count + i], op_operand(op, start + removed + i));
  } else if (count < removed) {
    for (size_t i = 0; i < rest; i++)
      change_set_operand(thread, &op_uses(op)[start + count + i], op_operand(op, start + removed + i));
    change_set_operand_count(thread, op, start + count + rest);
  }
  for (size_t i = 0; i < count; i++)
    change_set_operand(thread, &op_uses(op)[start + i], values[i]);
}

size_t mica_op_result_count(const mica_op *op) {
  return USABLE(op) ? op_result_count(op) : 0;
}

mica_value *mica_op_result(const mica_op *op, size_t index) {
  return USABLE(op) && OP_HAS_INDEX(op, index, op_result_count(op)) ? op_result(op, index) : NULL;
}

bool mica_op_is_used(const mica_op *op) {
  return USABLE(op) && op_is_used(op);
}

mica_value **mica_op_operands(const mica_op *op) {
  if (!USABLE(op))
    return NULL;
  mica_value **values = arena_take(&thread_of(op)->scratch, op_operand_count(op) * sizeof *values);
  for (size_t i = 0; i < op_operand_count(op); i++)
    values[i] = op_operand(op, i);
  return values;
}

mica_value **mica_op_results(const mica_op *op) {
  if (!USABLE(op))
    return NULL;
  mica_value **values = arena_take(&thread_of(op)->scratch, op_result_count(op) * sizeof *values);
  for (size_t i = 0; i < op_result_count(op); i++)
    values[i] = op_result(op, i);
  return values;
}

size_t mica_op_copy_operands(const mica_op *op, mica_value **values, size_t capacity) {
  if (!GIVEN_ARRAY(mica_op_context(op), values, capacity))
    return 0;
  const size_t count = USABLE(op) ? op_operand_count(op) : 0;
  for (size_t i = 0; i < count && i < capacity; i++)
    values[i] = op_operand(op, i);
  return count;
}

size_t mica_op_copy_results(const mica_op *op, mica_value **values, size_t capacity) {
  if (!GIVEN_ARRAY(mica_op_context(op), values, capacity))
    return 0;
  const size_t count = USABLE(op) ? op_result_count(op) : 0;
  for (size_t i = 0; i < count && i < capacity; i++)
    values[i] = op_result(op, i);
  return count;
}

// Successors and regions

size_t mica_op_successor_count(const mica_op *op) {
  return USABLE(op) ? op_successor_count(op) : 0;
}

mica_block *mica_op_successor(const mica_op *op, size_t index) {
  return USABLE(op) && OP_HAS_INDEX(op, index, op_successor_count(op)) ? op_edges(op)[index].block : NULL;
}

void mica_op_set_successor(mica_op *op, size_t index, mica_block *block) {
  if (USABLE(op) && USABLE(block) && OP_HAS_INDEX(op, index, op_successor_count(op)) &&
      context_is_same(op_context(op), block->context, __func__))
    change_set_successor(thread_of(op), &op_edges(op)[index], block);
}

size_t mica_op_region_count(const mica_op *op) {
  return USABLE(op) ? op_region_count(op) : 0;
}

mica_region *mica_op_region(const mica_op *op, size_t index) {
  return USABLE(op) && OP_HAS_INDEX(op, index, op_region_count(op)) ? &op_regions(op)[index] : NULL;
}

mica_block *mica_op_entry(const mica_op *op, size_t region) {
  return USABLE(op) && OP_HAS_INDEX(op, region, op_region_count(op)) ? op_regions(op)[region].first : NULL;
}

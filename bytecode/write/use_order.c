// The order of a value's uses, where that is not the one which a reader gives them: see read/use_order.c. Passes meet
// users in this order, so without it a pipeline could give another result on the file than on the IR.
#include "write/encoder.h"

#include <stdlib.h>

typedef struct ranked_use {
  uint64_t rank; // Its op's number and then its own.
  size_t place;
} ranked_use;

void number_users(encoder *writer, const mica_op *root) {
  uintptr_t count = 0;
  MICA_EACH_NESTED_OP (op, root)
    if (op_operand_count(op))
      mica_map_set(writer->op_numbers, op, (const void *)++count);
}

static int compare_ranks(const void *left, const void *right) {
  const ranked_use *a = left, *b = right;
  return (a->rank < b->rank) - (a->rank > b->rank);
}

// The uses in the order that a reader gives them, in the scratch arena, or NULL if that is their own. An op that is not
// being written is passed over.
static const ranked_use *sort_uses(encoder *writer, const mica_value *value, size_t *count) {
  size_t most = 0;
  for (const mica_use *use = value->first_use; use; use = use->next)
    most++;
  if (most < 2)
    return NULL;
  ranked_use *uses = arena_take(mica_context_scratch(writer->context), most * sizeof *uses);
  bool is_sorted = true;
  *count = 0;
  for (const mica_use *use = value->first_use; use; use = use->next) {
    const uint64_t user = (uintptr_t)mica_map_get(writer->op_numbers, use_op(use));
    if (!user)
      continue;
    uses[*count] = (ranked_use){user << 32 | use_index(use), *count};
    is_sorted &= !*count || uses[*count - 1].rank > uses[*count].rank;
    ++*count;
  }
  if (is_sorted)
    return NULL;
  qsort(uses, *count, sizeof *uses, compare_ranks);
  return uses;
}

bool encode_use_orders(encoder *writer, sink *out, const mica_value *const *values, size_t count) {
  mica_arena *scratch = mica_context_scratch(writer->context);
  const mica_mark mark = arena_mark(scratch);
  sink *orders = &writer->piece;
  size_t order_count = orders->bytes.count = 0;
  for (size_t i = 0, use_count; i < count; i++) {
    const ranked_use *uses = sort_uses(writer, values[i], &use_count);
    if (!uses)
      continue;
    order_count++;
    if (count > 1)
      emit_number(orders, i);
    emit_flagged(orders, use_count, false);
    for (size_t j = 0; j < use_count; j++)
      emit_number(orders, uses[j].place);
  }
  arena_rewind(scratch, mark);
  if (order_count && count > 1)
    emit_number(out, order_count);
  emit_bytes(out, sink_text(orders));
  return order_count;
}

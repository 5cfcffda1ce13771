// The frugal order of the greedy driver, for IR on which MLIR's order would be quadratic.
//
// Definitions come before their uses. A chain is then simplified from its start, so no rewrite has to be made again
// because something earlier changed, and no block or list of uses is moved along the whole chain.
//
// An op whose rewriting costs more than a few steps waits until no cheaper one is left, and so takes in many changes at
// one look. First come the ops with regions, whose patterns move what is inside; then the branches, whose patterns move
// whole blocks; and last the wide ops, which are read or rebuilt whole, from the narrowest up.
#include "rewrite/worklist.h"

#include "ir/walk.h"

// Waiting

// The blocks of an isolated op, such as a function, are no concern of its patterns.
static size_t width_of(const mica_op *op) {
  size_t width = op_operand_count(op) + op_result_count(op) + op_successor_count(op) + op_region_count(op);
  for (size_t i = op_has(op, MICA_TRAIT_ISOLATED) ? 0 : op_region_count(op); i--;)
    for (const mica_block *block = op_regions(op)[i].first; block; block = block->next)
      width++;
  return width;
}

static size_t queue_for(const mica_op *op, size_t width) {
  if (width <= WIDE_OP)
    return op_successor_count(op) ? BRANCH_QUEUE : REGION_QUEUE;
  size_t queue = FIRST_WIDE_QUEUE;
  for (width /= WIDE_OP; width >= 16 && queue + 1 < QUEUE_COUNT; width /= 16)
    queue++;
  return queue;
}

bool worklist_put_off(worklist *list, mica_op *op) {
  const size_t width = width_of(op);
  if (list->is_frugal) {
    op_queue *queue = &list->waiting[queue_for(op, width)];
    VECTOR_PUSH(list->steps.thread->context, queue->ops, op);
  } else if (width > WIDE_OP) {
    list->review_at -= (int64_t)width;
  }
  return list->is_frugal;
}

mica_op *worklist_take_waiting(worklist *list) {
  for (op_queue *queue = list->waiting; queue < list->waiting + QUEUE_COUNT; queue++) {
    if (queue->taken < queue->ops.count)
      return queue->ops.items[queue->taken++];
    queue->taken = queue->ops.count = 0;
  }
  return NULL;
}

// Definitions first

// Depth first. An op is on the path twice: once to be opened, and below that to be taken in when its operands have
// been.
void worklist_push_in_order_of_use(worklist *list, const mica_block *block) {
  mica_arena *scratch = &list->steps.thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  mica_list *path = mica_list_create(scratch);
  mica_map *opened = mica_map_create(scratch);
  for (const mica_op *op = block->last; op; op = op->previous)
    mica_list_push(path, op);
  for (mica_op *op; (op = mica_list_pop(path));) {
    if (mica_map_set(opened, op, op)) {
      worklist_push(list, op);
      continue;
    }
    mica_list_push(path, op);
    for (size_t i = op_operand_count(op); i--;) {
      const mica_op *definer = value_op(op_operand(op, i));
      if (definer && definer->block == block && !mica_map_get(opened, definer))
        mica_list_push(path, definer);
    }
  }
  arena_rewind(scratch, mark);
}

// Filling may erase a constant, and nothing is to be done with one, so they are left out.
static void unload(worklist *list, mica_op *op, mica_list *pending) {
  if (op_unpin(list->steps.thread, op, list->pin) && !op_has(op, MICA_TRAIT_CONSTANT))
    mica_list_push(pending, op);
}

// A pattern may have touched ops outside the scope, and those stay in the list.
void worklist_reorder(worklist *list, const mica_op *scope) {
  mica_arena *scratch = &list->steps.thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  mica_list *pending = mica_list_create(scratch);
  while (list->ops.count)
    unload(list, VECTOR_POP(list->ops), pending);
  for (mica_op *op; (op = worklist_take_waiting(list));)
    unload(list, op, pending);
  list->is_frugal = true;
  worklist_fill(list, scope, false);
  for (mica_op *op; (op = mica_list_pop(pending));)
    worklist_push(list, op);
  arena_rewind(scratch, mark);
}

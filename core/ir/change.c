// Every change to the IR, and its inverse. Worklists, rollback and traces all hang on this one file.
//
// An erasure only cuts a tree out and marks it. Its memory is freed at once if no checkpoint is open, and otherwise
// when the outermost one is committed, so that a rollback can bring back the very same handles.
#include "ir/change.h"

#include "ir/links.h"
#include "ir/misuse.h"
#include "ir/stamp.h"
#include "ir/storage.h"
#include "ir/walk.h"

typedef enum loudness { LOUD, QUIET } loudness;

static NOINLINE void tell(thread_state *thread, const mica_change *change) {
  for (size_t i = thread->listeners.count; i--;)
    thread->listeners.items[i].notify(change, thread->listeners.items[i].user_data);
}

// Each takes a kind of change and its fields. They are macros so that the fields are written straight to where they are
// read: copying a struct that was just built stalls the processor.
#define TELL(thread, kind_, ...)                                                                                       \
  ((thread)->listeners.count ? tell(thread, &(const mica_change){.kind = MICA_CHANGE_##kind_, __VA_ARGS__}) : (void)0)
#define JOURNAL(thread, kind_, ...)                                                                                    \
  ((thread)->checkpoints.count                                                                                         \
       ? VECTOR_PUSH((thread)->context, (thread)->journal, (undo_step){.kind = MICA_CHANGE_##kind_, __VA_ARGS__})      \
       : (void)0)
#define RECORD(...) (JOURNAL(__VA_ARGS__), TELL(__VA_ARGS__))

// Counts a step, and says whether anyone wants to know more.
static inline bool count_step(thread_state *thread) {
  thread->change_count++;
  return thread->is_watched;
}

// Operands, successors and attributes

static NOINLINE void set_watched_operand(thread_state *thread, mica_use *use, mica_value *value, mica_use *after,
                                         loudness volume) {
  mica_op *op = use_op(use);
  mica_value *old = use->value;
  const uint32_t index = (uint32_t)use_index(use);
  const mica_use *before = use_neighbour(use);
  JOURNAL(thread, OPERAND, .op = op, .index = index, .value = old, .is_quiet = volume == QUIET,
          .neighbour = before ? use_op(before) : NULL, .neighbour_index = before ? (uint32_t)use_index(before) : 0);
  use_relink(use, value, after);
  if (volume == LOUD)
    TELL(thread, OPERAND, .op = op, .index = index, .value = old);
}

void change_set_operand(thread_state *thread, mica_use *use, mica_value *value) {
  if (use->value == value)
    return;
  if (count_step(thread))
    set_watched_operand(thread, use, value, NULL, LOUD);
  else
    use_relink(use, value, NULL);
}

static void set_successor(thread_state *thread, mica_edge *edge, mica_block *block, mica_edge *after, loudness volume) {
  mica_block *old = edge->block;
  const uint32_t index = (uint32_t)edge_index(edge);
  const mica_edge *before = edge_neighbour(edge);
  const bool is_watched = count_step(thread);
  if (is_watched)
    JOURNAL(thread, SUCCESSOR, .op = edge->op, .index = index, .block = old, .is_quiet = volume == QUIET,
            .neighbour = before ? before->op : NULL, .neighbour_index = before ? (uint32_t)edge_index(before) : 0);
  edge_relink(edge, block, after);
  if (is_watched && volume == LOUD)
    TELL(thread, SUCCESSOR, .op = edge->op, .index = index, .block = old);
}

void change_set_successor(thread_state *thread, mica_edge *edge, mica_block *block) {
  if (edge->block != block)
    set_successor(thread, edge, block, NULL, LOUD);
}

void change_set_operand_count(thread_state *thread, mica_op *op, size_t count) {
  const size_t old = op_operand_count(op);
  if (old == count)
    return;
  for (size_t i = count; i < old; i++)
    change_set_operand(thread, &op_uses(op)[i], NULL);
  op_store_operand_count(thread, op, count);
  if (count_step(thread))
    RECORD(thread, OPERAND_COUNT, .op = op, .index = (uint32_t)old);
}

void change_set_slot(thread_state *thread, mica_op *op, size_t slot, const mica_attr *attr) {
  const mica_attr *old = op_slot(op, slot);
  op_store_slot(thread, op, slot, attr);
  if (old != attr && count_step(thread))
    RECORD(thread, ATTR, .op = op, .index = (uint32_t)slot, .attr = old);
}

void change_set_loc(thread_state *thread, mica_op *op, mica_value *argument, mica_loc loc) {
  mica_loc *place = op ? &op->loc : &value_argument(argument)->loc;
  const mica_loc old = *place;
  *place = loc;
  if (old != loc && count_step(thread))
    RECORD(thread, LOC, .op = op, .value = argument, .loc = old);
}

void change_set_type(thread_state *thread, mica_value *value, const mica_type *type) {
  const mica_type *old = value->type;
  value->type = type;
  if (old != type && count_step(thread))
    RECORD(thread, TYPE, .value = value, .type = old);
}

// Creating, inserting and detaching

static void tell_created(thread_state *thread, mica_op *root) {
  for (mica_op *op = root; op; op = walk_next(op, root, true))
    TELL(thread, OP_CREATED, .op = op);
}

void change_create_op(thread_state *thread, mica_op *op) {
  if (count_step(thread)) {
    JOURNAL(thread, OP_CREATED, .op = op);
    tell_created(thread, op);
  }
}

void change_insert_op(thread_state *thread, mica_op *op, mica_block *block, mica_op *before) {
  op_list_link(op, block, before);
  if (count_step(thread))
    RECORD(thread, OP_INSERTED, .op = op, .block = block);
}

void change_detach_op(thread_state *thread, mica_op *op) {
  mica_block *block = op->block;
  mica_op *next = op->next;
  op_list_unlink(op);
  if (count_step(thread))
    RECORD(thread, OP_DETACHED, .op = op, .block = block, .next_op = next);
}

mica_block *change_create_block(thread_state *thread) {
  mica_block *block = block_allocate(thread);
  if (count_step(thread))
    RECORD(thread, BLOCK_CREATED, .block = block);
  return block;
}

void change_insert_block(thread_state *thread, mica_block *block, mica_region *region, mica_block *before) {
  block_list_link(block, region, before);
  if (count_step(thread))
    RECORD(thread, BLOCK_INSERTED, .block = block, .region = region);
}

void change_detach_block(thread_state *thread, mica_block *block) {
  mica_region *region = block->region;
  mica_block *next = block->next;
  block_list_unlink(block);
  if (count_step(thread))
    RECORD(thread, BLOCK_DETACHED, .block = block, .region = region, .next_block = next);
}

static void place_argument(thread_state *thread, mica_block *block, size_t index, block_argument *argument) {
  block_reserve_arguments(thread, block, block->argument_count + 1U);
  for (size_t i = block->argument_count++; i > index; i--) {
    block->arguments[i] = block->arguments[i - 1];
    block->arguments[i]->value.index = (uint32_t)i;
  }
  block->arguments[index] = argument;
  argument->block = block;
  argument->value.index = (uint32_t)index;
  argument->value.is_erased = false;
  if (count_step(thread))
    RECORD(thread, ARGUMENT_INSERTED, .block = block, .index = (uint32_t)index, .value = &argument->value);
}

mica_value *change_insert_argument(thread_state *thread, mica_block *block, size_t index, const mica_type *type,
                                   mica_loc loc) {
  block_argument *argument = argument_allocate(thread, type, loc);
  place_argument(thread, block, index, argument);
  return &argument->value;
}

// Erasing. It takes a few rounds over a tree, each of which is a `phase`.

typedef struct phase {
  void (*on_op)(thread_state *thread, mica_op *op);
  void (*on_block)(thread_state *thread, mica_block *block);
} phase;

// Visits in post-order, so a phase may free what it is given.
static NOINLINE void run_on_tree(thread_state *thread, const phase *step, mica_op *root) {
  for (mica_op *op = walk_post_first(root), *next; op; op = next) {
    next = walk_post_next(op, root);
    for (mica_block *block = op_first_block(op), *following; block; block = following) {
      following = block_following(block);
      step->on_block(thread, block);
    }
    step->on_op(thread, op);
  }
}

static inline void run_on_op(thread_state *thread, const phase *step, mica_op *op) {
  if (op->has_tail)
    run_on_tree(thread, step, op);
  else
    step->on_op(thread, op);
}

static void run_on_block(thread_state *thread, const phase *step, mica_block *block) {
  for (mica_op *op = block->first, *next; op; op = next) {
    next = op->next;
    run_on_op(thread, step, op);
  }
  step->on_block(thread, block);
}

static void announce_op(thread_state *thread, mica_op *op) {
  TELL(thread, OP_ERASED, .op = op);
}

static void announce_block(thread_state *thread, mica_block *block) {
  TELL(thread, BLOCK_ERASED, .block = block);
}

static inline void drop_use(thread_state *thread, mica_use *use) {
  if (thread->checkpoints.count)
    set_watched_operand(thread, use, NULL, NULL, QUIET);
  else
    use_relink(use, NULL, NULL);
}

static inline void cut_value(thread_state *thread, mica_value *value) {
  while (value->first_use)
    drop_use(thread, value->first_use);
  value->is_erased = true;
}

static inline void cut_op(thread_state *thread, mica_op *op) {
  mica_use *uses = op_uses(op);
  for (size_t i = op_operand_count(op); i--;)
    drop_use(thread, &uses[i]);
  for (size_t i = op_successor_count(op); i--;)
    set_successor(thread, &op_edges(op)[i], NULL, NULL, QUIET);
  for (size_t i = op_result_count(op); i--;)
    cut_value(thread, op_result(op, i));
  op->is_erased = true;
  if (UNLIKELY(thread->context->checks_handles))
    epitaph_write(thread, op);
}

static void cut_argument(thread_state *thread, block_argument *argument) {
  cut_value(thread, &argument->value);
  if (UNLIKELY(thread->context->checks_handles))
    epitaph_write(thread, argument);
}

static void cut_block(thread_state *thread, mica_block *block) {
  while (block->first_edge)
    set_successor(thread, block->first_edge, NULL, NULL, QUIET);
  for (size_t i = 0; i < block->argument_count; i++)
    cut_argument(thread, block->arguments[i]);
  block->is_erased = true;
  if (UNLIKELY(thread->context->checks_handles))
    epitaph_write(thread, block);
}

static inline void release_op(thread_state *thread, mica_op *op) {
  op->is_doomed = true;
  if (op->pins)
    stamp_end(thread, op);
  else
    op_free(thread, op);
}

static void revive_op(thread_state *thread, mica_op *op) {
  (void)thread;
  op->is_erased = false;
  for (size_t i = op_result_count(op); i--;)
    op_result(op, i)->is_erased = false;
}

static void revive_block(thread_state *thread, mica_block *block) {
  (void)thread;
  block->is_erased = false;
  for (size_t i = 0; i < block->argument_count; i++)
    block->arguments[i]->value.is_erased = false;
}

static const phase announce = {announce_op, announce_block};
static const phase cut = {cut_op, cut_block};
static const phase release = {release_op, block_free};
static const phase revive = {revive_op, revive_block};

static bool frees_at_once(const thread_state *thread) {
  return !thread->checkpoints.count && !thread->context->checks_handles;
}

static NOINLINE void erase_in_phases(thread_state *thread, mica_op *op) {
  if (thread->is_watched) {
    run_on_op(thread, &announce, op);
    JOURNAL(thread, OP_ERASED, .op = op, .block = op->block, .next_op = op->next);
  }
  run_on_op(thread, &cut, op);
  if (op->block)
    op_list_unlink(op);
  if (frees_at_once(thread))
    run_on_op(thread, &release, op);
}

void change_erase_op(thread_state *thread, mica_op *op) {
  if (count_step(thread) || UNLIKELY(op->has_tail || op->pins || op_is_used(op) || !frees_at_once(thread))) {
    erase_in_phases(thread, op);
    return;
  }
  for (mica_use *use = op_uses(op), *end = use + op_operand_count(op); use < end; use++)
    use_relink(use, NULL, NULL);
  if (op->block)
    op_list_unlink(op);
  op->is_erased = true;
  op_free(thread, op);
}

void change_erase_blocks(thread_state *thread, mica_block *const *blocks, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (count_step(thread))
      run_on_block(thread, &announce, blocks[i]);
  for (size_t i = 0; i < count; i++) {
    mica_block *block = blocks[i];
    JOURNAL(thread, BLOCK_ERASED, .block = block, .region = block->region, .next_block = block->next);
    if (block->region)
      block_list_unlink(block);
  }
  for (size_t i = 0; i < count; i++) {
    JOURNAL(thread, BLOCK_ERASED, .block = blocks[i], .is_quiet = true);
    run_on_block(thread, &cut, blocks[i]);
  }
  for (size_t i = 0; i < count && frees_at_once(thread); i++)
    run_on_block(thread, &release, blocks[i]);
}

void change_erase_arguments(thread_state *thread, mica_block *block, size_t start, const bool *erase, size_t count) {
  // From the last to the first, so that each index is right at its own moment.
  for (size_t i = start + count; i-- > start;)
    if (erase[i - start] && count_step(thread))
      RECORD(thread, ARGUMENT_ERASED, .block = block, .index = (uint32_t)i, .value = &block->arguments[i]->value);
  size_t kept = start;
  for (size_t i = start; i < block->argument_count; i++) {
    block_argument *argument = block->arguments[i];
    if (i < start + count && erase[i - start]) {
      cut_argument(thread, argument);
      if (frees_at_once(thread))
        argument_free(thread, argument);
    } else {
      argument->value.index = (uint32_t)kept;
      block->arguments[kept++] = argument;
    }
  }
  block->argument_count = (uint32_t)kept;
}

// Undoing

static void bring_back_op(thread_state *thread, const undo_step *erasure) {
  run_on_op(thread, &revive, erasure->op);
  tell_created(thread, erasure->op);
  if (erasure->block)
    change_insert_op(thread, erasure->op, erasure->block, erasure->next_op);
}

static void bring_back_block(thread_state *thread, const undo_step *erasure) {
  TELL(thread, BLOCK_CREATED, .block = erasure->block);
  if (erasure->region)
    change_insert_block(thread, erasure->block, erasure->region, erasure->next_block);
  for (mica_op *op = erasure->block->first; op; op = op->next)
    tell_created(thread, op);
}

void change_undo(thread_state *thread, const undo_step *step) {
  mica_op *op = step->op;
  thread->change_count++;
  switch (step->kind) {
  case MICA_CHANGE_OP_CREATED:
    change_erase_op(thread, op);
    break;
  case MICA_CHANGE_OP_INSERTED:
    change_detach_op(thread, op);
    break;
  case MICA_CHANGE_OP_DETACHED:
    change_insert_op(thread, op, step->block, step->next_op);
    break;
  case MICA_CHANGE_OP_ERASED:
    bring_back_op(thread, step);
    break;
  case MICA_CHANGE_OPERAND:
    set_watched_operand(thread, &op_uses(op)[step->index], step->value,
                        step->neighbour ? &op_uses(step->neighbour)[step->neighbour_index] : NULL, step->is_quiet);
    break;
  case MICA_CHANGE_OPERAND_COUNT:
    change_set_operand_count(thread, op, step->index);
    break;
  case MICA_CHANGE_SUCCESSOR:
    set_successor(thread, &op_edges(op)[step->index], step->block,
                  step->neighbour ? &op_edges(step->neighbour)[step->neighbour_index] : NULL, step->is_quiet);
    break;
  case MICA_CHANGE_ATTR:
    change_set_slot(thread, op, step->index, step->attr);
    break;
  case MICA_CHANGE_LOC:
    change_set_loc(thread, op, step->value, step->loc);
    break;
  case MICA_CHANGE_TYPE:
    change_set_type(thread, step->value, step->type);
    break;
  case MICA_CHANGE_BLOCK_CREATED:
    change_erase_blocks(thread, &step->block, 1);
    break;
  case MICA_CHANGE_BLOCK_INSERTED:
    change_detach_block(thread, step->block);
    break;
  case MICA_CHANGE_BLOCK_DETACHED:
    change_insert_block(thread, step->block, step->region, step->next_block);
    break;
  case MICA_CHANGE_BLOCK_ERASED:
    // Blocks that were erased together use each other, so all are revived before any is announced.
    if (step->is_quiet)
      run_on_block(thread, &revive, step->block);
    else
      bring_back_block(thread, step);
    break;
  case MICA_CHANGE_ARGUMENT_INSERTED:
    change_erase_arguments(thread, step->block, step->index, &(bool){true}, 1);
    break;
  case MICA_CHANGE_ARGUMENT_ERASED:
    place_argument(thread, step->block, step->index, value_argument(step->value));
    break;
  }
}

void change_settle(thread_state *thread, const undo_step *step) {
  if (!frees_at_once(thread) || step->is_quiet)
    return;
  if (step->kind == MICA_CHANGE_OP_ERASED)
    run_on_op(thread, &release, step->op);
  else if (step->kind == MICA_CHANGE_BLOCK_ERASED)
    run_on_block(thread, &release, step->block);
  else if (step->kind == MICA_CHANGE_ARGUMENT_ERASED)
    argument_free(thread, value_argument(step->value));
}

// Shares are of about the same weight.
#include "ops/cuts.h"

#include "ir/walk.h"

enum {
  // Guesses at how many ops each is worth, since counting them would cost a walk.
  BLOCK_WEIGHT = 8,
  REGION_WEIGHT = 16,
  ISOLATED_WEIGHT = 512,
  SHARE_WEIGHT = 2048,
  FEWEST_SHARES = 4,
};

typedef struct cutter {
  mica_context *context;
  share_cuts cuts;
  size_t room; // In the last share.
} cutter;

// Starts a share at `item` if the last one is full.
static void add_item(cutter *work, const void *item, size_t weight) {
  if (!work->room) {
    VECTOR_PUSH(work->context, work->cuts, item);
    work->room = SHARE_WEIGHT;
  }
  work->room -= weight < work->room ? weight : work->room;
}

static share_cuts finish(cutter *work, const void *end) {
  if (work->cuts.count < FEWEST_SHARES) {
    VECTOR_FREE(work->context, work->cuts);
    return (share_cuts){0};
  }
  VECTOR_PUSH(work->context, work->cuts, end);
  return work->cuts;
}

share_cuts cut_ops(mica_context *context, const mica_op *first, const mica_op *end) {
  cutter work = {.context = context};
  for (const mica_op *op = first; op != end; op = op->next) {
    prefetch_after(op);
    add_item(&work, op, !op_first_block(op) ? 1 : op_has(op, MICA_TRAIT_ISOLATED) ? ISOLATED_WEIGHT : REGION_WEIGHT);
  }
  return finish(&work, end);
}

share_cuts cut_blocks(mica_context *context, const mica_block *first) {
  cutter work = {.context = context};
  for (const mica_block *block = first; block; block = block->next)
    add_item(&work, block, BLOCK_WEIGHT);
  return finish(&work, NULL);
}

share_cuts cut_array(mica_context *context, const void *items, size_t count, size_t item_size) {
  cutter work = {.context = context};
  for (size_t i = 0; i < count; i += SHARE_WEIGHT)
    add_item(&work, (const char *)items + i * item_size, SHARE_WEIGHT);
  return finish(&work, (const char *)items + count * item_size);
}

// Copying IR. A value may be used before it is defined, in a graph region or a later block, so copies are made in two
// rounds: first every block and op, and then their operands and successors. Both rounds follow parent links.
#include "ir/change.h"
#include "ir/links.h"
#include "ir/misuse.h"
#include "ir/storage.h"
#include "ir/walk.h"

typedef struct cloner {
  thread_state *thread;
  mica_map *mapping; // May be NULL only for an op without regions.
} cloner;

static void *mapped(const cloner *copier, void *original) {
  void *copy = copier->mapping ? mica_map_get(copier->mapping, original) : NULL;
  return copy ? copy : original;
}

// An op with no operands or successors yet, and empty regions.
static inline mica_op *copy_shell(const cloner *copier, const mica_op *op) {
  mica_op *copy = op_allocate(copier->thread, op->kind, op->loc, op_operand_count(op), op_result_count(op),
                              op_successor_count(op), op_region_count(op));
  for (size_t i = op->has_extra || copy->has_extra ? kind_slot_count(op->kind) : 1; i--;)
    op_store_slot(copier->thread, copy, i, op_slot(op, i));
  for (size_t i = 0; i < op_result_count(op); i++) {
    op_result(copy, i)->type = op_result(op, i)->type;
    if (copier->mapping)
      mica_map_set(copier->mapping, op_result(op, i), op_result(copy, i));
  }
  return copy;
}

static inline void connect(const cloner *copier, const mica_op *op, mica_op *copy) {
  for (size_t i = 0; i < op_operand_count(op); i++)
    use_link(&op_uses(copy)[i], mapped(copier, op_operand(op, i)));
  for (size_t i = 0; i < op_successor_count(op); i++)
    edge_relink(&op_edges(copy)[i], mapped(copier, op_edges(op)[i].block), NULL);
}

// An empty block. With `skips_mapped` it lacks the arguments that the mapping replaces.
static mica_block *copy_block(const cloner *copier, const mica_block *block, bool skips_mapped) {
  mica_block *copy = change_create_block(copier->thread);
  mica_map_set(copier->mapping, block, copy);
  for (size_t i = 0; i < block->argument_count; i++) {
    const block_argument *argument = block->arguments[i];
    if (!skips_mapped || !mica_map_get(copier->mapping, argument))
      mica_map_set(
          copier->mapping, argument,
          change_insert_argument(copier->thread, copy, copy->argument_count, argument->value.type, argument->loc));
  }
  return copy;
}

// The first round, for all inside `root`. Nobody has seen the copy yet, so nobody is told.
static void copy_insides(const cloner *copier, const mica_op *root, mica_op *root_copy) {
  const bool is_watched = copier->thread->is_watched;
  copier->thread->is_watched = false;
  mica_op *copy = root_copy;
  for (const mica_op *op = root; op; op = walk_next(op, root, true), copy = walk_next(copy, root_copy, true))
    for (size_t i = 0; i < op_region_count(op); i++)
      for (const mica_block *block = op_regions(op)[i].first; block; block = block->next) {
        mica_block *block_copy = copy_block(copier, block, false);
        block_list_link(block_copy, &op_regions(copy)[i], NULL);
        for (const mica_op *child = block->first; child; child = child->next)
          op_list_link(copy_shell(copier, child), block_copy, NULL);
      }
  copier->thread->is_watched = is_watched;
}

static inline mica_op *copy_tree(const cloner *copier, const mica_op *op) {
  mica_op *copy = copy_shell(copier, op);
  if (op_region_count(op))
    copy_insides(copier, op, copy);
  return copy;
}

// The second round.
static inline void connect_tree(const cloner *copier, const mica_op *root, mica_op *root_copy) {
  mica_op *copy = root_copy;
  for (const mica_op *op = root; op; op = walk_next(op, root, true), copy = walk_next(copy, root_copy, true))
    connect(copier, op, copy);
}

mica_op *mica_op_clone_without_regions(const mica_op *op, mica_map *mapping) {
  if (!USABLE(op))
    return NULL;
  const cloner copier = {context_thread(op_context(op)), mapping};
  mica_op *copy = copy_shell(&copier, op);
  connect(&copier, op, copy);
  change_create_op(copier.thread, copy);
  return copy;
}

mica_op *mica_op_clone(const mica_op *op, mica_map *mapping) {
  if (!USABLE(op))
    return NULL;
  if (!op_region_count(op))
    return mica_op_clone_without_regions(op, mapping);
  thread_state *thread = context_thread(op_context(op));
  const mica_mark mark = arena_mark(&thread->scratch);
  const cloner copier = {thread, mapping ? mapping : mica_map_create(&thread->scratch)};
  mica_op *copy = copy_tree(&copier, op);
  connect_tree(&copier, op, copy);
  arena_rewind(&thread->scratch, mark);
  change_create_op(thread, copy);
  return copy;
}

// Copies each block as an empty detached one, and lists the detached copies of their ops in order.
static void copy_blocks(const cloner *copier, const mica_region *source, mica_list *copies) {
  for (const mica_block *block = source->first; block; block = block->next) {
    copy_block(copier, block, true);
    for (const mica_op *op = block->first; op; op = op->next)
      mica_list_push(copies, copy_tree(copier, op));
  }
  size_t index = 0;
  for (const mica_block *block = source->first; block; block = block->next)
    for (const mica_op *op = block->first; op; op = op->next)
      connect_tree(copier, op, mica_list_at(copies, index++));
}

mica_block *mica_region_clone_blocks(const mica_region *source, mica_region *target, mica_block *before,
                                     mica_map *mapping) {
  if (!USABLE(source) || !USABLE(target) || !source->first)
    return NULL;
  thread_state *thread = context_thread(source->first->context);
  const mica_mark mark = arena_mark(&thread->scratch);
  const cloner copier = {thread, mapping ? mapping : mica_map_create(&thread->scratch)};
  mica_list *copies = mica_list_create(&thread->scratch), *blocks = mica_list_create(&thread->scratch);
  copy_blocks(&copier, source, copies);
  for (size_t i = 0; i < mica_list_count(copies); i++)
    change_create_op(thread, mica_list_at(copies, i));
  size_t index = 0;
  for (mica_block *block = source->first; block; block = block->next) {
    mica_block *copy = mapped(&copier, block);
    mica_list_push(blocks, copy);
    for (const mica_op *op = block->first; op; op = op->next)
      change_insert_op(thread, mica_list_at(copies, index++), copy, NULL);
  }
  // Last, since the target may be the source or inside it.
  for (size_t i = 0; i < mica_list_count(blocks); i++)
    mica_block_insert(mica_list_at(blocks, i), target, before);
  mica_block *first = mica_list_at(blocks, 0);
  arena_rewind(&thread->scratch, mark);
  return first;
}

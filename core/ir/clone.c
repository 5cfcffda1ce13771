// Copying IR, in one walk with no recursion. A value may be used before it is defined, in a graph region or a later
// block, so a use whose value has no copy yet waits until the end, as does every successor.
#include "ir/change.h"
#include "ir/links.h"
#include "ir/misuse.h"
#include "ir/storage.h"
#include "ir/tags.h"
#include "ir/walk.h"

typedef struct value_copy {
  const mica_value *original;
  mica_value *copy;
} value_copy;

typedef struct cloner {
  thread_state *thread;
  mica_map *mapping; // NULL only for an op without regions.
  bool is_fresh;     // The mapping is not the caller's, so all that it holds is final.
  // A fresh mapping of values is far quicker as this array, in which each original's tag is its index.
  bool uses_tags;
  tagger tags;
  VECTOR(value_copy) values;
  // What waits holds the original meanwhile, and is linked in order through its `next`.
  mica_use *waiting_uses, **last_use;
  mica_edge *waiting_edges, **last_edge;
} cloner;

static void cloner_init(cloner *copier, mica_context *context, mica_map *mapping, bool needs_mapping) {
  thread_state *thread = context_thread(context);
  *copier = (cloner){.thread = thread,
                     .mapping = mapping || !needs_mapping ? mapping : mica_map_create(&thread->scratch),
                     .is_fresh = !mapping,
                     .uses_tags = !mapping && needs_mapping,
                     .last_use = &copier->waiting_uses,
                     .last_edge = &copier->waiting_edges};
  if (copier->uses_tags) // Several tasks may copy one original.
    copier->tags = thread->is_task ? tagger_open_shared(thread) : tagger_open(thread);
}

static inline void note_copy(cloner *copier, mica_value *original, mica_value *copy) {
  if (copier->uses_tags) {
    value_set_tag(&copier->tags, original, (uint32_t)copier->values.count);
    VECTOR_PUSH(copier->thread->context, copier->values, (value_copy){original, copy});
  } else if (copier->mapping) {
    mica_map_set(copier->mapping, original, copy);
  }
}

// NULL if there is none so far.
static inline mica_value *copy_of(const cloner *copier, const mica_value *original) {
  if (!copier->uses_tags)
    return copier->mapping ? mica_map_get(copier->mapping, original) : NULL;
  const size_t index = original ? value_tag(&copier->tags, original) : SIZE_MAX;
  const bool is_copied = index < copier->values.count && copier->values.items[index].original == original;
  return is_copied ? copier->values.items[index].copy : NULL;
}

static inline void copy_use(cloner *copier, mica_use *use, mica_value *original) {
  mica_value *known = copier->is_fresh ? copy_of(copier, original) : NULL;
  if (known) {
    use_link(use, known);
  } else {
    use->value = original;
    *copier->last_use = use;
    copier->last_use = &use->next;
  }
}

static void connect_waiting(cloner *copier) {
  for (mica_use *use = copier->waiting_uses, *next; use; use = next) {
    mica_value *copy = copy_of(copier, use->value);
    next = use->next;
    use_link(use, copy ? copy : use->value);
  }
  for (mica_edge *edge = copier->waiting_edges, *next; edge; edge = next) {
    mica_block *original = edge->block, *copy = copier->mapping ? mica_map_get(copier->mapping, original) : NULL;
    next = edge->next;
    edge->block = NULL;
    edge_relink(edge, copy ? copy : original, NULL);
  }
  VECTOR_FREE(copier->thread->context, copier->values);
  if (copier->uses_tags)
    tagger_close(&copier->tags);
}

// An op with empty regions.
static inline mica_op *copy_op(cloner *copier, const mica_op *op) {
  const size_t operands = op_operand_count(op), results = op_result_count(op), successors = op_successor_count(op);
  mica_op *copy = op_allocate(copier->thread, op->kind, op->loc, operands, results, successors, op_region_count(op));
  for (size_t i = op->has_extra || copy->has_extra ? kind_slot_count(op->kind) : 1; i--;)
    op_store_slot(copier->thread, copy, i, op_slot(op, i));
  for (size_t i = 0; i < operands; i++)
    copy_use(copier, &op_uses(copy)[i], op_operand(op, i));
  for (size_t i = 0; i < results; i++) {
    op_result(copy, i)->type = op_result(op, i)->type;
    note_copy(copier, op_result(op, i), op_result(copy, i));
  }
  for (size_t i = 0; i < successors; i++) {
    op_edges(copy)[i].block = op_edges(op)[i].block;
    *copier->last_edge = &op_edges(copy)[i];
    copier->last_edge = &op_edges(copy)[i].next;
  }
  return copy;
}

// An empty block. With `skips_mapped` it lacks the arguments that the mapping replaces.
static mica_block *copy_block(cloner *copier, const mica_block *block, bool skips_mapped) {
  mica_block *copy = change_create_block(copier->thread);
  mica_map_set(copier->mapping, block, copy);
  for (size_t i = 0; i < block->argument_count; i++) {
    block_argument *argument = block->arguments[i];
    if (!skips_mapped || !copy_of(copier, &argument->value))
      note_copy(
          copier, &argument->value,
          change_insert_argument(copier->thread, copy, copy->argument_count, argument->value.type, argument->loc));
  }
  return copy;
}

// Fills in the regions of a copy, and lists each op in them that has regions in turn, with its copy.
static void copy_regions(cloner *copier, const mica_op *op, mica_op *copy, mica_list *unfilled) {
  for (size_t i = 0; i < op_region_count(op); i++)
    for (const mica_block *block = op_regions(op)[i].first; block; block = block->next) {
      mica_block *block_copy = copy_block(copier, block, false);
      block_list_link(block_copy, &op_regions(copy)[i], NULL);
      for (const mica_op *child = block->first; child; child = child->next) {
        op_list_link(copy_op(copier, child), block_copy, NULL);
        if (op_region_count(child)) {
          mica_list_push(unfilled, block_copy->last);
          mica_list_push(unfilled, child);
        }
      }
    }
}

// Nobody has seen the copy yet, so nobody is told of what is put inside it.
static mica_op *copy_tree(cloner *copier, const mica_op *root) {
  mica_op *copy = copy_op(copier, root);
  if (!op_region_count(root))
    return copy;
  const bool is_watched = copier->thread->is_watched;
  mica_list *unfilled = mica_list_create(&copier->thread->scratch);
  copier->thread->is_watched = false;
  copy_regions(copier, root, copy, unfilled);
  for (const mica_op *op; (op = mica_list_pop(unfilled));)
    copy_regions(copier, op, mica_list_pop(unfilled), unfilled);
  copier->thread->is_watched = is_watched;
  return copy;
}

static mica_op *clone_op(const mica_op *op, mica_map *mapping, bool with_regions) {
  cloner copier;
  const mica_mark mark = arena_mark(mica_context_scratch(op_context(op)));
  cloner_init(&copier, op_context(op), mapping, with_regions);
  mica_op *copy = with_regions ? copy_tree(&copier, op) : copy_op(&copier, op);
  connect_waiting(&copier);
  arena_rewind(&copier.thread->scratch, mark);
  change_create_op(copier.thread, copy);
  return copy;
}

mica_op *mica_op_clone_without_regions(const mica_op *op, mica_map *mapping) {
  return USABLE(op) ? clone_op(op, mapping, false) : NULL;
}

mica_op *mica_op_clone(const mica_op *op, mica_map *mapping) {
  return USABLE(op) ? clone_op(op, mapping, op_region_count(op) > 0) : NULL;
}

mica_block *mica_region_clone_blocks(const mica_region *source, mica_region *target, mica_block *before,
                                     mica_map *mapping) {
  if (!USABLE(source) || !USABLE(target) || (before && !USABLE(before)) || !source->first)
    return NULL;
  thread_state *thread = context_thread(source->first->context);
  const mica_mark mark = arena_mark(&thread->scratch);
  mica_list *ops = mica_list_create(&thread->scratch), *blocks = mica_list_create(&thread->scratch);
  cloner copier;
  cloner_init(&copier, thread->context, mapping, true);
  for (const mica_block *block = source->first; block; block = block->next) {
    mica_list_push(blocks, copy_block(&copier, block, true));
    for (const mica_op *op = block->first; op; op = op->next)
      mica_list_push(ops, copy_tree(&copier, op));
  }
  connect_waiting(&copier);
  for (size_t i = 0; i < mica_list_count(ops); i++)
    change_create_op(thread, mica_list_at(ops, i));
  size_t op_index = 0, block_index = 0;
  for (const mica_block *block = source->first; block; block = block->next, block_index++)
    for (const mica_op *op = block->first; op; op = op->next)
      change_insert_op(thread, mica_list_at(ops, op_index++), mica_list_at(blocks, block_index), NULL);
  // Last, since the target may be the source or inside it.
  for (size_t i = 0; i < mica_list_count(blocks); i++)
    mica_block_insert(mica_list_at(blocks, i), target, before);
  mica_block *first = mica_list_at(blocks, 0);
  arena_rewind(&thread->scratch, mark);
  return first;
}

// An excerpt is a copy, made in a dry run. It costs what the op does, so one for each function of a module is not
// quadratic.
#include "watch/excerpt.h"

#include "analysis/references.h"
#include "ir/change.h"
#include "ir/walk.h"
#include "ops/ops.h"

#include <mica/verify.h>

// With no more ops than this beside it, an op is shown in its whole module.
enum { FEW_NEIGHBOURS = 32 };

typedef struct excerpt {
  const mica_op *root, *op;
  mica_map *copies;
  mica_list *unvisited; // Ops that were copied whole, whose references are yet to be followed.
  bool is_broken;
} excerpt;

static bool has_many_neighbours(const mica_op *op, const mica_op *root) {
  size_t count = 0;
  for (; op != root; op = op_parent(op))
    for (const mica_op *other = op->block->first; other; other = other->next)
      if (other != op && ++count > FEW_NEIGHBOURS)
        return true;
  return false;
}

// Whether the op can be copied without its neighbours.
static bool stands_alone(const mica_op *op, const mica_op *root) {
  if (op == root)
    return !op_operand_count(op);
  const mica_op *table = op_parent(op);
  return !op_operand_count(op) && table && op_has(table, MICA_TRAIT_SYMBOL_TABLE) &&
         op_has(table, MICA_TRAIT_NO_TERMINATOR) && stands_alone(table, root);
}

static mica_op *copy_alone(const excerpt *part, const mica_op *op) {
  if (op == part->op || !(op_has(op, MICA_TRAIT_SYMBOL_TABLE) || op_has(op, MICA_TRAIT_FUNCTION))) {
    mica_list_push(part->unvisited, op);
    return mica_op_clone(op, NULL);
  }
  mica_op *copy = mica_op_clone_without_regions(op, NULL);
  if (op_has(op, MICA_TRAIT_SYMBOL_TABLE))
    mica_block_insert(mica_block_create(op_context(op), NULL, NULL, 0), mica_op_region(copy, 0), NULL);
  else if (mica_symbol_visibility(op) == MICA_PUBLIC)
    mica_symbol_set_visibility(copy, op_parent(op) == op_parent(part->op) ? MICA_PRIVATE : MICA_NESTED);
  return copy;
}

// Finds or makes the copy of an op that stands alone, in the copy of its table.
static mica_op *copy_of(const excerpt *part, const mica_op *op) {
  mica_op *copy = mica_map_get(part->copies, op);
  if (copy)
    return copy;
  copy = copy_alone(part, op);
  mica_map_set(part->copies, op, copy);
  if (op != part->root)
    mica_op_insert(copy, op_first_block(copy_of(part, op_parent(op))), NULL);
  return copy;
}

static void add_symbol(mica_op *symbol, mica_op *user, mica_op *holder, void *user_data) {
  (void)user, (void)holder;
  excerpt *part = user_data;
  if (mica_op_is_within(symbol, part->op))
    return;
  if (stands_alone(symbol, part->root))
    copy_of(part, symbol);
  else
    part->is_broken = true;
}

static bool is_valid(const mica_op *op) {
  mica_capture *capture = mica_capture_begin(op_context(op));
  const bool verifies = mica_op_verify(op);
  mica_capture_end(capture, false);
  return verifies;
}

// The copy of the root, or that root itself if no valid one can be made.
static const mica_op *make_excerpt(const mica_op *root, const mica_op *op, mica_symbols *symbols) {
  mica_arena *scratch = mica_context_scratch(op_context(op));
  excerpt part = {root, op, mica_map_create(scratch), mica_list_create(scratch), false};
  copy_of(&part, op);
  for (const mica_op *user; (user = mica_list_pop(part.unvisited));)
    references_visit(user, &(reference_visitor){symbols, add_symbol, .user_data = &part});
  const mica_op *copy = mica_map_get(part.copies, root);
  return !part.is_broken && is_valid(copy) ? copy : root;
}

bool excerpt_print(const mica_op *root, const mica_op *op, mica_symbols *symbols, mica_write_fn write,
                   void *user_data) {
  if (!has_many_neighbours(op, root) || !stands_alone(op, root))
    return print_op_as_file(root, write, user_data);
  thread_state *thread = context_thread(op_context(op));
  const mica_mark mark = arena_mark(&thread->scratch);
  const dry_run before = dry_run_begin(thread);
  const bool has_printed = print_op_as_file(make_excerpt(root, op, symbols), write, user_data);
  dry_run_end(thread, &before);
  arena_rewind(&thread->scratch, mark);
  return has_printed;
}

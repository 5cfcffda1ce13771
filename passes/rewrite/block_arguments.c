// Block arguments and the operands that branches pass to them. A branch may have thousands of successors, so each is
// searched by halves and rewritten once.
#include "rewrite/regions.h"

#include "definition/plan.h"
#include "ir/change.h"

#include <mica/elements.h>

#include <string.h>

bool block_has_only_branches(const mica_block *block) {
  for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
    if (!op_has(edge->op, MICA_TRAIT_BRANCH))
      return false;
  return true;
}

mica_value *edge_passed_value(const mica_edge *edge, size_t index) {
  mica_range passed;
  mica_branch_operands(edge->op, mica_edge_index(edge), &passed);
  return index < passed.count ? op_operand(edge->op, passed.start + index) : NULL;
}

// The argument that an operand goes to if that is in this successor, and otherwise where the successor's operands
// start.
static mica_value *argument_in(const mica_op *op, size_t successor, size_t operand, size_t *start) {
  mica_range passed;
  mica_branch_operands(op, successor, &passed);
  *start = passed.start;
  return operand - passed.start < passed.count
             ? mica_block_argument(op_edges(op)[successor].block, operand - passed.start)
             : NULL;
}

// The operands of successors nearly always lie in the same order as they do.
mica_value *use_passed_argument(const mica_use *use) {
  const mica_op *op = use_op(use);
  const size_t count = op_has(op, MICA_TRAIT_BRANCH) ? op_successor_count(op) : 0, operand = use_index(use);
  mica_value *found = NULL;
  size_t start;
  for (size_t low = 0, high = count; low < high && !found;) {
    const size_t middle = (low + high) / 2;
    found = argument_in(op, middle, operand, &start);
    if (start > operand)
      high = middle;
    else
      low = middle + 1;
  }
  for (size_t i = 0; i < count && !found; i++)
    found = argument_in(op, i, operand, &start);
  return found;
}

// Erasing

// The list of sizes in a property, whose groups start at operand `start`, less the operands that `drop` marks.
static const mica_attr *shrunk_sizes(const mica_op *op, int32_t property, size_t start, const bool *drop) {
  const mica_attr *old = op_slot(op, (size_t)property);
  const size_list sizes = size_list_of(old);
  int32_t *kept = MICA_SCRATCH(op_context(op), int32_t, sizes.count);
  for (size_t i = 0; i < sizes.count; i++)
    for (int32_t j = 0; j < sizes.items[i]; j++)
      kept[i] += !drop[start++];
  return mica_attr_dense_array(mica_elements_type(old), (mica_str){(const char *)kept, sizes.count * sizeof *kept});
}

static void drop_operands(thread_state *thread, mica_op *op, const bool *drop) {
  const field_list *fields = &op->kind->fields[FIELD_OPERAND];
  for (const field *each = fields->items; each < fields->items + fields->count; each++)
    if (each->arity == ARITY_GROUPS)
      change_set_slot(thread, op, (size_t)each->group_sizes,
                      shrunk_sizes(op, each->group_sizes, op_field_range(op, each).start, drop));
  if (op->kind->operand_segments != NO_FIELD)
    change_set_slot(thread, op, (size_t)op->kind->operand_segments,
                    shrunk_sizes(op, op->kind->operand_segments, 0, drop));
  size_t kept = 0;
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (!drop[i])
      change_set_operand(thread, &op_uses(op)[kept++], op_operand(op, i));
  change_set_operand_count(thread, op, kept);
}

// `marks` has an array for each block that loses arguments.
static void stop_passing(thread_state *thread, mica_op *branch, const mica_map *marks) {
  bool *drop = MICA_NEW(&thread->scratch, bool, op_operand_count(branch));
  for (size_t i = 0; i < op_successor_count(branch); i++) {
    const bool *erase = mica_map_get(marks, op_edges(branch)[i].block);
    mica_range passed;
    if (erase && mica_branch_operands(branch, i, &passed))
      memcpy(drop + passed.start, erase, passed.count);
  }
  drop_operands(thread, branch, drop);
}

void erase_passed_arguments(thread_state *thread, const mica_list *arguments) {
  const mica_mark mark = arena_mark(&thread->scratch);
  mica_map *marks = mica_map_create(&thread->scratch);
  mica_list *blocks = mica_list_create(&thread->scratch);
  const mica_value *argument;
  for (size_t i = 0; (argument = mica_list_at(arguments, i)); i++) {
    const mica_block *block = value_block(argument);
    if (!mica_map_get(marks, block)) {
      mica_map_set(marks, block, MICA_NEW(&thread->scratch, bool, block->argument_count));
      mica_list_push(blocks, block);
    }
    ((bool *)mica_map_get(marks, block))[argument->index] = true;
  }
  mica_block *block;
  for (size_t i = 0; (block = mica_list_at(blocks, i)); i++)
    for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
      if (!mica_map_set(marks, edge->op, edge->op))
        stop_passing(thread, edge->op, marks);
  while ((block = mica_list_pop(blocks)))
    change_erase_arguments(thread, block, 0, mica_map_get(marks, block), block->argument_count);
  arena_rewind(&thread->scratch, mark);
}

// Redundant arguments

// The value that every branch passes to an argument, or NULL.
static mica_value *only_passed_value(const mica_block *block, size_t index) {
  mica_value *value = block->first_edge ? edge_passed_value(block->first_edge, index) : NULL;
  for (const mica_edge *edge = block->first_edge; edge && value; edge = edge->next)
    value = edge_passed_value(edge, index) == value ? value : NULL;
  return value && value_block(value) != block ? value : NULL;
}

// It goes with the flow, so that a value which is passed on through many blocks takes over each use once.
bool region_drop_redundant_arguments(const stepper *steps, const mica_region *region) {
  if (!step_begin(steps, region->op, "drop redundant block arguments"))
    return false;
  const mica_mark mark = arena_mark(&steps->thread->scratch);
  mica_list *redundant = mica_list_create(&steps->thread->scratch),
            *blocks = region_post_order(&steps->thread->scratch, region);
  for (const mica_block *block; (block = mica_list_pop(blocks));)
    for (size_t i = 0; i < block->argument_count; i++) {
      mica_value *value = only_passed_value(block, i);
      if (value) {
        mica_value_replace_uses(&block->arguments[i]->value, value);
        mica_list_push(redundant, block->arguments[i]);
      }
    }
  const bool has_dropped = mica_list_count(redundant);
  erase_passed_arguments(steps->thread, redundant);
  arena_rewind(&steps->thread->scratch, mark);
  step_end_if(steps, has_dropped);
  return has_dropped;
}

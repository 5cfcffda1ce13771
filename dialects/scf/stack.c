// The stack memory of a loop, which is freed after each turn. Whatever takes the loop apart must see to it that this
// memory does not pile up instead.
#include "ops.h"

static bool may_be_scope(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_ALLOCATION_SCOPE) || mica_op_has_trait(op, MICA_TRAIT_UNREGISTERED);
}

static mica_block *enclosing_scope_entry(const mica_op *op) {
  for (const mica_op *parent = mica_op_parent(op); parent; op = parent, parent = mica_op_parent(op))
    if (may_be_scope(parent) || mica_op_has_trait(parent, MICA_TRAIT_ISOLATED))
      return may_be_scope(parent) ? mica_region_first_block(mica_op_parent_region(op)) : NULL;
  return NULL;
}

// Whether each op inside runs at most once when this one does.
static bool runs_contents_once(const mica_op *op) {
  return mica_op_is(op, "scf.if") || mica_op_is(op, "scf.index_switch") ||
         (mica_op_is(op, "scf.execute_region") && !mica_block_next(mica_op_entry(op, 0)));
}

static bool is_fixed_stack_memory(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_ON_STACK) && !mica_op_operand_count(op);
}

// Whether the op, or one inside it, takes stack memory from the scope around it.
static bool takes_stack_memory(const mica_op *root) {
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, !may_be_scope(op)))
    if (mica_op_has_trait(op, MICA_TRAIT_ON_STACK))
      return true;
  return false;
}

bool scf_can_hoist_stack_memory(const mica_op *loop) {
  bool has_fixed = false;
  for (const mica_op *op = mica_op_walk_next(loop, loop, true); op;
       op = mica_op_walk_next(op, loop, runs_contents_once(op))) {
    if (is_fixed_stack_memory(op))
      has_fixed = true;
    else if (!runs_contents_once(op) && takes_stack_memory(op))
      return false;
  }
  return !has_fixed || enclosing_scope_entry(loop);
}

void scf_hoist_stack_memory(mica_op *loop) {
  mica_block *entry = NULL;
  for (mica_op *op = mica_op_walk_next(loop, loop, true), *next; op; op = next) {
    next = mica_op_walk_next(op, loop, runs_contents_once(op));
    if (!is_fixed_stack_memory(op))
      continue;
    if (!entry && !(entry = enclosing_scope_entry(loop)))
      return;
    mica_op_move(op, entry, mica_block_first_op(entry));
  }
}

// Whether nothing can reach the buffer once its block has ended.
static bool dies_with_its_block(const mica_op *allocation, const mica_op *loop) {
  if (mica_op_parent(allocation) == loop)
    return true;
  MICA_EACH_USE (use, mica_op_result(allocation, 0)) {
    const mica_op *user = mica_use_op(use);
    if (!mica_op_is(user, "memref.load") && !mica_op_is(user, "memref.copy") && !mica_op_is(user, "memref.dim") &&
        !(mica_op_is(user, "memref.store") && mica_use_index(use) == 1))
      return false;
  }
  return !mica_block_next(mica_region_first_block(mica_op_parent_region(allocation)));
}

static void move_to_heap(mica_op *allocation) {
  mica_builder *builder = mica_builder_before(allocation);
  const size_t count = mica_op_operand_count(allocation);
  mica_range sizes;
  mica_op_field_range(allocation, "sizes", &sizes);
  mica_value *buffer = MICA_BUILD_VALUE(builder, "memref.alloc", .operands = mica_op_operands(allocation),
                                        .operand_count = count, MICA_SEGMENTS(sizes.count, count - sizes.count),
                                        MICA_RESULTS(mica_value_type(mica_op_result(allocation, 0))),
                                        MICA_NAMED_ATTRS({"alignment", mica_op_attr(allocation, "alignment")}));
  mica_builder_set_before(builder, mica_block_last_op(mica_op_block(allocation)));
  MICA_BUILD(builder, "memref.dealloc", MICA_OPERANDS(buffer));
  mica_op_replace(allocation, &buffer, 1);
}

void scf_release_stack_memory(mica_op *loop) {
  scf_hoist_stack_memory(loop);
  mica_block *entry = NULL;
  for (mica_op *op = mica_op_walk_next(loop, loop, true), *next; op; op = next) {
    next = mica_op_walk_next(op, loop, !may_be_scope(op));
    if (!mica_op_has_trait(op, MICA_TRAIT_ON_STACK))
      continue;
    if (!mica_op_is(op, "memref.alloca") || !dies_with_its_block(op, loop))
      mica_diagnostic_emit(MICA_OP_DIAGNOSTIC(
          op, MICA_WARNING, "may outlive its block, so once its loop is lowered it lasts until the function returns"));
    else if (is_fixed_stack_memory(op) && (entry || (entry = enclosing_scope_entry(loop))))
      mica_op_move(op, entry, mica_block_first_op(entry));
    else
      move_to_heap(op);
  }
}

// Each allocation moves to the start of its scope if its size is fixed, and otherwise to the heap.
#include "stack.h"

#include <mica/scf.h>

// Whether nothing can reach the buffer once its block has ended.
static bool dies_with_its_block(const mica_op *allocation, const mica_op *loop) {
  return mica_op_parent(allocation) == loop ||
         (!mica_value_escapes(mica_op_result(allocation, 0)) &&
          !mica_block_next(mica_region_first_block(mica_op_parent_region(allocation))));
}

static void move_to_heap(mica_op *allocation) {
  mica_builder *builder = mica_builder_before(allocation);
  size_t size_count, symbol_count;
  mica_value **sizes = mica_op_field_values(allocation, "sizes", &size_count);
  mica_value **symbols = mica_op_field_values(allocation, "symbols", &symbol_count);
  mica_value *buffer = MICA_BUILD_VALUE(builder, "memref.alloc",
                                        MICA_FIELDS({"sizes", sizes, size_count}, {"symbols", symbols, symbol_count}),
                                        MICA_RESULTS(mica_value_type(mica_op_result(allocation, 0))),
                                        MICA_NAMED_ATTRS({"alignment", mica_op_attr(allocation, "alignment")}));
  mica_builder_set_before(builder, mica_block_last_op(mica_op_block(allocation)));
  MICA_BUILD(builder, "memref.dealloc", MICA_OPERANDS(buffer));
  mica_op_replace(allocation, &buffer, 1);
}

void release_stack_memory(mica_op *loop) {
  mica_scf_hoist_stack_memory(loop);
  mica_block *entry = NULL;
  for (mica_op *op = mica_op_walk_next(loop, loop, true), *next; op; op = next) {
    next = mica_op_walk_next(op, loop, !mica_op_may_be_allocation_scope(op));
    if (!mica_op_has_trait(op, MICA_TRAIT_ON_STACK))
      continue;
    if (!mica_op_is(op, "memref.alloca") || !dies_with_its_block(op, loop))
      mica_diagnostic_emit(MICA_OP_DIAGNOSTIC(
          op, MICA_WARNING, "may outlive its block, so once its loop is lowered it lasts until the function returns"));
    else if (!mica_op_operand_count(op) && (entry || (entry = mica_op_allocation_entry(loop))))
      mica_op_move(op, entry, mica_block_first_op(entry));
    else
      move_to_heap(op);
  }
}

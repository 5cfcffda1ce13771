// What folds, analyses and the interpreter need to obey the data layout, at the cost of one test where there is none.
#ifndef MICA_IR_DATA_LAYOUT_H
#define MICA_IR_DATA_LAYOUT_H

#include "definition/registry.h"
#include "ir/layout.h"

#include <mica/data_layout.h>

// The bits in an index constant, and in an index where no layout says otherwise.
enum { WIDEST_INDEX = 64 };

// False until something that can state a layout is first used.
static inline bool context_may_have_layout(const mica_context *context) {
  return UNLIKELY(atomic_load_explicit(&context->registry->has_data_layout, memory_order_relaxed));
}

// Whether the type is `index`, or has elements of it.
bool type_holds_indices(const mica_type *type);
// Whether the type of an operand or result does.
bool op_holds_indices(const mica_op *op);

// Whether an operand or result of the op holds indices of fewer than WIDEST_INDEX bits.
static inline bool op_has_narrow_indices(const mica_op *op) {
  return context_may_have_layout(op_context(op)) && op_holds_indices(op) && mica_op_index_width(op) < WIDEST_INDEX;
}

// Keeps the low `width` bits of an index, and extends them with their sign to WIDEST_INDEX.
void index_wrap(mica_number *index, uint32_t width);
// The same for an index or a splat of one, as `op` sees it. Any other constant, and NULL, is returned as it is.
const mica_attr *constant_wrap(const mica_op *op, const mica_attr *constant);

// Calls a `compute` hook on indices of the layout's width. They come and go with WIDEST_INDEX bits.
mica_outcome compute_with_narrow_indices(mica_compute_fn compute, const mica_op *op, mica_number *operands,
                                         mica_number *results);

#endif

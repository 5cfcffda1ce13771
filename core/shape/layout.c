// Asking a view for its layout.
#include "context/missing.h"
#include "ir/misuse.h"
#include "shape/numbers.h"

#include <mica/container.h>
#include <mica/layout.h>

static void state(mica_index *entry, int64_t number) {
  if (number != MICA_DYNAMIC)
    *entry = (mica_index){.constant = number};
}

static void state_type(mica_layout *view, const mica_type *type) {
  const int64_t *strides = type_strides(type);
  for (size_t i = 0; type_has_rank(type) && i < view->rank; i++) {
    state(&view->sizes[i], mica_type_shape(type)[i]);
    state(&view->strides[i], strides ? strides[i] : MICA_DYNAMIC);
  }
  state(&view->offset, strides ? strides[view->rank] : MICA_DYNAMIC);
}

bool mica_op_describe_view(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                           mica_layout *view) {
  const mica_view_interface *viewer = USABLE(op) ? kind_interface(op->kind, MICA_INTERFACE_VIEW) : NULL;
  if (!viewer || !viewer->describe || !op_result_count(op))
    return false;
  mica_context *context = op_context(op);
  mica_index_arithmetic hooks; // The op's hook may know more members than the caller does.
  mica_table_read(&hooks, sizeof hooks, arithmetic);
  if (!GIVEN(context, source) || !GIVEN(context, view) || !GIVEN(context, arithmetic) ||
      !GIVEN(context, hooks.multiply_add && hooks.if_one))
    return false;
  const mica_type *type = op_result(op, 0)->type;
  const size_t rank = type_has_rank(type) ? mica_type_rank(type) : source->rank;
  mica_index *entries = MICA_SCRATCH(context, mica_index, 2 * rank);
  mica_layout found = {rank, entries, entries + rank, .offset = source->offset};
  if (!viewer->describe(op, source, &hooks, &found))
    return false;
  state_type(&found, type);
  *view = found;
  return true;
}

// Where an address comes from and where it may go: views of memory, and escapes.
#include "ir/misuse.h"

#include <mica/memory.h>

static bool is_in_field(const mica_use *use, const char *name) {
  mica_range range;
  return name && mica_op_field_range(use_op(use), name, &range) && use_index(use) - range.start < range.count;
}

mica_value *mica_value_view_source(const mica_value *value) {
  const mica_op *op = USABLE(value) && !value->index ? value_op(value) : NULL;
  const mica_view_interface *view = op ? kind_interface(op->kind, MICA_INTERFACE_VIEW) : NULL;
  return view && view->source ? mica_op_field(op, view->source) : NULL;
}

// The view that a use makes of its value, or NULL.
static const mica_value *view_made_by(const mica_use *use) {
  const mica_op *op = use_op(use);
  const mica_view_interface *view = kind_interface(op->kind, MICA_INTERFACE_VIEW);
  return view && op_result_count(op) && is_in_field(use, view->source) ? op_result(op, 0) : NULL;
}

static bool escapes_at_once(const mica_use *use) {
  const mica_escape_interface *escape = kind_interface(use_op(use)->kind, MICA_INTERFACE_ESCAPE);
  return escape ? escape->escapes && escape->escapes(use) : !view_made_by(use);
}

// Each view is looked at once, since in a graph region they may form a cycle.
static bool escapes_through_views(const mica_value *value) {
  mica_arena *scratch = mica_context_scratch(value_context(value));
  const mica_mark mark = arena_mark(scratch);
  mica_list *pending = mica_list_create(scratch);
  mica_map *seen = mica_map_create(scratch);
  bool escapes = false;
  for (; value && !escapes; value = mica_list_pop(pending))
    for (const mica_use *use = value->first_use; use && !escapes; use = use->next) {
      const mica_value *view = view_made_by(use);
      if (view && !mica_map_set(seen, view, view))
        mica_list_push(pending, view);
      escapes = escapes_at_once(use);
    }
  arena_rewind(scratch, mark);
  return escapes;
}

bool mica_use_escapes(const mica_use *use) {
  if (!USABLE(use))
    return true;
  const mica_value *view = view_made_by(use);
  return escapes_at_once(use) || (view && escapes_through_views(view));
}

bool mica_value_escapes(const mica_value *value) {
  return !USABLE(value) || escapes_through_views(value);
}

// The ops that tell a debugger of a slot. They outlast its loads and stores, to describe each value that takes their
// place.
#include "promotion.h"

static const mica_access_interface *access_of(const mica_op *op) {
  return mica_op_interface(op, MICA_INTERFACE_ACCESS);
}

void slot_find_observers(slot *variable, mica_arena *arena) {
  MICA_EACH_USE (use, mica_op_result(variable->allocation, 0)) {
    if (!access_of(mica_use_op(use))->observe)
      continue;
    if (!variable->observers)
      variable->observers = mica_list_create(arena);
    mica_list_push(variable->observers, mica_use_op(use));
  }
}

void slot_observe(const slot *variable, mica_value *value, mica_op *before) {
  for (size_t i = 0; variable->observers && i < mica_list_count(variable->observers); i++) {
    mica_arena *scratch = mica_context_scratch(mica_op_context(before));
    const mica_mark mark = mica_arena_mark(scratch);
    mica_op *observer = mica_list_at(variable->observers, i);
    mica_builder *builder = mica_builder_before(observer);
    mica_builder_set_before(builder, before);
    access_of(observer)->observe(builder, observer, value);
    mica_arena_rewind(scratch, mark);
  }
}

void slot_erase_observers(const slot *variable) {
  for (mica_op *observer; variable->observers && (observer = mica_list_pop(variable->observers));)
    mica_op_erase(observer);
}

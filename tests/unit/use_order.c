// Each user is listed by its place in a walk.
#include "use_order.h"

#include <mica/container.h>

typedef struct listing {
  mica_buffer *text;
  mica_map *places;
} listing;

static void list_uses(const listing *out, const mica_value *value) {
  MICA_EACH_USE (use, value)
    mica_buffer_printf(out->text, " %zu.%zu", *(const size_t *)mica_map_get(out->places, mica_use_op(use)),
                       mica_use_index(use));
  mica_buffer_printf(out->text, "\n");
}

static void list_block_uses(const listing *out, const mica_block *block) {
  for (size_t i = 0; i < mica_block_argument_count(block); i++)
    list_uses(out, mica_block_argument(block, i));
  for (const mica_edge *edge = mica_block_first_edge(block); edge; edge = mica_edge_next(edge))
    mica_buffer_printf(out->text, " ^%zu", *(const size_t *)mica_map_get(out->places, mica_edge_op(edge)));
}

const char *use_order_of(mica_op *root) {
  mica_arena *arena = mica_context_arena(mica_op_context(root));
  const listing out = {mica_buffer_create(arena), mica_map_create(arena)};
  MICA_EACH_NESTED_OP (op, root) {
    size_t *place = MICA_NEW(arena, size_t, 1);
    *place = mica_map_count(out.places);
    mica_map_set(out.places, op, place);
  }
  MICA_EACH_NESTED_OP (op, root) {
    for (size_t i = 0; i < mica_op_result_count(op); i++)
      list_uses(&out, mica_op_result(op, i));
    if (mica_op_block(op) && !mica_op_previous(op))
      list_block_uses(&out, mica_op_block(op));
  }
  return mica_buffer_text(out.text).data;
}

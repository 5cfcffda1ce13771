// Seeded random edits under nested checkpoints. After a rollback the text, the handles and the order of uses and edges
// are as they were.
#include "fixture.h"

static const char program[] = "\"x.root\"() ({\n"
                              "^a(%p: i8, %q: i8):\n"
                              "  %0:2 = \"x.two\"(%p, %q) : (i8, i8) -> (i8, i8)\n"
                              "  \"x.nest\"(%0#1) ({\n"
                              "    %1 = \"x.one\"(%0#0, %p) {k = 1} : (i8, i8) -> i8\n"
                              "    \"x.end\"(%1, %1) : (i8, i8) -> ()\n"
                              "  }, {}) : (i8) -> ()\n"
                              "  \"x.br\"(%p)[^b, ^c] : (i8) -> ()\n"
                              "^b(%r: i8):\n"
                              "  \"x.br\"(%r, %0#0)[^c] : (i8, i8) -> ()\n"
                              "^c:\n"
                              "  \"x.end\"(%q) : (i8) -> ()\n"
                              "}) : () -> ()";

typedef struct editor {
  mica_context *context;
  mica_op *root;
  uint64_t seed;
  mica_list *ops, *blocks, *values;
} editor;

static void take_stock(editor *e) {
  mica_arena *arena = mica_context_scratch(e->context);
  e->ops = mica_list_create(arena), e->blocks = mica_list_create(arena), e->values = mica_list_create(arena);
  for (mica_op *op = e->root; op; op = mica_op_walk_next(op, e->root, true)) {
    if (op != e->root)
      mica_list_push(e->ops, op);
    for (size_t i = 0; i < mica_op_result_count(op); i++)
      mica_list_push(e->values, mica_op_result(op, i));
    for (size_t i = 0; i < mica_op_region_count(op); i++)
      MICA_EACH_BLOCK (block, mica_op_region(op, i)) {
        mica_list_push(e->blocks, block);
        for (size_t j = 0; j < mica_block_argument_count(block); j++)
          mica_list_push(e->values, mica_block_argument(block, j));
      }
  }
}

// Every handle in order, with the users of each value and block in order.
static mica_list *snapshot(editor *e) {
  take_stock(e);
  mica_list *handles = e->ops;
  for (size_t i = 0; i < mica_list_count(e->values); i++) {
    mica_list_push(handles, mica_list_at(e->values, i));
    MICA_EACH_USE (use, mica_list_at(e->values, i))
      mica_list_push(handles, (const char *)mica_use_op(use) + mica_use_index(use));
  }
  for (size_t i = 0; i < mica_list_count(e->blocks); i++) {
    mica_list_push(handles, mica_list_at(e->blocks, i));
    MICA_EACH_EDGE (edge, mica_list_at(e->blocks, i))
      mica_list_push(handles, (const char *)mica_edge_op(edge) + mica_edge_index(edge));
  }
  return handles;
}

static void *pick(editor *e, const mica_list *list) {
  return mica_list_count(list) ? mica_list_at(list, random_below(&e->seed, mica_list_count(list))) : NULL;
}

static void edit_op(editor *e, mica_op *op, mica_block *block, mica_value *value) {
  const size_t operands = mica_op_operand_count(op), start = random_below(&e->seed, operands + 1);
  mica_value *const values[] = {value, pick(e, e->values), value};
  switch (random_below(&e->seed, 9)) {
  case 0:
    mica_op_splice_operands(op, start, random_below(&e->seed, operands - start + 1), values, random_below(&e->seed, 4));
    break;
  case 1:
    MICA_BUILD(mica_builder_before(op), "x.new", MICA_OPERANDS(value, value), MICA_RESULTS(mica_value_type(value)));
    break;
  case 2:
    mica_op_insert(mica_op_clone(op, NULL), block, mica_block_first_op(block));
    break;
  case 3:
    if (!mica_op_is_within(mica_block_parent(block), op))
      mica_op_move(op, block, NULL);
    break;
  case 4:
    if (!mica_op_region_count(op) && mica_value_op(value) != op && mica_value_op(values[1]) != op)
      mica_op_replace(op, values, mica_op_result_count(op));
    break;
  case 5:
    mica_op_set_attr(op, "k", start ? mica_attr_int(mica_type_index(e->context), (int64_t)start) : NULL);
    break;
  case 6:
    mica_op_set_loc(op, mica_value_loc(value));
    break;
  case 7:
    if (mica_op_successor_count(op))
      mica_op_set_successor(op, 0, block);
    break;
  default:
    mica_block_split(mica_op_block(op), op);
  }
}

// Whether anything outside the op uses what is inside it.
static bool is_used_from_outside(const editor *e, const mica_op *op) {
  for (size_t i = 0; i < mica_list_count(e->values); i++)
    MICA_EACH_USE (use, mica_list_at(e->values, i))
      if (mica_value_is_within(mica_use_value(use), op) && !mica_op_is_within(mica_op_parent(mica_use_op(use)), op))
        return true;
  for (size_t i = 0; i < mica_list_count(e->blocks); i++)
    MICA_EACH_EDGE (edge, mica_list_at(e->blocks, i))
      if (mica_op_is_within(mica_block_parent(mica_list_at(e->blocks, i)), op) &&
          !mica_op_is_within(mica_op_parent(mica_edge_op(edge)), op))
        return true;
  return mica_op_is_used(op);
}

static void edit_block(editor *e, mica_op *op, mica_block *block, mica_value *value) {
  mica_block *other = mica_op_block(op);
  const size_t arguments = mica_block_argument_count(block), index = random_below(&e->seed, arguments + 1);
  switch (random_below(&e->seed, 8)) {
  case 0:
    mica_block_insert_argument(block, index, mica_value_type(value), mica_op_loc(op));
    break;
  case 1:
    if (index < arguments && mica_block_argument(block, index) != value) {
      mica_value_replace_uses(mica_block_argument(block, index), value);
      mica_block_erase_argument(block, index);
    }
    break;
  case 2:
    mica_value_set_type(value, mica_type_int(e->context, 1 + (uint32_t)index));
    break;
  case 3:
    mica_block_replace_uses(block, other);
    break;
  case 4:
    if (block != other && mica_block_region(block) == mica_block_region(other))
      mica_block_move(block, mica_block_region(other), other);
    break;
  case 5:
    if (block != other && mica_block_region(block) == mica_block_region(other) && !arguments &&
        !mica_block_first_edge(block))
      mica_block_merge(block, other, op, NULL, 0);
    break;
  case 6:
    if (!is_used_from_outside(e, op))
      mica_op_erase(op);
    break;
  default:
    mica_value_replace_uses(value, pick(e, e->values));
  }
}

static const char *full_text(const editor *e) {
  const mica_print_options options = {MICA_PRINT_OPTIONS, .generic = true, .locations = true, .local_scope = true};
  return mica_op_text(e->root, &options, mica_context_arena(e->context)).data;
}

static void edit_under_checkpoint(editor *e, size_t depth) {
  const char *text = full_text(e);
  mica_list *before = snapshot(e);
  mica_checkpoint_open(e->context);
  for (size_t step = random_below(&e->seed, 16); step--;) {
    take_stock(e);
    if (depth && !random_below(&e->seed, 6))
      edit_under_checkpoint(e, depth - 1);
    else if (mica_list_count(e->ops) && mica_list_count(e->values))
      (random_below(&e->seed, 2) ? edit_op : edit_block)(e, pick(e, e->ops), pick(e, e->blocks), pick(e, e->values));
  }
  if (!random_below(&e->seed, 3)) {
    mica_checkpoint_commit(e->context);
    return;
  }
  mica_checkpoint_rollback(e->context);
  mica_list *after = snapshot(e);
  ck_assert_str_eq(full_text(e), text);
  ck_assert_uint_eq(mica_list_count(after), mica_list_count(before));
  ck_assert_mem_eq(mica_list_items(after), mica_list_items(before), mica_list_count(before) * sizeof(void *));
}

static void edit_at_random(mica_context *context) {
  for (uint64_t seed = 1; seed <= 200; seed++) {
    const mica_mark mark = mica_arena_mark(mica_context_scratch(context));
    editor e = {.context = context, .root = find(parse(context, program), "x.root"), .seed = seed};
    edit_under_checkpoint(&e, 2);
    edit_under_checkpoint(&e, 1);
    mica_op_erase(mica_op_parent(e.root));
    mica_arena_rewind(mica_context_scratch(context), mark);
  }
}

TEST_IN_CONTEXT(rollback_restores_text_handles_and_use_order) {
  edit_at_random(context);
}

TEST_WITH_OPTION(rollback_revives_checked_handles, MICA_OPTION_CHECK_HANDLES, true) {
  edit_at_random(context);
}

static void count_live_ops(const mica_change *change, void *count) {
  *(int *)count += (change->kind == MICA_CHANGE_OP_CREATED) - (change->kind == MICA_CHANGE_OP_ERASED);
}

TEST_IN_CONTEXT(listeners_see_changes_and_their_undoing) {
  mica_op *nest = find(parse(context, program), "x.nest");
  int count = 0;
  const uint64_t changes = mica_context_change_count(context);
  mica_listener_push(context, count_live_ops, &count);
  mica_checkpoint_open(context);
  mica_op_erase(nest);
  ck_assert_int_eq(count, -3);
  mica_checkpoint_rollback(context);
  ck_assert_int_eq(count, 0);
  mica_op_clone(nest, NULL);
  mica_listener_pop(context);
  ck_assert_int_eq(count, 3);
  ck_assert_uint_gt(mica_context_change_count(context), changes);
}

// What each change to the IR puts on the worklist. The choice and the order are MLIR's, since they decide which of two
// possible rewrites wins, and so the text that users' tests expect.
#include "rewrite/worklist.h"

// A change in a block brings back the op around it this many times in a round, and after that ever more rarely. So a
// large or deep op is not looked at once for each op inside. The block's tag keeps the count.
enum { EAGER_REVISITS = 8 };
// How far to look through a value's uses for a third user.
enum { USE_SCAN_LIMIT = 8 };

static bool is_inside(const worklist *list, const mica_op *op) {
  return op->block && op != list->root &&
         (op_has(list->root, MICA_TRAIT_ISOLATED) || mica_op_is_within(op, list->root));
}

static bool count_change_in(worklist *list, const mica_block *block) {
  const uint32_t tag = (block_tag(&list->tags, block) & ~BLOCK_HAS_EFFECT) + 1, count = tag & ~BLOCK_LOST_EDGE;
  block_set_tag(&list->tags, block, tag);
  return count <= EAGER_REVISITS || (count & (count - 1)) == 0;
}

static void touch(worklist *list, mica_op *op) {
  if (!op || !is_inside(list, op))
    return;
  worklist_push(list, op);
  for (mica_op *parent; !list->is_filling && (parent = op_parent(op)) && parent != list->root && parent->block &&
                        count_change_in(list, op->block);
       op = parent)
    worklist_push(list, parent);
}

// The users of a wide op are left to a later round, since each of its operands may change in turn.
static void touch_changed(worklist *list, mica_op *op) {
  for (size_t i = list->is_thorough && op_result_count(op) <= WIDE_OP ? op_result_count(op) : 0; i--;)
    for (const mica_use *use = op_result(op, i)->first_use; use; use = use->next)
      touch(list, use_op(use));
  touch(list, op);
}

// An op whose value is left with no user may be dead, and one with a single user may match a pattern. The last op
// of a block answers for its arguments.
static void touch_definer(worklist *list, const mica_value *value, const mica_op *leaving) {
  if (!value || (value->is_argument && !list->is_thorough))
    return;
  const mica_op *other = NULL;
  size_t scanned = 0;
  for (const mica_use *use = value->first_use; use && scanned++ < USE_SCAN_LIMIT; use = use->next) {
    const mica_op *user = use_op(use);
    if (user != leaving && other && user != other)
      return;
    other = user == leaving ? other : user;
  }
  if (!value->is_argument)
    touch(list, value_op(value));
  else if (!other && value_block(value)->previous)
    touch(list, value_block(value)->last);
}

// The block may now have one predecessor to merge with, or none.
static void lose_edge(worklist *list, const mica_block *target) {
  list->has_lost_edge = true;
  if (!list->is_thorough || !target)
    return;
  block_set_tag(&list->tags, target, block_tag(&list->tags, target) | BLOCK_LOST_EDGE);
  if (target->first_edge) {
    touch(list, target->first_edge->op);
    touch(list, target->first_edge->next ? target->first_edge->next->op : NULL);
  }
  touch(list, target->last);
}

static void hear_erasure(worklist *list, const mica_op *op) {
  list->erased++;
  if (op_region_count(op)) {
    mica_map_set(list->is_owner, op, NULL);
    mica_map_set(list->is_part, op, NULL);
  }
  for (size_t i = 0; i < op_operand_count(op); i++)
    touch_definer(list, op_operand(op, i), op);
  for (size_t i = 0; i < op_successor_count(op); i++)
    lose_edge(list, op_edges(op)[i].block);
}

static void hear(const mica_change *change, void *user_data) {
  worklist *list = user_data;
  switch (change->kind) {
  case MICA_CHANGE_OP_CREATED:
  case MICA_CHANGE_OP_INSERTED:
    list->created += change->kind == MICA_CHANGE_OP_CREATED;
    if (op_successor_count(change->op))
      worklist_add_owner(list, op_parent(change->op));
    touch(list, change->op);
    break;
  case MICA_CHANGE_OP_ERASED:
    hear_erasure(list, change->op);
    break;
  case MICA_CHANGE_SUCCESSOR:
    lose_edge(list, change->block);
    touch(list, change->op);
    break;
  case MICA_CHANGE_OPERAND:
    if (list->is_thorough)
      touch_definer(list, change->value, NULL);
    touch_changed(list, change->op);
    break;
  case MICA_CHANGE_OPERAND_COUNT:
  case MICA_CHANGE_ATTR:
    touch_changed(list, change->op);
    break;
  case MICA_CHANGE_TYPE:
    touch(list, value_op(change->value));
    break;
  case MICA_CHANGE_BLOCK_INSERTED:
    list->has_lost_edge = true; // Or never had one.
    if (change->region->first != change->region->last)
      worklist_add_owner(list, change->region->op);
    break;
  case MICA_CHANGE_BLOCK_ERASED: // A later block may get its address.
    block_set_tag(&list->tags, change->block, 0);
    break;
  default:
    break;
  }
}

bool worklist_open(worklist *list, mica_op *root) {
  *list = (worklist){.steps = stepper_for(op_context(root)), .root = root};
  if (list->steps.thread->pin_depth == OP_PINS)
    return MICA_OP_ERROR(root, "cannot be rewritten, since rewriting nests at most {} deep", OP_PINS);
  list->owners = mica_list_create(&list->steps.thread->scratch);
  list->is_owner = mica_map_create(&list->steps.thread->scratch);
  list->is_part = mica_map_create(&list->steps.thread->scratch);
  list->pin = list->steps.thread->pin_depth++;
  list->tags = tagger_open(list->steps.thread);
  mica_listener_push(op_context(root), hear, list);
  return true;
}

void worklist_add_owner(worklist *list, const mica_op *op) {
  if (op && !mica_map_set(list->is_owner, op, op))
    mica_list_push(list->owners, op);
}

void worklist_forget_owners(worklist *list) {
  mica_list_truncate(list->owners, 0);
  mica_map_clear(list->is_owner);
  list->has_lost_edge = true;
}

// An op that took the address of an erased one is in the list twice, and counts at its later place.
const mica_list *worklist_owners(worklist *list) {
  const mica_op **owners = mica_list_items(list->owners);
  size_t count = 0;
  for (size_t i = mica_list_count(list->owners); i--;)
    owners[i] = mica_map_set(list->is_owner, owners[i], NULL);
  for (size_t i = 0; i < mica_list_count(list->owners); i++)
    if (owners[i] && (owners[i] == list->root || is_inside(list, owners[i])))
      owners[count++] = owners[i];
  mica_list_truncate(list->owners, count);
  while (count--)
    mica_map_set(list->is_owner, owners[count], owners[count]);
  return list->owners;
}

void worklist_truncate(worklist *list, size_t count) {
  while (list->ops.count > count)
    op_unpin(list->steps.thread, VECTOR_POP(list->ops), list->pin);
}

void worklist_clear(worklist *list) {
  worklist_truncate(list, 0);
  for (mica_op *op; list->is_frugal && (op = worklist_take_waiting(list));)
    op_unpin(list->steps.thread, op, list->pin);
}

void worklist_close(worklist *list) {
  thread_state *thread = list->steps.thread;
  worklist_clear(list);
  for (size_t i = 0; i < QUEUE_COUNT; i++)
    VECTOR_FREE(thread->context, list->waiting[i].ops);
  VECTOR_FREE(thread->context, list->ops);
  mica_listener_pop(thread->context);
  tagger_close(&list->tags);
  thread->pin_depth--;
}

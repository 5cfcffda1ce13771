// Verifying what has changed. Hooks rely on the verifier's order, so the touched ops are checked alone from the outside
// in, and then with their regions from the inside out.
#include "ir/misuse.h"
#include "verify/verifier.h"

#include <mica/audit.h>
#include <mica/core.h>

#include <stdlib.h>

struct mica_audit {
  mica_arena *arena;
  const mica_op *root;
  mica_list *touched; // Some may be gone.
  mica_map *states;   // By op: one of the two below, or NULL.
};

static const char is_touched, is_erased;

// Noting changes

// An op that ends a block and is no branch hands its operands to its parent.
static void touch(mica_audit *audit, const mica_op *op) {
  while (op && !mica_map_get(audit->states, op)) {
    mica_map_set(audit->states, op, &is_touched);
    mica_list_push(audit->touched, op);
    op = op == audit->root || mica_op_next(op) || mica_op_successor_count(op) ? NULL : mica_op_parent(op);
  }
}

static void touch_users(mica_audit *audit, const mica_value *value) {
  for (const mica_use *use = mica_value_first_use(value); use; use = mica_use_next(use))
    touch(audit, mica_use_op(use));
}

// What an op and those inside it may use, and who may use it, depends on where it is.
static void touch_moved(mica_audit *audit, const mica_op *moved) {
  for (const mica_op *op = moved; op; op = mica_op_walk_next(op, moved, true))
    touch(audit, op);
  for (size_t i = 0; i < mica_op_result_count(moved); i++)
    touch_users(audit, mica_op_result(moved, i));
}

static void touch_parent(mica_audit *audit, const mica_block *block) {
  touch(audit, block ? mica_block_parent(block) : NULL);
}

static void note_insertion(mica_audit *audit, const mica_op *op) {
  touch_moved(audit, op);
  if (mica_op_next(op))
    return;
  touch(audit, mica_op_previous(op));
  touch(audit, mica_op_parent(op));
}

static void note(const mica_change *change, void *audit_data) {
  mica_audit *audit = audit_data;
  switch (change->kind) {
  case MICA_CHANGE_OP_CREATED:
    mica_map_set(audit->states, change->op, NULL); // Its memory may be that of an erased one.
    touch(audit, change->op);
    break;
  case MICA_CHANGE_OP_INSERTED:
    note_insertion(audit, change->op);
    break;
  case MICA_CHANGE_OP_DETACHED:
    touch_parent(audit, change->next_op ? NULL : change->block);
    break;
  case MICA_CHANGE_OP_ERASED:
    touch(audit, mica_op_next(change->op) ? NULL : mica_op_parent(change->op));
    mica_map_set(audit->states, change->op, &is_erased);
    break;
  case MICA_CHANGE_TYPE:
    touch_users(audit, change->value);
    touch(audit, mica_value_op(change->value));
    touch_parent(audit, mica_value_op(change->value) ? NULL : mica_value_block(change->value));
    break;
  case MICA_CHANGE_BLOCK_INSERTED:
    MICA_EACH_OP (op, change->block)
      touch_moved(audit, op);
    touch_parent(audit, change->block);
    break;
  case MICA_CHANGE_BLOCK_DETACHED:
    touch(audit, mica_region_parent(change->region));
    break;
  case MICA_CHANGE_BLOCK_ERASED:
  case MICA_CHANGE_ARGUMENT_INSERTED:
  case MICA_CHANGE_ARGUMENT_ERASED:
    touch_parent(audit, change->block);
    break;
  case MICA_CHANGE_BLOCK_CREATED:
  case MICA_CHANGE_LOC:
    break;
  default:
    touch(audit, change->op);
  }
}

mica_audit *mica_audit_begin(const mica_op *root) {
  if (!USABLE(root))
    return NULL;
  mica_arena *arena = mica_arena_create(mica_op_context(root));
  mica_audit *audit = MICA_NEW(arena, mica_audit, 1);
  *audit = (mica_audit){arena, root, mica_list_create(arena), mica_map_create(arena)};
  mica_listener_push(mica_op_context(root), note, audit);
  return audit;
}

// Users from outside

static bool check_user(const mica_op *user, const mica_block *used, const mica_op *root) {
  return mica_op_block(user) == used || (user != root && mica_op_is_within(user, root)) ||
         MICA_OP_ERROR(user, "uses a value or block in '{}', but is not in there; place or erase it first",
                       mica_op_name(root));
}

static bool check_users_of(const mica_value *value, const mica_op *root) {
  for (const mica_use *use = mica_value_first_use(value); use; use = mica_use_next(use))
    if (!check_user(mica_use_op(use), mica_value_block(value), root))
      return false;
  return true;
}

static bool check_users_in(const mica_block *block, const mica_op *root) {
  bool holds = true;
  for (const mica_edge *edge = mica_block_first_edge(block); holds && edge; edge = mica_edge_next(edge))
    holds = check_user(mica_edge_op(edge), block, root);
  for (size_t i = 0; holds && i < mica_block_argument_count(block); i++)
    holds = check_users_of(mica_block_argument(block, i), root);
  MICA_EACH_OP (op, block)
    for (size_t i = 0; holds && i < mica_op_result_count(op); i++)
      holds = check_users_of(mica_op_result(op, i), root);
  return holds;
}

bool mica_op_verify_users(const mica_op *root) {
  bool holds = USABLE(root);
  for (const mica_op *op = root; holds && op; op = mica_op_walk_next(op, root, true))
    for (size_t i = 0; i < mica_op_region_count(op); i++)
      MICA_EACH_BLOCK (block, mica_op_region(op, i))
        holds = holds && check_users_in(block, root);
  return holds;
}

static bool is_inside(const mica_block *block, const mica_op *root) {
  return block && mica_block_parent(block) && mica_op_is_within(mica_block_parent(block), root);
}

static bool check_outsider(const mica_op *op, const mica_op *root) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (mica_op_operand(op, i) && is_inside(mica_value_block(mica_op_operand(op, i)), root))
      return mica_op_verify_users(root);
  for (size_t i = 0; i < mica_op_successor_count(op); i++)
    if (is_inside(mica_op_successor(op, i), root))
      return mica_op_verify_users(root);
  return true;
}

// Checking what was touched

// Whether the value comes before the op or one around it, or is in another block of such an op's region.
static bool is_in_reach(const mica_value *value, const mica_op *op) {
  const mica_block *home = value ? mica_value_block(value) : NULL;
  while (home && op && mica_op_block(op)) {
    if (mica_op_block(op) == home)
      return !mica_value_op(value) || mica_op_is_before(mica_value_op(value), op) ||
             mica_op_has_trait(mica_op_parent(op), MICA_TRAIT_GRAPH);
    if (mica_block_region(mica_op_block(op)) == mica_block_region(home))
      return true;
    op = mica_op_has_trait(mica_op_parent(op), MICA_TRAIT_ISOLATED) ? NULL : mica_op_parent(op);
  }
  return false;
}

static bool has_operands_in_reach(const mica_op *op) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (!is_in_reach(mica_op_operand(op, i), op))
      return false;
  return true;
}

typedef struct placed_op {
  const mica_op *op;
  size_t depth, turn;
} placed_op;

static size_t depth_of(const mica_op *op) {
  size_t depth = 0;
  while ((op = mica_op_parent(op)))
    depth++;
  return depth;
}

static int compare_places(const void *left, const void *right) {
  const placed_op *a = left, *b = right;
  return a->depth != b->depth ? (a->depth < b->depth ? -1 : 1) : (a->turn > b->turn) - (a->turn < b->turn);
}

// What passes between an op and its regions, or between their blocks, is checked at the ends of those.
static void touch_block_ends(mica_audit *audit, const mica_op *op) {
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i))
      touch(audit, mica_block_last_op(block));
}

static bool check_in_order(placed_op *ops, size_t count) {
  qsort(ops, count, sizeof *ops, compare_places);
  bool holds = true;
  for (size_t i = 0; holds && i < count; i++)
    holds = op_verify_alone(ops[i].op);
  for (size_t i = count; holds && i-- > 0;)
    holds = op_verify_around(ops[i].op);
  return holds;
}

static bool check_touched(mica_audit *audit) {
  mica_list *inside = mica_list_create(audit->arena);
  const mica_op *op;
  for (size_t i = 0; (op = mica_list_at(audit->touched, i)); i++) {
    if (mica_map_get(audit->states, op) == &is_erased)
      continue;
    if (!mica_op_is_within(op, audit->root)) {
      if (!check_outsider(op, audit->root))
        return false;
      continue;
    }
    if (!has_operands_in_reach(op)) // Unreachable code may do that, so the verifier has the last word.
      return mica_op_verify(audit->root);
    touch_block_ends(audit, op);
    mica_list_push(inside, op);
  }
  placed_op *ops = MICA_NEW(audit->arena, placed_op, mica_list_count(inside) + 1);
  for (size_t i = 0; (op = mica_list_at(inside, i)); i++)
    ops[i] = (placed_op){op, depth_of(op), i};
  return check_in_order(ops, mica_list_count(inside));
}

bool mica_audit_end(mica_audit *audit, bool verifies) {
  if (!audit)
    return false;
  mica_listener_pop(mica_arena_context(audit->arena));
  const bool holds = !verifies || check_touched(audit);
  mica_arena_destroy(audit->arena);
  return holds;
}

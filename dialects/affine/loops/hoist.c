// `affine-loop-invariant-code-motion`: moves out of each `affine.for`, from the innermost on, the ops that do the same
// in every turn. Unlike `loop-invariant-code-motion`, it also moves loads, stores and what may not be speculated, if
// the loop is sure to run them.
#include "accesses.h"

#include <mica/analysis.h>
#include <mica/bounds.h>

// How deep the regions in a loop may be, which bounds how often an op is looked at, and how many accesses one is
// compared with.
enum { NESTING_LIMIT = 32, RIVAL_LIMIT = 256 };

typedef struct hoister {
  access_log *log;
  mica_op *loop;
  bool has_asked_bounds, has_turns;
  bool may_have_ended; // In one of the ops so far that stay.
} hoister;

static bool is_shallow(const mica_op *op, size_t levels_left) {
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i))
      MICA_EACH_OP (inner, block)
        if (!levels_left || !is_shallow(inner, levels_left - 1))
          return false;
  return true;
}

static bool is_invariant(const mica_op *op) {
  for (const mica_op *each = op; each; each = mica_op_walk_next(each, op, true))
    for (size_t i = 0; i < mica_op_operand_count(each); i++)
      if (mica_value_block(mica_op_operand(each, i)) == mica_op_block(op))
        return false;
  return true;
}

// Whether each upper bound is above each lower one.
static bool always_runs(const mica_op *loop) {
  mica_context *context = mica_op_context(loop);
  input_list inputs = affine_new_inputs(context);
  const loop_bounds bounds = loop_read_bounds(&inputs, loop);
  const size_t lowers = mica_attr_child_count(bounds.lower), count = lowers * mica_attr_child_count(bounds.upper);
  if (count > RESULT_LIMIT)
    return false;
  const mica_attr *spans[RESULT_LIMIT];
  for (size_t i = 0; i < count; i++)
    spans[i] = expression_minus(mica_attr_child(bounds.upper, i / lowers), mica_attr_child(bounds.lower, i % lowers));
  const applied_map applied = loop_make_map(&inputs, spans, count, TAKES_ALL);
  mica_affine_bounds found[RESULT_LIMIT];
  mica_applied_map_find_bounds(&(mica_applied_map){applied.map, applied.inputs}, loop, found);
  for (size_t i = 0; i < count; i++)
    if (found[i].min < 1)
      return false;
  return true;
}

static bool is_sure_to_run(hoister *self, const mica_op *op) {
  if (!self->has_asked_bounds)
    self->has_turns = always_runs(self->loop);
  self->has_asked_bounds = true;
  if (!self->has_turns)
    return REFUSE(op, "hoisted", "its loop may have no turn");
  return !self->may_have_ended || REFUSE(op, "hoisted", "an op before it may never finish");
}

// Memory

// Whether another access in the loop stops one of an op whose own are `own` from being done once beforehand. Writing
// the same again changes nothing, and what reads it later in the turn cannot tell when it was written.
static bool conflicts(const logged_access *moved, const logged_access *other, mica_range own) {
  const bool is_earlier = other->position < own.start, is_later = other->position >= own.start + own.count;
  if (other->is_gone || (is_later && !other->writes))
    return false;
  if (is_earlier || is_later)
    return access_overlap(moved, other) != OVERLAP_NONE;
  return moved->writes != other->writes &&
         (!other->memory || mica_value_alias(moved->memory, other->memory) != MICA_NO_ALIAS);
}

static bool may_move_access(const mica_op *op, const logged_access *moved, mica_range own) {
  if (!moved->memory || !mica_op_interface(moved->op, mica_interface_get(mica_op_context(op), "mica.subscripts")))
    return REFUSE(op, "hoisted", "it has other effects than those of loads and stores");
  const mica_list *rivals = moved->writes ? moved->pool->accesses : moved->pool->writes;
  if (mica_list_count(rivals) > RIVAL_LIMIT)
    return REFUSE(op, "hoisted", "its loop has too many accesses to compare");
  for (size_t i = 0; i < mica_list_count(rivals); i++) {
    const logged_access *other = mica_list_at(rivals, i);
    if (!conflicts(moved, other, own))
      continue;
    mica_diagnostic *remark = MICA_REMARK_CREATE(op, MICA_REMARK_MISSED, "is not hoisted: its loop may {} its memory",
                                                 other->writes ? "write" : "read");
    MICA_ADD_NOTE(remark, mica_op_loc(other->op), "'{}' does", mica_op_name(other->op));
    return mica_diagnostic_emit(remark);
  }
  return true;
}

static bool may_hoist(hoister *self, const mica_op *op, mica_range own) {
  if (!is_invariant(op))
    return false;
  const uint32_t effects = mica_op_effects(op);
  if (effects & (MICA_EFFECT_ALLOCATE | MICA_EFFECT_FREE))
    return REFUSE(op, "hoisted", "it may allocate or free memory");
  for (size_t i = 0; i < own.count; i++)
    if (!may_move_access(op, mica_list_at(self->log->accesses, own.start + i), own))
      return false;
  return (!effects && mica_op_is_speculatable(op)) || is_sure_to_run(self, op);
}

// The pass

static void hoist(const hoister *self, mica_op *op, mica_range own) {
  MICA_REMARK_AT(op, MICA_REMARK_PASSED, "is moved out of its loop");
  mica_op_move(op, mica_op_block(self->loop), self->loop);
  for (size_t i = 0; i < own.count; i++)
    ((logged_access *)mica_list_at(self->log->accesses, own.start + i))->is_gone = true;
}

// Logs a body, and returns the accesses of each of its ops.
static const mica_range *log_body(access_log *log, const mica_block *body) {
  size_t count = 0;
  MICA_EACH_OP (op, body)
    count++;
  log_clear(log);
  mica_range *ranges = MICA_NEW(log->arena, mica_range, count), *own = ranges;
  MICA_EACH_OP (op, body) {
    const size_t start = mica_list_count(log->accesses);
    log_add(log, op);
    *own++ = (mica_range){start, mica_list_count(log->accesses) - start};
  }
  return ranges;
}

static void hoist_from(access_log *log, mica_op *loop, mica_pass *pass) {
  hoister self = {.log = log, .loop = loop};
  const mica_range *own = log_body(log, mica_op_entry(loop, 0));
  MICA_EACH_OP (op, mica_op_entry(loop, 0)) {
    if (op != loop_yield(loop) && may_hoist(&self, op, *own) && mica_rewrite_begin(op, "hoist-out-of-affine-loop")) {
      hoist(&self, op, *own);
      loop_end_rewrite(mica_op_context(op), pass, "hoisted ops");
    } else {
      self.may_have_ended = self.may_have_ended || mica_op_may_never_finish(op);
    }
    own++;
  }
}

typedef struct walk {
  access_log log;
  mica_pass *pass;
} walk;

// What is hoisted goes before its loop, where the walk has already been.
static mica_walk_step visit(mica_op *op, void *user_data) {
  walk *state = user_data;
  if (!mica_op_is(op, "affine.for"))
    return MICA_WALK_ON;
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const mica_mark mark = mica_arena_mark(scratch);
  if (is_shallow(op, NESTING_LIMIT))
    hoist_from(&state->log, op, state->pass);
  else
    REFUSE(op, "searched for invariant ops", "the regions in it are too deep");
  mica_arena_rewind(scratch, mark);
  return MICA_WALK_ON;
}

bool loop_run_hoisting(mica_op *root, mica_pass *pass) {
  walk state = {log_create(mica_op_context(root)), pass};
  mica_op_walk(root, MICA_POST_ORDER, visit, &state);
  mica_arena_destroy(state.log.arena);
  return true;
}

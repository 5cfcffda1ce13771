// `loop-invariant-subset-hoisting`: where each turn of a loop reads a subset and writes it back, the loop carries that
// part instead. It is read once before the loop and written once after.
//
// Inner loops go first, so what leaves one is then found in the next. A part that is a tensor may have subsets of its
// own, so each loop is looked at again until nothing more leaves it.
#include "analysis/footprint.h"
#include "transforms/subsets/trail.h"

#include <mica/analysis.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

// These bound how often any op is looked at.
enum { TALLEST_NEST = 32, MOST_ROUNDS = 8 };

// The accesses of a trail that match one another, and are directly in the body.
typedef struct group {
  const trail *path;
  mica_list *members;
  const subset *read, *write; // The first and the last, which are the two that stay.
  const char *obstacle;
} group;

typedef struct hoister {
  mica_pass *pass;
  subset_interfaces ids;
  mica_map *heights; // By op: how many loops lie inside one another in it.
} hoister;

// Planning

// A tensor has a new version in each turn, and a write a new part.
static bool is_invariant(const subset *access, const mica_block *body) {
  for (size_t i = 0; i < mica_op_operand_count(access->op); i++) {
    const mica_use *use = mica_op_use(access->op, i);
    if (use != access->whole && use != access->written && mica_value_block(mica_use_value(use)) == body)
      return false;
  }
  return mica_op_block(access->op) == body;
}

// The first op of the body that is not sure to be followed by the next, or else its terminator. NULL if the body may
// not run at all.
static const mica_op *last_sure_op(const mica_op *loop) {
  uint64_t turns;
  if (!mica_op_trip_count(loop, &turns) || !turns)
    return NULL;
  const mica_op *op = mica_block_first_op(mica_op_entry(loop, 0));
  while (mica_op_next(op) && !mica_op_may_never_finish(op))
    op = mica_op_next(op);
  return op;
}

static bool is_safe_anywhere(const subset *access) {
  return !mica_op_effects(access->op) && mica_op_is_speculatable(access->op);
}

static const char *find_hazard(const group *found, const mica_op *last_sure) {
  if (!last_sure && !(is_safe_anywhere(found->read) && is_safe_anywhere(found->write)))
    return "the loop may have no turns, and then makes no such access";
  if (last_sure && mica_op_is_before(last_sure, found->read->op) && !is_safe_anywhere(found->read))
    return "an earlier op may keep it from running";
  const mica_value *whole = found->path->whole;
  const bool is_alone = mica_list_count(found->members) == found->path->accesses->count;
  if (found->path->position == NOT_CARRIED && !footprint_is_injective(whole) &&
      !(is_alone && found->read->part_type == mica_type_element(mica_value_type(whole))))
    return "the buffer's layout may give one element several indices";
  return NULL;
}

// Gathers the accesses that match `read`, and marks them as taken.
static group gather(const hoister *self, const trail *path, const subset *read, bool *is_taken) {
  group found = {path, mica_list_create(mica_context_scratch(mica_op_context(read->op))), read, NULL, path->obstacle};
  for (size_t i = 0; i < path->accesses->count; i++) {
    const subset *other = &path->accesses->items[i];
    if (subsets_are_disjoint(read, other))
      continue;
    if (is_invariant(other, mica_op_block(read->op)) && subsets_match(&self->ids, read, other)) {
      is_taken[i] = true;
      mica_list_push(found.members, other);
      found.write = other->written ? other : found.write;
    } else if (!found.obstacle) {
      found.obstacle = "another access in the loop may overlap it";
    }
  }
  return found;
}

typedef MICA_VECTOR(group) groups;

// Finds the groups that have both a read and a write, and sorts them by whether they can leave.
static void plan(const hoister *self, const mica_op *loop, groups *leaving, groups *staying) {
  const mica_list *trails = trails_find(&self->ids, loop);
  const mica_op *last_sure = mica_list_count(trails) ? last_sure_op(loop) : NULL;
  for (size_t t = 0; t < mica_list_count(trails); t++) {
    const trail *path = mica_list_at(trails, t);
    bool *is_taken = MICA_SCRATCH(mica_op_context(loop), bool, path->accesses->count);
    for (size_t i = 0; i < path->accesses->count; i++) {
      const subset *read = &path->accesses->items[i];
      if (is_taken[i] || read->written || !is_invariant(read, mica_op_entry(loop, 0)))
        continue;
      group found = gather(self, path, read, is_taken);
      if (!found.write)
        continue;
      found.obstacle = found.obstacle ? found.obstacle : find_hazard(&found, last_sure);
      MICA_VECTOR_APPEND(found.obstacle ? staying : leaving, &found, 1);
    }
  }
}

// Rewriting

static void keep_padding(const group *found) {
  for (size_t i = 0; i < mica_list_count(found->members); i++) {
    const subset *member = mica_list_at(found->members, i);
    if (!member->written && member->hooks && member->hooks->keep_padding)
      member->hooks->keep_padding(member->op, found->write->op);
  }
}

// Has the body take and yield the part. The two ops that stay are moved to before the loop.
static void carry_part(mica_op *loop, const group *found) {
  mica_block *body = mica_op_entry(loop, 0);
  mica_value *part = mica_block_append_argument(body, found->read->part_type, mica_op_loc(found->read->op));
  for (size_t i = 0; i < mica_list_count(found->members); i++) {
    const subset *member = mica_list_at(found->members, i);
    if (mica_op_result_count(member->op))
      mica_value_replace_uses(mica_op_result(member->op, 0), member->written ? mica_use_value(member->whole) : part);
    part = member->written ? mica_use_value(member->written) : part;
    if (member == found->read || member == found->write)
      mica_op_move(member->op, mica_op_block(loop), loop);
    else
      mica_op_erase(member->op);
  }
  mica_op *terminator = mica_block_last_op(body);
  mica_op_splice_operands(terminator, mica_op_operand_count(terminator), 0, &part, 1);
}

// The values that a loop carries while it is rebuilt: its own, and then a part for each group.
typedef struct lanes {
  size_t count;
  mica_value **initial, **final;
  bool *is_dropped;
} lanes;

// A tensor that the loop no longer changes need not be carried.
static void drop_unchanged(mica_block *body, const groups *leaving, const lanes *carried) {
  mica_op *terminator = mica_block_last_op(body);
  mica_value **yielded = mica_op_operands(terminator);
  const size_t counters = mica_block_argument_count(body) - carried->count;
  for (size_t i = 0; i < leaving->count; i++) {
    const trail *path = leaving->items[i].path;
    if (path->position == NOT_CARRIED || yielded[path->position] != path->whole)
      continue;
    carried->is_dropped[path->position] = true;
    mica_value_replace_uses(path->whole, carried->initial[path->position]);
  }
  bool *is_erased = MICA_SCRATCH(mica_block_context(body), bool, counters + carried->count);
  size_t kept = 0;
  for (size_t i = 0; i < carried->count; i++)
    if (!(is_erased[counters + i] = carried->is_dropped[i]))
      yielded[kept++] = mica_op_operand(terminator, i);
  mica_op_splice_operands(terminator, 0, carried->count, yielded, kept);
  mica_block_erase_arguments(body, is_erased);
}

// Moves the body to a loop that carries the lanes, and fills in what each is at the end.
static mica_op *build_loop(mica_op *loop, const lanes *carried) {
  const mica_loop_interface *interface = mica_op_interface(loop, MICA_INTERFACE_LOOP);
  mica_value **initial = MICA_SCRATCH(mica_op_context(loop), mica_value *, carried->count);
  size_t kept = 0;
  for (size_t i = 0; i < carried->count; i++)
    if (!carried->is_dropped[i])
      initial[kept++] = carried->initial[i];
  mica_op_set_field(loop, interface->initial, initial, kept);
  mica_op *built = MICA_BUILD(mica_builder_before(loop), NULL, .like = loop, .operands = mica_op_operands(loop),
                              .operand_count = mica_op_operand_count(loop),
                              .result_types = mica_value_types(initial, kept), .result_count = kept);
  mica_region_move_blocks(mica_op_region(loop, 0), mica_op_region(built, 0), NULL);
  for (size_t i = 0, result = 0; i < carried->count; i++)
    carried->final[i] = carried->is_dropped[i] ? carried->initial[i] : mica_op_result(built, result++);
  return built;
}

static lanes start_lanes(const mica_op *loop, const groups *leaving) {
  mica_context *context = mica_op_context(loop);
  const size_t own = mica_op_result_count(loop), count = own + leaving->count;
  const lanes carried = {count, MICA_SCRATCH(context, mica_value *, count), MICA_SCRATCH(context, mica_value *, count),
                         MICA_SCRATCH(context, bool, count)};
  const mica_loop_interface *interface = mica_op_interface(loop, MICA_INTERFACE_LOOP);
  mica_op_copy_field(loop, interface->initial, carried.initial, own);
  for (size_t i = 0; i < leaving->count; i++)
    carried.initial[own + i] = mica_op_result(leaving->items[i].read->op, 0);
  return carried;
}

// Returns the loop that takes this one's place.
static mica_op *hoist(mica_op *loop, const groups *leaving) {
  const lanes carried = start_lanes(loop, leaving);
  const size_t own = mica_op_result_count(loop);
  for (size_t i = 0; i < leaving->count; i++)
    keep_padding(&leaving->items[i]);
  for (size_t i = 0; i < leaving->count; i++) {
    const group *found = &leaving->items[i];
    carry_part(loop, found);
    if (found->path->position != NOT_CARRIED)
      mica_use_set(found->read->whole, carried.initial[found->path->position]);
  }
  drop_unchanged(mica_op_entry(loop, 0), leaving, &carried);
  mica_op *built = build_loop(loop, &carried);
  for (size_t i = 0; i < leaving->count; i++) {
    const subset *write = leaving->items[i].write;
    const size_t position = leaving->items[i].path->position;
    mica_op_move(write->op, mica_op_block(loop), loop);
    mica_use_set(write->written, carried.final[own + i]);
    if (position == NOT_CARRIED)
      continue;
    mica_use_set(write->whole, carried.final[position]);
    carried.final[position] = mica_op_result(write->op, 0);
  }
  mica_op_replace(loop, carried.final, own);
  return built;
}

// The pass

static bool can_carry_more(const mica_op *op) {
  const mica_loop_interface *loop = mica_op_interface(op, MICA_INTERFACE_LOOP);
  if (!loop || !loop->initial || !mica_op_interface(op, MICA_INTERFACE_CARRY) || mica_op_region_count(op) != 1 ||
      mica_op_has_trait(op, MICA_TRAIT_ISOLATED) || mica_op_field_count(op, loop->initial) != mica_op_result_count(op))
    return false;
  // Where control never comes, and in a graph region, a loop may start from its own result.
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (mica_value_op(mica_op_operand(op, i)) == op)
      return false;
  const mica_block *body = mica_op_entry(op, 0);
  return body && !mica_block_next(body) && mica_op_has_trait(mica_block_last_op(body), MICA_TRAIT_RETURN);
}

// Returns the loop as it is now, or NULL if nothing left it.
static mica_op *hoist_once(const hoister *self, mica_op *loop) {
  mica_context *context = mica_op_context(loop);
  groups *leaving = mica_vector_create(mica_context_scratch(context));
  groups *staying = mica_vector_create(mica_context_scratch(context));
  plan(self, loop, leaving, staying);
  for (size_t i = 0; !leaving->count && i < staying->count; i++)
    MICA_REMARK_AT(staying->items[i].read->op, MICA_REMARK_MISSED, "stays in '{}', since {}", mica_op_name(loop),
                   staying->items[i].obstacle);
  if (!leaving->count || !mica_rewrite_begin(loop, "hoist-subsets"))
    return NULL;
  for (size_t i = 0; i < leaving->count; i++)
    MICA_REMARK_AT(leaving->items[i].read->op, MICA_REMARK_PASSED, "is moved out of '{}', with the matching '{}'",
                   mica_op_name(loop), mica_op_name(leaving->items[i].write->op));
  mica_pass_count(self->pass, "hoisted subsets", leaving->count);
  loop = hoist(loop, leaving);
  mica_rewrite_end(context);
  return loop;
}

// The height of an op, itself included, which it passes on to its parent.
static size_t measure(const hoister *self, const mica_op *op) {
  size_t *known = mica_map_set(self->heights, op, NULL);
  const size_t height = (known ? *known : 0) + (mica_op_interface(op, MICA_INTERFACE_LOOP) != NULL);
  if (!height || !mica_op_parent(op))
    return height;
  size_t *outer = mica_map_get(self->heights, mica_op_parent(op));
  if (!outer) {
    outer = MICA_SCRATCH(mica_op_context(op), size_t, 1);
    mica_map_set(self->heights, mica_op_parent(op), outer);
  }
  *outer = height > *outer ? height : *outer;
  return height;
}

static mica_walk_step visit(mica_op *op, void *user_data) {
  const hoister *self = user_data;
  if (!mica_op_region_count(op) || measure(self, op) > TALLEST_NEST)
    return MICA_WALK_ON;
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const mica_mark mark = mica_arena_mark(scratch);
  for (size_t round = 0; op && round < MOST_ROUNDS && can_carry_more(op); round++)
    op = hoist_once(self, op);
  mica_arena_rewind(scratch, mark);
  return MICA_WALK_ON;
}

static bool run(mica_op *root, mica_pass *pass) {
  mica_context *context = mica_op_context(root);
  hoister self = {pass, subset_interfaces_get(context), mica_map_create(mica_context_scratch(context))};
  return mica_op_walk(root, MICA_POST_ORDER, visit, &self);
}

const mica_pass_def subset_hoisting_pass = {
    MICA_PASS("loop-invariant-subset-hoisting",
              "Has a loop carry the part of a tensor or buffer that each turn reads and writes back."),
    .run = run,
    .gives_way = true,
};

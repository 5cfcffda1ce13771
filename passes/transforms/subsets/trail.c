// Finds trails. That of a tensor follows its versions from the body's argument to the terminator, through inner loops
// too. That of a buffer has the accesses directly in the body, and all other effects must be on other memory.
#include "transforms/subsets/trail.h"

#include <mica/analysis.h>

// Accesses are compared in pairs, and so are buffers.
enum { MOST_ACCESSES = 256, MOST_BUFFERS = 64 };

static trail *create_trail(mica_value *whole, size_t position) {
  mica_arena *scratch = mica_context_scratch(mica_type_context(mica_value_type(whole)));
  trail *made = MICA_NEW(scratch, trail, 1);
  *made = (trail){whole, position, mica_vector_create(scratch), NULL};
  return made;
}

static void add_access(trail *path, const subset *access) {
  if (path->accesses->count < MOST_ACCESSES)
    MICA_VECTOR_APPEND(path->accesses, access, 1);
  else
    path->obstacle = "the loop has too many accesses to it";
}

// Tensors

typedef struct follower {
  const subset_interfaces *ids;
  trail *path;
  size_t steps_left;
} follower;

static bool only_measures(const mica_use *use) {
  const mica_shaped_ops_interface *ops =
      mica_attr_interface(mica_type_as_attr(mica_value_type(mica_use_value(use))), MICA_INTERFACE_SHAPED_OPS);
  return ops && ops->dim && mica_op_is(mica_use_op(use), ops->dim);
}

static bool takes_subset(const follower *self, const mica_use *use, subset *access) {
  return subset_describe(self->ids, mica_use_op(use), access) && access->whole == use;
}

static bool starts_carried(const mica_use *use, mica_carried *carried) {
  return mica_op_loop_carried(mica_use_op(use), 0, carried) &&
         mica_op_loop_carried(mica_use_op(use), mica_use_index(use) - mica_use_index(carried->initial), carried) &&
         carried->next;
}

// Notes the reads of one version, and returns the use that makes the next, which should be the only other.
static const mica_use *find_successor(follower *self, const mica_value *version, const mica_use *end) {
  const mica_use *successor = NULL;
  MICA_EACH_USE (use, version) {
    subset access;
    mica_carried carried;
    const bool is_subset = takes_subset(self, use, &access);
    if (is_subset && !access.written)
      add_access(self->path, &access);
    else if (!successor && mica_op_block(mica_use_op(use)) == mica_value_block(version) &&
             (is_subset || use == end || starts_carried(use, &carried)))
      successor = use;
    else if (!only_measures(use))
      self->path->obstacle = "the loop has another use for the whole tensor";
  }
  return successor;
}

static void follow(follower *self, const mica_carried *carried) {
  const mica_use *use = find_successor(self, carried->argument, carried->next);
  while (use && use != carried->next && self->steps_left) {
    self->steps_left--;
    subset access;
    mica_carried inner;
    const bool is_loop = starts_carried(use, &inner);
    if (is_loop)
      follow(self, &inner);
    else if (takes_subset(self, use, &access))
      add_access(self->path, &access);
    use = find_successor(self, is_loop ? inner.result : mica_op_result(mica_use_op(use), 0), carried->next);
  }
  if (use != carried->next && !self->path->obstacle)
    self->path->obstacle = "the tensor is not seen to be the one that the next turn gets";
}

static void find_tensors(const subset_interfaces *ids, const mica_op *loop, mica_list *trails) {
  mica_carried carried;
  for (size_t i = 0; mica_op_loop_carried(loop, i, &carried) && carried.next; i++) {
    if (mica_type_kind_of(mica_value_type(carried.argument)) != MICA_TYPE_TENSOR)
      continue;
    follower self = {ids, create_trail(carried.argument, i), MOST_ACCESSES};
    follow(&self, &carried);
    mica_list_push(trails, self.path);
  }
}

// Buffers

// The memory that a body touches: a trail for each value, which has an obstacle if an op that is not on it has
// an effect on that value.
typedef struct survey {
  mica_list *trails;
  mica_map *trail_of;
  bool touches_any;
} survey;

static const char *const touched_otherwise = "another op in the loop may touch that memory";

static trail *trail_for(survey *memory, mica_value *buffer) {
  if (!mica_map_get(memory->trail_of, buffer)) {
    trail *made = create_trail(buffer, NOT_CARRIED);
    mica_map_set(memory->trail_of, buffer, made);
    mica_list_push(memory->trails, made);
  }
  return mica_map_get(memory->trail_of, buffer);
}

// To free a view frees more than the view covers.
static void note_effect(uint32_t effects, mica_value *target, void *user_data) {
  survey *memory = user_data;
  if (effects == MICA_EFFECT_ALLOCATE)
    return;
  if (!target || ((effects & MICA_EFFECT_FREE) && mica_value_view_source(target)))
    memory->touches_any = true;
  else
    trail_for(memory, target)->obstacle = touched_otherwise;
}

static const char *find_alias(const survey *memory, const trail *path) {
  if (memory->touches_any)
    return touched_otherwise;
  if (mica_list_count(memory->trails) > MOST_BUFFERS)
    return "the loop touches too many buffers";
  for (size_t i = 0; i < mica_list_count(memory->trails); i++) {
    const trail *other = mica_list_at(memory->trails, i);
    if (other != path && mica_value_alias(other->whole, path->whole) != MICA_NO_ALIAS)
      return "another buffer that the loop touches may be the same memory";
  }
  return NULL;
}

static void find_buffers(const subset_interfaces *ids, const mica_op *loop, mica_list *trails) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(loop));
  survey memory = {mica_list_create(scratch), mica_map_create(scratch), false};
  MICA_EACH_OP (op, mica_op_entry(loop, 0)) {
    subset access;
    if (subset_describe(ids, op, &access) &&
        mica_type_kind_of(mica_value_type(mica_use_value(access.whole))) == MICA_TYPE_MEMREF)
      add_access(trail_for(&memory, mica_use_value(access.whole)), &access);
    else
      mica_op_list_effects(op, note_effect, &memory);
  }
  for (size_t i = 0; i < mica_list_count(memory.trails); i++) {
    trail *path = mica_list_at(memory.trails, i);
    if (path->accesses->count < 2 || mica_value_block(path->whole) == mica_op_entry(loop, 0))
      continue;
    path->obstacle = path->obstacle ? path->obstacle : find_alias(&memory, path);
    mica_list_push(trails, path);
  }
}

mica_list *trails_find(const subset_interfaces *ids, const mica_op *loop) {
  mica_list *trails = mica_list_create(mica_context_scratch(mica_op_context(loop)));
  find_tensors(ids, loop, trails);
  find_buffers(ids, loop, trails);
  return trails;
}

// Dependences, pair of accesses by pair. The differences between the turns in which two meet are a set of integer
// points. It is cut by the first counter that differs, and each piece that has a point is a dependence.
//
// Each question has a quota of work, so that a pass which asks one of each loop takes linear time.
#include "dependence/nest.h"

#include "ir/misuse.h"

#include <string.h>

// How many pairs of accesses one question may look at.
enum { PAIR_QUOTA = 250000 };

typedef struct question {
  mica_arena *arena; // For the answer.
  const mica_op *first, *second;
  size_t depth;   // How many counters may be the first to differ.
  bool is_fusion; // Only one dependence is wanted, which goes backwards.
  nest_space space;
  size_t pairs; // So far.
  bool is_lost; // A set could not be made or searched.
  const mica_dependence *found, **end;
} question;

static bool is_carried(const question *asked) {
  return asked->first == asked->second;
}

static bool has_failed(const question *asked) {
  return asked->is_lost || asked->pairs > PAIR_QUOTA || space_has_failed(&asked->space);
}

static bool is_answered(const question *asked) {
  return asked->is_fusion && asked->found;
}

// Adds a dependence, and returns its distances, which are unbounded.
static mica_distance *add(question *asked, const mica_dependence *model) {
  mica_dependence *added = MICA_NEW(asked->arena, mica_dependence, 1);
  mica_distance *distances = MICA_NEW(asked->arena, mica_distance, model->depth);
  for (size_t i = 0; i < model->depth; i++)
    distances[i] = (mica_distance){INT64_MIN, INT64_MAX};
  *added = *model;
  added->distances = distances;
  *asked->end = added;
  asked->end = (const mica_dependence **)&added->next;
  return distances;
}

// Distances

// In the piece, the counters above `level` are equal.
static void add_piece(question *asked, const mica_dependence *model, isl_set *piece, size_t level) {
  box hull = {.level = level, .depth = model->depth};
  if (is_answered(asked))
    isl.set_free(piece);
  else
    asked->is_lost |= !box_include(&hull, piece);
  if (hull.has_points)
    memcpy(add(asked, model), hull.sides, model->depth * sizeof *hull.sides);
}

static void add_pieces(question *asked, const mica_dependence *model, isl_set *differences) {
  for (unsigned level = 0; level < asked->depth; level++) {
    if (!asked->is_fusion)
      add_piece(asked, model, isl.set_lower_bound_si(isl.set_copy(differences), isl_dim_set, level, 1), level);
    if (!is_carried(asked))
      add_piece(asked, model, isl.set_upper_bound_si(isl.set_copy(differences), isl_dim_set, level, -1), level);
    differences = isl.set_fix_si(differences, isl_dim_set, level, 0);
  }
  if (is_carried(asked) || asked->is_fusion)
    isl.set_free(differences);
  else
    add_piece(asked, model, differences, asked->depth);
}

// Pairs

static size_t shared_depth(const scope *a, const scope *b) {
  while (a->loop != b->loop)
    if (a->depth > b->depth)
      a = a->outer;
    else
      b = b->outer;
  return a->depth;
}

static void compare(question *asked, access *source, access *target) {
  if ((source->is_private && source->buffer->origin == target->buffer->origin) || !accesses_may_meet(source, target))
    return;
  mica_dependence model = {
      .kind = !source->writes  ? MICA_DEPENDENCE_ANTI
              : target->writes ? MICA_DEPENDENCE_OUTPUT
                               : MICA_DEPENDENCE_FLOW,
      .source = source->op,
      .target = target->op,
      .depth = is_carried(asked) ? shared_depth(source->scope, target->scope) : asked->depth,
  };
  isl_set *differences = isl.map_deltas(accesses_meet(&asked->space, source, target, &model.is_assumed));
  add_pieces(asked, &model, differences);
}

static void compare_all(question *asked, const nest *first, const nest *second) {
  mica_list *writes = mica_list_create(asked->space.arena);
  for (size_t i = 0; i < mica_list_count(second->accesses); i++)
    if (((const access *)mica_list_at(second->accesses, i))->writes)
      mica_list_push(writes, mica_list_at(second->accesses, i));
  for (size_t i = 0; i < mica_list_count(first->accesses); i++) {
    access *source = mica_list_at(first->accesses, i);
    const mica_list *targets = source->writes ? second->accesses : writes;
    for (size_t j = 0; j < mica_list_count(targets) && !has_failed(asked) && !is_answered(asked); j++, asked->pairs++)
      compare(asked, source, mica_list_at(targets, j));
  }
}

// Values

static void find_carried_values(question *asked) {
  const mica_op *loop = asked->first;
  mica_carried carried;
  mica_counter counter;
  for (size_t i = 0; mica_op_loop_carried(loop, i, &carried); i++) {
    if (!carried.argument || !mica_value_first_use(carried.argument))
      continue;
    mica_distance *distances =
        add(asked, &(mica_dependence){.kind = MICA_DEPENDENCE_VALUE,
                                      .source = mica_block_last_op(mica_op_entry(loop, 0)),
                                      .target = mica_use_op(mica_value_first_use(carried.argument)),
                                      .depth = 1});
    const int64_t step = asked->depth == 1 && mica_op_loop_counter(loop, 0, &counter) ? counter_step(&counter) : 0;
    distances[0] = step ? (mica_distance){step, step} : (mica_distance){1, INT64_MAX};
  }
}

static void find_used_results(question *asked) {
  const mica_op *second = asked->second;
  for (const mica_op *op = second; op && mica_op_is_used(asked->first); op = mica_op_walk_next(op, second, true))
    for (size_t i = 0; i < mica_op_operand_count(op); i++)
      if (mica_value_op(mica_op_operand(op, i)) == asked->first) {
        add(asked, &(mica_dependence){
                       .kind = MICA_DEPENDENCE_VALUE, .source = asked->first, .target = op, .depth = asked->depth});
        return;
      }
}

// Questions

// Returns false if it could not be done.
static bool solve(question *asked, size_t depth) {
  if (!space_open(&asked->space, mica_op_context(asked->first), depth))
    return false;
  const nest first = nest_read(&asked->space, asked->first);
  const nest second = is_carried(asked) ? first : nest_read(&asked->space, asked->second);
  compare_all(asked, &first, &second);
  const bool is_solved = !has_failed(asked);
  mica_arena_destroy(asked->space.arena);
  return is_solved;
}

static size_t greater(size_t a, size_t b) {
  return a > b ? a : b;
}

static const mica_dependence *give_up(question *asked, size_t depth) {
  asked->end = &asked->found;
  add(asked, &(mica_dependence){.kind = MICA_DEPENDENCE_UNKNOWN,
                                .source = asked->first,
                                .target = asked->second,
                                .is_assumed = true,
                                .depth = depth < DEPTH_LIMIT ? depth : DEPTH_LIMIT});
  return asked->found;
}

static const mica_dependence *answer(question *asked) {
  const size_t depth = greater(asked->depth, greater(nest_measure(asked->first), nest_measure(asked->second)));
  if (depth > DEPTH_LIMIT)
    return give_up(asked, asked->depth);
  asked->end = &asked->found;
  (is_carried(asked) ? find_carried_values : find_used_results)(asked);
  return is_answered(asked) || solve(asked, depth) ? asked->found : give_up(asked, asked->depth);
}

const mica_dependence *mica_dependences_carried(mica_arena *arena, const mica_op *loop) {
  if (!USABLE(loop) || !mica_op_interface(loop, MICA_INTERFACE_LOOP))
    return NULL;
  question asked = {arena, loop, loop, .depth = greater(nest_count_counters(loop), 1)};
  return nest_enters(loop) ? answer(&asked) : give_up(&asked, asked.depth);
}

static const mica_dependence *answer_between(question *asked) {
  return asked->first == asked->second ? give_up(asked, asked->depth) : answer(asked);
}

const mica_dependence *mica_dependences_between(mica_arena *arena, const mica_op *first, const mica_op *second,
                                                size_t depth) {
  return USABLE(first) && USABLE(second) ? answer_between(&(question){arena, first, second, depth, .is_fusion = false})
                                         : NULL;
}

const mica_dependence *mica_dependence_against_fusion(mica_arena *arena, const mica_op *first, const mica_op *second,
                                                      size_t depth) {
  return USABLE(first) && USABLE(second) ? answer_between(&(question){arena, first, second, depth, .is_fusion = true})
                                         : NULL;
}

// Bounds. The ranges of the terms answer many questions. For the rest, each term is a parameter of a set that has all
// that is known of them and of the op's surroundings, and whose one coordinate is the number that is asked about.
#include "dependence/nest.h"
#include "dependence/terms.h"

#include "context/missing.h"
#include "ir/misuse.h"

// How many of the ops around the question's are asked for their bounds and conditions.
enum { CONTEXT_LIMIT = 12 };

typedef struct question {
  const mica_op *at;
  mica_mark mark; // Of the scratch arena, which holds all of this.
  term_table table;
  nest_space space;
  nest nest;
  isl_set *facts;
} question;

static question begin(const mica_op *at) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(at));
  const mica_mark mark = mica_arena_mark(scratch);
  return (question){at, mark, .table = terms_create(scratch)};
}

static void end(const question *asked) {
  mica_arena_destroy(asked->space.arena);
  mica_arena_rewind(asked->table.arena, asked->mark);
}

static mica_affine_bounds bounds_of(const term *self) {
  return self->range.width ? (mica_affine_bounds){self->range.smin, self->range.smax, 0}
                           : (mica_affine_bounds){INT64_MIN, INT64_MAX, 0};
}

// Facts

static isl_pw_aff *function_of(question *asked, const term *self) {
  return self->value ? nest_value(&asked->nest, self->value) : space_parameter(&asked->space, self);
}

static void add_fact(question *asked, isl_set *fact) {
  if (fact)
    asked->facts = isl.set_intersect(asked->facts, fact);
}

static void add_term(question *asked, const term *self) {
  const mica_affine_bounds bounds = bounds_of(self);
  if (bounds.min != INT64_MIN)
    add_fact(asked, isl.pw_aff_ge_set(function_of(asked, self), space_constant(&asked->space, bounds.min)));
  if (bounds.max != INT64_MAX)
    add_fact(asked, isl.pw_aff_ge_set(space_constant(&asked->space, bounds.max), function_of(asked, self)));
  if (!self->addends)
    return;
  isl_pw_aff *rest = function_of(asked, self);
  for (size_t i = 0; i < mica_list_count(self->addends); i++)
    rest = isl.pw_aff_sub(rest, function_of(asked, mica_list_at(self->addends, i)));
  add_fact(asked, isl.pw_aff_zero_set(rest));
}

// What decides whether an op runs its regions. The operands of a comparison come with its result.
static void enter_operands(question *asked, const mica_op *op) {
  for (size_t i = 0; i < mica_op_operand_count(op) && i < TERM_LIMIT; i++) {
    const mica_type_kind kind = mica_type_kind_of(mica_value_type(mica_op_operand(op, i)));
    if (kind == MICA_TYPE_INDEX || kind == MICA_TYPE_INTEGER)
      term_of_value(&asked->table, mica_op_operand(op, i));
  }
}

// Returns false if there is no isl.
static bool gather_facts(question *asked) {
  if (!space_open(&asked->space, mica_op_context(asked->at), 1))
    return false;
  asked->nest = (nest){&asked->space, asked->at, .functions = mica_map_create(asked->space.arena)};
  scope around = {.turns = space_keep_set(&asked->space, space_everywhere(&asked->space))};
  const mica_op *op = asked->at;
  for (size_t i = 0; i < CONTEXT_LIMIT && mica_op_parent(op); i++, op = mica_op_parent(op)) {
    enter_operands(asked, mica_op_parent(op));
    nest_constrain(&asked->nest, mica_op_block(op), &around);
  }
  asked->facts = isl.set_copy(around.turns);
  for (size_t i = 0; i < mica_list_count(asked->table.terms); i++)
    add_term(asked, mica_list_at(asked->table.terms, i));
  space_keep_set(&asked->space, asked->facts);
  return true;
}

// Takes over the function. Where the op never runs, the bounds stay as they are.
static void tighten(const question *asked, isl_pw_aff *function, mica_affine_bounds *bounds) {
  isl_set *values = isl.pw_aff_zero_set(isl.pw_aff_sub(space_coordinate(&asked->space, 0), function));
  box hull = {.depth = 1};
  if (!box_include(&hull, isl.set_intersect(isl.set_copy(asked->facts), values)) || !hull.has_points ||
      space_has_failed(&asked->space))
    return;
  bounds->min = hull.sides[0].min > bounds->min ? hull.sides[0].min : bounds->min;
  bounds->max = hull.sides[0].max < bounds->max ? hull.sides[0].max : bounds->max;
}

// Questions

void mica_size_find_bounds(const mica_size *size, const mica_op *at, mica_affine_bounds *bounds) {
  *bounds = (mica_affine_bounds){INT64_MIN, INT64_MAX, 0};
  if (!USABLE(at) || !GIVEN(mica_op_context(at), size))
    return;
  question asked = begin(at);
  const term *wanted = term_of_size(&asked.table, size);
  *bounds = bounds_of(wanted);
  if (bounds->min != bounds->max && gather_facts(&asked))
    tighten(&asked, function_of(&asked, wanted), bounds);
  end(&asked);
}

bool mica_size_is_at_most(const mica_size *a, const mica_size *b, const mica_op *at) {
  if (!USABLE(at) || !GIVEN(mica_op_context(at), a) || !GIVEN(mica_op_context(at), b))
    return false;
  question asked = begin(at);
  const term *lesser = term_of_size(&asked.table, a), *greater = term_of_size(&asked.table, b);
  mica_affine_bounds excess = {INT64_MIN, INT64_MAX, 0};
  if (lesser == greater || bounds_of(lesser).max <= bounds_of(greater).min)
    excess.max = 0;
  else if (gather_facts(&asked))
    tighten(&asked, isl.pw_aff_sub(function_of(&asked, lesser), function_of(&asked, greater)), &excess);
  end(&asked);
  return excess.max <= 0;
}

void mica_applied_map_find_bounds(const mica_applied_map *applied, const mica_op *at, mica_affine_bounds *results) {
  if (!USABLE(at) || !GIVEN(mica_op_context(at), applied) || !GIVEN(mica_op_context(at), applied->map))
    return;
  const size_t count = mica_affine_dimension_count(applied->map) + mica_affine_symbol_count(applied->map);
  if (!GIVEN_ARRAY(mica_op_context(at), applied->inputs, count))
    return;
  question asked = begin(at);
  mica_affine_bounds *inputs = MICA_NEW(asked.table.arena, mica_affine_bounds, count + 1);
  for (size_t i = 0; i < count; i++)
    inputs[i] = bounds_of(term_of_size(&asked.table, &(mica_size){.index = {applied->inputs[i], MICA_DYNAMIC}}));
  mica_affine_find_bounds(applied->map, inputs, results);
  for (size_t i = 0; i < mica_attr_child_count(applied->map); i++)
    if (results[i].min != results[i].max && (asked.space.isl || gather_facts(&asked)))
      tighten(&asked, nest_expression(&asked.nest, applied, mica_attr_child(applied->map, i)), &results[i]);
  end(&asked);
}

bool mica_op_may_run(const mica_op *op) {
  if (!USABLE(op))
    return true;
  question asked = begin(op);
  const bool never_runs =
      gather_facts(&asked) && isl.set_is_empty(asked.facts) == isl_bool_true && !space_has_failed(&asked.space);
  end(&asked);
  return !never_runs;
}

// Guessing types. A walk of the constraint proposes one and the constraint itself has the last word, so that predicates
// and a dialect's own nodes need no case here.
#include "check/draft.h"

#include "lattice/lattice.h"

#include <string.h>

enum { USUAL_PERCENT = 70, DEEPEST = 4 };

static const shape shapes[] = {{1, {4}},       {1, {4}},       {1, {4}},    {2, {2, 3}}, {2, {2, 3}},
                               {2, {2, 2}},    {2, {2, 2}},    {2, {1, 4}}, {1, {1}},    {1, {2}},
                               {3, {2, 1, 3}}, {3, {2, 2, 2}}, {0, {0}}};

void draft_choose_shape(draft *program) {
  static const mica_type_kind containers[] = {MICA_TYPE_NULL,   MICA_TYPE_NULL,   MICA_TYPE_NULL,  MICA_TYPE_NULL,
                                              MICA_TYPE_VECTOR, MICA_TYPE_TENSOR, MICA_TYPE_MEMREF};
  program->usual = shapes[checker_roll(program->check, MICA_COUNT(shapes))];
  program->container = containers[checker_roll(program->check, MICA_COUNT(containers))];
  program->prefers_floats = checker_chance(program->check, 35);
}

size_t guess_count(draft *program) {
  const size_t counts[] = {0, 0, 1, 1, 1, 2, 2, program->usual.rank, program->usual.rank, program->usual.rank};
  return counts[checker_roll(program->check, MICA_COUNT(counts))];
}

// Scalars

const mica_type *theme_type(const draft *program, bool is_float, size_t index) {
  mica_context *context = program->check->context;
  const uint32_t width = program->numbers->widths[index];
  return is_float               ? mica_type_float(context, program->numbers->formats[index])
         : width == INDEX_WIDTH ? mica_type_index(context)
                                : mica_type_int(context, width);
}

static const mica_type *theme_number(draft *program, bool is_float) {
  checker *check = program->check;
  return theme_type(program, is_float, checker_chance(check, USUAL_PERCENT) ? 0 : checker_roll(check, THEME_TYPES));
}

// For the constraints that admit nothing of the theme.
static const mica_type *rare_type(draft *program) {
  enum { WORD = 32 };
  checker *check = program->check;
  switch (checker_roll(check, 8)) {
  case 0:
    return mica_type_index(check->context);
  case 1:
    return mica_type_integer(check->context, WORD >> checker_roll(check, 3),
                             checker_chance(check, 50) ? MICA_SIGNED : MICA_UNSIGNED);
  case 2:
    return mica_type_complex(theme_number(program, true));
  case 3: {
    const mica_type *member = theme_number(program, false);
    return checker_chance(check, 50) ? mica_type_tuple(check->context, (const mica_type *[]){member, member}, 2)
                                     : mica_type_function(check->context, &member, 1, &member, 1);
  }
  case 4:
    return mica_type_int(check->context, checker_chance(check, 50) ? 1 : WORD);
  default: {
    const attr_schema *schema = checker_pick(check, check->schemas);
    return schema ? mica_attr_as_type(guess_instance(program, schema)) : NULL;
  }
  }
}

static const mica_type *guess_scalar(draft *program) {
  const size_t roll = checker_roll(program->check, 100);
  return roll < 85 ? theme_number(program, program->prefers_floats == (roll < USUAL_PERCENT)) : rare_type(program);
}

// Shaped types

// The usual shape, or one that a transposition, a reduction, a broadcast, a slice or a cast would give it.
static shape guess_shape(draft *program, mica_type_kind kind) {
  checker *check = program->check;
  shape chosen = program->usual;
  if (checker_chance(check, 55))
    return chosen;
  const size_t roll = chosen.rank ? checker_roll(check, 7) : 0, at = chosen.rank ? checker_roll(check, chosen.rank) : 0;
  if (roll == 0)
    return shapes[checker_roll(check, MICA_COUNT(shapes))];
  if (roll == 1) {
    chosen.sizes[at] = chosen.sizes[0];
    chosen.sizes[0] = program->usual.sizes[at];
  } else if (roll <= 3) {
    memmove(&chosen.sizes[at], &chosen.sizes[at + 1], (--chosen.rank - at) * sizeof *chosen.sizes);
  } else {
    chosen.sizes[at] = roll == 4 || kind == MICA_TYPE_VECTOR ? 1 + (int64_t)checker_roll(check, 2) : MICA_DYNAMIC;
  }
  return chosen;
}

static const mica_type *guess_shaped(draft *program, mica_type_kind kind, const mica_type *element) {
  enum { RARE_PERCENT = 4 };
  checker *check = program->check;
  const shape chosen = guess_shape(program, kind);
  const size_t rank = kind != MICA_TYPE_VECTOR && checker_chance(check, RARE_PERCENT) ? MICA_UNRANKED : chosen.rank;
  if (!element || kind == MICA_TYPE_COMPLEX)
    return mica_type_complex(element);
  if (kind == MICA_TYPE_VECTOR)
    return mica_type_vector(element, chosen.sizes, rank, (const bool[MOST_RANK]){checker_chance(check, RARE_PERCENT)});
  if (kind == MICA_TYPE_TENSOR)
    return mica_type_tensor(element, chosen.sizes, rank, NULL);
  const int64_t strides[MOST_RANK] = {MICA_DYNAMIC, MICA_DYNAMIC, MICA_DYNAMIC};
  const bool is_strided = rank != MICA_UNRANKED && checker_chance(check, 2 * (size_t)RARE_PERCENT);
  return mica_type_memref(element, chosen.sizes, rank,
                          is_strided ? mica_attr_strided(check->context, MICA_DYNAMIC, strides, rank) : NULL, NULL);
}

static mica_type_kind guess_container(draft *program) {
  return program->container && checker_chance(program->check, 90)
             ? program->container
             : (mica_type_kind)(MICA_TYPE_VECTOR + checker_roll(program->check, 3));
}

// MICA_TYPE_NULL for any other node.
static mica_type_kind container_of(draft *program, const lattice_entry *node) {
  static const char *const ids[] = {[MICA_TYPE_COMPLEX] = "complex",
                                    [MICA_TYPE_VECTOR] = "vector",
                                    [MICA_TYPE_TENSOR] = "tensor",
                                    [MICA_TYPE_MEMREF] = "memref"};
  for (size_t kind = 0; kind < MICA_COUNT(ids); kind++)
    if (ids[kind] && strcmp(ids[kind], node->id) == 0)
      return (mica_type_kind)kind;
  return strcmp(node->id, "shaped") == 0 ? guess_container(program) : MICA_TYPE_NULL;
}

const mica_type *guess_any_type(draft *program) {
  const mica_type *scalar = guess_scalar(program);
  return checker_chance(program->check, program->container ? USUAL_PERCENT : 10)
             ? guess_shaped(program, guess_container(program), scalar)
             : scalar;
}

// Constraints

static const mica_type *propose_type(draft *program, const constraint *wanted, bindings *bound) {
  const mica_type *known = constraint_build(wanted, bound);
  if (known)
    return known;
  switch ((constraint_form)wanted->form) {
  case FORM_EITHER:
    return propose_type(program, checker_chance(program->check, 50) ? wanted->inner : wanted->other, bound);
  case FORM_BOTH:
    return propose_type(program, wanted->inner->form == FORM_PREDICATE ? wanted->other : wanted->inner, bound);
  case FORM_VARIABLE:
    return propose_type(program, wanted->inner, bound);
  case FORM_SCHEMA:
    return mica_attr_as_type(guess_instance(program, wanted->schema));
  case FORM_LIKE: {
    const mica_type *element = guess_type(program, wanted->inner, bound);
    return program->container && program->container != MICA_TYPE_MEMREF
               ? guess_shaped(program, program->container, element)
               : element;
  }
  case FORM_SHAPE_OF: {
    const mica_type *element = guess_type(program, wanted->inner, bound),
                    *model = bound->types[wanted->other->variable];
    return model && element ? mica_type_with_scalar(model, element) : element;
  }
  case FORM_CONTAINER:
  case FORM_NODE: {
    const mica_type_kind kind = container_of(program, wanted->node);
    if (!kind)
      return wanted->node->depth ? guess_scalar(program) : guess_any_type(program);
    const bool is_free = wanted->form == FORM_NODE || constraint_is_unbounded(wanted->inner);
    return guess_shaped(program, kind, is_free ? guess_scalar(program) : guess_type(program, wanted->inner, bound));
  }
  default:
    return guess_any_type(program);
  }
}

// A type that is in use, or its element, is the likeliest to satisfy a verifier.
static const mica_type *recall_type(draft *program) {
  const mica_type *type = checker_pick(program->check, program->types);
  return type && checker_chance(program->check, 25) ? mica_type_scalar(type) : type;
}

static const mica_attr *guess(draft *program, const constraint *wanted, bindings *bound, bool is_type) {
  enum { TRIES = 16, RECALL_PERCENT = 40 };
  const mica_attr *admitted = NULL;
  program->depth++;
  for (size_t i = 0; !admitted && i < (size_t)TRIES >> (program->depth - 1) && program->depth <= DEEPEST; i++) {
    bindings trying = *bound;
    const mica_type *old =
        is_type && !i && checker_chance(program->check, RECALL_PERCENT) ? recall_type(program) : NULL;
    const mica_attr *proposal = is_type ? mica_type_as_attr(old ? old : propose_type(program, wanted, &trying))
                                        : propose_attr(program, wanted, &trying);
    trying = *bound;
    if (proposal && constraint_matches(wanted, proposal, &trying)) {
      admitted = proposal;
      *bound = trying;
    }
  }
  program->depth--;
  return admitted;
}

const mica_type *guess_type(draft *program, const constraint *wanted, bindings *bound) {
  return mica_attr_as_type(guess(program, wanted, bound, true));
}

const mica_attr *guess_attr(draft *program, const constraint *wanted, bindings *bound) {
  return guess(program, wanted, bound, false);
}

// Finding the types that an op's text or builder leaves out. Variables settle nearly all; relations do the rest.
#include "attr/types.h"
#include "definition/plan.h"

static const mica_type **types_of_field(const op_sketch *sketch, const plan_step *step) {
  const mica_type **types = sketch->types[step->role];
  if (step->position != NO_FIELD)
    return types + step->position;
  for (size_t i = 0; i < step->field->index; i++)
    types += sketch->lengths[step->role][i];
  return types;
}

static void bind_given(const op_sketch *sketch, const plan_step *step, bindings *bound) {
  const constraint *wanted = step->constraint;
  if (step->role == FIELD_ATTR) {
    constraint_bind(wanted, sketch->properties[step->position], bound);
    return;
  }
  const mica_type **types = types_of_field(sketch, step);
  for (size_t i = 0; i < sketch->lengths[step->role][step->field->index]; i++)
    if (types[i])
      constraint_bind(wanted, as_attr(types[i]), bound);
}

static bool build_missing(const op_sketch *sketch, const plan_step *step, const bindings *bound) {
  const constraint *wanted = step->constraint;
  const mica_type **types = types_of_field(sketch, step);
  const mica_type *known = wanted->form == FORM_VARIABLE ? bound->types[wanted->variable] : wanted->type;
  for (size_t i = 0; i < sketch->lengths[step->role][step->field->index]; i++) {
    if (!types[i])
      types[i] = known ? known : constraint_build(wanted, bound);
    if (!types[i])
      return false;
  }
  return true;
}

// By relations

static mica_diagnostic *start_error(const op_sketch *sketch) {
  return MICA_DIAGNOSTIC(sketch->kind->context, MICA_ERROR, sketch->loc, "'{}' ", sketch->kind->name);
}

// A hook may count on its op's attributes.
static bool check_attributes(const op_sketch *sketch) {
  const field_list *attrs = &sketch->kind->fields[FIELD_ATTR];
  for (size_t i = 0; i < attrs->count; i++) {
    const field *item = &attrs->items[i];
    const bool is_implied = (int32_t)i == sketch->kind->operand_segments || (int32_t)i == sketch->kind->result_segments;
    if (sketch->properties[i] ? constraint_admits(item->constraint, sketch->properties[i])
                              : is_implied || item->arity == ARITY_OPTIONAL)
      continue;
    mica_diagnostic *error = start_error(sketch);
    MICA_APPEND(error, "needs an attribute '{}' that is {}", item->name, item->constraint->text);
    return mica_diagnostic_emit(error);
  }
  return true;
}

// Gives the fields of one role their ranges in `relation->types`, from `start` on. Returns where they end.
static size_t lay_out(const op_sketch *sketch, field_role role, size_t start, mica_relation *relation) {
  mica_range *ranges = MICA_SCRATCH(sketch->kind->context, mica_range, sketch->kind->fields[role].count);
  for (size_t i = 0; i < sketch->kind->fields[role].count; start += ranges[i++].count)
    ranges[i] = (mica_range){start, sketch->lengths[role][i]};
  relation->ranges[role] = ranges;
  return start;
}

static const mica_type **slot_at(const op_sketch *sketch, size_t operands, size_t position) {
  return position < operands ? &sketch->types[FIELD_OPERAND][position]
                             : &sketch->types[FIELD_RESULT][position - operands];
}

static bool refuse_unknown(const op_sketch *sketch, const mica_relation *relation, size_t position) {
  mica_relation probe = *relation;
  relation_update(&probe, position, NULL, NULL);
  const field *holder = probe.clash->field;
  mica_diagnostic *error = start_error(sketch);
  MICA_APPEND(error, "must be given a type for its ");
  field_describe(error, holder, position - relation->ranges[holder->role][holder->index].start);
  MICA_APPEND(error, ", since none follows from its table");
  return mica_diagnostic_emit(error);
}

// A sketch as a relation, in which the missing types are unknowns.
typedef struct sketched_relation {
  mica_relation relation;
  type_clash clash;
  size_t operands, total;
  uint32_t given_contents;
} sketched_relation;

static void start_relation(const op_sketch *sketch, sketched_relation *work) {
  mica_context *context = sketch->kind->context;
  *work =
      (sketched_relation){.relation = {.kind = sketch->kind, .properties = sketch->properties, .clash = &work->clash}};
  work->operands = lay_out(sketch, FIELD_OPERAND, 0, &work->relation);
  work->total = lay_out(sketch, FIELD_RESULT, work->operands, &work->relation);
  work->relation.types = MICA_SCRATCH(context, const mica_type *, work->total);
  for (size_t i = 0; i < work->total; i++) {
    const mica_type *given = *slot_at(sketch, work->operands, i);
    work->given_contents |= given ? as_attr(given)->contents : 0;
    work->relation.types[i] = given ? given : mica_type_variable(context, (mica_str){0}, "any");
  }
}

static bool refuse_clash(const op_sketch *sketch, const mica_relation *relation) {
  mica_diagnostic *error = start_error(sketch);
  relation_explain(relation, error);
  return mica_diagnostic_emit(error);
}

// A type may stay unknown only if one that was given is.
static bool solve(const op_sketch *sketch) {
  sketched_relation work;
  start_relation(sketch, &work);
  if (!relation_solve(&work.relation))
    return refuse_clash(sketch, &work.relation);
  for (size_t i = 0; i < work.total; i++) {
    const mica_type **slot = slot_at(sketch, work.operands, i), *found = work.relation.types[i];
    if (!*slot && as_attr(found)->contents & ~work.given_contents & CONTENT_UNKNOWN)
      return refuse_unknown(sketch, &work.relation, i);
    *slot = *slot ? *slot : found;
  }
  return true;
}

static NOINLINE bool infer_by_relations(const op_sketch *sketch) {
  mica_arena *scratch = mica_context_scratch(sketch->kind->context);
  const mica_mark mark = arena_mark(scratch);
  const bool is_inferred = check_attributes(sketch) && solve(sketch);
  arena_rewind(scratch, mark);
  return is_inferred;
}

static COLD bool refuse_count(const op_sketch *sketch, const field *missing) {
  mica_diagnostic *error = start_error(sketch);
  MICA_APPEND(error, "lacks its ");
  field_describe(error, missing, 0);
  return mica_diagnostic_emit(error);
}

// Fills in what the constraints alone imply, and says whether that is all. Returns false after a diagnostic.
static inline bool infer_by_constraints(const op_sketch *sketch, bool *is_complete) {
  const op_plan *plan = sketch->kind->plan;
  bindings bound = {0};
  for (const plan_step *step = plan->steps; step != plan->end; step++) {
    if (step->role != FIELD_ATTR && UNLIKELY(!sketch->lengths[step->role][step->field->index]) &&
        step->field->arity == ARITY_ONE)
      return refuse_count(sketch, step->field);
    if (step->constraint->variables)
      bind_given(sketch, step, &bound);
  }
  *is_complete = true;
  for (const plan_step *step = plan->steps; step != plan->end; step++)
    *is_complete &= step->role == FIELD_ATTR || build_missing(sketch, step, &bound);
  return true;
}

bool op_sketch_infer(const op_sketch *sketch) {
  bool is_complete = false;
  return !sketch->kind->plan ||
         (infer_by_constraints(sketch, &is_complete) && (is_complete || infer_by_relations(sketch)));
}

// By the op's own hook

static bool check_added(const op_sketch *sketch, mica_list *const *added) {
  const field_list *results = &sketch->kind->fields[FIELD_RESULT];
  for (size_t i = 0; i < results->count; i++) {
    const field_arity arity = results->items[i].arity;
    const size_t count = mica_list_count(added[i]);
    if (arity == ARITY_ONE ? count == 1 : arity == ARITY_MANY || count <= 1)
      continue;
    mica_diagnostic *error = start_error(sketch);
    MICA_APPEND(error, "takes one '{}', but its .infer_results hook adds {}", results->items[i].name, count);
    return mica_diagnostic_emit(error);
  }
  return true;
}

mica_list *const *op_sketch_list_results(const op_sketch *sketch) {
  const mica_op_kind *kind = sketch->kind;
  bool is_complete;
  if (!infer_by_constraints(sketch, &is_complete) || !check_attributes(sketch))
    return NULL;
  sketched_relation work;
  start_relation(sketch, &work);
  mica_list **added = work.relation.added =
      MICA_SCRATCH(kind->context, mica_list *, kind->fields[FIELD_RESULT].count + 1);
  for (size_t i = 0; i < kind->fields[FIELD_RESULT].count; i++)
    added[i] = mica_list_create(mica_context_scratch(kind->context));
  if (!kind->def.infer_results(&work.relation) || work.clash.missing || work.clash.reason)
    return refuse_clash(sketch, &work.relation), NULL;
  return check_added(sketch, added) ? added : NULL;
}

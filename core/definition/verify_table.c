// Checking an op against its table. This runs on every op, so the usual one takes a few comparisons for each value.
#include "attr/types.h"
#include "definition/fields.h"
#include "definition/plan.h"
#include "definition/trait.h"

// With unknowns about, the rules need only be able to hold.
static NOINLINE bool check_relations(const mica_op *op, bool has_unknowns) {
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  type_clash clash;
  mica_relation relation = relation_of_op(op, NULL, &clash);
  relation.is_exact = !has_unknowns;
  const bool holds = has_unknowns ? relation_solve(&relation) : relation_apply(&relation);
  if (!holds) {
    mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "");
    relation_explain(&relation, error);
    mica_diagnostic_emit(error);
  }
  arena_rewind(scratch, mark);
  return holds;
}

static bool has_unknown_types(const mica_op *op) {
  for (field_role role = FIELD_OPERAND; role <= FIELD_RESULT; role++)
    for (size_t i = 0; i < op_count_of(op, role); i++)
      if (as_attr(op_type_at(op, role, i))->contents & CONTENT_UNKNOWN)
        return true;
  return false;
}

// What a constraint asks for in words: a variable's bound, a predicate's summary, or else its text.
static mica_str requirement(const constraint *wanted, const mica_attr *attr) {
  if (wanted->form == FORM_VARIABLE)
    return requirement(wanted->inner, attr);
  if (wanted->form == FORM_BOTH)
    return requirement(constraint_admits(wanted->inner, attr) ? wanted->other : wanted->inner, attr);
  const bool has_summary = wanted->form == FORM_PREDICATE && wanted->predicate->summary;
  return has_summary ? mica_str_from(wanted->predicate->summary) : wanted->text;
}

// A value that fits its own constraint is let off if the op has unknowns, whose rules are checked afterwards.
static COLD bool judge_mismatch(const mica_op *op, const plan_step *step, size_t index, const mica_attr *attr,
                                const bindings *bound) {
  const constraint *wanted = step->constraint;
  if (!attr)
    return step->field->arity == ARITY_OPTIONAL ||
           MICA_OP_ERROR(op, "needs an attribute '{}' that is {}", step->field->name, wanted->text);
  const bool is_admitted = constraint_admits(wanted, attr);
  if (is_admitted && has_unknown_types(op))
    return true;
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "has {} for its ", attr);
  field_describe(error, step->field, index);
  const mica_type *expected = is_admitted ? constraint_build(wanted, bound) : NULL;
  if (expected)
    MICA_APPEND(error, ", which must be {} to agree with its other types", expected);
  else if (is_admitted)
    MICA_APPEND(error, ", which must be '{}' and agree with its other types", wanted->text);
  else
    MICA_APPEND(error, ", which must be {}", requirement(wanted, attr));
  return mica_diagnostic_emit(error);
}

static inline bool matches_quickly(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  if (wanted->form == FORM_VARIABLE) {
    if (bound->types[wanted->variable])
      return attr == as_attr(bound->types[wanted->variable]);
    if (!wanted->inner->variables && constraint_has_admitted(wanted->inner, attr)) {
      bound->types[wanted->variable] = as_type(attr);
      return true;
    }
  }
  return (!wanted->variables && constraint_has_admitted(wanted, attr)) || constraint_matches(wanted, attr, bound);
}

// What the types of an op are like, as a whole.
typedef struct type_survey {
  uint32_t kinds; // A bit for each `mica_type_kind`.
  uint32_t contents;
} type_survey;

static inline bool check_value(const mica_op *op, const plan_step *step, size_t start, size_t index, bindings *bound,
                               type_survey *survey) {
  const mica_attr *type = as_attr(op_type_at(op, step->role, start + index));
  survey->kinds |= 1U << type->type_kind;
  survey->contents |= type->contents;
  return LIKELY(matches_quickly(step->constraint, type, bound)) || judge_mismatch(op, step, index, type, bound);
}

static inline bool check_step(const mica_op *op, const plan_step *step, bindings *bound, type_survey *survey) {
  if (step->role == FIELD_ATTR) {
    const mica_attr *attr = op_slot(op, (size_t)step->position);
    if (attr ? matches_quickly(step->constraint, attr, bound) : step->field->arity == ARITY_OPTIONAL)
      return true;
    return judge_mismatch(op, step, 0, attr, bound);
  }
  if (LIKELY(step->position != NO_FIELD))
    return check_value(op, step, (size_t)step->position, 0, bound, survey);
  const mica_range range = op_field_range(op, step->field);
  for (size_t i = 0; i < range.count; i++)
    if (!check_value(op, step, range.start, i, bound, survey))
      return false;
  return true;
}

static NOINLINE bool check_values(const mica_op *op, const op_plan *plan) {
  bindings bound = {0};
  type_survey survey = {0};
  for (const plan_step *step = plan->steps; step != plan->end; step++)
    if (!check_step(op, step, &bound, &survey))
      return false;
  const bool has_unknowns = survey.contents & CONTENT_UNKNOWN;
  if ((plan->has_relations || has_unknowns) && !check_relations(op, has_unknowns))
    return false;
  const bool is_mapped = survey.kinds & (1U << MICA_TYPE_VECTOR | 1U << MICA_TYPE_TENSOR);
  return !is_mapped || has_unknowns || !op_has(op, MICA_TRAIT_ELEMENTWISE) || op_check_elementwise(op);
}

// Most arithmetic has one type throughout, and attributes that have been admitted before. False settles nothing.
static inline bool is_uniform(const mica_op *op, const constraint *bound) {
  const field_list *fields = op->kind->fields;
  const mica_type *type = op_result(op, 0)->type;
  for (size_t i = 0; i < fields[FIELD_OPERAND].count; i++)
    if (op_operand(op, i)->type != type)
      return false;
  for (size_t i = 0; i < fields[FIELD_ATTR].count; i++)
    if (!op_slot(op, i) || !constraint_has_admitted(fields[FIELD_ATTR].items[i].constraint, op_slot(op, i)))
      return false;
  return constraint_has_admitted(bound, as_attr(type));
}

bool op_verify_table(const mica_op *op) {
  const mica_op_kind *kind = op->kind;
  const op_plan *plan = kind->plan;
  if (UNLIKELY(!plan))
    return true;
  const bool fits = plan->is_plain && !op->has_tail && op_operand_count(op) == kind->fields[FIELD_OPERAND].count &&
                    op_result_count(op) == kind->fields[FIELD_RESULT].count;
  if (!fits && !op_check_counts(op))
    return false;
  if (!(plan->uniform_bound && is_uniform(op, plan->uniform_bound)) && !check_values(op, plan))
    return false;
  return !(kind->traits & CHECKED_TRAITS) || op_check_traits(op);
}

// Checking an op against its table. This runs on every op, so the usual one takes a few comparisons for each value.
#include "attr/types.h"
#include "definition/fields.h"
#include "definition/plan.h"
#include "definition/trait.h"

// Counts

static COLD bool refuse_total(const mica_op *op, field_role role, const char *limit, size_t wanted) {
  return MICA_OP_ERROR(op, "needs {}{} {}{}, but has {}", limit, wanted, field_role_name(role), wanted == 1 ? "" : "s",
                       op_count_of(op, role));
}

static bool check_sum(const mica_op *op, const field *sizes, size_t total) {
  const size_list list = size_list_of(op_slot(op, sizes->index));
  if (!list.items)
    return MICA_OP_ERROR(op, "needs an attribute '{}' that is {}", sizes->name, sizes->constraint->text);
  uint64_t sum = 0;
  for (size_t i = 0; i < list.count; i++) {
    if (list.items[i] < 0)
      return MICA_OP_ERROR(op, "has a negative size in '{}'", sizes->name);
    sum += (uint64_t)list.items[i];
  }
  return sum == total || MICA_OP_ERROR(op, "has {} values, but its '{}' add up to {}", total, sizes->name, sum);
}

static bool check_segments(const mica_op *op, field_role role) {
  const field_list *list = &op->kind->fields[role];
  const field *sizes = &op->kind->fields[FIELD_ATTR].items[kind_segments(op->kind, role)];
  const size_t count = size_list_of(op_slot(op, sizes->index)).count;
  return check_sum(op, sizes, op_count_of(op, role)) &&
         (count == list->count ||
          MICA_OP_ERROR(op, "needs {} sizes in '{}', but has {}", list->count, sizes->name, count));
}

static bool check_total(const mica_op *op, field_role role) {
  const field_list *list = &op->kind->fields[role];
  const size_t total = op_count_of(op, role), fixed = list->count - list->varying;
  if (!list->varying)
    return total == fixed || refuse_total(op, role, "", fixed);
  if (kind_segments(op->kind, role) != NO_FIELD)
    return check_segments(op, role);
  if (total < fixed)
    return refuse_total(op, role, "at least ", fixed);
  return (total - fixed) % list->varying == 0 ||
         MICA_OP_ERROR(op, "needs equally many {}s in each of its {} variadic fields", field_role_name(role),
                       list->varying);
}

static bool check_groups_go_to_successors(const mica_op *op, const field *target, size_t count) {
  const field *operands = &op->kind->fields[FIELD_OPERAND].items[target->forwarded];
  const size_t groups = size_list_of(op_slot(op, (size_t)operands->group_sizes)).count;
  return groups == count || MICA_OP_ERROR(op, "has {} successors in '{}', but {} groups in '{}'", count, target->name,
                                          groups, operands->name);
}

static bool check_blocks(const mica_op *op, const field *holder, mica_range range) {
  for (size_t i = 0; i < range.count; i++) {
    const mica_block *first = op_regions(op)[range.start + i].first;
    if (first ? !first->next : holder->blocks != BLOCKS_ONE)
      continue;
    mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "needs {} one block in its ",
                                                holder->blocks == BLOCKS_ONE ? "exactly" : "at most");
    field_describe(error, holder, i);
    return mica_diagnostic_emit(error);
  }
  return true;
}

static bool check_field(const mica_op *op, const field *item) {
  const mica_range range = op_field_range(op, item);
  if (item->arity <= ARITY_OPTIONAL && range.count != 1 && (range.count || item->arity == ARITY_ONE))
    return MICA_OP_ERROR(op, "needs {} one {} '{}', but has {}", item->arity == ARITY_ONE ? "exactly" : "at most",
                         field_role_name(item->role), item->name, range.count);
  if (item->arity == ARITY_GROUPS)
    return check_sum(op, &op->kind->fields[FIELD_ATTR].items[item->group_sizes], range.count);
  if (item->arity == ARITY_MANY && item->forwarded != NO_FIELD)
    return check_groups_go_to_successors(op, item, range.count);
  return item->blocks == BLOCKS_ANY || check_blocks(op, item, range);
}

static bool check_role(const mica_op *op, field_role role) {
  const field_list *list = &op->kind->fields[role];
  if (!check_total(op, role))
    return false;
  const bool has_segments = kind_segments(op->kind, role) != NO_FIELD;
  for (size_t i = 0; i < list->count; i++) {
    const field *item = &list->items[i];
    const bool is_settled = item->arity == ARITY_ONE ? !has_segments : item->arity == ARITY_MANY;
    if ((!is_settled || role >= FIELD_REGION) && !check_field(op, item))
      return false;
  }
  return true;
}

static NOINLINE bool check_layout(const mica_op *op) {
  return check_role(op, FIELD_OPERAND) && check_role(op, FIELD_RESULT) && check_role(op, FIELD_REGION) &&
         check_role(op, FIELD_SUCCESSOR);
}

// Types and attributes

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

bool op_verify_table(const mica_op *op) {
  const mica_op_kind *kind = op->kind;
  const op_plan *plan = kind->plan;
  if (UNLIKELY(!plan))
    return true;
  const bool fits = plan->is_plain && !op->has_tail && op_operand_count(op) == kind->fields[FIELD_OPERAND].count &&
                    op_result_count(op) == kind->fields[FIELD_RESULT].count;
  if (!fits && !check_layout(op))
    return false;
  bindings bound = {0};
  type_survey survey = {0};
  for (const plan_step *step = plan->steps; step != plan->end; step++)
    if (!check_step(op, step, &bound, &survey))
      return false;
  const bool has_unknowns = survey.contents & CONTENT_UNKNOWN;
  if ((plan->has_relations || has_unknowns) && !check_relations(op, has_unknowns))
    return false;
  if (survey.kinds & (1U << MICA_TYPE_VECTOR | 1U << MICA_TYPE_TENSOR) && !has_unknowns &&
      kind_has(kind, MICA_TRAIT_ELEMENTWISE) && !op_check_elementwise(op))
    return false;
  return !(kind->traits & CHECKED_TRAITS) || op_check_traits(op);
}

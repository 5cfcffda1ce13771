// Planning a kind of op: the order of its checks, its relations, and which of its types follow from others.
#include "definition/plan.h"

#include "definition/fields.h"

#include <string.h>

// A field is derived if its constraint uses a variable to which it gives no type, as `element(T)` does.
static plan_step *add_steps(plan_step *step, const field_list *list, bool is_derived) {
  bool is_placed = true;
  for (const field *item = list->items; item != list->items + list->count; item++) {
    is_placed = item->role == FIELD_ATTR || (is_placed && item->arity == ARITY_ONE);
    if ((item->constraint->variables != constraint_binds(item->constraint)) == is_derived)
      *step++ = (plan_step){item->constraint, item, item->role, is_placed ? (int32_t)item->index : NO_FIELD};
  }
  return step;
}

static void plan_steps(mica_arena *arena, op_plan *plan, const field_list *fields) {
  static const field_role roles[] = {FIELD_ATTR, FIELD_OPERAND, FIELD_RESULT};
  plan_step *step =
      MICA_NEW(arena, plan_step, fields[FIELD_ATTR].count + fields[FIELD_OPERAND].count + fields[FIELD_RESULT].count);
  plan->steps = step;
  for (int is_derived = false; is_derived <= true; is_derived++)
    for (size_t i = 0; i < MICA_COUNT(roles); i++)
      if (fields[roles[i]].count)
        step = add_steps(step, &fields[roles[i]], is_derived);
  plan->end = step;
}

typedef struct relation_target {
  const mica_op_kind *kind;
  relation_use *uses;
  uint32_t count;
} relation_target;

static const relation_rule *read_rule(table_reader *reader) {
  const mica_str name = reader_word(reader);
  for (const relation_rule *rule = relation_rules(); rule->name; rule++)
    if (mica_str_is(name, rule->name))
      return rule;
  MISTAKE(reader, "'{}' is none of same_type, same_element, same_shape, broadcast, elementwise and reduction", name);
  return NULL;
}

// The third argument of `reduction`, and nothing else, is an attribute.
static bool find_related(table_reader *reader, const mica_op_kind *kind, relation_use *use, const char *const *names) {
  const bool is_reduction = strcmp(use->rule->name, "reduction") == 0;
  if (use->field_count < 1U + use->rule->has_result || (is_reduction && use->field_count > 3))
    return MISTAKE(reader, "the relation cannot take {} arguments", use->field_count);
  const field **fields = MICA_NEW(reader->arena, const field *, use->field_count);
  use->fields = fields;
  for (size_t i = 0; i < use->field_count; i++) {
    const bool is_attr = is_reduction && i == 2;
    fields[i] = op_kind_field(kind, names[i]);
    if (!fields[i] || (is_attr ? fields[i]->role != FIELD_ATTR : fields[i]->role > FIELD_RESULT))
      return reader_fail_unknown(reader, is_attr ? "attribute" : "operand or result", mica_str_from(names[i]), NULL);
  }
  return true;
}

static bool read_relation(table_reader *reader, void *state) {
  relation_target *target = state;
  relation_use *use = &target->uses[target->count++];
  const char *start = reader->next, *const * names;
  use->rule = read_rule(reader);
  if (!use->rule || !reader_arguments(reader, &names, &use->field_count))
    return false;
  reader->item = use->text = (mica_str){start, (size_t)(reader->next - start)};
  return find_related(reader, target->kind, use, names);
}

static const constraint *find_uniform_bound(const op_plan *plan, const field_list *fields) {
  if (!plan->is_plain || plan->has_relations || !fields[FIELD_OPERAND].count || fields[FIELD_RESULT].count != 1)
    return NULL;
  const constraint *variable = fields[FIELD_RESULT].items[0].constraint;
  for (const plan_step *step = plan->steps; step != plan->end; step++)
    if (step->role == FIELD_ATTR ? step->constraint->variables : step->constraint != variable)
      return NULL;
  return variable->form == FORM_VARIABLE && !variable->inner->variables ? variable->inner : NULL;
}

const op_plan *plan_compile(table_reader *reader, const mica_op_kind *kind) {
  const field_list *fields = kind->fields;
  const char *relations = kind->def.relations;
  relation_target target = {kind, MICA_NEW(reader->arena, relation_use, reader_most_items(relations)), 0};
  if (!reader_list(reader, "relations", relations, read_relation, &target))
    return NULL;
  op_plan *plan = MICA_NEW(reader->arena, op_plan, 1);
  plan_steps(reader->arena, plan, fields);
  plan->relations = target.uses;
  plan->relation_count = target.count;
  plan->has_relations = target.count || kind->def.relate;
  plan->is_plain = !fields[FIELD_OPERAND].varying && !fields[FIELD_RESULT].varying && !fields[FIELD_REGION].count &&
                   !fields[FIELD_SUCCESSOR].count;
  plan->uniform_bound = find_uniform_bound(plan, fields);
  return plan;
}

// What can be inferred

// No constraint or relation says how many results a variadic field has.
static bool mark(bool *const known[2], const field *target) {
  if (target->role > FIELD_RESULT || known[target->role][target->index] ||
      (target->role == FIELD_RESULT && target->arity != ARITY_ONE))
    return false;
  known[target->role][target->index] = true;
  return true;
}

static bool mark_by_constraints(const op_plan *plan, bool *const known[2]) {
  uint32_t variables = 0;
  for (const plan_step *step = plan->steps; step != plan->end; step++)
    if (step->role == FIELD_ATTR ? step->field->arity == ARITY_ONE : known[step->role][step->field->index])
      variables |= constraint_binds(step->constraint);
  bool has_marked = false;
  for (const plan_step *step = plan->steps; step != plan->end; step++)
    has_marked |=
        step->role != FIELD_ATTR && constraint_can_build(step->constraint, variables) && mark(known, step->field);
  return has_marked;
}

// Hopeful, since a relation may give only a shape or only an element. What stays unknown is reported for each op.
static bool mark_by_relation(const relation_use *use, bool *const known[2]) {
  bool has_source = false, has_marked = false;
  for (size_t i = use->rule->has_result; i < use->field_count; i++)
    has_source |= use->fields[i]->role != FIELD_ATTR && known[use->fields[i]->role][use->fields[i]->index];
  for (size_t i = 0; has_source && i < (use->rule->has_result ? 1 : use->field_count); i++)
    has_marked |= mark(known, use->fields[i]);
  return has_marked;
}

void op_kind_mark_inferable(const mica_op_kind *kind, bool *const known[2]) {
  const op_plan *plan = kind->plan;
  const size_t results = kind->fields[FIELD_RESULT].count;
  if (kind->def.infer_results && !memchr(known[FIELD_RESULT], true, results))
    memset(known[FIELD_RESULT], true, results);
  for (const plan_step *step = plan->steps; kind->def.relate && step != plan->end; step++)
    mark(known, step->field);
  for (bool has_marked = true; has_marked;) {
    has_marked = mark_by_constraints(plan, known);
    for (size_t i = 0; i < plan->relation_count; i++)
      has_marked |= mark_by_relation(&plan->relations[i], known);
  }
}

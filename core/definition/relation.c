// Narrowing the types of one op by all its rules. Verifying, inferring and the solver each start it differently.
#include "attr/types.h"
#include "context/missing.h"
#include "definition/fields.h"
#include "definition/misspelling.h"
#include "definition/plan.h"

#include <mica/lattice.h>

#include <string.h>

// A hook that keeps changing its mind is cut off.
enum { ROUND_LIMIT = 1000 };

mica_relation relation_of_op(const mica_op *op, const mica_type **types, type_clash *clash) {
  const field_list *fields = op->kind->fields;
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const size_t operands = op_operand_count(op), total = operands + op_result_count(op);
  const mica_attr **properties = arena_take(scratch, fields[FIELD_ATTR].count * sizeof *properties);
  for (size_t i = 0; i < fields[FIELD_ATTR].count; i++)
    properties[i] = op_slot(op, i);
  mica_relation relation = {.kind = op->kind, .properties = properties, .types = types, .clash = clash};
  relation.types = types ? types : arena_take(scratch, total * sizeof *types);
  for (size_t i = 0; !types && i < total; i++)
    relation.types[i] = (i < operands ? op_operand(op, i) : op_result(op, i - operands))->type;
  for (field_role role = FIELD_OPERAND; role <= FIELD_RESULT; role++) {
    mica_range *ranges = arena_take(scratch, fields[role].count * sizeof *ranges);
    for (size_t i = 0; i < fields[role].count; i++) {
      ranges[i] = op_field_range(op, &fields[role].items[i]);
      ranges[i].start += role == FIELD_RESULT ? operands : 0;
    }
    relation.ranges[role] = ranges;
  }
  return relation;
}

static const field *field_at(const mica_relation *relation, size_t position) {
  for (field_role role = FIELD_OPERAND; role <= FIELD_RESULT; role++)
    for (size_t i = 0; i < relation->kind->fields[role].count; i++)
      if (position - relation->ranges[role][i].start < relation->ranges[role][i].count)
        return &relation->kind->fields[role].items[i];
  return NULL;
}

bool relation_update(mica_relation *relation, size_t position, const mica_type *narrowed, const mica_type *wanted) {
  if (!narrowed) {
    *relation->clash = (type_clash){.field = field_at(relation, position), .position = position, .wanted = wanted};
    return false;
  }
  relation->has_changed |= narrowed != relation->types[position];
  relation->types[position] = narrowed;
  return true;
}

bool relation_apply(mica_relation *relation) {
  const op_plan *plan = relation->kind->plan;
  for (const relation_use *use = plan->relations; use != plan->relations + plan->relation_count; use++)
    if (!use->rule->apply(relation, use)) {
      relation->clash->rule = use->text;
      return false;
    }
  *relation->clash = (type_clash){0};
  return !relation->kind->def.relate || (relation->kind->def.relate(relation) && !relation->clash->missing);
}

static bool apply_step(mica_relation *relation, const plan_step *step, bindings *bound) {
  if (step->role == FIELD_ATTR) {
    constraint_bind(step->constraint, relation->properties[step->position], bound);
    return true;
  }
  const mica_range range = relation->ranges[step->role][step->field->index];
  for (size_t i = range.start; i < range.start + range.count; i++) {
    const mica_type *narrowed = constraint_narrow(step->constraint, relation->types[i], bound);
    if (!relation_update(relation, i, narrowed, narrowed ? NULL : constraint_build(step->constraint, bound))) {
      relation->clash->rule = step->constraint->text;
      return false;
    }
  }
  return true;
}

bool relation_solve(mica_relation *relation) {
  const op_plan *plan = relation->kind->plan;
  bindings bound = {0};
  relation->has_changed = true;
  for (size_t round = 0; plan && relation->has_changed && round < ROUND_LIMIT; round++) {
    const bindings before = bound;
    relation->has_changed = false;
    for (const plan_step *step = plan->steps; step != plan->end; step++)
      if (!apply_step(relation, step, &bound))
        return false;
    if (!relation_apply(relation))
      return false;
    relation->has_changed |= memcmp(&before, &bound, sizeof bound) != 0;
  }
  return true;
}

bool op_narrow_types(const mica_op *op, const mica_type **types, type_clash *clash) {
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  mica_relation relation = relation_of_op(op, types, clash);
  const bool holds = relation_solve(&relation);
  arena_rewind(scratch, mark);
  return holds;
}

// Telling of a clash

void field_describe(mica_diagnostic *error, const field *holder, size_t index) {
  MICA_APPEND(error, "{} '{}'", field_role_name(holder->role), holder->name);
  if (holder->arity >= ARITY_MANY)
    MICA_APPEND(error, " #{}", index);
}

void relation_explain(const mica_relation *relation, mica_diagnostic *error) {
  const type_clash *clash = relation->clash;
  if (clash->missing) {
    MICA_APPEND(error, "has a relation on value #{} of '{}', which it lacks", clash->position, clash->missing);
    return;
  }
  if (clash->reason) {
    mica_diagnostic_append(error, clash->reason, clash->arguments, clash->argument_count);
    return;
  }
  if (!clash->field) {
    MICA_APPEND(error, "has operands, results and attributes that do not go together");
    return;
  }
  const field *holder = clash->field;
  MICA_APPEND(error, "has {} for its ", relation->types[clash->position]);
  field_describe(error, holder, clash->position - relation->ranges[holder->role][holder->index].start);
  if (clash->wanted)
    MICA_APPEND(error, ", which must be {}", clash->wanted);
  if (clash->rule.size && !(clash->wanted && constraint_only_type(holder->constraint)))
    MICA_APPEND(error, clash->wanted ? " by the rule '{}'" : ", which breaks the rule '{}'", clash->rule);
}

mica_diagnostic *type_clash_describe(const mica_op *op, const mica_type *const *types, const type_clash *clash) {
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  type_clash copy = *clash;
  const mica_relation relation = relation_of_op(op, (const mica_type **)types, &copy);
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "");
  relation_explain(&relation, error);
  arena_rewind(scratch, mark);
  return error;
}

// For hooks

mica_context *mica_relation_context(const mica_relation *relation) {
  return relation->kind->context;
}

void *mica_relation_user_data(const mica_relation *relation) {
  return relation->kind->def.user_data;
}

const mica_attr *mica_relation_attr(const mica_relation *relation, const char *name) {
  WARN_IF_NULL(relation->kind->context, name);
  const field *found = field_list_find(&relation->kind->fields[FIELD_ATTR], mica_str_from(name));
  if (!found && UNLIKELY(relation->kind->context->checks_handles))
    misspelling_check_attr(relation->kind, name, MICA_LOC_UNKNOWN, __func__);
  return found ? relation->properties[found->index] : NULL;
}

static void note_missing(const mica_relation *relation, const char *name, size_t index) {
  const mica_attr *kept = mica_attr_string(relation->kind->context, mica_str_from(name));
  if (!relation->clash->missing)
    *relation->clash = (type_clash){.missing = attr_str(kept).data, .position = index};
}

static mica_range find_range(const mica_relation *relation, const char *name, size_t index) {
  const field *found = op_kind_field(relation->kind, name);
  if (found && found->role <= FIELD_RESULT)
    return relation->ranges[found->role][found->index];
  note_missing(relation, name, index);
  return (mica_range){0};
}

static bool find_position(const mica_relation *relation, const char *name, size_t index, size_t *position) {
  const mica_range range = find_range(relation, name, index);
  *position = range.start + index;
  if (index >= range.count)
    note_missing(relation, name, index);
  return index < range.count;
}

size_t mica_relation_count(const mica_relation *relation, const char *name) {
  WARN_IF_NULL(relation->kind->context, name);
  return find_range(relation, name, 0).count;
}

const mica_type *mica_relation_type(const mica_relation *relation, const char *name, size_t index) {
  WARN_IF_NULL(relation->kind->context, name);
  size_t position;
  return find_position(relation, name, index, &position)
             ? relation->types[position]
             : mica_type_variable(relation->kind->context, (mica_str){0}, "any");
}

bool mica_relation_narrow(mica_relation *relation, const char *name, size_t index, const mica_type *type) {
  WARN_IF_NULL(relation->kind->context, name);
  size_t position;
  return find_position(relation, name, index, &position) && !relation->clash->missing &&
         relation_update(relation, position, type ? mica_type_meet(relation->types[position], type) : NULL, type);
}

bool mica_relation_add_result(mica_relation *relation, const char *name, const mica_type *type) {
  WARN_IF_NULL(relation->kind->context, name);
  const field *holder = field_list_find(&relation->kind->fields[FIELD_RESULT], mica_str_from(name));
  if (!relation->added)
    return MICA_RELATION_ERROR(relation, "adds a result in a hook other than .infer_results");
  if (!holder)
    return MICA_RELATION_ERROR(relation, "has no result '{}', which its .infer_results hook names", name);
  if (!type)
    return MICA_RELATION_ERROR(relation, "has no type for its result '{}'", name);
  mica_list_push(relation->added[holder->index], type);
  return true;
}

// The message is told after the scratch arena has been rewound, so it is kept in the lasting one.
bool mica_relation_refuse(mica_relation *relation, const char *format, const mica_part *arguments, size_t count) {
  if (!GIVEN_ARRAY(relation->kind->context, arguments, count))
    return false;
  WARN_IF_NULL(relation->kind->context, format);
  mica_arena *arena = mica_context_arena(relation->kind->context);
  mica_part *kept = MICA_NEW(arena, mica_part, count);
  for (size_t i = 0; i < count; i++)
    kept[i] = arguments[i].kind == MICA_PART_TEXT ? mica_part_str(mica_arena_copy(arena, arguments[i].as.text))
                                                  : arguments[i];
  relation->clash->reason = mica_arena_copy(arena, mica_str_from(format)).data;
  relation->clash->arguments = kept;
  relation->clash->argument_count = count;
  return false;
}

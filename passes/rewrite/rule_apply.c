// Matching a rule's left side against an op, and building its right side.
#include "rewrite/rule.h"

#include "definition/constraint.h"

#include <mica/builder.h>

#include <string.h>

size_t constant_readings(const mica_attr *constant, int64_t readings[2]) {
  if (!mica_attr_get_int(constant, &readings[0]))
    return 0;
  const uint32_t width = readings[0] < 0 ? mica_type_width(mica_type_scalar(mica_attr_type(constant))) : 0;
  if (!width || width >= 64)
    return 1;
  readings[1] = (int64_t)((uint64_t)readings[0] & (((uint64_t)1 << width) - 1));
  return 2;
}

// Matching

static bool match_datum(mica_rewriter *rewriter, const datum *wanted, const mica_attr *attr) {
  int64_t readings[2];
  switch (wanted->kind) {
  case DATUM_VARIABLE: {
    binding *bound = &rewriter->bindings[wanted->variable];
    bound->attr = bound->attr ? bound->attr : attr;
    return attr && bound->attr == attr;
  }
  case DATUM_INT:
    for (size_t i = constant_readings(attr, readings); i--;)
      if (readings[i] == wanted->integer)
        return true;
    return false;
  case DATUM_FLOAT:
    return mica_attr_type(attr) && attr == mica_attr_float(mica_attr_type(attr), wanted->real);
  case DATUM_ATTR:
    return attr == wanted->attr;
  default:
    return attr;
  }
}

static const mica_type *binding_type(const binding *bound) {
  return bound->value                     ? bound->value->type
         : mica_attr_as_type(bound->attr) ? as_type(bound->attr)
                                          : mica_attr_type(bound->attr);
}

// The type after the term's colon, or NULL.
static const mica_type *stated_type(const mica_rewriter *rewriter, const term *typed) {
  return typed->type_variable == NO_VARIABLE ? typed->type : binding_type(&rewriter->bindings[typed->type_variable]);
}

static bool match_op(mica_rewriter *rewriter, const term *wanted, const mica_op *op);

static bool match_constant(mica_rewriter *rewriter, const term *wanted, mica_value *value) {
  const mica_attr *constant = value_constant(value);
  if (!constant || mica_attr_is_poison(constant))
    return mica_rewriter_decline(rewriter, "an operand is not constant");
  if (!match_datum(rewriter, &wanted->constant, constant))
    return mica_rewriter_decline(rewriter, "a constant has another value");
  if (wanted->constant.kind == DATUM_VARIABLE)
    rewriter->bindings[wanted->constant.variable].value = value;
  return true;
}

static bool bind_value(mica_rewriter *rewriter, const term *wanted, mica_value *value) {
  if (stated_type(rewriter, wanted) && stated_type(rewriter, wanted) != value->type)
    return mica_rewriter_decline(rewriter, "a value has another type");
  if (wanted->variable == NO_VARIABLE)
    return true;
  binding *bound = &rewriter->bindings[wanted->variable];
  bound->value = bound->value ? bound->value : value;
  return bound->value == value || mica_rewriter_decline(rewriter, "a repeated variable meets two different values");
}

static bool match_value(mica_rewriter *rewriter, const term *wanted, mica_value *value) {
  const mica_op *definer = value_op(value);
  if (wanted->kind == TERM_OP && (!definer || definer->kind != wanted->op || op_result_count(definer) != 1))
    return mica_rewriter_decline(rewriter, "an operand is not the result of the op that the rule names");
  return (wanted->kind != TERM_OP || match_op(rewriter, wanted, definer)) &&
         (wanted->kind != TERM_CONSTANT || match_constant(rewriter, wanted, value)) &&
         bind_value(rewriter, wanted, value);
}

static bool match_op(mica_rewriter *rewriter, const term *wanted, const mica_op *op) {
  if (op_operand_count(op) != wanted->operand_count)
    return mica_rewriter_decline(rewriter, "an op has another number of operands");
  const mica_use *use = op_uses(op);
  for (const term *operand = wanted->operands; operand; operand = operand->next)
    if (!match_value(rewriter, operand, use++->value))
      return false;
  for (const attr_term *attr = wanted->attrs; attr; attr = attr->next)
    if (!match_datum(rewriter, &attr->value, op_slot(op, attr->property->index)))
      return mica_rewriter_decline(rewriter, "an attribute is missing or has another value");
  return true;
}

// Building

typedef struct construction {
  mica_rewriter *rewriter;
  const mica_op *root;
} construction;

// NULL if a number does not suit the type, or the guard left a variable unbound.
static const mica_attr *datum_attr(const construction *work, const datum *source, const mica_type *type) {
  if (source->kind == DATUM_VARIABLE)
    return work->rewriter->bindings[source->variable].attr;
  if (source->kind == DATUM_ATTR)
    return source->attr;
  return !type                       ? NULL
         : source->kind == DATUM_INT ? mica_attr_int(type, source->integer)
                                     : mica_attr_float(type, source->real);
}

static bool is_untyped_number(const term *operand) {
  return operand->kind == TERM_CONSTANT &&
         (operand->constant.kind == DATUM_INT || operand->constant.kind == DATUM_FLOAT);
}

// The type for a plain number as an operand: the only one that the table admits, or that of another operand which the
// table describes alike, or else `fallback`.
static const mica_type *number_type(const term *op, size_t index, mica_value *const *operands,
                                    const mica_type *fallback) {
  const field_list *fields = &op->op->fields[FIELD_OPERAND];
  if (fields->varying || !fields->count)
    return fallback;
  const constraint *wanted = fields->items[index].constraint;
  if (constraint_only_type(wanted))
    return constraint_only_type(wanted);
  for (size_t i = 0; i < op->operand_count; i++)
    if (operands[i] && mica_str_equal(constraint_text(fields->items[i].constraint), constraint_text(wanted)))
      return operands[i]->type;
  return fallback;
}

static mica_value *build_value(const construction *work, const term *source, const mica_type *expected);

static mica_value **build_operands(const construction *work, const term *op) {
  mica_value **operands = MICA_SCRATCH(op_context(work->root), mica_value *, op->operand_count);
  const mica_type *fallback = op_result_count(work->root) ? op_result(work->root, 0)->type : NULL;
  for (int builds_numbers = 0; builds_numbers < 2; builds_numbers++) {
    size_t i = 0;
    for (const term *operand = op->operands; operand; operand = operand->next, i++)
      if (is_untyped_number(operand) == builds_numbers)
        operands[i] = build_value(work, operand, builds_numbers ? number_type(op, i, operands, fallback) : NULL);
  }
  return operands;
}

// With no `types`, they are inferred.
static mica_op_spec describe_op(const construction *work, const term *op, const mica_type *const *types,
                                size_t type_count) {
  mica_named_attr *attrs = MICA_SCRATCH(op_context(work->root), mica_named_attr, op->op->fields[FIELD_ATTR].count);
  size_t attr_count = 0;
  for (const attr_term *attr = op->attrs; attr; attr = attr->next)
    attrs[attr_count++] =
        (mica_named_attr){attr->property->name, datum_attr(work, &attr->value, type_count ? types[0] : NULL)};
  return *MICA_SPEC(NULL, .kind = op->op, .operands = build_operands(work, op), .operand_count = op->operand_count,
                    .result_types = types, .result_count = type_count, .attrs = attrs, .attr_count = attr_count);
}

// An operand is folded at once. If that were left to the driver, which takes the newest op first, a rule could match
// its own unfolded output for ever.
static mica_value *build_value(const construction *work, const term *source, const mica_type *expected) {
  const mica_type *stated = stated_type(work->rewriter, source), *type = stated ? stated : expected;
  if (source->kind == TERM_OP) {
    const mica_op_spec spec = describe_op(work, source, &type, type ? 1 : 0);
    return (expected ? mica_builder_build_value : mica_builder_build_or_fold)(work->rewriter->builder, &spec);
  }
  const binding *bound = source->kind == TERM_VALUE ? &work->rewriter->bindings[source->variable] : NULL;
  if (bound && bound->value)
    return bound->value;
  const mica_attr *constant = bound ? bound->attr : datum_attr(work, &source->constant, type);
  return mica_builder_constant(work->rewriter->builder, work->root->kind->dialect, constant,
                               mica_attr_type(constant) ? mica_attr_type(constant) : type);
}

// The values that replace the root's results, or NULL.
static mica_value **build_replacements(const construction *work, const rule *self) {
  const size_t count = op_result_count(work->root);
  if (count != 1 && self->replacement_count == 1 && self->replacements->kind == TERM_OP) {
    const mica_op_spec spec =
        describe_op(work, self->replacements, mica_value_types(mica_op_results(work->root), count), count);
    const mica_op *op = mica_builder_build(work->rewriter->builder, &spec);
    return op && op_result_count(op) == count ? mica_op_results(op) : NULL;
  }
  if (count != self->replacement_count)
    return NULL;
  mica_value **values = MICA_SCRATCH(op_context(work->root), mica_value *, count);
  size_t i = 0;
  for (const term *source = self->replacements; source; source = source->next, i++) {
    const mica_type *type = op_result(work->root, i)->type;
    values[i] = build_value(work, source, type);
    if (!values[i] || values[i]->type != type || value_op(values[i]) == work->root)
      return NULL;
  }
  return values;
}

static bool replace(const rule *self, mica_op *op, mica_rewriter *rewriter) {
  const mica_op *previous = op->previous;
  mica_value **values = build_replacements(&(construction){rewriter, op}, self);
  if (values) {
    mica_op_replace(op, values, op_result_count(op));
    return true;
  }
  while (op->previous != previous && !mica_op_is_used(op->previous))
    mica_op_erase(op->previous);
  return mica_rewriter_decline(rewriter, "the right side cannot be made with the types of the results");
}

bool rule_apply(const rule *self, mica_op *op, mica_rewriter *rewriter) {
  memset(rewriter->bindings, 0, self->variable_count * sizeof(binding));
  if (!match_op(rewriter, self->match, op) ||
      (op_result_count(op) && !bind_value(rewriter, self->match, op_result(op, 0))))
    return false;
  if (rewriter->current->def.guard && !rewriter->current->def.guard(op, rewriter))
    return rewriter->reason ? false : mica_rewriter_decline(rewriter, "its guard refused");
  return replace(self, op, rewriter);
}

// For guards

static binding *binding_named(const mica_rewriter *rewriter, const char *name) {
  const rule *self = rewriter->current->rule;
  name += *name == '$';
  for (size_t i = 0; self && i < self->variable_count; i++)
    if (*self->variables[i].data == *name && strcmp(self->variables[i].data, name) == 0)
      return (binding *)&rewriter->bindings[i];
  return NULL;
}

mica_value *mica_rewriter_value(const mica_rewriter *rewriter, const char *name) {
  const binding *bound = binding_named(rewriter, name);
  return bound ? bound->value : NULL;
}

const mica_attr *mica_rewriter_attr(const mica_rewriter *rewriter, const char *name) {
  const binding *bound = binding_named(rewriter, name);
  return !bound ? NULL : bound->attr ? bound->attr : value_constant(bound->value);
}

bool mica_rewriter_bind(mica_rewriter *rewriter, const char *name, const mica_attr *attr) {
  binding *bound = binding_named(rewriter, name);
  if (bound && attr)
    *bound = (binding){.attr = attr};
  return bound && attr;
}

// Matching a rule's left side against an op.
#include "context/missing.h"
#include "ir/misuse.h"
#include "rewrite/rule.h"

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

const mica_type *term_stated_type(const mica_rewriter *rewriter, const term *typed) {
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
  if (term_stated_type(rewriter, wanted) && term_stated_type(rewriter, wanted) != value->type)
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

bool rule_apply(const rule *self, mica_op *op, mica_rewriter *rewriter) {
  memset(rewriter->bindings, 0, self->variable_count * sizeof(binding));
  if (!match_op(rewriter, self->match, op) ||
      (op_result_count(op) && !bind_value(rewriter, self->match, op_result(op, 0))))
    return false;
  if (rewriter->current->def.guard && !rewriter->current->def.guard(op, rewriter))
    return rewriter->reason ? false : mica_rewriter_decline(rewriter, "its guard refused");
  return rule_replace(self, op, rewriter);
}

// For guards

static binding *binding_named(const mica_rewriter *rewriter, const char *name, const char *call) {
  const rule *self = rewriter->current->rule;
  name += *name == '$';
  for (size_t i = 0; self && i < self->variable_count; i++)
    if (*self->variables[i].data == *name && strcmp(self->variables[i].data, name) == 0)
      return (binding *)&rewriter->bindings[i];
  misuse_report(call, mica_builder_context(rewriter->builder), MICA_LOC_UNKNOWN,
                MICA_MESSAGE("was given '${}', which the rule lacks", name));
  return NULL;
}

mica_value *mica_rewriter_value(const mica_rewriter *rewriter, const char *name) {
  if (!GIVEN(mica_builder_context(rewriter->builder), name))
    return NULL;
  const binding *bound = binding_named(rewriter, name, __func__);
  return bound ? bound->value : NULL;
}

const mica_attr *mica_rewriter_attr(const mica_rewriter *rewriter, const char *name) {
  if (!GIVEN(mica_builder_context(rewriter->builder), name))
    return NULL;
  const binding *bound = binding_named(rewriter, name, __func__);
  return !bound ? NULL : bound->attr ? bound->attr : value_constant(bound->value);
}

bool mica_rewriter_bind(mica_rewriter *rewriter, const char *name, const mica_attr *attr) {
  if (!GIVEN(mica_builder_context(rewriter->builder), name))
    return false;
  binding *bound = binding_named(rewriter, name, __func__);
  if (bound && attr)
    *bound = (binding){.attr = attr};
  return bound && attr;
}

// Building a rule's right side. A rule seldom says all that must hold of the types, so each new op is checked, and if
// one is not valid the rule takes back what it made and declines.
#include "rewrite/rule.h"

#include "definition/constraint.h"
#include "verify/late.h"

#include <mica/builder.h>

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

static bool is_valid(const mica_op *op) {
  late_memory memory = {0};
  const bool holds = op_verify_table(op) && (!op->kind->def.verify || op->kind->def.verify(op)) &&
                     (!late_may_apply(op) || late_check(&memory, op));
  late_forget(&memory);
  return holds;
}

// With no `types`, they are inferred. NULL if the op would not be valid.
static mica_op *build_op(const construction *work, const term *source, const mica_type *const *types,
                         size_t type_count) {
  mica_named_attr *attrs = MICA_SCRATCH(op_context(work->root), mica_named_attr, source->op->fields[FIELD_ATTR].count);
  size_t attr_count = 0;
  for (const attr_term *attr = source->attrs; attr; attr = attr->next)
    attrs[attr_count++] =
        (mica_named_attr){attr->property->name, datum_attr(work, &attr->value, type_count ? types[0] : NULL)};
  mica_op *op = MICA_BUILD(work->rewriter->builder, NULL, .kind = source->op, .operands = build_operands(work, source),
                           .operand_count = source->operand_count, .result_types = types, .result_count = type_count,
                           .attrs = attrs, .attr_count = attr_count);
  return op && is_valid(op) ? op : NULL;
}

// An operand is folded at once. If that were left to the driver, which takes the newest op first, a rule could match
// its own unfolded output for ever.
static mica_value *fold_operand(const construction *work, mica_op *op) {
  mica_folded folded;
  if (mica_op_fold(op, &folded) != MICA_FOLDED)
    return op_result(op, 0);
  if (folded.constant)
    folded.value =
        mica_builder_constant(work->rewriter->builder, op->kind->dialect, folded.constant, op_result(op, 0)->type);
  if (!folded.value)
    return op_result(op, 0);
  mica_op_erase(op);
  return folded.value;
}

// `expected` is NULL for an operand, unless that is a plain number.
static mica_value *build_value(const construction *work, const term *source, const mica_type *expected) {
  const mica_type *stated = term_stated_type(work->rewriter, source), *type = stated ? stated : expected;
  if (source->kind == TERM_OP) {
    mica_op *op = build_op(work, source, &type, type ? 1 : 0);
    return !op || op_result_count(op) != 1 ? NULL : expected ? op_result(op, 0) : fold_operand(work, op);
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
    const mica_op *op = build_op(work, self->replacements, mica_value_types(mica_op_results(work->root), count), count);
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

bool rule_replace(const rule *self, mica_op *op, mica_rewriter *rewriter) {
  const mica_op *previous = op->previous;
  mica_capture *complaints = mica_capture_begin(op_context(op));
  mica_value **values = build_replacements(&(construction){rewriter, op}, self);
  mica_capture_end(complaints, values);
  if (values) {
    mica_op_replace(op, values, op_result_count(op));
    return true;
  }
  while (op->previous != previous && !mica_op_is_used(op->previous))
    mica_op_erase(op->previous);
  return mica_rewriter_decline(rewriter, "the right side would not be valid with these types");
}

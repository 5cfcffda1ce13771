// What the built-in traits promise of an op by itself. Rules that span ops, such as isolation, are in core/verify.
#include "attr/types.h"
#include "definition/plan.h"
#include "definition/trait.h"

#include <mica/lattice.h>

#include <string.h>

static bool is_mapped(const mica_type *type) {
  return type_kind(type) == MICA_TYPE_VECTOR || type_kind(type) == MICA_TYPE_TENSOR;
}

static const mica_type *value_type_at(const mica_op *op, size_t position) {
  const size_t operands = op_operand_count(op);
  return (position < operands ? op_operand(op, position) : op_result(op, position - operands))->type;
}

static bool check_same_extent(const mica_op *op, const mica_type *a, const mica_type *b) {
  return a == b || !is_mapped(a) || !is_mapped(b) || (type_kind(a) == type_kind(b) && mica_type_shapes_agree(a, b)) ||
         MICA_OP_ERROR(op, "works on each element, so {} and {} must have the same kind and shape", a, b);
}

// Shapes with dynamic sizes may each agree with a third and not with each other, so each meets the most exact so far.
bool op_check_elementwise(const mica_op *op) {
  const size_t operands = op_operand_count(op), total = operands + op_result_count(op);
  const mica_type *model = NULL;
  for (size_t i = 0; i < total; i++) {
    const mica_type *type = value_type_at(op, i);
    if (i >= operands && !model)
      return MICA_OP_ERROR(op, "works on each element, so with scalar operands its results must be scalars");
    if (i >= operands && !is_mapped(type))
      return MICA_OP_ERROR(op, "works on each element, so its result must have the shape of {}", model);
    if (!is_mapped(type) || type == model)
      continue;
    if (model && !check_same_extent(op, model, type))
      return false;
    const bool is_merged = model && type_kind(type) == MICA_TYPE_TENSOR;
    const mica_type *merged =
        is_merged ? mica_type_meet(model, mica_type_with_scalar(type, type_element(model))) : NULL;
    model = merged ? merged : type;
  }
  return total > operands || MICA_OP_ERROR(op, "works on each element of {}, so it needs a result", model);
}

static bool check_parent(const mica_op *op, const char *const *names) {
  const mica_op *parent = op_parent(op);
  for (const char *const *name = names; parent && *name; name++)
    if (strcmp(parent->kind->name.data, *name) == 0)
      return true;
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "must be directly inside ");
  for (const char *const *name = names; *name; name++)
    MICA_APPEND(error, "{}'{}'", name == names ? "" : name[1] ? ", " : " or ", *name);
  return mica_diagnostic_emit(error);
}

static bool check_terminator(const mica_op *op, const mica_block *block) {
  const char *wanted = op->kind->implicit_terminator;
  if (block->last && strcmp(block->last->kind->name.data, wanted) == 0)
    return true;
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "needs '{}' at the end of each region", wanted);
  if (block->last)
    MICA_APPEND(error, ", not '{}'", block->last->kind->name);
  return mica_diagnostic_emit(error);
}

static bool check_wrapped(const mica_op *op, const mica_block *block) {
  const mica_op *inner = block->first, *terminator = block->last;
  if (inner == terminator)
    return true;
  if (inner->next != terminator)
    return MICA_OP_ERROR(op, "can hold only one op before its terminator");
  bool is_passed_on = op_operand_count(terminator) == op_result_count(inner);
  for (size_t i = 0; is_passed_on && i < op_result_count(inner); i++)
    is_passed_on = op_operand(terminator, i) == op_result(inner, i);
  return is_passed_on || MICA_OP_ERROR(op, "must yield the results of the op inside it, and nothing else");
}

static bool check_region(const mica_op *op, size_t index) {
  const mica_block *entry = op_regions(op)[index].first;
  if (op_has(op, MICA_TRAIT_SYMBOL_TABLE) && (!entry || entry->next))
    return MICA_OP_ERROR(op, "is a symbol table, so it needs exactly one block");
  if (!entry)
    return true;
  if (entry->next && op->kind->traits & (TRAIT_BIT(NO_TERMINATOR) | TRAIT_BIT(IMPLICIT_TERMINATOR)))
    return MICA_OP_ERROR(op, "needs at most one block in region #{}", index);
  if (entry->argument_count && op_has(op, MICA_TRAIT_NO_REGION_ARGUMENTS))
    return MICA_OP_ERROR(op, "takes no arguments in region #{}", index);
  return (!op->kind->implicit_terminator || check_terminator(op, entry)) &&
         (!op_has(op, MICA_TRAIT_WRAPPER) || check_wrapped(op, entry));
}

// A function that has a linkage says by that where it may be defined.
static bool has_public_declarations(const mica_op *function) {
  return op_kind_field(function->kind, "linkage") || *mica_op_trait_arguments(function, MICA_TRAIT_FUNCTION);
}

static bool check_symbol(const mica_op *op) {
  if (!mica_op_attr(op, "sym_name"))
    return true;
  const mica_attr *visibility = mica_op_attr(op, "sym_visibility");
  const mica_str word = mica_attr_string_value(visibility);
  const bool is_public = !visibility || mica_str_is(word, "public");
  if (!is_public && !mica_str_is(word, "private") && !mica_str_is(word, "nested"))
    return MICA_OP_ERROR(op, "has the visibility {}, which must be \"public\", \"private\" or \"nested\"", visibility);
  if (is_public && op_has(op, MICA_TRAIT_FUNCTION) && !op_regions(op)->first && !has_public_declarations(op))
    return MICA_OP_ERROR(op, "has no body, so it cannot be public; mark it 'private'");
  const mica_op *parent = op_parent(op);
  return !parent || op_has(parent, MICA_TRAIT_SYMBOL_TABLE) || op_has(parent, MICA_TRAIT_UNREGISTERED) ||
         MICA_OP_ERROR(op, "is a symbol, so it must be directly inside a symbol table, which '{}' is not",
                       parent->kind->name);
}

// `what` is "argument" or "result".
static bool check_signature_attrs(const mica_op *op, const char *name, const char *what, size_t count) {
  const mica_attr *all = mica_op_attr(op, name);
  if (all && mica_attr_child_count(all) != count)
    return MICA_OP_ERROR(op, "has {} {}s, but {} dictionaries in '{}'", count, what, mica_attr_child_count(all), name);
  for (size_t i = 0; all && i < count; i++)
    for (size_t j = 0; j < mica_dictionary_count(mica_attr_child(all, i)); j++) {
      const mica_str key = attr_str(mica_dictionary_name(mica_attr_child(all, i), j));
      if (!memchr(key.data, '.', key.size))
        return MICA_OP_ERROR(op, "has the attribute '{}' on {} #{}, where names need a dialect's prefix", key, what, i);
    }
  return true;
}

static bool check_function(const mica_op *op) {
  const mica_type *type = mica_op_function_type(op);
  if (mica_type_kind_of(type) != MICA_TYPE_FUNCTION)
    return MICA_OP_ERROR(op, "needs a function type in 'function_type'");
  const size_t count = mica_type_input_count(type);
  if (!check_signature_attrs(op, "arg_attrs", "argument", count) ||
      !check_signature_attrs(op, "res_attrs", "result", mica_type_result_count(type)))
    return false;
  const mica_block *entry = op_regions(op)->first;
  if (entry && entry->argument_count != count)
    return MICA_OP_ERROR(op, "has {} arguments in its type, but {} in its first block", count, entry->argument_count);
  for (size_t i = 0; entry && i < count; i++)
    if (entry->arguments[i]->value.type != mica_type_inputs(type)[i])
      return MICA_OP_ERROR(op, "has {} for argument #{} in its type, but {} in its first block",
                           mica_type_inputs(type)[i], i, entry->arguments[i]->value.type);
  return true;
}

bool op_check_traits(const mica_op *op) {
  for (size_t i = 0; i < op_region_count(op); i++)
    if (!check_region(op, i))
      return false;
  if ((op_has(op, MICA_TRAIT_SYMBOL) && !check_symbol(op)) || (op_has(op, MICA_TRAIT_FUNCTION) && !check_function(op)))
    return false;
  for (const trait_use *use = op->kind->trait_uses; use; use = use->next)
    if (use->trait == MICA_TRAIT_PARENT ? !check_parent(op, use->arguments)
                                        : use->def.verify && !use->def.verify(op, use->arguments, use->def.user_data))
      return false;
  return true;
}

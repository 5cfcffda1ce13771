// The builtin dialect's ops, and the predicates that every table may use. Its types and attributes are in core/attr.
#include "definition/registry.h"
#include "ir/layout.h"

#include <string.h>

static bool verify_module(const mica_op *op) {
  const mica_attr *attrs = op_discardable(op);
  for (size_t i = 0; i < mica_dictionary_count(attrs); i++) {
    const mica_str name = attr_str(mica_dictionary_name(attrs, i));
    if (!memchr(name.data, '.', name.size))
      return MICA_OP_ERROR(op, "has the attribute '{}', but the names of a module's attributes need a dialect's prefix",
                           name);
  }
  return true;
}

static bool verify_cast(const mica_op *op) {
  return op_result_count(op) || MICA_OP_ERROR(op, "needs at least one result");
}

// Folds `op` to the operands of `source`, if they have the types of its results.
static bool fold_to_operands(const mica_op *op, const mica_op *source, mica_fold *fold) {
  const size_t count = op_result_count(op);
  if (!count || op_operand_count(source) != count)
    return false;
  for (size_t i = 0; i < count; i++)
    if (op_operand(source, i)->type != op_result(op, i)->type)
      return false;
  for (size_t i = 0; i < count; i++)
    mica_fold_to_value(fold, op_operand(source, i));
  return true;
}

// The cast all of whose results, in order, are this one's operands, or NULL.
static const mica_op *feeding_cast(const mica_op *op) {
  const mica_op *source = op_operand_count(op) ? value_op(op_operand(op, 0)) : NULL;
  if (!source || source->kind != op->kind || op_result_count(source) != op_operand_count(op))
    return NULL;
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (op_operand(op, i) != op_result(source, i))
      return NULL;
  return source;
}

static bool fold_cast(const mica_op *op, mica_fold *fold) {
  return fold_to_operands(op, op, fold) || (feeding_cast(op) && fold_to_operands(op, feeding_cast(op), fold));
}

static const mica_op_def ops[] = {
    {MICA_OP("builtin.module", "Holds a whole program, or a part with symbols of its own."),
     .attributes = "sym_name?: symbol_name, sym_visibility?: string", .regions = "body: block",
     .traits = "isolated, graph, no_terminator, no_region_arguments, symbol, symbol_table, default_dialect(builtin)",
     .format = "($sym_name^)? attr-dict-with-keyword $body", .verify = verify_module},
    {MICA_OP("builtin.unrealized_conversion_cast",
             "Stands for a change of types that a conversion has yet to resolve."),
     .operands = "inputs*: any", .results = "outputs*: any", .traits = "pure",
     .format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict", .verify = verify_cast, .fold = fold_cast},
    {0},
};

static bool is_ranked(const mica_attr *attr, void *user_data) {
  (void)user_data;
  const mica_type *type = mica_attr_as_type(attr);
  return mica_type_is_shaped(type) && mica_type_rank(type) != MICA_UNRANKED;
}

static bool is_static(const mica_attr *attr, void *user_data) {
  if (!is_ranked(attr, user_data))
    return false;
  for (size_t i = 0; i < mica_type_rank(as_type(attr)); i++)
    if (mica_type_shape(as_type(attr))[i] == MICA_DYNAMIC)
      return false;
  return true;
}

static bool is_unranked(const mica_attr *attr, void *user_data) {
  return mica_type_is_shaped(mica_attr_as_type(attr)) && !is_ranked(attr, user_data);
}

static bool is_scalable(const mica_attr *attr, void *user_data) {
  (void)user_data;
  const mica_type *type = mica_attr_as_type(attr);
  for (size_t i = 0; mica_type_kind_of(type) == MICA_TYPE_VECTOR && i < mica_type_rank(type); i++)
    if (mica_type_is_scalable(type, i))
      return true;
  return false;
}

static bool is_fixed_length(const mica_attr *attr, void *user_data) {
  return mica_type_kind_of(mica_attr_as_type(attr)) == MICA_TYPE_VECTOR && !is_scalable(attr, user_data);
}

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("ranked", "a shaped type with a rank"), .holds = is_ranked},
    {MICA_PREDICATE("static", "a shaped type with a static shape"), .holds = is_static},
    {MICA_PREDICATE("unranked", "a shaped type with no rank"), .holds = is_unranked},
    {MICA_PREDICATE("scalable", "a vector with a scalable dimension"), .holds = is_scalable},
    {MICA_PREDICATE("fixed_length", "a vector with no scalable dimension"), .holds = is_fixed_length},
    {0},
};

const mica_dialect_def *builtin_dialect(void) {
  static const mica_dialect_def def = {MICA_DIALECT("builtin", "Modules, and the casts that join converted code."),
                                       .parses_in_parallel = true, .rewrites_in_parallel = true, .ops = ops,
                                       .predicates = predicates};
  return &def;
}

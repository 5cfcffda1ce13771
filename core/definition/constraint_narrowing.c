// Constraints as steps of the solver: each makes a type with unknowns more exact, and its variables with it.
#include "attr/types.h"
#include "definition/constraint_tree.h"
#include "definition/schema.h"
#include "lattice/lattice.h"

#include <string.h>

static const mica_type *unknown_under(const mica_type *like, const char *bound) {
  return mica_type_variable(mica_type_context(like), (mica_str){0}, bound);
}

static const mica_type *meet(const mica_type *a, const mica_type *b) {
  return a && b ? mica_type_meet(a, b) : NULL;
}

static const mica_type *with_element(const mica_type *type, const mica_type *element) {
  if (!element || element == type_element(type))
    return element ? type : NULL;
  return type_is_shaped(type) ? mica_type_with_scalar(type, element) : mica_type_complex(element);
}

static const mica_type *narrow_element(const constraint *wanted, const mica_type *type, bindings *bound) {
  return with_element(type, constraint_narrow(wanted, type_element(type), bound));
}

static const mica_type *narrow_container(const constraint *wanted, const mica_type *type, bindings *bound) {
  const char *id = wanted->node->id;
  if (type_is_unknown(type) && strcmp(id, "tensor") == 0)
    type = meet(type, mica_type_tensor(unknown_under(type, "any"), NULL, MICA_UNRANKED, NULL));
  else if (type_is_unknown(type))
    type = meet(type, unknown_under(type, id));
  return mica_type_element(type) ? narrow_element(wanted->inner, type, bound) : type;
}

static const mica_type *narrow_variable(const constraint *wanted, const mica_type *type, bindings *bound) {
  const mica_type **binding = &bound->types[wanted->variable];
  type = constraint_narrow(wanted->inner, *binding ? meet(type, *binding) : type, bound);
  *binding = type ? type : *binding;
  return type;
}

// Only an alternative that is the last one left says anything.
static const mica_type *narrow_either(const constraint *wanted, const mica_type *type, bindings *bound) {
  bindings first = *bound, second = *bound;
  const mica_type *a = constraint_narrow(wanted->inner, type, &first);
  const mica_type *b = constraint_narrow(wanted->other, type, &second);
  if (a && b)
    return type;
  if (a || b)
    *bound = a ? first : second;
  return a ? a : b;
}

static const mica_type *narrow_element_of(const constraint *wanted, const mica_type *type, bindings *bound) {
  const mica_type **model = &bound->types[wanted->other->variable];
  if (!*model || type_is_unknown(*model))
    return type;
  if (!mica_type_element(*model))
    return meet(type, *model);
  type = meet(type, type_element(*model));
  *model = type ? with_element(*model, type) : *model;
  return type;
}

static const mica_type *narrow_shape_of(const constraint *wanted, const mica_type *type, bindings *bound) {
  const mica_type **model = &bound->types[wanted->other->variable];
  const bool is_model_known = *model && !type_is_unknown(*model);
  if (is_model_known && type_is_shaped(*model))
    type = meet(type, with_element(*model, unknown_under(type, "any")));
  if (!type || !type_is_shaped(type))
    return is_model_known || !type || !type_is_unknown(type) ? constraint_narrow(wanted->inner, type, bound) : type;
  const mica_type *reshaped = with_element(type, unknown_under(type, "any"));
  reshaped = *model ? meet(*model, reshaped) : reshaped;
  *model = reshaped ? reshaped : *model;
  return reshaped ? narrow_element(wanted->inner, type, bound) : NULL;
}

static const mica_type *narrow_like(const constraint *wanted, const mica_type *type, bindings *bound) {
  if (type_kind(type) == MICA_TYPE_VECTOR || type_kind(type) == MICA_TYPE_TENSOR)
    return narrow_element(wanted->inner, type, bound);
  return type_is_unknown(type) ? type : constraint_narrow(wanted->inner, type, bound);
}

static const mica_type *narrow_leaf(const constraint *wanted, const mica_type *type) {
  if (!(as_attr(type)->contents & CONTENT_UNKNOWN) || wanted->form == FORM_PREDICATE)
    return type;
  const mica_type *only = constraint_only_type(wanted);
  if (only)
    return meet(type, only);
  return meet(type, unknown_under(type, wanted->form == FORM_NODE ? wanted->node->id : wanted->schema->class.node->id));
}

static const mica_type *narrow_instance(const constraint *wanted, const mica_type *type, bindings *bound) {
  if (!wanted->inner)
    return narrow_leaf(wanted, type);
  if (!type_is_unknown(type))
    return constraint_narrow(wanted->inner, first_parameter(as_attr(type)), bound) ? type : NULL;
  const mica_type *built = constraint_build(wanted, bound);
  return built ? meet(type, built) : narrow_leaf(wanted, type);
}

const mica_type *constraint_narrow(const constraint *wanted, const mica_type *type, bindings *bound) {
  if (!constraint_admits(wanted, as_attr(type)))
    return NULL;
  switch (wanted->form) {
  case FORM_EITHER:
    return narrow_either(wanted, type, bound);
  case FORM_BOTH:
    return constraint_narrow(wanted->other, constraint_narrow(wanted->inner, type, bound), bound);
  case FORM_CONTAINER:
    return narrow_container(wanted, type, bound);
  case FORM_LIKE:
    return narrow_like(wanted, type, bound);
  case FORM_VARIABLE:
    return narrow_variable(wanted, type, bound);
  case FORM_ELEMENT_OF:
    return narrow_element_of(wanted, type, bound);
  case FORM_SHAPE_OF:
    return narrow_shape_of(wanted, type, bound);
  case FORM_SCHEMA:
    return narrow_instance(wanted, type, bound);
  default:
    return narrow_leaf(wanted, type);
  }
}

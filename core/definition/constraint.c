// What a constraint admits, and what follows from it for a table's type variables.
#include "attr/types.h"
#include "definition/constraint_tree.h"
#include "definition/schema.h"
#include "lattice/lattice.h"

#include <mica/elements.h>

#include <string.h>

// An unknown may yet become anything under its bound.
static bool is_under(const mica_attr *attr, const lattice_entry *bound) {
  if (attr->kind != MICA_ATTR_TYPE)
    return false;
  const lattice_entry *entry = lattice_entry_of(as_type(attr));
  return lattice_is_under(entry, bound) || (attr->contents & CONTENT_UNKNOWN && lattice_is_under(bound, entry));
}

static bool could_be(const mica_attr *attr, const mica_type *type) {
  return attr == as_attr(type) || (type_kind(as_type(attr)) == MICA_TYPE_VARIABLE &&
                                   is_under(attr, lattice_entry_of(type)) && type_is_unknown(as_type(attr)));
}

static bool is_instance(const attr_schema *schema, const mica_attr *attr) {
  if (schema->integer_type)
    return attr->kind == MICA_ATTR_INTEGER && mica_attr_type(attr) == schema->integer_type &&
           enum_has_value(schema, *(const uint64_t *)attr_bytes(attr));
  return attr->class == &schema->class ||
         (schema->kind == SCHEMA_TYPE && type_is_unknown(as_type(attr)) && is_under(attr, schema->class.node));
}

static bool parameter_matches(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  if (!wanted->inner || type_is_unknown(as_type(attr)))
    return true;
  return first_parameter(attr) && constraint_matches(wanted->inner, as_attr(first_parameter(attr)), bound);
}

// Nothing is known of the element of a variable such as `T: tensor`.
static bool container_matches(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  if (!is_under(attr, wanted->node))
    return false;
  const mica_type *element = mica_type_element(as_type(attr));
  if (element)
    return constraint_matches(wanted->inner, as_attr(element), bound);
  return type_is_unknown(as_type(attr)) || (wanted->inner->form == FORM_NODE && !wanted->inner->node->depth);
}

static const mica_attr *like_element(const mica_attr *attr) {
  const bool is_container = attr->type_kind == MICA_TYPE_VECTOR || attr->type_kind == MICA_TYPE_TENSOR;
  return is_container ? attr->children[SHAPED_ELEMENT] : attr;
}

static const mica_attr *scalar_of(const mica_attr *attr) {
  return as_attr(mica_type_scalar(as_type(attr)));
}

// What `element(T)` is: that of a shaped or complex type, and any other type itself.
static const mica_type *element_or_self(const mica_type *type) {
  const mica_type *element = mica_type_element(type);
  return element ? element : type;
}

static const mica_type *binding_of(const constraint *variable, const bindings *bound) {
  return bound ? bound->types[variable->variable] : NULL;
}

static bool variable_matches(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  if (binding_of(wanted, bound))
    return attr == as_attr(binding_of(wanted, bound));
  if (!constraint_matches(wanted->inner, attr, bound))
    return false;
  if (bound)
    bound->types[wanted->variable] = as_type(attr);
  return true;
}

static bool shape_matches(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  const mica_type *model = binding_of(wanted->other, bound), *type = as_type(attr);
  if (type_is_unknown(type))
    return true;
  if (!constraint_matches(wanted->inner, scalar_of(attr), bound))
    return false;
  if (!model || !type_is_shaped(model) || !type_is_shaped(type))
    return !model || type_is_shaped(model) == type_is_shaped(type);
  const mica_attr *other = as_attr(model);
  bool is_same = attr->class == other->class && mica_str_equal(attr_str(attr), attr_str(other));
  for (size_t i = 0; is_same && i < attr->child_count; i++)
    is_same = i == attr->class->element || attr->children[i] == other->children[i];
  return is_same;
}

static bool either_matches(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  if (!bound || !wanted->inner->variables)
    return constraint_admits(wanted->inner, attr) || constraint_matches(wanted->other, attr, bound);
  const bindings before = *bound;
  if (constraint_matches(wanted->inner, attr, bound))
    return true;
  *bound = before;
  return constraint_matches(wanted->other, attr, bound);
}

const mica_type *constrained_type(const constraint *wanted, const mica_attr *attr) {
  if (wanted->sort == SORT_TYPE)
    return mica_attr_as_type(attr);
  return wanted->sort == SORT_DENSE_ARRAY ? mica_elements_type(attr) : mica_attr_type(attr);
}

static bool kind_matches(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  if (!(wanted->kinds >> attr->kind & 1))
    return false;
  const mica_type *type = wanted->inner ? constrained_type(wanted, attr) : NULL;
  return !wanted->inner || (type && constraint_matches(wanted->inner, as_attr(type), bound));
}

static bool array_matches(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  bool matches = attr->kind == MICA_ATTR_ARRAY;
  for (size_t i = 0; matches && i < attr->child_count; i++)
    matches = constraint_matches(wanted->inner, attr->children[i], bound);
  return matches;
}

static bool are_dimensions(const mica_attr *attr) {
  bool are_sizes = attr->kind == MICA_ATTR_DENSE_ARRAY && mica_type_is_int(mica_elements_type(attr), 64);
  const int64_t *sizes = attr_bytes(attr);
  for (size_t i = 0; are_sizes && i < attr->size / sizeof *sizes; i++)
    are_sizes = sizes[i] >= 0 || sizes[i] == MICA_DYNAMIC;
  return are_sizes;
}

static bool evaluate(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  switch ((constraint_form)wanted->form) {
  case FORM_ANY:
    break;
  case FORM_EITHER:
    return either_matches(wanted, attr, bound);
  case FORM_BOTH:
    return constraint_matches(wanted->inner, attr, bound) && constraint_matches(wanted->other, attr, bound);
  case FORM_PREDICATE:
    return attr->contents & CONTENT_UNKNOWN || !wanted->predicate->holds ||
           wanted->predicate->holds(attr, wanted->predicate->user_data);
  case FORM_SCHEMA:
    return is_instance(wanted->schema, attr) && parameter_matches(wanted, attr, bound);
  case FORM_NODE:
    return is_under(attr, wanted->node);
  case FORM_EXACT:
    return could_be(attr, wanted->type);
  case FORM_CONTAINER:
    return container_matches(wanted, attr, bound);
  case FORM_LIKE:
    return type_is_unknown(as_type(attr)) || constraint_matches(wanted->inner, like_element(attr), bound);
  case FORM_VARIABLE:
    return variable_matches(wanted, attr, bound);
  case FORM_ELEMENT_OF:
    return !binding_of(wanted->other, bound) || as_type(attr) == element_or_self(binding_of(wanted->other, bound));
  case FORM_SHAPE_OF:
    return shape_matches(wanted, attr, bound);
  case FORM_KIND:
    return kind_matches(wanted, attr, bound);
  case FORM_ARRAY:
    return array_matches(wanted, attr, bound);
  case FORM_FLAT_SYMBOL:
    return attr->kind == MICA_ATTR_SYMBOL_REF && attr->child_count == 1;
  case FORM_DIMENSIONS:
    return are_dimensions(attr);
  }
  return true;
}

bool constraint_admits(const constraint *wanted, const mica_attr *attr) {
  if (!attr || constraint_has_admitted(wanted, attr))
    return attr != NULL;
  if (!evaluate(wanted, attr, NULL))
    return false;
  // The first one keeps its slot. To write again and again to what all threads read would cost more than to evaluate.
  const mica_attr *_Atomic *slot = &((constraint *)wanted)->admitted[attr->hash % ADMITTED_SLOTS];
  if (!atomic_load_explicit(slot, memory_order_relaxed))
    atomic_store_explicit(slot, attr, memory_order_relaxed);
  return true;
}

bool constraint_matches(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  return wanted->variables && bound ? evaluate(wanted, attr, bound) : constraint_admits(wanted, attr);
}

// Variables

void constraint_bind(const constraint *wanted, const mica_attr *attr, bindings *bound) {
  if (!attr || !wanted->variables)
    return;
  if (wanted->form == FORM_VARIABLE && !binding_of(wanted, bound))
    bound->types[wanted->variable] = as_type(attr);
  if (wanted->form == FORM_BOTH)
    constraint_bind(wanted->other, attr, bound);
  if (wanted->form == FORM_VARIABLE || wanted->form == FORM_BOTH)
    constraint_bind(wanted->inner, attr, bound);
  else if (wanted->form == FORM_CONTAINER || wanted->form == FORM_SHAPE_OF)
    constraint_bind(wanted->inner, as_attr(element_or_self(as_type(attr))), bound);
  else if (wanted->form == FORM_SCHEMA)
    constraint_bind(wanted->inner, as_attr(first_parameter(attr)), bound);
  else if (wanted->form == FORM_LIKE)
    constraint_bind(wanted->inner, like_element(attr), bound);
  else if (wanted->form == FORM_KIND)
    constraint_bind(wanted->inner, as_attr(constrained_type(wanted, attr)), bound);
}

uint32_t constraint_binds(const constraint *wanted) {
  if (!wanted->variables || wanted->form == FORM_EITHER || wanted->form == FORM_ELEMENT_OF ||
      wanted->form == FORM_ARRAY)
    return 0;
  const uint32_t own = wanted->form == FORM_VARIABLE ? 1U << wanted->variable : 0;
  return own | constraint_binds(wanted->inner) | (wanted->form == FORM_BOTH ? constraint_binds(wanted->other) : 0);
}

static bool is_complex(const constraint *container) {
  return strcmp(container->node->id, "complex") == 0;
}

static bool is_lone_type(const attr_schema *schema) {
  return schema->kind == SCHEMA_TYPE && !schema->def.parameters;
}

static bool has_one_parameter(const constraint *instance) {
  return instance->inner && instance->schema->parameters.count == 1;
}

static const mica_type *build_instance(const constraint *wanted, const bindings *bound) {
  const mica_attr *parameter = has_one_parameter(wanted) ? as_attr(constraint_build(wanted->inner, bound)) : NULL;
  if (!parameter && !is_lone_type(wanted->schema))
    return NULL;
  if (parameter && (parameter->contents & CONTENT_UNKNOWN ||
                    !constraint_admits(wanted->schema->parameters.items->constraint, parameter)))
    return NULL;
  return as_type(schema_instance(wanted->schema, &parameter, parameter != NULL, MICA_LOC_UNKNOWN));
}

const mica_type *constraint_build(const constraint *wanted, const bindings *bound) {
  const mica_type *type = NULL;
  switch (wanted->form) {
  case FORM_VARIABLE:
    type = binding_of(wanted, bound);
    return type ? type : constraint_build(wanted->inner, bound);
  case FORM_BOTH:
    type = constraint_build(wanted->inner, bound);
    return type ? type : constraint_build(wanted->other, bound);
  case FORM_ELEMENT_OF:
    return element_or_self(constraint_build(wanted->other, bound));
  case FORM_SHAPE_OF:
    type = constraint_build(wanted->other, bound);
    return type ? mica_type_with_scalar(type, constraint_build(wanted->inner, bound)) : NULL;
  case FORM_CONTAINER:
    return is_complex(wanted) ? mica_type_complex(constraint_build(wanted->inner, bound)) : NULL;
  case FORM_SCHEMA:
    return build_instance(wanted, bound);
  default:
    return wanted->type;
  }
}

bool constraint_can_build(const constraint *wanted, uint32_t variables) {
  switch (wanted->form) {
  case FORM_VARIABLE:
    return variables >> wanted->variable & 1 || constraint_can_build(wanted->inner, variables);
  case FORM_BOTH:
    return constraint_can_build(wanted->inner, variables) || constraint_can_build(wanted->other, variables);
  case FORM_ELEMENT_OF:
    return constraint_can_build(wanted->other, variables);
  case FORM_SHAPE_OF:
    return constraint_can_build(wanted->other, variables) && constraint_can_build(wanted->inner, variables);
  case FORM_CONTAINER:
    return is_complex(wanted) && constraint_can_build(wanted->inner, variables);
  case FORM_SCHEMA:
    return is_lone_type(wanted->schema) ||
           (has_one_parameter(wanted) && constraint_can_build(wanted->inner, variables));
  default:
    return wanted->type != NULL;
  }
}

// For formats

mica_str constraint_text(const constraint *wanted) {
  return wanted->text;
}

const mica_type *constraint_only_type(const constraint *wanted) {
  return constraint_build(wanted, NULL);
}

bool constraint_is_unbounded(const constraint *wanted) {
  if (wanted->form == FORM_VARIABLE || (wanted->form == FORM_KIND && wanted->sort == SORT_TYPE))
    return constraint_is_unbounded(wanted->inner);
  return wanted->form == FORM_ANY || (wanted->form == FORM_NODE && !wanted->node->depth);
}

const constraint *constraint_of_item(const field *attribute) {
  return attribute->arity == ARITY_MANY ? attribute->constraint->inner : attribute->constraint;
}

static constraint_summary summarize_schema(const attr_schema *schema) {
  static const attr_sort sorts[] = {[SCHEMA_TYPE] = SORT_TYPE, [SCHEMA_ATTR] = SORT_DIALECT, [SCHEMA_ENUM] = SORT_ENUM};
  return (constraint_summary){.sort = sorts[schema->kind], .schema = schema};
}

static constraint_summary summarize_pair(const constraint *wanted) {
  const constraint_summary a = constraint_summarize(wanted->inner), b = constraint_summarize(wanted->other);
  if (wanted->form == FORM_BOTH)
    return a.sort == SORT_OTHER || (b.schema && !a.schema) ? b : a;
  const bool is_shared = a.sort == b.sort && a.sort != SORT_ENUM && a.sort != SORT_DIALECT;
  return (constraint_summary){.sort = is_shared ? a.sort : SORT_OTHER, .type = a.type == b.type ? a.type : NULL};
}

constraint_summary constraint_summarize(const constraint *wanted) {
  switch (wanted->form) {
  case FORM_ANY:
  case FORM_PREDICATE:
    return (constraint_summary){.sort = SORT_OTHER};
  case FORM_EITHER:
  case FORM_BOTH:
    return summarize_pair(wanted);
  case FORM_SCHEMA:
    return summarize_schema(wanted->schema);
  case FORM_VARIABLE:
    return constraint_summarize(wanted->inner);
  case FORM_ARRAY:
    return (constraint_summary){.sort = SORT_ARRAY, .element = wanted->inner};
  case FORM_FLAT_SYMBOL:
    return (constraint_summary){.sort = SORT_SYMBOL_REF};
  case FORM_DIMENSIONS:
    return (constraint_summary){.sort = SORT_DIMENSIONS};
  case FORM_KIND:
    if (wanted->sort == SORT_TYPE)
      return (constraint_summary){.sort = SORT_TYPE, .schema = constraint_summarize(wanted->inner).schema};
    return (constraint_summary){.sort = wanted->sort,
                                .type = wanted->inner ? constraint_only_type(wanted->inner) : NULL};
  default:
    return (constraint_summary){.sort = SORT_TYPE};
  }
}

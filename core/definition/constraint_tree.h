// The inside of a constraint, and matching one while type variables get their types.
#ifndef MICA_DEFINITION_CONSTRAINT_TREE_H
#define MICA_DEFINITION_CONSTRAINT_TREE_H

#include "attr/storage.h"
#include "definition/constraint.h"

typedef enum constraint_form {
  FORM_ANY,       // Any attribute.
  FORM_EITHER,    // `inner | other`
  FORM_BOTH,      // `inner & other`
  FORM_PREDICATE, // `@predicate`
  FORM_SCHEMA,    // An instance of `schema`, whose first parameter, if `inner` is set, is such a type.

  FORM_NODE,       // A type under `node`.
  FORM_EXACT,      // `type`
  FORM_CONTAINER,  // A type under `node` whose element is `inner`.
  FORM_LIKE,       // `like<inner>`
  FORM_VARIABLE,   // `variable`, with the bound `inner`.
  FORM_ELEMENT_OF, // `element(other)`
  FORM_SHAPE_OF,   // `shape(other, inner)`

  FORM_KIND,  // An attribute of one of `kinds`, whose type, if `inner` is set, is that.
  FORM_ARRAY, // `array<inner>`
  FORM_FLAT_SYMBOL,
  FORM_DIMENSIONS,
} constraint_form;

enum { ADMITTED_SLOTS = 8 };

struct constraint {
  uint8_t form;       // A `constraint_form`.
  uint8_t sort;       // An `attr_sort`.
  uint8_t variable;   // An index into the bindings.
  uint16_t variables; // A bit for each that it mentions.
  uint32_t kinds;     // A bit for each `mica_attr_kind`.
  const constraint *inner, *other;
  union {
    const struct lattice_entry *node;
    const mica_predicate_def *predicate;
    const struct attr_schema *schema;
  };
  const mica_type *type; // The only one that it admits, if there is such.
  mica_str text;
  // Some that it has admitted, by hash. Programs use few types, so this settles nearly every check.
  const mica_attr *_Atomic admitted[ADMITTED_SLOTS];
};

// The type of each variable, or NULL while it has none.
typedef struct bindings {
  const mica_type *types[VARIABLE_LIMIT];
} bindings;

static inline bool constraint_has_admitted(const constraint *wanted, const mica_attr *attr) {
  return atomic_load_explicit(&((constraint *)wanted)->admitted[attr->hash % ADMITTED_SLOTS], memory_order_relaxed) ==
         attr;
}

// The first parameter of a dialect's type, if that is a type.
static inline const mica_type *first_parameter(const mica_attr *attr) {
  return attr->type_kind == MICA_TYPE_DIALECT && attr->child_count ? mica_attr_as_type(attr->children[0]) : NULL;
}

// Like `constraint_admits`, but a variable must have its type in `bound`, and gets one if it has none.
bool constraint_matches(const constraint *wanted, const mica_attr *attr, bindings *bound);
// The type that a FORM_KIND constraint looks at: an attribute's own, a dense array's element, or a type itself.
const mica_type *constrained_type(const constraint *wanted, const mica_attr *attr);

// Gives the variables that have no type the one that they have in `attr`, whether it fits their bounds or not.
void constraint_bind(const constraint *wanted, const mica_attr *attr, bindings *bound);
// The variables to which that gives a type, if the attribute is admitted.
uint32_t constraint_binds(const constraint *wanted);
// The one type that a constraint admits with these bindings, or NULL.
const mica_type *constraint_build(const constraint *wanted, const bindings *bound);
// Whether that finds one when these variables have types.
bool constraint_can_build(const constraint *wanted, uint32_t variables);

// Narrows a type that may hold unknowns by a constraint, and the variables by the type. NULL if they clash.
const mica_type *constraint_narrow(const constraint *wanted, const mica_type *type, bindings *bound);

#endif

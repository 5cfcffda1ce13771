// What an op's table says, as Mica has read it: for bindings, editors and generators of ops, which know no dialect.
// All that these calls return lasts as long as the context. mica/dialect.h finds a kind by name.
#ifndef MICA_KIND_H
#define MICA_KIND_H

#include <mica/interfaces.h>

// The name of one of a dialect's ops, in the order of its tables, or NULL past the end. It compiles no table.
MICA_API const char *mica_dialect_op_name(const mica_dialect *dialect, size_t index);

// Traits

// The name of one of a kind's traits, for `mica_trait_get`, or NULL past the end. They include those that are implied
// or attached, and `pure` is listed as the two that it stands for.
MICA_API const char *mica_op_kind_trait_name(const mica_op_kind *kind, size_t index);
// The trait's arguments in the table, of which there may be none, ending with NULL. NULL if the kind lacks the trait.
MICA_API const char *const *mica_op_kind_trait_arguments(const mica_op_kind *kind, mica_trait trait);

// Fields

typedef struct mica_field mica_field;

typedef enum mica_field_role {
  MICA_FIELD_OPERAND,
  MICA_FIELD_RESULT,
  MICA_FIELD_ATTR,
  MICA_FIELD_REGION,
  MICA_FIELD_SUCCESSOR,
} mica_field_role;

typedef enum mica_field_arity {
  MICA_ARITY_ONE,      // name
  MICA_ARITY_OPTIONAL, // name?
  MICA_ARITY_MANY,     // name*, and the operands of an index list
  MICA_ARITY_GROUPS,   // name**(sizes)
} mica_field_arity;

// One of a kind's fields in a role, in the order of its table, or NULL past the end. The attributes include those that
// the table only implies, such as `sym_name` and `operandSegmentSizes`. An unregistered op has no fields.
MICA_API const mica_field *mica_op_kind_field(const mica_op_kind *kind, mica_field_role role, size_t index);
// The field of this name in any role, or NULL.
MICA_API const mica_field *mica_op_kind_find_field(const mica_op_kind *kind, const char *name);
// The field that goes with another of this kind: the attribute with the sizes of its groups or with the entries of its
// index list, or the operands that a successor is passed. NULL if there is none.
MICA_API const mica_field *mica_op_kind_linked_field(const mica_op_kind *kind, const mica_field *field);

// What the table calls a field, which of its lists has it, and how many values it takes.
MICA_API const char *mica_field_name(const mica_field *field);
MICA_API mica_field_role mica_field_role_of(const mica_field *field);
MICA_API mica_field_arity mica_field_arity_of(const mica_field *field);
// The constraint as the table spells it, such as "vector<i1>", "T" or "optional_block". It is empty for a successor.
MICA_API mica_str mica_field_constraint(const mica_field *field);
// The value after an attribute's `=`, or NULL.
MICA_API const mica_attr *mica_field_default(const mica_field *field);
// Whether an attribute, or a type given as `mica_type_as_attr`, satisfies the constraint. It reports nothing. A type
// variable counts only for its bound: whether fields agree with each other is for the verifier to say. False for NULL,
// and for a region or successor.
MICA_API bool mica_field_admits(const mica_field *field, const mica_attr *attr);

#endif

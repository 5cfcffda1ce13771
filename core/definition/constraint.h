// What a table asks of a type or an attribute, compiled to a tree. docs/tables.md gives the language.
#ifndef MICA_DEFINITION_CONSTRAINT_H
#define MICA_DEFINITION_CONSTRAINT_H

#include "definition/op_kind.h"

typedef struct constraint constraint;

// How many type variables a table may have.
enum { VARIABLE_LIMIT = 8 };

// Whether an attribute, or a type as one, satisfies a constraint. A variable such as `T` counts only for its bound.
bool constraint_admits(const constraint *wanted, const mica_attr *attr);
// The constraint as its table spells it.
mica_str constraint_text(const constraint *wanted);
// The one type that the constraint of an operand or result admits, or NULL if it admits several.
const mica_type *constraint_only_type(const constraint *wanted);

// What the attributes that a constraint admits have in common, as far as their syntax goes.
typedef enum attr_sort {
  SORT_OTHER,
  SORT_UNIT,
  SORT_STRING,
  SORT_SYMBOL_NAME, // `symbol_name`: a string that is written `@name`. A string field called `sym_name` is one.
  SORT_KEYWORD,     // `keyword`: a string that needs no quotes if it is one word.
  SORT_SYMBOL_REF,
  SORT_TYPE,        // `type<C>`, or the constraint of an operand or result. `schema` is set if C is a `!dialect.type`.
  SORT_NUMBER,      // An integer, float or boolean. `type` is set if it can have only one.
  SORT_ENUM,        // Of `schema`, whether it is stored as an integer or not.
  SORT_DIALECT,     // Of `schema`.
  SORT_DENSE_ARRAY, // `type` is set if its elements can have only one.
  SORT_DIMENSIONS,  // `dimensions`: a dense array of sizes, which is written `4x?x`.
  SORT_ARRAY,       // `element` is set if the elements are constrained.
  SORT_DICTIONARY,
} attr_sort;

typedef struct constraint_summary {
  attr_sort sort;
  const mica_type *type;
  const struct attr_schema *schema; // It may still be compiling, if types hold each other.
  const constraint *element;
} constraint_summary;

constraint_summary constraint_summarize(const constraint *wanted);
// Whether it admits every attribute, or every type.
bool constraint_is_unbounded(const constraint *wanted);
// The constraint of an attribute field or, if that is a list, of each of its items.
const constraint *constraint_of_item(const field *attribute);

// `known` has an array for FIELD_OPERAND and one for FIELD_RESULT, which say of each field whether its types are given.
// Marks as well the fields whose types `op_sketch_infer` can find from those and the op's attributes.
void op_kind_mark_inferable(const mica_op_kind *kind, bool *const known[2]);

#endif

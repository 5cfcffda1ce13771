// What is worked out once for a kind of op, so that checking and inferring the types of each op is quick.
#ifndef MICA_DEFINITION_PLAN_H
#define MICA_DEFINITION_PLAN_H

#include "definition/constraint_tree.h"
#include "definition/reader.h"
#include "definition/relation.h"
#include "ir/layout.h"

// The check of one operand, result or attribute field.
typedef struct plan_step {
  const constraint *constraint;
  const field *field;
  field_role role;
  int32_t position; // Of its one value, or its slot. NO_FIELD if that depends on the op.
} plan_step;

typedef struct relation_use {
  const struct relation_rule *rule;
  mica_str text;
  const field *const *fields;
  size_t field_count;
} relation_use;

typedef struct relation_rule {
  const char *name;
  bool (*apply)(mica_relation *relation, const relation_use *use);
  bool has_result; // Its first field follows from the others, and not they from it.
} relation_rule;

typedef struct op_plan {
  // Those that give variables their types come before those that only use them.
  const plan_step *steps, *end;
  const relation_use *relations;
  uint32_t relation_count;
  bool has_relations; // Or a `relate` hook.
  bool is_plain;      // It has so many operands and results, and no regions or successors.
  // Set for a plain op whose operands and one result are all one variable, with this bound, and that has no other rule.
  const constraint *uniform_bound;
} op_plan;

// Plans a kind whose fields are complete, and reads its `.relations`. NULL after a diagnostic.
const op_plan *plan_compile(table_reader *reader, const mica_op_kind *kind);
// The part of `op_verify_table` that looks at no type. Returns false after a diagnostic.
bool op_check_counts(const mica_op *op);
// The built-in relations, ending with one that has no name.
const relation_rule *relation_rules(void);

// The types of one op, made or not, while its rules narrow them.
struct mica_relation {
  const mica_op_kind *kind;
  const mica_attr *const *properties;
  const mica_type **types;     // Operands, then results.
  const mica_range *ranges[2]; // Of each operand and result field, in `types`.
  bool is_exact;               // It has no unknowns and is being verified, so "the same type" is one pointer.
  bool has_changed;
  type_clash *clash;
  mica_list **added; // While an `infer_results` hook runs: the types that it gives each result field.
};

// Describes an op whose counts fit its table, in the scratch arena. With NULL `types` it starts from the op's own.
mica_relation relation_of_op(const mica_op *op, const mica_type **types, type_clash *clash);
// Applies the table's relations and hook once.
bool relation_apply(mica_relation *relation);
// Applies those and the constraints until nothing changes.
bool relation_solve(mica_relation *relation);
// Stores a narrowed type. Given NULL it notes a clash, in which the value should have been `wanted`, and fails.
bool relation_update(mica_relation *relation, size_t position, const mica_type *narrowed, const mica_type *wanted);
// Adds the description of the relation's clash to an error.
void relation_explain(const mica_relation *relation, mica_diagnostic *error);
// Adds "operand 'name'", or for a field with several values "operand 'name' #index".
void field_describe(mica_diagnostic *error, const field *holder, size_t index);

static inline size_t op_count_of(const mica_op *op, field_role role) {
  if (role == FIELD_OPERAND || role == FIELD_RESULT)
    return role == FIELD_OPERAND ? op_operand_count(op) : op_result_count(op);
  return role == FIELD_REGION ? op_region_count(op) : op_successor_count(op);
}

static inline const mica_type *op_type_at(const mica_op *op, field_role role, size_t index) {
  return (role == FIELD_OPERAND ? op_operand(op, index) : op_result(op, index))->type;
}

// The attribute with the lengths of a role's fields, or NO_FIELD.
static inline int32_t kind_segments(const mica_op_kind *kind, field_role role) {
  return role == FIELD_OPERAND ? kind->operand_segments : role == FIELD_RESULT ? kind->result_segments : NO_FIELD;
}

typedef struct size_list {
  const int32_t *items;
  size_t count;
} size_list;

// The numbers of an `array<i32>`, and none for any other attribute.
static inline size_list size_list_of(const mica_attr *attr) {
  if (!attr || attr->kind != MICA_ATTR_DENSE_ARRAY || !mica_type_is_int(as_type(attr->children[0]), 32))
    return (size_list){0};
  return (size_list){attr_bytes(attr), attr->size / sizeof(int32_t)};
}

#endif

// An op on its way from a record to a table.
#ifndef MICA_TABLEGEN_OP_H
#define MICA_TABLEGEN_OP_H

#include "importer.h"

#include <mica/kind.h>

// What is known of the one type that some fields share.
typedef struct shared_type {
  const term *bound;
  const char *variable; // NULL while nothing needs to name it.
  uint32_t uses;        // A bit for each variable in its bound.
} shared_type;

typedef struct op_field {
  const char *name;
  mica_field_role role;
  const char *mark;      // What follows the name of an operand or result: `?`, `*` and so on.
  const record *wrapper; // As the op lists it, which may add effects to `source`.
  const record *source;
  const term *constraint;
  shared_type *type;
} op_field;

typedef struct op_draft {
  importer *job;
  const record *def;
  table *made;
  MICA_VECTOR(op_field) * fields;
  const record_list *ods_traits; // With lists flattened.
  string_list *traits, *relations;
  MICA_VECTOR(shared_type *) * variables;
  bool has_single_blocks;
  const char *inferring_hook; // What would give the types that its format may leave out, if C++ gives them.
} op_draft;

static inline bool is_value(const op_field *field) {
  return field->role != MICA_FIELD_ATTR;
}

// ops.c

op_field *find_field(const op_draft *op, const char *name);

// traits.c

// Its C++ name with nothing around it: `IsTerminator`, `HasParent<FuncOp>`.
const char *trait_name(const op_draft *op, const record *trait);
bool has_ods_trait(const op_draft *op, const char *name);
// The spelling of the `function` trait that would suit the op.
const char *function_trait(const op_draft *op);
void import_traits(op_draft *op);
// Comes after the relations, which may tie its attribute to its result.
void import_constant(const op_draft *op);
// Only for an op with a syntax, since MLIR heeds it only in one.
void import_default_dialect(const op_draft *op);

// relations.c

bool is_relation(const op_draft *op, const record *trait);
void import_relations(op_draft *op);

// formats.c

// The op's format as Mica needs it, which may turn operands into index lists.
const char *rewrite_format(const op_draft *op);
// Whether it is written in a syntax of its own before any hook is.
bool has_syntax(const op_draft *op, const char *format);
void set_op_syntax(const op_draft *op, const char *format);

#endif

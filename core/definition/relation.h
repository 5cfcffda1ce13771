// What ties an op's types together: its constraints, its variables, its relations and its `relate` hook.
#ifndef MICA_DEFINITION_RELATION_H
#define MICA_DEFINITION_RELATION_H

#include "definition/op_kind.h"

#include <mica/diagnostic.h>

// Why an op's types cannot be narrowed.
typedef struct type_clash {
  mica_str rule;           // As the table spells it: "T", "broadcast(result, lhs, rhs)".
  const field *field;      // Where it failed, or NULL if a hook failed without saying where.
  size_t position;         // The index in `types` of the value there.
  const mica_type *wanted; // What the rule needs that value to be, or NULL if it is no one type.
  const char *missing;     // If not NULL, a hook asked for value `position` of this field, which the op lacks.
  const char *reason;      // If not NULL, a hook's own message, with these arguments.
  const mica_part *arguments;
  size_t argument_count;
} type_clash;

// One step of the solver. `types` has what is known of the op's operands and then of its results, none of it NULL, and
// is narrowed in place until no rule of the op adds to it. Returns false, with no diagnostic, if a rule cannot hold.
// The op's counts must fit its table. Uses the scratch arena.
bool op_narrow_types(const mica_op *op, const mica_type **types, type_clash *clash);

// Starts the error that describes a clash of `op_narrow_types`, for the caller to add notes to and emit.
mica_diagnostic *type_clash_describe(const mica_op *op, const mica_type *const *types, const type_clash *clash);

#endif

// Operands by field, for the calls that share these checks. Mistakes are reported as those of `call`.
#ifndef MICA_IR_FIELD_H
#define MICA_IR_FIELD_H

#include "ir/layout.h"

// The operand field of this name, or NULL after a diagnostic.
const field *op_need_operands(const mica_op *op, const char *name, const char *call);
// The same for an index list.
const field *kind_need_index_list(const mica_op_kind *kind, mica_loc loc, const char *name, const char *call);
// Reports that a kind of op has no such field, with the nearest name among its operands, and its results if asked.
COLD void field_refuse_name(const mica_op_kind *kind, mica_loc loc, const char *name, bool with_results,
                            const char *call);
// Whether a field can have this many values. If not, says so.
bool field_admits_count(const mica_op_kind *kind, mica_loc loc, const field *holder, size_t count, const char *call);
// Replaces a range within an operand field, and keeps the segment sizes right.
void op_splice_field(mica_op *op, const field *holder, mica_range removed, mica_value *const *values, size_t count,
                     const char *call);

// Some operands of one field: all of them, or one group.
typedef struct operand_run {
  const field *holder; // NULL for a successor that is passed nothing.
  size_t group;
  mica_range range;
} operand_run;

// Replaces a run, and keeps the sizes of the op's segments and of the field's groups right.
void op_replace_run(mica_op *op, const operand_run *run, mica_value *const *values, size_t count);

#endif

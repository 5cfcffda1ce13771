// Remarks that say why an operand gets a buffer of its own.
#include "transforms/bufferize/body.h"

static void note_conflict(mica_diagnostic *remark, conflict found) {
  const mica_op *writer = found.write->cause->site->op;
  const operand *reader = found.kept->cause;
  const tensor *kept = found.kept->tensor;
  MICA_ADD_NOTE(remark, mica_op_loc(writer), "'{}' would write to the buffer here", mica_op_name(writer));
  if (reader)
    MICA_ADD_NOTE(remark, mica_op_loc(reader->site->op), "but '{}' {}, as operand {}", mica_op_name(reader->site->op),
                  operand_has_contents(reader) ? "needs the old contents here" : "may use it at the same time",
                  reader->index);
  else if (kept->value)
    MICA_ADD_NOTE(remark, mica_value_loc(kept->value), "but {} is read-only", (const mica_value *)kept->value);
  else
    MICA_ADD_NOTE(remark, mica_op_loc(kept->giver), "but '{}' may hand it out as read-only", mica_op_name(kept->giver));
}

void operand_remark_on_copy(const body *self, const operand *each) {
  mica_diagnostic *remark =
      MICA_REMARK_CREATE(each->site->op, MICA_REMARK_MISSED, "{} operand {}",
                         operand_has_contents(each) ? "copies" : "takes a new buffer for", each->index);
  if (!remark)
    return;
  if (each->conflict.write)
    note_conflict(remark, each->conflict);
  else if (each->use & MICA_TENSOR_WRITTEN && self->shared->options.copies_before_writing)
    MICA_APPEND(remark, ", as every write was told to");
  else
    MICA_APPEND(remark, ", since it cannot work on {}", each->tensor->buffer_type);
  mica_diagnostic_emit(remark);
}

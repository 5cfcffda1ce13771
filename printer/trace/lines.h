// The text of an op line by line, with the op or block that each line belongs to.
#ifndef MICA_TRACE_LINES_H
#define MICA_TRACE_LINES_H

#include <mica/print.h>

typedef struct printed_line {
  const mica_op *op; // NULL for the label of a block.
  const mica_block *label;
  size_t indentation;
  mica_str text; // Without its indentation and line break. It lasts until the receiver returns.
} printed_line;

typedef void (*line_fn)(const printed_line *line, void *user_data);

// Prints an op as it would look inside its parent, with stable ids and no aliases or colour. If it is broken, only the
// ops that may be to blame turn generic, so that the other lines can be compared with earlier ones.
void print_op_lines(const mica_op *op, const mica_print_options *options, line_fn receive, void *user_data);

// For the printer, at the start of a line.
void lines_set_owner(mica_printer *printer, const mica_op *op, const mica_block *label);

#endif

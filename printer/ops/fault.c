// Broken IR. Hooks and formats rely on the verifier, so it is printed in the generic form, and says what is wrong.
#include "ops/ops.h"
#include "verify/flow.h"

#include <mica/container.h>
#include <mica/verify.h>

// The verifier's first error.
typedef struct fault {
  mica_loc loc;
  mica_str message; // On one line.
} fault;

static fault *first_error(mica_arena *arena, const mica_diagnostic *diagnostic) {
  while (diagnostic && mica_diagnostic_severity(diagnostic) != MICA_ERROR)
    diagnostic = mica_diagnostic_next(diagnostic);
  if (!diagnostic)
    return NULL;
  mica_buffer *message = mica_buffer_create(arena);
  mica_diagnostic_print(diagnostic, MICA_STYLE_MESSAGE, mica_write_buffer, message);
  fault *found = MICA_NEW(arena, fault, 1);
  *found = (fault){mica_diagnostic_loc(diagnostic), mica_buffer_text(message)};
  for (char *c = (char *)found->message.data; c < found->message.data + found->message.size; c++)
    if (*c == '\r' || *c == '\n')
      *c = ' ';
  return found;
}

// Several threads may print the same IR with stable ids, and a debugger may at any moment.
static bool verify_shared(const mica_op *op) {
  tagger tags = tagger_open_shared(context_thread(op_context(op)));
  const bool holds = mica_op_verify(op);
  tagger_close(&tags);
  return holds;
}

void printer_verify(mica_printer *printer, const mica_op *op) {
  if (printer->options.verified || printer->is_broken)
    return;
  mica_capture *capture = mica_capture_begin(printer->context);
  if (!(printer->options.stable_ids ? verify_shared : mica_op_verify)(op)) {
    printer->is_broken = printer->options.generic = true;
    printer->fault = first_error(printer_arena(printer), mica_capture_first(capture));
  }
  mica_capture_end(capture, false);
}

bool is_sound_alone(const mica_op *op) {
  mica_capture *capture = mica_capture_begin(op_context(op));
  const bool is_sound = !op_region_count(op) && mica_op_verify(op);
  mica_capture_end(capture, false);
  return is_sound;
}

// Ops may share a location, but an op's error opens with its name.
static bool is_about(const fault *found, const mica_op *op) {
  const mica_str message = found->message, name = op->kind->name;
  if (op->loc != found->loc || !message.size)
    return false;
  if (message.data[0] != '\'')
    return op->loc != MICA_LOC_UNKNOWN;
  return message.size > name.size + 1 && memcmp(message.data + 1, name.data, name.size) == 0 &&
         message.data[name.size + 1] == '\'';
}

void print_complaint(mica_printer *printer, const mica_op *op, bool is_last) {
  const fault *found = printer->fault;
  if (!found || !(is_last || is_about(found, op)))
    return;
  paint_begin(printer, PAINT_FAULT);
  PUT(&printer->out, " // error: ");
  put_str(&printer->out, found->message);
  paint_end(printer);
  printer->fault = NULL;
}

void print_missing_terminator(mica_printer *printer, const mica_block *block) {
  if (!block_lacks_terminator(block))
    return;
  put_spaces(&printer->out, printer->indentation);
  print_fault(printer, "missing terminator");
  put_char(&printer->out, '\n');
}

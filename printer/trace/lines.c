// Splits the printer's text into lines. The printer flushes whenever the owner changes, so any piece has one owner.
#include "trace/lines.h"

#include "ops/ops.h"

typedef struct line_splitter {
  printed_line line;
  output begun; // Holds the line so far.
  line_fn receive;
  void *user_data;
} line_splitter;

static void end_line(line_splitter *splitter) {
  const mica_str whole = output_since(&splitter->begun, 0);
  size_t spaces = 0;
  while (spaces < whole.size && whole.data[spaces] == ' ')
    spaces++;
  splitter->line.indentation = spaces;
  splitter->line.text = (mica_str){whole.data + spaces, whole.size - spaces};
  splitter->receive(&splitter->line, splitter->user_data);
  output_flush(&splitter->begun);
}

static bool split(mica_str text, void *data) {
  line_splitter *splitter = data;
  const char *end = text.data + text.size, *next = text.data;
  for (const char *line_end; (line_end = memchr(next, '\n', (size_t)(end - next))); next = line_end + 1) {
    put_str(&splitter->begun, (mica_str){next, (size_t)(line_end - next)});
    end_line(splitter);
  }
  put_str(&splitter->begun, (mica_str){next, (size_t)(end - next)});
  return true;
}

void lines_set_owner(mica_printer *printer, const mica_op *op, const mica_block *label) {
  output_flush(&printer->out);
  printer->lines->line.op = op;
  printer->lines->line.label = label;
}

void print_op_lines(const mica_op *op, const mica_print_options *options, line_fn receive, void *user_data) {
  line_splitter splitter = {{.op = op}, output_in_memory(), receive, user_data};
  mica_printer printer;
  printer_open(&printer, op_context(op), options, split, &splitter);
  printer.options.stable_ids = true;
  printer.options.color = printer.options.verified = printer.options.skip_regions = printer.options.users = false;
  printer.keeps_sound_ops = !printer.options.generic;
  printer.lines = &splitter;
  if (op_parent(op))
    printer.default_dialect = op_parent(op)->kind->default_dialect;
  printer_prepare_for_op(&printer, op);
  print_root(&printer, op);
  put_char(&printer.out, '\n');
  printer_close(&printer);
  output_finish(&splitter.begun);
}

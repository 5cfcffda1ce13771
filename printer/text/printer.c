// Opening and closing a printer, its colours, and the hook calls that write plain text.
#include "text/printer.h"

#include "context/missing.h"
#include "support/table.h"

void printer_open(mica_printer *printer, mica_context *context, const mica_print_options *options, mica_write_fn write,
                  void *user_data) {
  *printer =
      (mica_printer){.context = context, .host_mode = float_mode_enter(), .default_dialect = MICA_STR("builtin")};
  printer->scratch = context ? mica_context_scratch(context) : NULL;
  printer->is_checked = true;
  table_read(&printer->options, sizeof printer->options, options);
  output_start(&printer->out, write, user_data);
  printer->out.context = context;
}

bool printer_close(mica_printer *printer) {
  mica_arena_destroy(printer->arena);
  float_mode_leave(printer->host_mode);
  return output_finish(&printer->out);
}

mica_arena *printer_arena(mica_printer *printer) {
  if (!printer->arena)
    printer->arena = mica_arena_create(printer->context);
  return printer->arena;
}

void printer_start_cache(mica_printer *printer) {
  printer->cache = mica_arena_allocate_uninitialized(printer_arena(printer), sizeof(text_cache));
  memset((void *)printer->cache->keys, 0, sizeof printer->cache->keys);
}

void printer_start_color(mica_printer *printer, paint color) {
  static const char *const CODES[] = {
      [PAINT_OP] = "\033[1m",    [PAINT_VALUE] = "\033[36m",  [PAINT_BLOCK] = "\033[35m",  [PAINT_TYPE] = "\033[32m",
      [PAINT_ATTR] = "\033[33m", [PAINT_COMMENT] = "\033[2m", [PAINT_FAULT] = "\033[1;31m"};
  if (!printer->paint_depth++)
    put_text(&printer->out, CODES[color]);
}

void printer_end_color(mica_printer *printer) {
  if (!--printer->paint_depth)
    PUT(&printer->out, "\033[0m");
}

void print_fault(mica_printer *printer, const char *what) {
  paint_begin(printer, PAINT_FAULT);
  PUT(&printer->out, "<<");
  put_text(&printer->out, what);
  PUT(&printer->out, ">>");
  paint_end(printer);
}

void mica_print_text(mica_printer *printer, const char *text) {
  WARN_IF_NULL(printer->context, text);
  put_text(&printer->out, text);
}

void mica_print_str(mica_printer *printer, mica_str text) {
  put_str(&printer->out, text);
}

void mica_print_int(mica_printer *printer, int64_t value) {
  put_signed(&printer->out, value);
}

void mica_print_newline(mica_printer *printer, size_t extra) {
  put_char(&printer->out, '\n');
  put_spaces(&printer->out, printer->indentation + 2 * extra);
}

void mica_print_string(mica_printer *printer, mica_str text) {
  put_quoted(&printer->out, text);
}

void mica_print_keyword_or_string(mica_printer *printer, mica_str text) {
  put_keyword_or_quoted(&printer->out, text);
}

void mica_print_symbol_name(mica_printer *printer, mica_str name) {
  paint_begin(printer, PAINT_ATTR);
  put_char(&printer->out, '@');
  put_keyword_or_quoted(&printer->out, name);
  paint_end(printer);
}

// Locations.
#include "attr/location.h"

#include "attrs/alias.h"
#include "attrs/attrs.h"

static void spell_inside(mica_printer *printer, mica_loc loc);

// No other string is kept in the cache.
static void print_file_name(mica_printer *printer, const mica_attr *file) {
  if (printer->cache && put_cached(&printer->out, printer->cache, file))
    return;
  const size_t start = printer->cache ? output_hold(&printer->out) : 0;
  put_quoted(&printer->out, attr_str(file));
  if (printer->cache)
    cache_held_text(printer->cache, file, &printer->out, start);
}

static void print_position(mica_printer *printer, const mica_attr *file, uint32_t line, uint32_t column) {
  output *out = &printer->out;
  print_file_name(printer, file);
  put_char(out, ':');
  put_unsigned(out, line);
  put_char(out, ':');
  put_unsigned(out, column);
}

static void spell_span(mica_printer *printer, const mica_attr *location) {
  output *out = &printer->out;
  const loc_layout *span = loc_attr_layout(location);
  print_position(printer, location->children[0], span->line, span->column);
  if (span->end_line == span->line && span->end_column == span->column)
    return;
  PUT(out, " to ");
  if (span->end_line != span->line)
    put_unsigned(out, span->end_line);
  put_char(out, ':');
  put_unsigned(out, span->end_column);
}

static void print_part(mica_printer *printer, const mica_attr *part) {
  if (!print_alias(printer, part))
    spell_inside(printer, mica_attr_as_loc(part));
}

static void spell_name(mica_printer *printer, const mica_attr *location) {
  put_quoted(&printer->out, attr_str(location->children[0]));
  if (mica_attr_as_loc(location->children[1]) == MICA_LOC_UNKNOWN)
    return;
  put_char(&printer->out, '(');
  print_part(printer, location->children[1]);
  put_char(&printer->out, ')');
}

static void spell_call_site(mica_printer *printer, const mica_attr *location) {
  PUT(&printer->out, "callsite(");
  print_part(printer, location->children[0]);
  PUT(&printer->out, " at ");
  print_part(printer, location->children[1]);
  put_char(&printer->out, ')');
}

static void spell_fused(mica_printer *printer, const mica_attr *location) {
  PUT(&printer->out, "fused");
  if (location->children[0]) {
    put_char(&printer->out, '<');
    print_attr(printer, location->children[0], TYPE_ALWAYS);
    put_char(&printer->out, '>');
  }
  put_char(&printer->out, '[');
  for (size_t i = 1; i < location->child_count; i++) {
    put_separator(&printer->out, i - 1);
    print_part(printer, location->children[i]);
  }
  put_char(&printer->out, ']');
}

// What stands between the parentheses.
static void spell_inside(mica_printer *printer, mica_loc loc) {
  const mica_attr *location = (const mica_attr *)(uintptr_t)loc;
  if (loc_is_packed(loc))
    print_position(printer, loc_packed_file(printer->context, loc), loc_packed_line(loc), loc_packed_column(loc));
  else if (loc == MICA_LOC_UNKNOWN || printer->out.has_failed)
    PUT(&printer->out, "unknown");
  else if (loc_attr_layout(location)->kind == MICA_LOC_KIND_FILE)
    spell_span(printer, location);
  else if (loc_attr_layout(location)->kind == MICA_LOC_KIND_NAME)
    spell_name(printer, location);
  else if (loc_attr_layout(location)->kind == MICA_LOC_KIND_CALL_SITE)
    spell_call_site(printer, location);
  else
    spell_fused(printer, location);
}

void spell_loc(mica_printer *printer, mica_loc loc) {
  PUT(&printer->out, "loc(");
  spell_inside(printer, loc);
  put_char(&printer->out, ')');
}

void print_op_loc(mica_printer *printer, mica_loc loc) {
  paint_begin(printer, PAINT_COMMENT);
  PUT(&printer->out, " loc(");
  if (!print_loc_alias(printer, loc))
    spell_inside(printer, loc);
  put_char(&printer->out, ')');
  paint_end(printer);
}

void print_argument_loc(mica_printer *printer, mica_loc loc) {
  if (printer->is_rehearsing) {
    alias_visit_loc(printer, loc, false);
    return;
  }
  paint_begin(printer, PAINT_COMMENT);
  put_char(&printer->out, ' ');
  spell_loc(printer, loc);
  paint_end(printer);
}

void mica_print_argument_loc(mica_printer *printer, const mica_value *argument) {
  if (printer->options.locations && argument)
    print_argument_loc(printer, mica_value_loc(argument));
}

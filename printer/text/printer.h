// The state of one call that prints.
//
// IR is printed in up to three steps. A light walk names the values, and notes whether anything could have an alias.
// Only if so, a rehearsal runs the printing code with its text dropped, to meet types, attributes and locations in the
// order that decides their aliases. Then one pass writes the text.
#ifndef MICA_TEXT_PRINTER_H
#define MICA_TEXT_PRINTER_H

#include "ir/tags.h"
#include "support/float_mode.h"
#include "text/cache.h"

#include <mica/print.h>

struct mica_printer {
  output out;
  mica_print_options options;
  mica_context *context;
  const mica_op *root; // NULL unless an op is printed.
  mica_arena *scratch;
  mica_arena *arena; // Made on first use: see `printer_arena`.
  float_mode host_mode;

  bool is_rehearsing;
  bool has_alias_content; // Some type or attribute could have an alias.
  bool is_checked;        // The IR may be broken or use what lies outside it, so no tag is taken on trust.
  bool is_self_contained; // Whatever lies outside the IR is a fault.
  bool is_broken;
  bool keeps_sound_ops; // In broken IR, the ops that are sound keep their custom form.
  bool has_plain_names; // A name is only what its tag says: not checked, coloured or stable.
  bool can_share;       // It cuts long runs of ops into shares: see ops/shares.h.
  uint32_t paint_depth;
  size_t indentation;
  mica_str default_dialect;

  text_cache *cache;                  // NULL if only one type or attribute is printed.
  tagger tags;                        // The names of values and blocks: see ops/names.h.
  struct names *names;                // ops/names.c
  const uint32_t *name_texts;         // What the codes of names refer to.
  struct share *share;                // ops/shares.c; NULL unless it is the copy that prints one.
  struct share_names *share_names;    // ops/share_names.c; NULL unless each share has named its own values.
  struct alias_visits *visits;        // attrs/alias.h; NULL unless it rehearses a share.
  struct aliases *aliases;            // attrs/alias.c; NULL if there are none.
  struct fault *fault;                // ops/fault.c; NULL if there is none left to show.
  const struct open_attr *open_attrs; // attrs/dialect.c
  struct line_splitter *lines;        // trace/lines.c; NULL unless the text is wanted line by line.
  mica_map *serials;                  // Of distinct attributes, from one, and of the names of resources.
  size_t distinct_count;
  mica_map *long_texts; // Of the types that are too long for the cache.
  mica_list *resources; // Their names, in order of first use.
};

void printer_open(mica_printer *printer, mica_context *context, const mica_print_options *options, mica_write_fn write,
                  void *user_data);
// Returns whether all text was taken.
bool printer_close(mica_printer *printer);
// Memory that lasts until the printer closes.
mica_arena *printer_arena(mica_printer *printer);
void printer_start_cache(mica_printer *printer);

// Colour. Of nested paints, the outermost counts.

typedef enum paint { PAINT_OP, PAINT_VALUE, PAINT_BLOCK, PAINT_TYPE, PAINT_ATTR, PAINT_COMMENT, PAINT_FAULT } paint;

COLD void printer_start_color(mica_printer *printer, paint color);
COLD void printer_end_color(mica_printer *printer);

static inline void paint_begin(mica_printer *printer, paint color) {
  if (UNLIKELY(printer->options.color))
    printer_start_color(printer, color);
}

static inline void paint_end(mica_printer *printer) {
  if (UNLIKELY(printer->options.color))
    printer_end_color(printer);
}

// `<<what>>`, which marks a fault and cannot be parsed.
COLD void print_fault(mica_printer *printer, const char *what);

#endif

// What a pipeline did to the text of the IR, and to each op in it.
//
// The text is a weave, as in SCCS: one list of every line that there ever was, each with the steps that added and
// removed it. The text after any step is a filter of that list, so a history grows with the changes and not with the
// number of passes. Step zero is the input, and each pass of the pipeline is one more, however many ops it runs on.
#ifndef MICA_TRACE_HISTORY_H
#define MICA_TRACE_HISTORY_H

#include "support/vector.h"

#include <mica/memory.h>
#include <mica/print.h>

enum { NEVER_REMOVED = INT32_MAX };

typedef struct history_line {
  struct history_line *next;
  uint64_t owner;   // The id of its op, or of the block whose label it is.
  uint32_t ordinal; // Among the lines of its owner.
  uint32_t indentation;
  uint32_t added, removed;
  bool is_label;
  mica_loc loc;
  mica_str text;
} history_line;

typedef enum event_kind { EVENT_MADE, EVENT_CHANGED, EVENT_MOVED, EVENT_ERASED } event_kind;

typedef struct history_event {
  uint64_t owner;
  const mica_attr *pattern; // A string, or NULL if the pass acted by itself.
  uint32_t step;
  uint32_t earlier; // The owner's event before this one, counting from one.
  event_kind kind;
} history_event;

// What is known of one id.
typedef struct history_owner {
  history_line *first_line; // The latest. NULL if it was never in the text.
  uint32_t last_event;      // From one.
  uint32_t line_count;      // Zero between updates.
} history_owner;

typedef struct history_step {
  const char *name; // NULL if it has not run.
  const char *anchor;
  uint64_t runs;
  int64_t added_ops;
  double seconds;
  bool has_failed;
} history_step;

typedef struct history {
  mica_context *context;
  mica_arena *arena;
  mica_print_options options;
  history_line *first;
  VECTOR(history_owner) owners; // By id.
  VECTOR(history_event) events;
  VECTOR(history_step) steps;
} history;

// Starts with the text of `root` as step zero.
history *history_create(const mica_op *root, const mica_print_options *options);
void history_destroy(history *past);

// Each is zero at first, and moves when one further on is asked for.
history_owner *history_owner_of(history *past, uint64_t id);
history_step *history_step_at(history *past, uint32_t step);

// Notes an event, unless it adds nothing to the owner's last one.
void history_note(history *past, history_event event);

// Lines of the weave from `first` to `last`, both included.
typedef struct history_span {
  const history_line *first, *last;
} history_span;

// Brings the lines of an op up to date, as the work of `step`, and returns where they lie. Costs in proportion to the
// op.
history_span history_update(history *past, const mica_op *op, uint32_t step);

// Whether a step added or removed any line there.
bool history_has_changes(history_span span, uint32_t step);
// Each returns false if `write` gave up. The first writes those changes as a diff, and the second all as a web page.
bool history_print_changes(const history *past, history_span span, uint32_t step, mica_write_fn write, void *user_data);
bool history_print_page(const history *past, mica_write_fn write, void *user_data);

#endif

// What a pipeline did to the text of the IR, and to each op in it.
//
// The text is a weave, as in SCCS: one list of every line that there ever was, each with the steps that added and
// removed it. The text after any step is a filter of that list, so a history grows with the changes and not with the
// number of passes. Step zero is the input, and each pass of the pipeline is one more, however many ops it runs on.
//
// Lines come in through edits, either from the printer or from the text of a log.
#ifndef MICA_TRACE_HISTORY_H
#define MICA_TRACE_HISTORY_H

#include "support/vector.h"

#include <mica/diagnostic.h>
#include <mica/memory.h>
#include <mica/print.h>

enum { NEVER_REMOVED = INT32_MAX };

typedef struct history_line {
  struct history_line *next;
  struct history_line *next_recent; // Passes over the lines that were gone before the latest edit around them.
  uint64_t owner;                   // The id of its op, or of the block whose label it is.
  uint32_t ordinal;                 // Among the lines of its owner.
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
  uint64_t origin;          // For a value that a pass made, the id of the one whose place it took, or zero.
} history_owner;

typedef struct history_step {
  const char *name; // NULL if it has not run.
  const char *anchor;
  uint64_t runs;
  int64_t added_ops;
  double seconds;
  bool has_failed;
} history_step;

// A diagnostic as a terminal shows it, with its quoted source and its notes, but no colour.
typedef struct history_message {
  uint32_t step;
  mica_severity severity;
  mica_str text;
} history_message;

typedef struct history {
  mica_context *context;
  mica_arena *arena;
  mica_print_options options;
  bool is_inferred; // From dumps: which op became which is a guess, and times and patterns are unknown.
  history_line *first;
  VECTOR(history_owner) owners; // By id.
  VECTOR(history_event) events;
  VECTOR(history_step) steps;
  VECTOR(history_message) messages;
} history;

// Starts with no text.
history *history_create(mica_context *context, const mica_print_options *options);
void history_destroy(history *past);

// Each is zero at first, and moves when one further on is asked for.
history_owner *history_owner_of(history *past, uint64_t id);
history_step *history_step_at(history *past, uint32_t step);

// Notes an event, unless it adds nothing to the owner's last one.
void history_note(history *past, history_event event);
// Copies the message's text.
void history_add_message(history *past, history_message message);

// Lines of the weave from `first` to `last`, both included.
typedef struct history_span {
  const history_line *first, *last;
} history_span;

// The first line of an op or label, or NULL if it is not in the text now.
history_line *history_first_line(history *past, uint64_t owner);
// The line after `line` among those that the op whose first line is `first` has now, or NULL.
history_line *history_next_line(const history *past, const history_line *first, history_line *line);

// An edit replaces the lines of one op by those that are added to it, as the work of a step, which must be no earlier
// than any that has changed them. A line is the same as an old one if it has the same owner, place among that owner's
// lines, indentation and text.
typedef struct history_edit history_edit;

// With NULL for `first`, the lines go before all others.
history_edit *history_edit_begin(history *past, history_line *first, uint32_t step);
// Reads the line's `owner`, `indentation`, `is_label`, `loc` and `text`, which it copies. Returns the line of the weave
// that has that text.
history_line *history_edit_add(history_edit *work, history_line line);
// Frees the edit, and returns where the old and new lines lie.
history_span history_edit_end(history_edit *work);

// Brings the lines of an op up to date, as the work of `step`, and returns where they lie. Costs in proportion to the
// op.
history_span history_update(history *past, const mica_op *op, uint32_t step);

// Whether a step added or removed any line there.
bool history_has_changes(history_span span, uint32_t step);
// Each returns false if `write` gave up. The first writes those changes as a diff, and the second all as a web page.
bool history_print_changes(const history *past, history_span span, uint32_t step, mica_write_fn write, void *user_data);
bool history_print_page(const history *past, mica_write_fn write, void *user_data);

#endif

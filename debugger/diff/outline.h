// The ops and values of a listing, and which of them are those of an earlier one.
#ifndef MICA_DIFF_OUTLINE_H
#define MICA_DIFF_OUTLINE_H

#include "diff/listing.h"
#include "trace/history.h"

#include <mica/context.h>

// A label counts as an op, whose results are its block and that block's arguments. Indices are in the order of the
// text, and a `partner` is an index in the other outline, or NO_INDEX.
typedef struct outlined_op {
  uint32_t line, end_line; // The second is past all that is inside it.
  uint32_t parent, partner;
  uint64_t id; // In a history.
  mica_loc loc;

  // Hashes, by which it can be known again.
  uint64_t scope;      // The symbols around it.
  uint64_t shape;      // Its own lines.
  uint64_t origin;     // That, and all that it is computed from.
  uint64_t future;     // That, all that is computed from it, and all inside it.
  uint64_t neighbours; // The shapes of the ops whose values it uses, and of those that use its own.
} outlined_op;

typedef struct outlined_line {
  uint32_t op, next; // The second is that op's next line, or NO_INDEX.
  uint32_t partner;
} outlined_line;

typedef struct outlined_value {
  uint32_t op, position; // Among the mentions on its line.
  uint32_t partner, id;
} outlined_value;

// Zero but for what its listing needs, it is empty. It keeps its memory when it is built again.
typedef struct outline {
  listing list;
  VECTOR(outlined_line) lines; // One for each of the listing's.
  VECTOR(outlined_op) ops;
  VECTOR(outlined_value) values;
  uint64_t digest; // Outlines have the same one if they differ only in names and locations.
} outline;

// Outlines the listing, whose first op must hold all the others.
void outline_build(outline *ir);
void outline_free(outline *ir);

static inline const listed_line *outline_head(const outline *ir, uint32_t op) {
  return &ir->list.lines.items[ir->ops.items[op].line];
}

static inline mention *mentions_on(const outline *ir, const listed_line *line) {
  return line->mention_count ? ir->list.mentions.items + line->first_mention : NULL;
}

static inline bool outline_has_regions(const outline *ir, uint32_t op) {
  return ir->ops.items[op].end_line > ir->ops.items[op].line + 1;
}

// A hash of the op's own symbol, or zero if it has none or no regions.
static inline uint64_t outline_symbol(const outline *ir, uint32_t op) {
  return outline_head(ir, op)->may_define_symbol && outline_has_regions(ir, op) ? outline_head(ir, op)->symbol : 0;
}

// How many ops there are, without the labels.
int64_t outline_count_ops(const outline *ir);

// match.c

// Sets every `partner` in both. The first ops are partners, whatever they are.
void outline_match(outline *old, outline *now);

// revise.c

enum { INDENTATION = 2 }; // Of each region.

// Feeds outlines to a history, where values and blocks are named by ids that last.
typedef struct reviser {
  history *past;
  uint32_t name_count; // Ids that values and blocks have been given.
  uint64_t op_count;
} reviser;

// Gives new ids to all that has no partner, and its partner's to the rest. `old` is NULL if nothing has one.
void reviser_name(reviser *revise, const outline *old, outline *now);
// Adds a line of a named outline to an edit.
history_line *reviser_add_line(history_edit *edit, const outline *ir, uint32_t line, uint32_t indentation,
                               mica_arena *scratch);
// Builds the outline of an op as the history has it now.
void reviser_recall(reviser *revise, uint64_t id, outline *ir);
// Matches and names `now`, and has it replace `old` in the history. If `is_cut`, it lacks its end, so that of `old`
// stays.
history_span reviser_replace(reviser *revise, outline *old, outline *now, uint32_t step, bool is_cut);

// files.c

// Lists a file's IR as Mica prints it, with a module around it unless it is `one_op`. Returns false, and reports
// nothing, if Mica cannot parse it.
bool listing_read_parsed(listing *list, const mica_source *source, bool one_op, const mica_print_options *options);
// Lists a file as it is written, in a module. Returns false after a diagnostic if it is no text.
bool listing_read_source(listing *list, const mica_source *source);
// Returns false after a diagnostic if a file that starts so is in UTF-16, or ends its lines in CR alone.
bool check_encoding(mica_context *context, const char *name, mica_str start);

#endif

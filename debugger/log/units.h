// The ops that a pass may run on, such as modules and functions, and which of them a dump shows.
//
// A dump does not say what its op is inside. So an op that nothing is known of becomes a root, with lines that are
// apart from the history's, until the dump of an op around it shows where it belongs.
#ifndef MICA_LOG_UNITS_H
#define MICA_LOG_UNITS_H

#include "diff/outline.h"

// Samples of an op's lines and of its symbols. Two ops agree in more of them the more alike they are.
enum { LINE_SAMPLES = 16, SYMBOL_SAMPLES = 8, SAMPLES = LINE_SAMPLES + SYMBOL_SAMPLES };

typedef struct unit {
  uint64_t id, key;             // The first is its op's in the history, and the second a hash of its name and symbol.
  const char *op_name, *symbol; // The second is NULL if it has none.
  struct unit *parent;
  history_line *lines; // Of a root: the first that it ever had.
  bool is_present, is_module;
  uint32_t samples[SAMPLES];
  uint64_t text_hash; // Of its last dump, or zero if it may have changed since.

  // For the timeline: twice the step of its last dump, and one more if that was after the pass.
  uint32_t moment, inner_moment; // The second is the latest of any unit inside it, or its own.
  const char *pass;              // Of that dump.
} unit;

typedef struct unit_index {
  reviser revise;
  mica_map *by_id;
  mica_map *by_key;  // Lists, which may have units that are gone or have another key now.
  mica_list *roots;  // In order of appearance, with some that are roots no more.
  size_t first_root; // None before this one is a root that a module could take in.
} unit_index;

// The same text always gives the same pointer.
const char *unique_name(mica_context *context, mica_str text);

unit_index units_create(history *past);

// The unit that an outline's first op is a later state of, or NULL. `pass` has dumped it.
unit *units_find(unit_index *units, const outline *ir, const char *pass);
// Whether the text of its last dump, if it comes again, is surely this unit's and tells nothing new: it has no twin,
// and no roots to take in.
bool unit_is_settled(const unit_index *units, const unit *known);

// Makes a root of an outline's first op, with lines that date from `step`. Roots that are inside it keep their own.
unit *units_plant(unit_index *units, outline *ir, uint32_t step);
// Moves the roots that are no modules into a module. Returns whether there were any.
bool units_gather(unit_index *units, unit *module);
// Indexes the units of a named outline, in place of those in `old`, which may be NULL.
void units_update(unit_index *units, const outline *old, const outline *now);
// Gives the history the lines of all roots. No unit may change after that.
void units_finish(unit_index *units);

#endif

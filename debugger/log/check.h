// `--check-semantics` for a log: runs the functions in each new state of the IR, and holds them against their last.
#ifndef MICA_LOG_CHECK_H
#define MICA_LOG_CHECK_H

#include "log/units.h"

#include <mica/semantics.h>

typedef struct log_checker log_checker;

typedef struct unit_change {
  const unit *changed;
  uint32_t step;                // Zero if this is the first state that is known of it.
  mica_loc loc;                 // Of the dump that shows it.
  uint32_t last_seen, now_seen; // The steps of the dump that showed its earlier state, and of this one.
  bool is_own_pass;             // The pass ran on that unit, and not on one around it.
  bool may_restart;             // The dump could be the first of another compilation.
} unit_change;

// It goes with the history's arena.
log_checker *log_checker_create(const unit_index *units, const mica_semantics_options *options);
// Judges a unit as the history has it now.
void log_checker_examine(log_checker *check, unit_change change);
// Reports what could not be checked, and the first pass that changed a result, also in the history. Returns false if
// there is one.
bool log_checker_finish(log_checker *check);

#endif

// The state of one run of the greedy driver.
#ifndef MICA_REWRITE_DRIVER_H
#define MICA_REWRITE_DRIVER_H

#include "rewrite/patterns.h"
#include "rewrite/worklist.h"

enum { HISTORY = 32 };

typedef struct past_rewrite {
  const char *name; // NULL for a fold.
  const mica_op_kind *kind;
  mica_loc loc;
} past_rewrite;

typedef struct driver {
  worklist list;
  const mica_patterns *patterns;
  mica_greedy_options options;
  mica_rewriter rewriter;
  pattern_vector candidates;
  bool names_folds; // Someone is there to hear which op's fold it was.
  bool has_failed;
  uint64_t misuses;          // When it started.
  uint64_t rewrites;         // Folds and patterns so far.
  uint64_t pattern_rewrites; // In this round.
  uint64_t largest_rewrite;  // The most ops that one pattern has made.
  past_rewrite history[HISTORY];
} driver;

// Erases the op if it is dead, or else folds it, or else tries patterns on it. Returns whether it was dead.
bool driver_visit(driver *state, mica_op *op);
// Fails the run, naming the latest rewrites.
void driver_refuse_cycle(driver *state);

#endif

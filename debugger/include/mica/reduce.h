// Shrinking IR of any dialect to the least that still shows a fault.
#ifndef MICA_REDUCE_H
#define MICA_REDUCE_H

#include <mica/print.h>

typedef enum mica_verdict {
  MICA_VERDICT_GONE,  // The fault does not show.
  MICA_VERDICT_SHOWS, // It does, so this IR is the best so far.
  MICA_VERDICT_STOP,  // End now, with the best so far.
} mica_verdict;

// Judges valid IR, which it must leave as it is. `text` is that IR in print, and lasts until the call returns.
typedef mica_verdict (*mica_judge_fn)(const mica_op *root, mica_str text, void *user_data);

// Shrinks what is inside `root`, which must be valid and show the fault. The judge sees no text twice. `printing` may
// be NULL. Returns false if it was stopped, by the judge or the memory limit. Either way `root` is the best so far.
MICA_API bool mica_op_reduce(mica_op *root, const mica_print_options *printing, mica_judge_fn judge, void *user_data);

#endif

// Putting the body of a function in the place of a call.
#ifndef MICA_TRANSFORMS_INLINE_BODY_H
#define MICA_TRANSFORMS_INLINE_BODY_H

#include "ir/layout.h"

// What decides where a function's body may go.
typedef struct body_summary {
  const char *obstacle;     // Why it can go nowhere, or NULL.
  const mica_op_kind *jump; // What its returns become, if it needs a region of several blocks.
  bool needs_blocks;
  bool uses_stack;  // It has stack memory that would pile up in a loop,
  bool adds_frame;  // or some that would join its caller's frame.
  bool minds_place; // Some op in it may be invalid in the place of some calls.
  bool has_references;
  bool may_cycle; // Some branch directly in it goes backwards.
  size_t op_count;
} body_summary;

// For a function with one region, whose entry block has ops.
body_summary body_summarize(const mica_op *function, mica_symbols *symbols);

// Why the body cannot replace this call, or NULL if it can. `caller_may_cycle` is as in the summary of the function
// around the call.
const char *call_obstacle(const mica_op *call, const mica_op *callee, const body_summary *body, bool caller_may_cycle);

// Replaces a call by a copy of the body, or with `moves` by the body itself. Adds the calls that this brings in to
// `calls`, in order, unless that is NULL.
void call_inline(mica_op *call, mica_op *callee, const body_summary *body, bool moves, mica_list *calls);

#endif

// What the inliner knows of each function.
#ifndef MICA_TRANSFORMS_INLINE_INLINER_H
#define MICA_TRANSFORMS_INLINE_INLINER_H

#include "analysis/group.h"
#include "transforms/inline/body.h"

#include <mica/analysis.h>
#include <mica/symbol.h>

typedef struct function {
  mica_op *op;
  const mica_op *scope;
  body_summary body;
  bool is_recursive, is_discardable, is_absorbed;
  bool ends_in_recursion; // Its body will be in that of a recursive function.
  bool ends_in_blocks;    // Its body will be directly in that of a function, where there may be several blocks.
  size_t level;           // Above those of all that it calls.
  size_t use_count;
  mica_op *user;
  struct function *caller; // Around `user`, if any.
  group referents;         // The functions that it refers to, once for each reference.
} function;

typedef struct inlining_settings {
  mica_pipeline *simplifier, *op_simplifiers;
  uint64_t rounds, threshold, size_limit;
} inlining_settings;

typedef struct inliner {
  const inlining_settings *settings;
  mica_arena *arena;
  mica_symbols *symbols;
  mica_map *by_op;
  group functions; // Callees first.
  const group *level;
  _Atomic uint64_t inlined;
} inliner;

static inline bool has_threshold(const inliner *state) {
  return state->settings->threshold < UINT32_MAX;
}

// The function that a call in `caller` is known to go to, or NULL.
function *callee_of(const inliner *state, const function *caller, const mica_op *call);
// Why the call must stay, or NULL.
const char *inlining_obstacle(const inliner *state, const function *caller, const mica_op *call,
                              const function *callee);

// Lists the functions and decides which are absorbed. Returns the others in groups, one for each function or fewer,
// whose members depend only on earlier groups.
group *inliner_plan(inliner *state, mica_op *root, const mica_call_graph *graph);
// Counts the references to each function afresh.
void inliner_count_uses(inliner *state, const mica_op *root);

#endif

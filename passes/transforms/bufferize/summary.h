// What a call needs to know of its callee: what that does with the buffers of its arguments, and which it returns.
#ifndef MICA_TRANSFORMS_BUFFERIZE_SUMMARY_H
#define MICA_TRANSFORMS_BUFFERIZE_SUMMARY_H

#include "transforms/bufferize/body.h"

// One argument or result.
typedef struct passage {
  uint32_t use;      // Whether an argument is read or written, as `mica_tensor_use`s.
  size_t group;      // The first passage with which it may share memory, which may be itself.
  bool is_read_only; // Nobody may write to its group after the call.
  size_t same_as;    // An argument whose very buffer a result is. Otherwise the passage itself.
} passage;

struct summary {
  const mica_type *type; // The function's, with its tensors.
  bool has_fixed_results;
  passage *passages; // Arguments, and then results.
};

static inline size_t summary_passage_count(const summary *known) {
  return mica_type_input_count(known->type) + mica_type_result_count(known->type);
}

// Assumes that a function does nothing, or the worst. For that, `function` may be NULL.
void summary_assume_best(summary *known);
void summary_assume_worst(summary *known, const mica_op *function);
// Takes in the choices that were made for the function's body, and says whether that changed anything.
bool summary_update(summary *known, body *self);
// Notes which results are their arguments, once the places are final.
void summary_find_forwarded(summary *known, body *self);

// Describes the arguments and results of the function whose body this is.
void body_describe_boundary(body *self);
// Describes a call, unless it is to keep its tensors.
void body_describe_call(body *self, site *call);
// An attribute of a function's argument, or NULL.
const mica_attr *function_argument_hint(const mica_op *function, size_t index, const char *name);

// signatures.c

// What one walk finds in the op that is to be bufferized.
typedef struct census {
  mica_list *functions;
  mica_list *other_bodies;    // The root, and then the isolated ops that are no functions.
  mica_list *function_values; // Those that take or give tensors.
  bool has_tensors;
} census;

census census_take(mica_arena *arena, mica_op *root);
// Gives functions and function values their types with buffers, and each function a summary. False after a diagnostic.
bool convert_boundaries(const bufferizer *self, mica_arena *arena, const census *found);
// Gives the body's function the types of the buffers that it returns.
void body_infer_results(const body *analyzed);

#endif

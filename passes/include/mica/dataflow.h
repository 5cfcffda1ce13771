// Sparse dataflow analysis: a fact about each value, found by iterating to a fixed point. You write a lattice and a
// transfer function, and the solver carries facts through branches, regions and calls. See docs/dataflow.md.
//
// A fact is any pointer that you choose, to something that never changes. NULL is the bottom of every lattice: going
// forwards nothing has reached the value, and going backwards nothing needs it.
#ifndef MICA_DATAFLOW_H
#define MICA_DATAFLOW_H

#include <mica/base.h>

typedef struct mica_dataflow mica_dataflow;

// A value whose fact has grown this many times goes straight to `unknown`, so any lattice is solved in linear time.
#define MICA_DATAFLOW_GROWTH_LIMIT 64

#define MICA_DATAFLOW .size = sizeof(mica_dataflow_def)

typedef struct mica_dataflow_def {
  size_t size;
  bool backward; // Facts go from uses to definitions, and all code counts as reachable.

  // The top of the lattice: the fact that holds whatever `value` is, or however it is used.
  const void *(*unknown)(mica_dataflow *flow, const mica_value *value);
  // The least fact that covers two different ones, neither of them NULL. It must be `known` itself if that covers both.
  const void *(*join)(mica_dataflow *flow, const void *known, const void *arriving);
  // Given facts about an op's operands, finds those about its results; going backwards, the other way round. Going
  // forwards no input is NULL. The outputs start as NULL, and returning false makes them all unknown.
  bool (*transfer)(mica_dataflow *flow, const mica_op *op, const void *const *inputs, const void **outputs);

  // The rest are optional.

  // The fact about a value that `op` handles itself and does not pass along, or NULL for unknown. Going forwards it is
  // an argument of one of its regions, such as an induction variable; going backwards an operand, such as a condition.
  const void *(*control)(mica_dataflow *flow, const mica_op *op, const mica_value *value);
  // A fact that covers `grown` and is likely to last, for a value that keeps growing around a loop.
  const void *(*widen)(mica_dataflow *flow, const void *known, const void *grown);
  // The constant that `value` is if it has this fact, or NULL. Paths that constants rule out are not followed.
  const mica_attr *(*constant)(mica_dataflow *flow, const mica_value *value, const void *fact);
  void *user_data;
} mica_dataflow_def;

// Analyses the verified IR inside `root`, without changing it. The solution lives as long as `arena`, which must not be
// the scratch arena. Calls are followed only to functions inside `root`. No other thread may be at work inside
// `root`, and a solution is read by one thread at a time.
MICA_API mica_dataflow *mica_dataflow_solve(const mica_dataflow_def *def, const mica_op *root, mica_arena *arena);

// The fact about a value; for a hook, the fact so far.
MICA_API const void *mica_dataflow_fact(const mica_dataflow *flow, const mica_value *value);
// Whether control may reach an op inside the root.
MICA_API bool mica_dataflow_reaches(const mica_dataflow *flow, const mica_op *op);
// Where hooks allocate facts.
MICA_API mica_arena *mica_dataflow_arena(const mica_dataflow *flow);
MICA_API void *mica_dataflow_user_data(const mica_dataflow *flow);

// Solves for constants with each op's folds. A fact is read by `mica_dataflow_constant`.
MICA_API mica_dataflow *mica_dataflow_solve_constants(const mica_op *root, mica_arena *arena);
// The constant that a solution shows a value to be, by its `constant` hook, or NULL.
MICA_API const mica_attr *mica_dataflow_constant(mica_dataflow *flow, const mica_value *value);

#endif

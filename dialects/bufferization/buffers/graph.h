// Where the buffers of a program come from, where control hands them on, and which of them no pass may touch.
#ifndef MICA_BUFFERS_GRAPH_H
#define MICA_BUFFERS_GRAPH_H

#include "ops.h"

#include <mica/analysis.h>

// Also meets the items that its body adds. The body may `continue`, but not `break`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_IN(type, item, list)                                                                                      \
  for (size_t item##_index = 0; item##_index < mica_list_count(list); item##_index++)                                  \
    for (type *item = mica_list_at(list, item##_index); item; item = NULL)
// NOLINTEND(bugprone-macro-parentheses)

#define MANUAL_DEALLOCATION "bufferization.manual_deallocation"

typedef enum buffer_kind {
  BUFFER_FOREIGN, // Not the function's to free: an argument, a global, stack memory, or whatever was loaded.
  BUFFER_HEAP,    // From an allocation or a call.
  BUFFER_JOIN,    // One of several others: a select, a block's argument, or the result of an op with regions.
  BUFFER_RESULT,  // A result of a function, which has no value.
} buffer_kind;

// Why a buffer is left alone: "since 'culprit' REASON".
typedef struct obstacle {
  const mica_op *culprit;
  const char *reason;
} obstacle;

// A memref value. One that is always a view of another has no uses of its own: they count for the root of those views.
typedef struct buffer {
  buffer_kind kind;
  mica_value *value;
  struct buffer *viewed;
  mica_list *uses, *sources; // Of `buffer_use`. The sources are those that hand a buffer to this one.
  mica_list *followers;      // The buffers of other functions that are left alone if this one is.
  obstacle obstacle;         // With no culprit, there is none.
  uint32_t marks;            // For the passes.
} buffer;

typedef struct buffer_use {
  mica_op *op;
  size_t operand;
  buffer *root;
  mica_op *outer;     // The op, or that around it, in the region that defines the root.
  mica_list *targets; // The joins or the result that the buffer is handed to. Empty for a plain use.
  size_t successor;   // Of a branch.
  bool is_move;       // The root has no further use where control goes, so the target takes over. See lifetime.h.
} buffer_use;

typedef struct buffer_graph {
  mica_arena *arena;
  mica_list *roots; // In a fixed order.
  mica_map *by_value;
} buffer_graph;

// graph.c

// The graph of all functions in `root`, which may be one itself. With `sees_through_calls`, a result that is always a
// view of one argument, of a function whose calls are all known, is a view at those calls too.
buffer_graph buffer_graph_create(mica_op *root, mica_arena *arena, bool sees_through_calls);

// invariants.c

// Turns the joins of a select, or of an op whose regions have been linked, into views where they only ever are one
// root.
void find_invariant_joins(const buffer_graph *graph, const mica_op *op);
// The same for a function's result that only ever is one of its arguments.
void find_invariant_result(const buffer_graph *graph, buffer *result, const mica_op *function);

// buffer.c

bool value_is_memref(const mica_value *value);
const mica_type *type_without_layout(const mica_type *type);
// `value` is NULL for a result. Any other buffer is made once.
buffer *buffer_of(const buffer_graph *graph, mica_value *value);
buffer *buffer_root(buffer *view);
void buffer_view(const buffer_graph *graph, mica_value *view, mica_value *source);
// Whether a use returns its buffer from the function.
bool buffer_use_returns(const buffer_use *use);
// Gives a mark to the listed buffers, and then to the joins that they may become, which are added to the list.
void buffers_mark_onward(mica_list *buffers, uint32_t mark);
// Gives a root an obstacle and lists it, unless it has one.
void buffer_add_obstacle(mica_list *stuck, buffer *node, obstacle why);
// Gives the obstacles of the listed roots to all others that must then be left alone too.
void buffers_spread_obstacles(mica_list *stuck, mica_arena *arena);
// Reports that the op which makes a buffer "WHAT, since" of the buffer's obstacle.
void buffer_remark_obstacle(const buffer *stuck, const char *what);

// Where control goes from `from`, which is `op` or leaves one of its regions, in the scratch arena.
const mica_flow *op_region_flows(const mica_op *op, const mica_op *from, size_t *count);
bool op_leaves_region(const mica_op *op);
// Whether at most one of an op's regions runs, and that once.
bool op_is_conditional(const mica_op *op);

// Whether nothing but calls inside the root of `uses` names a function. There may be others outside.
bool function_is_only_called(const mica_op *function, const mica_symbol_uses *uses, mica_symbols *symbols);
// The dictionaries in a function's "arg_attrs" or "res_attrs", in the scratch arena, with empty ones to make `count`.
const mica_attr **function_attr_list(const mica_op *function, const char *name, size_t count);
// Sets that list, or removes it if all are empty.
void function_set_attr_list(mica_op *function, const char *name, const mica_attr *const *dictionaries, size_t count);

#endif

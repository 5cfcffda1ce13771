// The solver's state. survey.c sets it up, routes.c knows how values travel, and solver.c iterates.
#ifndef MICA_DATAFLOW_SOLVER_H
#define MICA_DATAFLOW_SOLVER_H

#include "ir/tags.h"
#include "support/vector.h"

#include <mica/core.h>
#include <mica/dataflow.h>

typedef struct cell cell;
typedef struct site site;

// Going backwards, says that what is needed of one cell is needed of the cell that is passed to it.
typedef struct supplier {
  struct supplier *next;
  cell *source;
  bool closes_loop;
} supplier;

// Holds the fact about a value, or about one result of a function.
struct cell {
  const void *fact;
  const mica_value *value; // NULL for a function's result.
  supplier *suppliers;
  uint32_t site; // The index of the op whose result this is.
  uint8_t growths;
  bool has_looped; // It has grown by a path that closes a loop.
};

// A function with a body.
typedef struct callee {
  const mica_op *op;
  const mica_type *const *types; // Of its results.
  cell *results;
  size_t result_count;
  site *first_call;
  bool is_internal; // All its callers are known.
} callee;

// An op. Sites are in an array, in pre-order.
struct site {
  const mica_op *op;
  callee *callee;  // The function that the op is, or that it calls.
  site *next_call; // Of the same function.
  bool is_reached, is_queued;
  bool is_routed; // Going backwards, its operands get their facts from suppliers and not from `transfer`.
};

struct mica_dataflow {
  mica_dataflow_def def;
  mica_arena *arena;
  mica_context *context;
  const mica_op *root;
  site *sites;
  cell *cells;
  size_t site_count, cell_count;
  tagger tags;              // Open while it is being solved. A value's is the index of its cell.
  mica_map *sites_by_op;    // Only those with no results. The others are found through their cells.
  mica_map *cells_by_value; // NULL until it is needed.
  // Sites are visited in order of rank. One sweep takes them all, and those that it has passed come back by a heap.
  size_t swept;
  VECTOR(size_t) heap;
  VECTOR(cell *) grown; // Going backwards, cells whose suppliers have not heard yet.
};

cell *dataflow_search_cell(const mica_dataflow *flow, const mica_value *value);

// NULL for a value from outside the root. A solution outlives its tagger, so a tag is only the first place to look.
static inline cell *cell_of(const mica_dataflow *flow, const mica_value *value) {
  const size_t index = value_tag(&flow->tags, value);
  const bool is_there = index < flow->cell_count && flow->cells[index].value == value;
  return LIKELY(is_there) ? &flow->cells[index] : dataflow_search_cell(flow, value);
}

static inline const void *fact_of(const mica_dataflow *flow, const mica_value *value) {
  const cell *found = cell_of(flow, value);
  return found ? found->fact : flow->def.unknown((mica_dataflow *)flow, value);
}

// NULL for no op, or for one outside the root.
static inline site *site_of(const mica_dataflow *flow, const mica_op *op) {
  if (!op || !op_result_count(op) || op == flow->root)
    return mica_map_get(flow->sites_by_op, op);
  const cell *first = cell_of(flow, op_result(op, 0));
  return first ? &flow->sites[first->site] : NULL;
}

// Makes the sites, cells and callees.
void dataflow_survey(mica_dataflow *flow);

// If the op is a branch, a call, a terminator or has known control flow inside, passes its operands on and returns
// true. `constants` may rule paths out, and may be NULL.
bool dataflow_route(mica_dataflow *flow, site *at, const mica_attr *const *constants);
// Enters an op's regions from who knows where.
void dataflow_open_regions(mica_dataflow *flow, const mica_op *op);

// Has a site visited again, if it is reached.
void dataflow_wake(mica_dataflow *flow, site *woken);
void dataflow_reach(mica_dataflow *flow, const mica_block *block);
// Joins a fact into a cell, which may be NULL, and returns whether that grew. `like` is a value of the cell's type.
bool dataflow_raise(mica_dataflow *flow, cell *target, const mica_value *like, const void *fact, bool closes_loop);
void dataflow_give_up(mica_dataflow *flow, const mica_value *value);

#endif

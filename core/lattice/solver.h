// The state of the type solver. Values that must have one type, because control flow hands one to the other, share a
// cell; the ops' relations then narrow the cells.
#ifndef MICA_LATTICE_SOLVER_H
#define MICA_LATTICE_SOLVER_H

#include "ir/layout.h"

typedef struct cell {
  struct cell *parent; // Towards the cell that stands for this one, whose other fields alone count. NULL in that one.
  const mica_type *type;
  const mica_op *origin; // The op that last narrowed the type, or that first stated it.
  struct watcher *watchers;
  bool is_reported;
} cell;

typedef struct solver {
  mica_context *context;
  mica_op *root;
  mica_arena *arena;
  mica_map *cells;      // From a value to its cell.
  mica_map *signatures; // From a function to an array of cells: its inputs and then its results.
} solver;

// The cell that stands for a value, or for a cell.
cell *solver_cell(solver *state, const mica_value *value);
cell *cell_find(cell *member);
// The type of an op with the `function` trait, or NULL.
const mica_type *function_type_of(const mica_op *op);

// Joins the cells of all values that branches, regions, returns and calls hand on. Returns false after a diagnostic.
bool solver_join_flows(solver *state);

#endif

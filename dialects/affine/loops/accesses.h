// The reads and writes among some ops, in the order of the text, for the passes that compare many of them in pairs.
//
// They are sorted into pools that have no memory in common: one for each allocation that does not escape, and one for
// all the rest. So a call does not touch the first kind, and a pass looks only a bounded way along one pool.
#ifndef MICA_AFFINE_LOOPS_ACCESSES_H
#define MICA_AFFINE_LOOPS_ACCESSES_H

#include "loops.h"

typedef struct access_pool {
  mica_value *allocation; // NULL for the shared pool.
  mica_list *accesses, *writes;
} access_pool;

typedef struct logged_access {
  mica_op *op;
  mica_value *memory; // NULL for any in the pool.
  bool writes;        // Or frees.
  bool is_gone;       // Set by the pass, for one that no longer counts.
  const access_pool *pool;
  size_t position, place; // In the log, and in the pool.
  // Only for the loads and stores of this dialect.
  applied_map subscripts;
  mica_value *value; // What is loaded or stored.
} logged_access;

typedef struct access_log {
  mica_arena *arena;
  mica_map *origins, *owners; // By value, and by origin. These two stay when the log is cleared.
  mica_mark start;
  mica_list *accesses, *pools;
  mica_map *pool_of, *last_of; // By owner, and by op with regions.
} access_log;

// Destroy its arena in the end.
access_log log_create(mica_context *context);
void log_clear(access_log *log);
// Appends the accesses of an op and all inside it. An op's own come after those in its regions.
void log_add(access_log *log, mica_op *op);
// The position after the accesses of an op with regions.
size_t log_end_of(const access_log *log, const mica_op *op);
// What a value is a view of in the end.
mica_value *log_origin(access_log *log, mica_value *memory);

// Whether two values are known to be the same view.
bool memory_is_same(const mica_value *a, const mica_value *b);

typedef enum overlap { OVERLAP_NONE, OVERLAP_POSSIBLE, OVERLAP_EXACT } overlap;

// Compares two accesses in a pool, at times when each value that both take is the same.
overlap access_overlap(const logged_access *a, const logged_access *b);

#endif

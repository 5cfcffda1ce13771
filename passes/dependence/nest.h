// The model of an op and all inside it, in isl's terms.
//
// A point is a turn of the loops inside: its coordinate at each level is the counter of the loop at that level, and
// those below the innermost loop are free. Whatever stays the same throughout is a parameter. A function or set that
// is NULL could not be read.
#ifndef MICA_DEPENDENCE_NEST_H
#define MICA_DEPENDENCE_NEST_H

#include "dependence/isl_library.h"

#include <mica/core.h>
#include <mica/dependence.h>

// How many regions and counters deep a nest may be, and how many views are looked through.
enum { DEPTH_LIMIT = 32, VIEW_LIMIT = 32 };

// What the nests of one question share.
typedef struct nest_space {
  mica_arena *arena; // Also owns each isl object that is `kept`.
  isl_ctx *isl;
  size_t depth; // How many coordinates a point has.
  mica_interface affine, subscripts;
  mica_map *buffers; // By value, or by the symbol of a global.
} nest_space;

// The turns in which the ops of a block run.
typedef struct scope {
  const struct scope *outer; // That of the innermost loop's own op, or NULL.
  const mica_op *loop;
  size_t depth; // How many counters there are around it.
  isl_set *turns;
  bool is_assumed; // It may run in fewer.
} scope;

// A memref or pointer that is no slice or cast of another.
typedef struct buffer {
  const mica_value *value;  // NULL stands for all memory.
  const mica_value *origin; // What it is a view of in the end.
  bool is_injective;        // Other subscripts mean another element.
  const int64_t *strides;   // And then the offset within the origin. NULL unless all are constants.
  bool has_asked_escape, escapes;
} buffer;

// A read or write of the elements from `low` to `high` of a buffer.
typedef struct access {
  const mica_op *op;
  const scope *scope;
  bool writes, is_assumed;
  buffer *buffer;
  bool is_steady;  // The buffer is the same one in all turns.
  bool is_private; // Each turn of the root allocates it anew.
  size_t rank;
  isl_pw_aff **low, **high;
  isl_map *elements, *addresses; // From turns. Each is made when it is first needed.
} access;

typedef struct nest {
  nest_space *space;
  const mica_op *root;
  mica_map *functions; // By value.
  size_t nesting;      // Of the expression that is being read.
  mica_list *accesses; // In the order of the text.
} nest;

// solver.c

// False if there is no isl. Destroying the space's arena closes it.
bool space_open(nest_space *space, mica_context *context, size_t depth);

// The least and greatest of the coordinates from `level` up to `depth`, among some points.
typedef struct box {
  mica_distance sides[DEPTH_LIMIT];
  size_t level, depth;
  bool has_points;
} box;

// Takes over a set, and grows the box around it. False if the set could not be made or searched.
bool box_include(box *hull, isl_set *points);

// functions.c. Each takes over the isl objects that it is given, and its caller owns the result.

isl_set *space_everywhere(const nest_space *space);
isl_pw_aff *space_coordinate(const nest_space *space, size_t level);
isl_pw_aff *space_constant(const nest_space *space, int64_t value);
isl_pw_aff *space_parameter(const nest_space *space, const void *identity);
// Has the arena own an object, and returns it.
isl_pw_aff *space_keep_function(const nest_space *space, isl_pw_aff *function);
isl_set *space_keep_set(const nest_space *space, isl_set *set);
isl_map *space_keep_map(const nest_space *space, isl_map *map);

// Whether isl has run out of its quota.
bool space_has_failed(const nest_space *space);

// Whether a value is the same in every turn.
bool nest_is_invariant(const nest *self, const mica_value *value);
isl_pw_aff *nest_value(nest *self, const mica_value *value);
isl_pw_aff *nest_expression(nest *self, const mica_applied_map *applied, const mica_attr *expression);
// Makes a counter the coordinate at a level.
void nest_define_counter(nest *self, const mica_value *counter, size_t level);
// Narrows a scope to the turns in which an op runs the region of `block`.
void nest_constrain(nest *self, const mica_block *block, scope *within);
// Zero if it is no constant.
int64_t counter_step(const mica_counter *counter);

// accesses.c

size_t nest_count_counters(const mica_op *op);
// Whether the ops inside an op are told apart.
bool nest_enters(const mica_op *op);
// How many counters deep the ops inside a root are, or SIZE_MAX past the limit.
size_t nest_measure(const mica_op *root);
nest nest_read(nest_space *space, const mica_op *root);

// overlap.c

// The buffer of a value, which may be NULL.
buffer *space_buffer(nest_space *space, const mica_value *value);
// Whether two accesses may be to the same memory, whatever their subscripts.
bool accesses_may_meet(access *a, access *b);
// Relates the turns of two such accesses in which they touch one element. Sets `is_assumed` if it may be fewer.
isl_map *accesses_meet(const nest_space *space, access *a, access *b, bool *is_assumed);

#endif

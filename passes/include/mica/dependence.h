// Dependences: which ops must keep their order, and across how many turns of the loops around them.
//
// They are exact where bounds, conditions and subscripts are affine, which takes it that index arithmetic does not
// wrap. Whatever cannot be read, or costs too much to solve, is assumed to depend. So where there is none, any order
// is right.
#ifndef MICA_DEPENDENCE_H
#define MICA_DEPENDENCE_H

#include <mica/diagnostic.h>
#include <mica/interfaces.h>

typedef enum mica_dependence_kind {
  MICA_DEPENDENCE_FLOW,    // The target reads what the source wrote.
  MICA_DEPENDENCE_ANTI,    // The target overwrites, or frees, what the source read.
  MICA_DEPENDENCE_OUTPUT,  // Both write.
  MICA_DEPENDENCE_VALUE,   // The target uses a value that the source gives.
  MICA_DEPENDENCE_UNKNOWN, // The analysis gave up: anything in the target may depend on anything in the source.
} mica_dependence_kind;

// The least and greatest that a counter is at the target, less what it was at the source. INT64_MIN and INT64_MAX are
// no bound. This layout is fixed.
typedef struct mica_distance {
  int64_t min, max;
} mica_distance;

// Later releases may add fields at the end.
typedef struct mica_dependence {
  const struct mica_dependence *next;
  mica_dependence_kind kind;
  // The source runs first. If one has regions, it stands for all that is inside.
  const mica_op *source, *target;
  bool is_assumed; // Something could not be read, so it may never occur.
  // One for each counter that the two share, outermost first. Two accesses have a dependence for each counter that can
  // be the first to differ, and for each sign of that difference. Those of the last two kinds have no such order, and
  // say nothing of the counters past `depth`.
  const mica_distance *distances;
  size_t depth;
} mica_dependence;

// Each gives a list that lives in `arena` and holds until the IR changes, or NULL if there is no dependence. The loops
// around the ops that are given stay in one turn, and have no distance.

// The dependences that a loop carries from one of its turns to a later one. The first distance is the loop's own.
MICA_API const mica_dependence *mica_dependences_carried(mica_arena *arena, const mica_op *loop);
// Those from one run of `first` to a later run of `second`, neither of which holds the other. The outer `depth`
// counters of the two, if they are loops, are paired as if they were shared, so a distance may be negative. It is
// unbounded for an op that lies in fewer loops than that.
MICA_API const mica_dependence *mica_dependences_between(mica_arena *arena, const mica_op *first, const mica_op *second,
                                                         size_t depth);
// One of those that would be reversed if the two nests were fused to `depth`, so that each turn of `second` came right
// after the turn of `first` that has the same counters. It does not look at the ops between the two.
MICA_API const mica_dependence *mica_dependence_against_fusion(mica_arena *arena, const mica_op *first,
                                                               const mica_op *second, size_t depth);

// Adds such words as "a flow dependence at distance (1, -1)" to a message, and a note at each of the two ops. Returns
// the diagnostic, which may be NULL.
MICA_API mica_diagnostic *mica_dependence_explain(const mica_dependence *dependence, mica_diagnostic *diagnostic);

// What ops tell the analysis, beside their effects and the loop, view and slice interfaces

// An affine map or set, with a value for each of its inputs. This layout is fixed.
typedef struct mica_applied_map {
  const mica_attr *map;
  mica_value *const *inputs;
} mica_applied_map;

#define MICA_IMPLEMENT_AFFINE MICA_IMPLEMENT(mica_affine_interface, "mica.affine")

// Each hook is optional, may use the scratch arena, and returns false if it has no answer.
typedef struct mica_affine_interface {
  MICA_INTERFACE_HEADER;
  // The op's one result, an index, is the least result of this map.
  bool (*result)(const mica_op *op, mica_applied_map *map);
  bool takes_greatest; // It is the greatest instead.
  // The op's first region runs and its second does not, or its result is true, just if the inputs are in this set.
  bool (*condition)(const mica_op *op, mica_applied_map *set);
  // A loop's counter goes from the greatest result of one map to below the least of the other. Without this hook, the
  // bounds are those of the loop interface.
  bool (*bounds)(const mica_op *loop, size_t counter, mica_applied_map *lower, mica_applied_map *upper);
  void *user_data;
} mica_affine_interface;

#define MICA_IMPLEMENT_SUBSCRIPTS MICA_IMPLEMENT(mica_subscripts_interface, "mica.subscripts")

// For a load or store: which elements of a memref its effects are on. Without it they may be on any. An op that takes
// a subset (mica/subset.h) may name a tensor instead.
typedef struct mica_subscripts_interface {
  MICA_INTERFACE_HEADER;
  const char *memref;  // An operand field.
  const char *indices; // The operand field that has a subscript for each dimension, or else the inputs of `map`.
  const char *map;     // Optional. An attribute whose results are the subscripts.
  // Optional. How many elements from its subscript on are touched in a dimension, if not one. May be MICA_DYNAMIC.
  int64_t (*extent)(const mica_op *op, size_t dimension);
  void *user_data;
} mica_subscripts_interface;

#endif

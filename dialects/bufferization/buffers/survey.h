// What the two walks that build the graph of buffers share.
#ifndef MICA_BUFFERS_SURVEY_H
#define MICA_BUFFERS_SURVEY_H

#include "buffers/graph.h"

#define NOT_UNDERSTOOD "is not understood"

// A region that the walk has met.
typedef struct level {
  size_t depth;
  size_t barrier_depth;   // That of the region of the nearest op around it that may run its regions at any time.
  const mica_op *barrier; // That op, or NULL.
  bool is_ordered;        // Its ops run in order.
  bool has_stack;         // The function's stack memory can be had here.
} level;

typedef struct finding {
  buffer *node;
  obstacle obstacle;
} finding;

typedef struct survey {
  buffer_graph graph;
  mica_symbols *symbols; // NULL unless the root is a symbol table, since other threads may be changing what is outside.
  mica_map *levels, *uses, *results; // By region, by use and by function.
  buffer *indirect;                  // Stands for the arguments and results of all functions that may be called so.
  MICA_VECTOR(finding) * findings;
} survey;

static inline void leave_alone(const survey *s, buffer *node, const mica_op *culprit, const char *reason) {
  MICA_VECTOR_PUSH(s->findings, {node, {culprit, reason}});
}

static inline bool is_function(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_FUNCTION) && mica_op_has_trait(op, MICA_TRAIT_ISOLATED);
}

static inline const level *level_of(const survey *s, const mica_block *block) {
  return mica_map_get(s->levels, mica_block_region(block));
}

// link.c

buffer_use *survey_use_of(const survey *s, mica_op *op, size_t operand);
// An entry for each result, which is NULL unless that is a memref.
buffer **survey_results_of(const survey *s, const mica_op *function);
// The first walk. `path` is an empty list for it to use.
void survey_link_function(const survey *s, const mica_op *function, mica_list *path);
// Has indirect calls leave their buffers alone if this function does.
void survey_link_indirect_calls(const survey *s, const mica_op *function);

#endif

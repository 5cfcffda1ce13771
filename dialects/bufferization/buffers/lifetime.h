// Where a buffer's lifetime ends, and what the deallocation pass decides from that.
#ifndef MICA_BUFFERS_LIFETIME_H
#define MICA_BUFFERS_LIFETIME_H

#include "buffers/graph.h"

// The marks of a root.
enum {
  MAY_BE_HEAP = 1, // It is, or may become, memory that the pass is to free.
  IS_PLANNED = 2,
  MAY_BE_LENT = 4, // It may be memory that outlives all the joins that refer to it.
  OWNS = 8,        // It must be released where its lifetime ends, unless it is moved.
  HAS_FLAG = 16,   // It owns its memory only if a flag says so.
  HAS_COUNT = 32,  // It shares its memory, with a count of references.
};

// A place where buffers have had their last use: before an op, at the end of a block, or on an edge out of a branch.
typedef struct release {
  const mica_list *buffers;
  mica_block *block; // NULL for an edge.
  mica_op *op;
  size_t successor;
} release;

typedef MICA_VECTOR(release) release_vector;

// lifetime.c

// Adds the releases of some `buffers` that end together. The last of them is defined after the others, in one block,
// which dominates the `uses`. If they `may_move`, this sets `is_move` on each use that ends the lifetime by handing the
// buffer on, where then is no release.
void find_releases(const mica_list *buffers, const mica_list *uses, bool may_move, release_vector *releases);

// release.c

// Builds the releases, the flags and counts that the roots' marks call for, and copies of what cannot be returned.
void build_releases(const buffer_graph *graph, const release_vector *releases);

#endif

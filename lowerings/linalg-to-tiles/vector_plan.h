// Whether a structured op can be vectorized, and with vectors of what shape. Each loop of more than one turn becomes a
// dimension of them.
#ifndef MICA_TILES_VECTOR_PLAN_H
#define MICA_TILES_VECTOR_PLAN_H

#include "space.h"

// The dimensions of a vector, each with the loop that it stands for.
typedef struct vector_shape {
  size_t rank, *loops;
  int64_t *sizes;
} vector_shape;

// Whether an op's elements and body could be vectors, whatever its sizes are. False after a remark.
bool may_vectorize_body(const space *s);
// A size for each loop, in the scratch arena. NULL if one has no bound.
int64_t *usual_vector_sizes(const space *s);
// Finds the shape for these sizes, or for the usual ones if they are NULL. False after a remark.
bool plan_vectors(const space *s, const int64_t *sizes, vector_shape *shape);

// The dimensions whose loops index an operand.
vector_shape shape_in_operand(const space *s, const vector_shape *whole, size_t operand);
// Whether an operand is an init that lacks some.
bool is_reduced(const space *s, const vector_shape *shape, size_t operand);
// Whether no element of a dimension is masked off.
bool is_full(const space *s, const vector_shape *shape, size_t dimension);
// For each dimension of the vector, the operand's that it runs through, or 0 for none. NULL if no transfer can do it.
const mica_attr *permutation_map(const space *s, const vector_shape *shape, size_t operand);
// The `vector.kind` of an op that `space_combiner` found, or NULL.
const mica_attr *kind_of_combiner(const mica_op *combiner);

#endif

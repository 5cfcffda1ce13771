// What reductions, scans and products share: the kinds of combining two elements, and one loop that runs them.
#ifndef DIALECTS_VECTOR_COMBINE_H
#define DIALECTS_VECTOR_COMBINE_H

#include "evaluate.h"

// These three are for an op with a `kind` attribute.

// Whether the kind works on the elements of a type. If not, reports that.
bool combining_verify(const mica_op *op, const mica_type *type);
// Builds the `arith` op for the kind, with the `fastmath` flags that `op` may have.
mica_value *combining_build(mica_builder *builder, const mica_op *op, mica_value *a, mica_value *b);
// Combines two elements of the op's first result. Poison in either gives poison.
mica_datum combining_apply(const mica_op *op, mica_machine *machine, mica_datum a, mica_datum b);

// A value of a running op, and the dimension of the op's loop nest that runs through each of its own.
typedef struct indexed {
  const mica_datum *datum; // NULL if it is absent.
  const mica_type *type;
  const int64_t *dimensions; // NULL for the first ones, in order.
} indexed;

// At each point of a loop nest that the op's mask leaves on, an element of `lhs`, or its product with one of `rhs`, is
// combined into an element of `acc`. With no datum there, the first to arrive at an element starts it.
typedef struct accumulation {
  const mica_type *nest; // A vector with the shape of the loop nest.
  indexed lhs, rhs, acc;
  bool is_fused; // A product of floats is added with one rounding.
} accumulation;

bool accumulation_run(const mica_op *op, mica_machine *machine, const accumulation *work, mica_datum *result);

#endif

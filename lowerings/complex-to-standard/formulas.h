// What each op of `complex` is, in terms of the parts of its operands.
#ifndef MICA_COMPLEX_FORMULAS_H
#define MICA_COMPLEX_FORMULAS_H

#include "term.h"

typedef enum formula_kind {
  FORMULA_EXACT,   // The op is defined by these steps, each rounded in its own format.
  FORMULA_LIBRARY, // It approximates an op that is a function of C's library.
  FORMULA_DERIVED, // It is made of such ops, in the same way as in the interpreter.
} formula_kind;

typedef struct formula {
  const char *op;
  formula_kind kind;
  // Takes the operands. A result that is not complex has only a real part.
  complex_term (*compute)(const complex_term *in);
} formula;

// NULL if the op has none.
const formula *formula_for(const mica_op *op);
// For `complex.div` where nothing is infinite or zero, and where nothing overflows either.
extern const formula finite_division, algebraic_division;

#endif

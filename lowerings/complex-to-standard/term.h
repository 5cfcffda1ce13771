// Terms: ops that are yet to be built. C leaves the order of a call's arguments open, so a formula of nested calls that
// built its ops at once would give different IR with different compilers. Terms live in the scratch arena.
#ifndef MICA_COMPLEX_TERM_H
#define MICA_COMPLEX_TERM_H

#include <mica/core.h>

typedef struct term term;

typedef struct complex_term {
  term *re, *im;
} complex_term;

term *term_of(mica_value *value);
// An op on up to three operands, of which the last may be NULL. Its result has the type of its last operand.
term *term_apply(const char *op, term *a, term *b, term *c);
// An op that takes one operand to another type, or the operand itself if it has that type.
term *term_cast(const char *op, term *a, const mica_type *type);
// A constant of the type that `like` has.
term *term_constant(const term *like, double value);
// `arith.cmpf` with a predicate as it is written.
term *term_compare(const char *predicate, term *a, term *b);
// `complex.create`, and the reverse.
term *term_join(complex_term z);
complex_term term_split(term *whole);
const mica_type *term_type(const term *a);

// Builds each op that the term needs, once, and gives `fastmath` to those that take it.
mica_value *term_build(mica_builder *builder, term *root, const mica_attr *fastmath);

#endif

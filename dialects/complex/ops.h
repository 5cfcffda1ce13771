// What the files of the `complex` dialect share.
#ifndef MICA_COMPLEX_OPS_H
#define MICA_COMPLEX_OPS_H

#include <mica/core.h>
#include <mica/rewrite.h>
#include <mica/run.h>

// The operands of `complex.create`, the elements of a constant, and those of a datum.
enum { REAL, IMAGINARY, PARTS };

// arithmetic.c

// An op's `user_data`: its result from the parts of its operands, one after another. A result that is not complex has
// only the first part. Each part comes as a zero of the right type.
typedef struct complex_formula {
  void (*compute)(const mica_number *in, mica_number *out);
} complex_formula;

extern const complex_formula complex_create, complex_re, complex_im, complex_neg, complex_conj, complex_add,
    complex_sub, complex_mul, complex_div, complex_eq, complex_neq, complex_abs, complex_angle, complex_sign,
    complex_sqrt, complex_rsqrt, complex_exp, complex_expm1, complex_log, complex_log1p, complex_pow, complex_powi,
    complex_sin, complex_cos, complex_tan, complex_tanh, complex_atan2;

// evaluate.c
extern const mica_evaluation_interface complex_formula_evaluation, complex_constant_evaluation,
    complex_bitcast_evaluation;

// simplify.c
// For the ops whose formula is exact, and so does not depend on the C library.
bool complex_fold_constants(const mica_op *op, mica_fold *fold);
bool complex_fold_create(const mica_op *op, mica_fold *fold);
bool complex_fold_re(const mica_op *op, mica_fold *fold);
bool complex_fold_im(const mica_op *op, mica_fold *fold);
extern const mica_pattern_def complex_patterns[];

#endif

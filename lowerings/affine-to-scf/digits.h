// The patterns for `affine.delinearize_index` and `affine.linearize_index`.
#ifndef MICA_AFFINE_TO_SCF_DIGITS_H
#define MICA_AFFINE_TO_SCF_DIGITS_H

#include <mica/rewrite.h>

bool lower_affine_delinearize(mica_op *op, mica_rewriter *rewriter);
bool lower_affine_linearize(mica_op *op, mica_rewriter *rewriter);

#endif

// Combining scalars or rows by the `kind` of the site's op. Where `so_far` is NULL, the terms start the total.
#ifndef LOWERINGS_VECTOR_TO_LLVM_COMBINING_H
#define LOWERINGS_VECTOR_TO_LLVM_COMBINING_H

#include "rules.h"

// Whether the order in which elements of a type are combined must be kept.
bool combining_is_ordered(const mica_llvm_site *site, const mica_type *type);
bool combining_adds_floats(const mica_llvm_site *site, const mica_type *type);
// The scalar or row that leaves any other as it is.
mica_value *combining_neutral(const mica_llvm_site *site, const mica_type *type);

mica_value *combine(const mica_llvm_site *site, mica_value *so_far, mica_value *term);
// Combines all elements of a row into a scalar.
mica_value *combine_row(const mica_llvm_site *site, mica_value *so_far, mica_value *row);
mica_value *multiply(const mica_llvm_site *site, mica_value *a, mica_value *b);

#endif

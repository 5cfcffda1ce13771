// The rules, which pass.c lists. Each fills in its site's results, or declines.
#ifndef LOWERINGS_VECTOR_TO_LLVM_RULES_H
#define LOWERINGS_VECTOR_TO_LLVM_RULES_H

#include "rows.h"

#define TOO_LARGE "it works on more than 2^20 elements"
enum { MOST_ELEMENTS = 1 << 20 };

// movements.c
bool lower_movement(mica_llvm_site *site);
bool lower_extract(mica_llvm_site *site);
bool lower_insert(mica_llvm_site *site);
bool lower_shape_cast(mica_llvm_site *site);
bool lower_interleave(mica_llvm_site *site);
bool lower_deinterleave(mica_llvm_site *site);
bool lower_scalable_extract(mica_llvm_site *site);
bool lower_scalable_insert(mica_llvm_site *site);
bool lower_bitcast(mica_llvm_site *site);

// masks.c
bool lower_box_mask(mica_llvm_site *site);
bool lower_masking(mica_llvm_site *site);

// accesses.c and memory.c
bool lower_access(mica_llvm_site *site);
bool lower_type_cast(mica_llvm_site *site);

// reductions.c and scan.c
bool lower_accumulation(mica_llvm_site *site);
bool lower_scan(mica_llvm_site *site);

// print.c
bool lower_print(mica_llvm_site *site);

// Whether the types of the site's op are some that LLVM has, and of a size that can be unrolled. If not, declines.
bool has_lowerable_types(const mica_llvm_site *site);

// Masks. A NULL one selects everything.

// An operand of the `vector.mask` around the site's op, or NULL.
mica_value *masking_operand(const mica_llvm_site *site, const char *field);
// A mask for a row of `type` that selects its first `count` elements. That may be any index.
mica_value *mask_prefix(const mica_llvm_site *site, mica_value *count, const mica_type *type);
// What a mask for a row of `type` selects if `index < bound`, and otherwise nothing.
mica_value *mask_if_below(const mica_llvm_site *site, mica_value *mask, int64_t index, mica_value *bound,
                          const mica_type *type);
mica_value *mask_all(const mica_llvm_site *site, const mica_type *type);
mica_value *mask_both(const mica_llvm_site *site, mica_value *first, mica_value *second);

// The first value of a field that the op's table may lack.
static inline mica_value *optional_field(const mica_op *op, const char *field) {
  mica_range range;
  return mica_op_field_range(op, field, &range) && range.count ? mica_op_operand(op, range.start) : NULL;
}

// Whether LLVM can compute with the elements of a value. If not, declines.
bool has_native_elements(const mica_llvm_site *site, const mica_value *value);
// Converts a scalar or a row to another type of element, and reads integers as signed.
mica_value *convert_elements(const mica_llvm_site *site, mica_value *value, const mica_type *scalar);

// Makes these rows the result at `index`.
static inline bool give_rows(const mica_llvm_site *site, size_t index, rows result) {
  return (site->results[index] = rows_join(site, result, site->types[index])) != NULL;
}

static inline bool decline(const mica_llvm_site *site, const char *reason) {
  return mica_rewriter_decline(site->rewriter, reason);
}

#endif

// The stretch of memory that a view covers, as far as constants tell.
#ifndef MICA_ANALYSIS_FOOTPRINT_H
#define MICA_ANALYSIS_FOOTPRINT_H

#include <mica/indices.h>
#include <mica/ir.h>
#include <mica/type.h>

// The constant that an index is, also if it is the result of an op, or else MICA_DYNAMIC.
static inline int64_t index_value(mica_index index) {
  mica_indices_absorb_constants(&index, 1, MICA_REFUSE_NONE);
  return index.value ? MICA_DYNAMIC : index.constant;
}

typedef struct footprint {
  const mica_value *base; // The memref at the start of a chain of views.
  int64_t first, last;    // The lowest and highest element, counted from where the base's offset counts.
} footprint;

// False if the value is no memref with elements, or a number that matters is unknown.
bool footprint_find(const mica_value *value, footprint *found);
// A ranked memref's strides and then its offset, counted likewise, in the scratch arena. NULL unless all are constants.
const int64_t *footprint_strides(const mica_value *value);
// Whether a value is a memref in which different indices are sure to mean different elements.
bool footprint_is_injective(const mica_value *value);

#endif

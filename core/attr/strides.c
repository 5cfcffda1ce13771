// The strides of a memref, from any of the three ways to state them: no layout, `strided`, or a linear affine map.
#include "attr/store.h"
#include "context/missing.h"

#include <mica/affine.h>

#include <string.h>

// Arithmetic in which whatever is unknown or too large is dynamic.
static int64_t add(int64_t a, int64_t b) {
  int64_t sum;
  return a == MICA_DYNAMIC || b == MICA_DYNAMIC || __builtin_add_overflow(a, b, &sum) ? MICA_DYNAMIC : sum;
}

static int64_t multiply(int64_t a, int64_t b) {
  int64_t product;
  return a == MICA_DYNAMIC || b == MICA_DYNAMIC || __builtin_mul_overflow(a, b, &product) ? MICA_DYNAMIC : product;
}

static int64_t value_of(const mica_attr *symbolic) {
  return mica_affine_kind_of(symbolic) == MICA_AFFINE_CONSTANT ? mica_affine_value(symbolic) : MICA_DYNAMIC;
}

// Adds `factor` times an expression to the strides and the offset. False if it is not linear in the dimensions.
static bool add_terms(const mica_attr *expression, int64_t factor, int64_t *strides, int64_t *offset) {
  const mica_attr *const *sides = expression->children;
  switch (mica_affine_kind_of(expression)) {
  case MICA_AFFINE_CONSTANT:
  case MICA_AFFINE_SYMBOL:
    *offset = add(*offset, multiply(factor, value_of(expression)));
    return true;
  case MICA_AFFINE_DIMENSION:
    strides += mica_affine_value(expression);
    *strides = add(*strides, factor);
    return true;
  case MICA_AFFINE_ADD:
    return add_terms(sides[0], factor, strides, offset) && add_terms(sides[1], factor, strides, offset);
  case MICA_AFFINE_MUL: {
    const size_t scale = mica_affine_is_symbolic(sides[1]);
    return mica_affine_is_symbolic(sides[scale]) &&
           add_terms(sides[1 - scale], multiply(factor, value_of(sides[scale])), strides, offset);
  }
  default:
    return false;
  }
}

static void row_major_strides(const shaped_layout *shape, int64_t *strides) {
  int64_t stride = 1;
  for (size_t i = shape->rank; i-- > 0;) {
    strides[i] = stride;
    stride = shape->sizes[i] ? multiply(stride, shape->sizes[i]) : MICA_DYNAMIC;
  }
}

bool mica_type_get_strides(const mica_type *memref, int64_t *strides, int64_t *offset) {
  const size_t rank = mica_type_rank(memref);
  if (!type_is(memref, MICA_TYPE_MEMREF) || rank == MICA_UNRANKED || !GIVEN_ARRAY(type_context(memref), strides, rank))
    return false;
  const mica_attr *layout = mica_type_layout(memref);
  const int64_t *stated = attr_is(layout, MICA_ATTR_STRIDED) ? attr_bytes(layout) : NULL;
  *offset = stated ? stated[0] : 0;
  for (size_t i = 0; i < rank; i++)
    strides[i] = stated ? stated[i + 1] : 0;
  if (!layout)
    row_major_strides(type_shaped_layout(memref), strides);
  if (!layout || stated)
    return true;
  return layout->kind == MICA_ATTR_AFFINE_MAP && layout->child_count == 1 &&
         add_terms(layout->children[0], 1, strides, offset);
}

// LLVM's vectors have one dimension, so any other is an array of rows. Each rule takes its operands apart into those,
// works on them and joins the result, and so serves every rank.
#ifndef LOWERINGS_VECTOR_TO_LLVM_ROWS_H
#define LOWERINGS_VECTOR_TO_LLVM_ROWS_H

#include <mica/convert.h>
#include <mica/core.h>
#include <mica/llvm_lowering.h>
#include <mica/vector.h>

// Scalable sizes are counted at this `vscale`. At 1, a whole `[1]` could not be told from its first element.
enum { SAMPLE_VSCALE = 2 };

// The rows of a vector, in order. A vector with no dimensions has one of length 1, and a scalar is its own row.
typedef struct rows {
  const mica_type *type; // Of each.
  size_t count;
  mica_value **items;
} rows;

// One element of a row, or poison if that is NULL.
typedef struct element {
  mica_value *row;
  uint32_t row_number, index;
} element;

// The sizes of a vector or of a nest of loops.
typedef struct shape {
  size_t rank;
  int64_t *sizes;
  bool is_scalable; // In its last dimension.
} shape;

#define SCRATCH(site, type, count) MICA_SCRATCH(mica_op_context((site)->op), type, count)
#define BUILD(site, name, ...) MICA_BUILD_VALUE((site)->builder, name, MICA_OPERANDS(__VA_ARGS__))
#define BUILD_TYPED(site, name, type, ...)                                                                             \
  MICA_BUILD_VALUE((site)->builder, name, MICA_RESULTS(type), MICA_OPERANDS(__VA_ARGS__))

// Shapes

shape shape_of(const mica_type *type);
// Some dimensions of a shape, with a 1 for each that is MICA_VECTOR_BROADCAST.
shape shape_select(const mica_llvm_site *site, shape whole, const int64_t *dimensions, size_t rank);
// The product of the first `rank` sizes.
size_t shape_count(shape sizes, size_t rank);
// Moves to the next position in the first `rank` dimensions. After the last it returns false.
bool shape_advance(shape sizes, size_t rank, int64_t *position);
const mica_type *shape_row_type(shape sizes, const mica_type *scalar);

// Single rows

bool row_is_scalable(const mica_type *type);
size_t row_length(const mica_type *type);
mica_value *row_poison(const mica_llvm_site *site, const mica_type *type);
mica_value *row_extract(const mica_llvm_site *site, mica_value *row, mica_index index);
mica_value *row_insert(const mica_llvm_site *site, mica_value *row, mica_value *scalar, mica_index index);
mica_value *row_splat(const mica_llvm_site *site, mica_value *scalar, const mica_type *type);
// 0, 1, 2 and so on.
mica_value *row_steps(const mica_llvm_site *site, const mica_type *type);
mica_value *row_shuffle(const mica_llvm_site *site, mica_value *first, mica_value *second, const int64_t *mask,
                        size_t length);

// Lists of rows

rows rows_create(const mica_llvm_site *site, const mica_type *type, size_t count);
// Those of a value as the op has it, or none for NULL.
rows rows_of(const mica_llvm_site *site, mica_value *value);
// The value of a converted type that has these rows.
mica_value *rows_join(const mica_llvm_site *site, rows parts, const mica_type *type);
element rows_element(rows parts, size_t index);

// In shuffles.c

// Deals elements into rows of `type`. One that is scalable must be a whole row or a splat, and is otherwise NULL.
rows rows_gather(const mica_llvm_site *site, const element *elements, size_t count, const mica_type *type);
// Transposes and broadcasts. Each dimension of `to` runs through one of `from`, or is MICA_VECTOR_BROADCAST.
rows rows_rearrange(const mica_llvm_site *site, rows source, shape from, shape to, const int64_t *dimensions);

#endif

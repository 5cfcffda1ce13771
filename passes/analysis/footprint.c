// Each view in a chain describes itself with an arithmetic in which whatever is no constant is MICA_DYNAMIC.
#include "analysis/footprint.h"

#include "ir/misuse.h"
#include "shape/numbers.h"

#include <mica/layout.h>
#include <mica/shape.h>
#include <mica/slice.h>

enum { LONGEST_CHAIN = 32 };

static mica_index multiply_add(mica_index a, mica_index b, mica_index c, void *user_data) {
  (void)user_data;
  return (mica_index){.constant = size_add(size_multiply(index_value(a), index_value(b)), index_value(c))};
}

static mica_index if_one(mica_index size, mica_index a, mica_index b, void *user_data) {
  (void)user_data;
  return index_value(size) == 1 ? a : index_value(size) == MICA_DYNAMIC ? (mica_index){.constant = MICA_DYNAMIC} : b;
}

static bool read_type(const mica_type *type, mica_layout *layout) {
  const int64_t *strides = type_strides(type);
  if (!strides)
    return false;
  const size_t rank = mica_type_rank(type);
  mica_index *entries = MICA_SCRATCH(mica_type_context(type), mica_index, 2 * rank);
  for (size_t i = 0; i < rank; i++) {
    entries[i].constant = mica_type_shape(type)[i];
    entries[rank + i].constant = strides[i];
  }
  *layout = (mica_layout){rank, entries, entries + rank, .offset.constant = strides[rank]};
  return true;
}

// It gives up at a view that counts in other elements or from another origin.
static bool find_layout(const mica_value *value, size_t steps_left, mica_layout *layout, const mica_value **base) {
  static const mica_index_arithmetic constants = {MICA_INDEX_ARITHMETIC, .multiply_add = multiply_add,
                                                  .if_one = if_one};
  const mica_value *viewed = mica_value_view_source(value);
  if (!viewed) {
    *base = value;
    return read_type(value->type, layout);
  }
  mica_layout source;
  return steps_left && mica_type_element(value->type) == mica_type_element(viewed->type) &&
         find_layout(viewed, steps_left - 1, &source, base) &&
         mica_op_describe_view(value_op(value), &source, &constants, layout) && !index_value(layout->byte_shift);
}

static bool measure(const mica_layout *layout, footprint *found) {
  found->first = found->last = index_value(layout->offset);
  for (size_t i = 0; i < layout->rank; i++) {
    const int64_t size = index_value(layout->sizes[i]);
    const int64_t span = size > 0 ? size_multiply(size - 1, index_value(layout->strides[i])) : MICA_DYNAMIC;
    int64_t *end = span < 0 ? &found->first : &found->last;
    *end = size_add(*end, span);
  }
  return found->first != MICA_DYNAMIC && found->last != MICA_DYNAMIC;
}

bool footprint_find(const mica_value *value, footprint *found) {
  if (mica_type_kind_of(value->type) != MICA_TYPE_MEMREF)
    return false;
  mica_arena *scratch = mica_context_scratch(value_context(value));
  const mica_mark mark = arena_mark(scratch);
  mica_layout layout;
  const bool is_known = find_layout(value, LONGEST_CHAIN, &layout, &found->base) && measure(&layout, found);
  arena_rewind(scratch, mark);
  return is_known;
}

const int64_t *footprint_strides(const mica_value *value) {
  mica_layout layout;
  const mica_value *base;
  if (mica_type_kind_of(value->type) != MICA_TYPE_MEMREF || mica_type_rank(value->type) == MICA_UNRANKED ||
      !find_layout(value, LONGEST_CHAIN, &layout, &base))
    return NULL;
  int64_t *strides = MICA_SCRATCH(value_context(value), int64_t, layout.rank + 1);
  for (size_t i = 0; i <= layout.rank; i++)
    if ((strides[i] = index_value(i < layout.rank ? layout.strides[i] : layout.offset)) == MICA_DYNAMIC)
      return NULL;
  return strides;
}

// Whether each stride passes all the elements that the lesser ones reach.
static bool has_injective_layout(const mica_type *type) {
  if (mica_type_kind_of(type) != MICA_TYPE_MEMREF || !mica_type_layout(type))
    return mica_type_kind_of(type) == MICA_TYPE_MEMREF;
  const size_t rank = mica_type_rank(type);
  const int64_t *sizes = mica_type_shape(type);
  int64_t *strides = MICA_SCRATCH(mica_type_context(type), int64_t, rank + 1);
  if (!mica_type_get_strides(type, strides, &strides[rank]))
    return false;
  for (size_t i = 0; i < rank; i++) {
    int64_t reach = 0, span;
    for (size_t j = 0; j < rank && sizes[i] != 1; j++)
      if (j != i && sizes[j] != 1 && strides[j] <= strides[i] &&
          (sizes[j] < 0 || strides[j] < 1 || __builtin_mul_overflow(sizes[j] - 1, strides[j], &span) ||
           __builtin_add_overflow(reach, span, &reach)))
        return false;
    if (sizes[i] != 1 && strides[i] <= reach)
      return false;
  }
  return true;
}

static bool has_no_zero_stride(const mica_slice *slice) {
  for (size_t i = 0; i < slice->rank; i++)
    if (!index_value(slice->strides[i]) || index_value(slice->strides[i]) == MICA_DYNAMIC)
      return false;
  return true;
}

// A cast or a slice may hide strides that are known to be good.
bool footprint_is_injective(const mica_value *value) {
  for (size_t i = 0; value && i < LONGEST_CHAIN; i++) {
    mica_slice slice;
    if (has_injective_layout(value->type))
      return true;
    const bool is_slice = mica_op_get_slice(value_op(value), &slice) && has_no_zero_stride(&slice);
    value = is_slice ? mica_value_view_source(value) : mica_value_before_cast(value);
  }
  return false;
}

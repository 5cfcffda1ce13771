// Reading, checking and combining slices.
#include "context/missing.h"
#include "ir/misuse.h"
#include "shape/numbers.h"

#include <mica/layout.h>
#include <mica/shape.h>
#include <mica/slice.h>

#include <string.h>

static bool is_dropped(const mica_slice *slice, size_t dimension) {
  return slice->is_dropped && slice->is_dropped[dimension];
}

static bool is_usable(const mica_slice *slice, const char *call) {
  return USABLE_IN(slice, call) && USABLE_IN(slice->whole, call) && type_has_rank(slice->whole->type) &&
         mica_type_rank(slice->whole->type) == slice->rank;
}

// Types

static const mica_type *part_type(const mica_slice *slice, bool keeps_all) {
  const mica_type *whole = slice->whole->type;
  const int64_t *outer = type_strides(whole);
  int64_t *shape = MICA_SCRATCH(mica_type_context(whole), int64_t, 2 * slice->rank + 1), *strides = shape + slice->rank;
  int64_t offset = outer ? outer[slice->rank] : 0;
  size_t rank = 0;
  for (size_t i = 0; i < slice->rank; i++) {
    if (outer) {
      offset = size_add(offset, size_multiply(index_constant(slice->offsets[i]), outer[i]));
      strides[rank] = size_multiply(index_constant(slice->strides[i]), outer[i]);
    }
    if (keeps_all || !is_dropped(slice, i))
      shape[rank++] = index_constant(slice->sizes[i]);
  }
  strides[rank] = offset;
  if (mica_type_kind_of(whole) != MICA_TYPE_MEMREF)
    return mica_type_with_shape(whole, shape, rank);
  return outer ? type_with_strides(whole, shape, rank, strides) : NULL;
}

const mica_type *mica_slice_type(const mica_slice *slice) {
  return is_usable(slice, __func__) ? part_type(slice, false) : NULL;
}

// Marks the dimensions that the part lacks. False if its sizes, or the strides if any are given, do not match.
static bool find_dropped(mica_slice *slice, const int64_t *full_strides, const int64_t *part_strides) {
  const int64_t *shape = mica_type_shape(slice->part->type);
  size_t left = mica_type_rank(slice->part->type);
  for (size_t i = slice->rank; i-- > 0;) {
    const int64_t size = index_constant(slice->sizes[i]);
    const bool is_kept =
        left && shape[left - 1] == size && (!part_strides || part_strides[left - 1] == full_strides[i]);
    if (!is_kept && size != 1)
      return false;
    slice->is_dropped[i] = !is_kept;
    left -= is_kept;
  }
  return !left;
}

static bool matches_layout(mica_slice *slice) {
  if (mica_type_kind_of(slice->part->type) != MICA_TYPE_MEMREF)
    return true;
  const int64_t *full = type_strides(part_type(slice, true)), *part = type_strides(slice->part->type);
  return full && part && full[slice->rank] == part[mica_type_rank(slice->part->type)] &&
         find_dropped(slice, full, part);
}

// Reading

// Reads all but the dropped dimensions. False if the lists are not all as long as the whole's rank.
static bool read_lists(const mica_op *op, const mica_slice_interface *fields, mica_slice *slice) {
  size_t counts[3];
  *slice = (mica_slice){.whole = mica_op_field(op, fields->whole),
                        .part = mica_op_field(op, fields->part),
                        .offsets = mica_op_indices(op, "offsets", &counts[0]),
                        .sizes = mica_op_indices(op, "sizes", &counts[1]),
                        .strides = mica_op_indices(op, "strides", &counts[2])};
  if (!slice->whole || !slice->part || !type_has_rank(slice->whole->type) || !type_has_rank(slice->part->type))
    return false;
  slice->rank = mica_type_rank(slice->whole->type);
  slice->is_dropped = MICA_SCRATCH(op_context(op), bool, slice->rank);
  return counts[0] == slice->rank && counts[1] == slice->rank && counts[2] == slice->rank;
}

bool mica_op_get_slice(const mica_op *op, mica_slice *slice) {
  const mica_slice_interface *fields = op && USABLE(op) ? kind_interface(op->kind, MICA_INTERFACE_SLICE) : NULL;
  return fields && GIVEN(op_context(op), slice) && read_lists(op, fields, slice) && find_dropped(slice, NULL, NULL) &&
         (mica_type_rank(slice->part->type) == slice->rank || matches_layout(slice));
}

// Verifying

// The first dimension in which the slice is known to leave the whole, or else its rank.
static size_t find_overrun(const mica_slice *slice) {
  for (size_t i = 0; i < slice->rank; i++) {
    const int64_t extent = mica_type_shape(slice->whole->type)[i], first = index_constant(slice->offsets[i]);
    const int64_t stride = index_constant(slice->strides[i]), steps = size_add(index_constant(slice->sizes[i]), -1);
    const int64_t last = stride == MICA_DYNAMIC ? MICA_DYNAMIC : size_add(first, size_multiply(steps, stride));
    if (extent != MICA_DYNAMIC && (first >= extent || last >= extent))
      return i;
  }
  return slice->rank;
}

bool mica_slice_may_fit(const mica_slice *slice) {
  return is_usable(slice, __func__) && find_overrun(slice) == slice->rank;
}

static bool verify_signs(const mica_op *op, const char *noun, const mica_index *list, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!list[i].value && list[i].constant < 0)
      return MICA_OP_ERROR(op, "has the negative {} {}", noun, list[i].constant);
  return true;
}

static bool verify_part(const mica_op *op, mica_slice *slice) {
  const mica_type *full = part_type(slice, true), *part = slice->part->type;
  if (!full)
    return MICA_OP_ERROR(op, "cannot slice {}, whose layout has no strides", slice->whole->type);
  const char *fault = mica_type_element(part) != mica_type_element(full)             ? "element"
                      : mica_type_memory_space(part) != mica_type_memory_space(full) ? "memory space"
                      : !find_dropped(slice, NULL, NULL)                             ? "shape"
                      : !matches_layout(slice)                                       ? "layout"
                                                                                     : NULL;
  return !fault ||
         MICA_OP_ERROR(op, "has the wrong {} in {}: the slice is {}, less any dimensions of size 1", fault, part, full);
}

bool mica_slice_verify(const mica_op *op) {
  if (!USABLE(op))
    return false;
  const mica_slice_interface *fields = kind_interface(op->kind, MICA_INTERFACE_SLICE);
  mica_slice slice;
  if (!fields)
    return MICA_OP_ERROR(op, "lacks the interface 'mica.slice'");
  // Without a rank there is a type variable, and the rules wait until that is known.
  if (!read_lists(op, fields, &slice))
    return !slice.is_dropped ||
           MICA_OP_ERROR(op, "needs an offset, a size and a stride for each dimension of {}", slice.whole->type);
  if (!verify_signs(op, "offset", slice.offsets, slice.rank) || !verify_signs(op, "size", slice.sizes, slice.rank) ||
      !verify_part(op, &slice))
    return false;
  const size_t overrun = find_overrun(&slice);
  return overrun == slice.rank || MICA_OP_ERROR(op, "reaches outside dimension {} of {}", overrun, slice.whole->type);
}

// Comparing

static mica_index folded(mica_index index) {
  mica_indices_absorb_constants(&index, 1, MICA_REFUSE_NONE);
  return index;
}

static bool are_equal(mica_index a, mica_index b) {
  a = folded(a);
  b = folded(b);
  return a.value == b.value && (a.value || a.constant == b.constant);
}

static bool is_constant(mica_index index, int64_t constant) {
  return index_constant(folded(index)) == constant;
}

bool mica_slice_is_whole(const mica_slice *slice) {
  if (!is_usable(slice, __func__))
    return false;
  for (size_t i = 0; i < slice->rank; i++) {
    const int64_t extent = mica_type_shape(slice->whole->type)[i];
    if (extent == MICA_DYNAMIC || !is_constant(slice->sizes[i], extent) || !is_constant(slice->offsets[i], 0) ||
        !is_constant(slice->strides[i], 1))
      return false;
  }
  return true;
}

bool mica_slice_equal(const mica_slice *a, const mica_slice *b) {
  if (!USABLE(a) || !USABLE(b) || a->rank != b->rank)
    return false;
  for (size_t i = 0; i < a->rank; i++)
    if (!are_equal(a->offsets[i], b->offsets[i]) || !are_equal(a->sizes[i], b->sizes[i]) ||
        !are_equal(a->strides[i], b->strides[i]))
      return false;
  return true;
}

// Changing

static mica_index *copy_of(const mica_slice *slice, const mica_index *list) {
  mica_index *copy = MICA_SCRATCH(value_context(slice->whole), mica_index, slice->rank);
  return slice->rank ? memcpy(copy, list, slice->rank * sizeof *list) : copy;
}

static bool adopt_if_fitting(mica_slice *slice, const mica_slice *changed) {
  const bool fits = find_overrun(changed) == changed->rank;
  if (fits)
    *slice = *changed;
  return fits;
}

bool mica_slice_absorb_constants(mica_slice *slice) {
  if (!is_usable(slice, __func__))
    return false;
  mica_slice changed = *slice;
  changed.offsets = copy_of(slice, slice->offsets);
  changed.sizes = copy_of(slice, slice->sizes);
  changed.strides = copy_of(slice, slice->strides);
  const int count = mica_indices_absorb_constants(changed.offsets, slice->rank, MICA_REFUSE_NEGATIVE) +
                    mica_indices_absorb_constants(changed.sizes, slice->rank, MICA_REFUSE_NEGATIVE) +
                    mica_indices_absorb_constants(changed.strides, slice->rank, MICA_REFUSE_NONE);
  return count && adopt_if_fitting(slice, &changed);
}

bool mica_slice_absorb_cast(mica_slice *slice) {
  if (!is_usable(slice, __func__))
    return false;
  mica_slice changed = *slice;
  changed.whole = mica_value_before_cast(slice->whole);
  return changed.whole && adopt_if_fitting(slice, &changed);
}

// Composing

static bool multiply_add(const mica_index_arithmetic *arithmetic, mica_index a, mica_index b, mica_index c,
                         mica_index *result) {
  const int64_t product = size_multiply(index_constant(folded(a)), index_constant(folded(b)));
  *result = (mica_index){.constant = size_add(product, index_constant(folded(c)))};
  if (result->constant != MICA_DYNAMIC)
    return true;
  if (!product)
    *result = c;
  else if (is_constant(c, 0) && (is_constant(a, 1) || is_constant(b, 1)))
    *result = is_constant(a, 1) ? b : a;
  else if (arithmetic && arithmetic->multiply_add)
    *result = arithmetic->multiply_add(a, b, c, arithmetic->user_data);
  return result->value || result->constant != MICA_DYNAMIC;
}

bool mica_slice_compose(const mica_slice *outer, const mica_slice *inner, const mica_index_arithmetic *arithmetic,
                        mica_slice *composed) {
  if (!is_usable(outer, __func__) || !USABLE(inner) || !USABLE(composed))
    return false;
  size_t kept = 0;
  for (size_t i = 0; i < outer->rank; i++)
    kept += !is_dropped(outer, i);
  if (kept != inner->rank)
    return false;
  const mica_slice both = {.whole = outer->whole,
                           .part = inner->part,
                           .rank = outer->rank,
                           .offsets = copy_of(outer, outer->offsets),
                           .sizes = copy_of(outer, outer->sizes),
                           .strides = copy_of(outer, outer->strides),
                           .is_dropped = MICA_SCRATCH(value_context(outer->whole), bool, outer->rank)};
  for (size_t i = 0, j = 0; i < outer->rank; i++) {
    both.is_dropped[i] = is_dropped(outer, i) || is_dropped(inner, j);
    if (is_dropped(outer, i))
      continue;
    if (!multiply_add(arithmetic, inner->offsets[j], outer->strides[i], outer->offsets[i], &both.offsets[i]) ||
        !multiply_add(arithmetic, inner->strides[j], outer->strides[i], (mica_index){0}, &both.strides[i]))
      return false;
    both.sizes[i] = inner->sizes[j++];
  }
  *composed = both;
  return true;
}

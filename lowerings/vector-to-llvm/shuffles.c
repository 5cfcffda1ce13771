// Making rows of any elements of other rows, with few shuffles.
//
// A row with few sources is shuffled together from them. Where there are many, as in a transposition, the elements of
// the lower sources and those of the upper ones are gathered first, as a merge sort would. An n by n transposition then
// takes n log n shuffles and not n squared.
#include "rows.h"

// Merging two lists of rows can take this many for one, since its elements may straddle two rows of each.
enum { FEW_SOURCES = 4 };

enum { POISON_INDEX = -1 };

static bool is_vector(const mica_value *value) {
  return value && mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_VECTOR;
}

// One row

// The distinct vectors that some elements come from, in order of first use, up to one more than is few.
typedef struct sources {
  size_t count;
  mica_value *items[FEW_SOURCES + 1];
} sources;

static sources find_sources(const element *elements, size_t count) {
  sources found = {0};
  for (size_t i = 0; i < count && found.count <= FEW_SOURCES; i++) {
    bool is_new = is_vector(elements[i].row);
    for (size_t j = 0; j < found.count; j++)
      is_new &= found.items[j] != elements[i].row;
    if (is_new)
      found.items[found.count++] = elements[i].row;
  }
  return found;
}

// Whether the elements are those of one row, from `start` on and `step` apart.
static bool is_progression(const element *elements, size_t count, size_t start, size_t step) {
  for (size_t i = 0; i < count; i++)
    if (elements[i].row != elements->row || elements[i].index != start + i * step)
      return false;
  return true;
}

static mica_value *lengthen(const mica_llvm_site *site, mica_value *row, size_t length) {
  const size_t known = row_length(mica_value_type(row));
  if (known >= length)
    return row;
  int64_t *mask = SCRATCH(site, int64_t, length);
  for (size_t i = 0; i < length; i++)
    mask[i] = i < known ? (int64_t)i : POISON_INDEX;
  return row_shuffle(site, row, row, mask, length);
}

// Shuffles into place the elements that come from either of two rows, and notes in `elements` where they now are.
static mica_value *merge(const mica_llvm_site *site, element *elements, size_t count, mica_value *first,
                         mica_value *second) {
  mica_value *left = lengthen(site, first, row_length(mica_value_type(second)));
  const size_t length = row_length(mica_value_type(left));
  int64_t *mask = SCRATCH(site, int64_t, count);
  for (size_t i = 0; i < count; i++)
    mask[i] = elements[i].row == first    ? elements[i].index
              : elements[i].row == second ? (int64_t)length + elements[i].index
                                          : POISON_INDEX;
  mica_value *merged = row_shuffle(site, left, lengthen(site, second, length), mask, count);
  for (size_t i = 0; i < count; i++)
    if (mask[i] != POISON_INDEX)
      elements[i] = (element){merged, .index = (uint32_t)i};
  return merged;
}

static mica_value *shuffle_row(const mica_llvm_site *site, const element *wanted, const mica_type *type) {
  const size_t count = row_length(type);
  element *elements = SCRATCH(site, element, count);
  for (size_t i = 0; i < count; i++)
    elements[i] = wanted[i];
  mica_value *row = NULL;
  for (sources from; (from = find_sources(elements, count)).count > (row != NULL);)
    row = merge(site, elements, count, from.items[0], from.items[from.count > 1]);
  row = row ? row : row_poison(site, type);
  for (size_t i = 0; i < count; i++)
    if (elements[i].row && !is_vector(elements[i].row))
      row = row_insert(site, row, elements[i].row, (mica_index){.constant = (int64_t)i});
  return row;
}

static mica_value *build_row(const mica_llvm_site *site, const element *elements, const mica_type *type) {
  const size_t count = row_length(type);
  if (elements->row && mica_value_type(elements->row) == type && is_progression(elements, count, 0, 1))
    return elements->row;
  if (!is_progression(elements, count, elements->index, 0))
    return row_is_scalable(type) ? NULL : shuffle_row(site, elements, type);
  if (!elements->row)
    return row_poison(site, type);
  mica_value *scalar = row_extract(site, elements->row, (mica_index){.constant = elements->index});
  return mica_type_kind_of(type) == MICA_TYPE_VECTOR ? row_splat(site, scalar, type) : scalar;
}

// Many rows

// The highest bit in which the numbers of the source rows differ, if any row has many sources. Otherwise zero.
static uint32_t splitting_bit(const element *elements, size_t count, size_t length) {
  bool has_many = false;
  for (size_t i = 0; i < count && !has_many; i += length)
    has_many = find_sources(elements + i, length).count > FEW_SOURCES;
  uint32_t differing = 0;
  for (size_t i = 0; i < count && has_many; i++)
    differing |= elements[i].row_number ^ elements->row_number;
  return differing ? UINT32_C(1) << (31 - __builtin_clz(differing)) : 0;
}

// Gathers the elements whose row numbers have `side` in a bit, and notes in `moved` where they now are.
static void gather_half(const mica_llvm_site *site, const element *elements, size_t count, const mica_type *type,
                        uint32_t bit, uint32_t side, element *moved) {
  element *half = SCRATCH(site, element, count);
  size_t found = 0;
  for (size_t i = 0; i < count; i++)
    if ((elements[i].row_number & bit) == side)
      half[found++] = elements[i];
  const size_t length = found < row_length(type) ? found : row_length(type);
  while (found % length)
    half[found++] = (element){.row_number = half->row_number};
  const rows gathered = rows_gather(site, half, found, mica_type_with_shape(type, &(int64_t){(int64_t)length}, 1));
  for (size_t i = 0, next = 0; i < count; i++)
    if ((elements[i].row_number & bit) == side)
      moved[i] = rows_element(gathered, next++);
}

rows rows_gather(const mica_llvm_site *site, const element *elements, size_t count, const mica_type *type) {
  const size_t length = row_length(type);
  const uint32_t bit = row_is_scalable(type) ? 0 : splitting_bit(elements, count, length);
  if (bit) {
    element *moved = SCRATCH(site, element, count);
    gather_half(site, elements, count, type, bit, 0, moved);
    gather_half(site, elements, count, type, bit, bit, moved);
    elements = moved;
  }
  const rows made = rows_create(site, type, count / length);
  mica_string_map *known = mica_string_map_create(mica_context_scratch(mica_type_context(type)));
  for (size_t i = 0; i < made.count; i++, elements += length) {
    const mica_str key = {(const char *)elements, length * sizeof *elements};
    if (!(made.items[i] = mica_string_map_get(known, key)))
      mica_string_map_set(known, key, made.items[i] = build_row(site, elements, type));
  }
  return made;
}

rows rows_rearrange(const mica_llvm_site *site, rows source, shape from, shape to, const int64_t *dimensions) {
  int64_t *strides = SCRATCH(site, int64_t, to.rank), *position = SCRATCH(site, int64_t, to.rank);
  for (size_t i = 0; i < to.rank; i++)
    if (dimensions[i] != MICA_VECTOR_BROADCAST)
      strides[i] = (int64_t)(shape_count(from, from.rank) / shape_count(from, (size_t)dimensions[i] + 1));
  const size_t count = shape_count(to, to.rank);
  element *elements = SCRATCH(site, element, count);
  for (size_t i = 0; i < count; i++, shape_advance(to, to.rank, position)) {
    int64_t index = 0;
    for (size_t j = 0; j < to.rank; j++)
      index += position[j] * strides[j];
    elements[i] = rows_element(source, (size_t)index);
  }
  return rows_gather(site, elements, count, shape_row_type(to, mica_type_scalar(source.type)));
}

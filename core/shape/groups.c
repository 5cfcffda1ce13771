// Groups of adjacent dimensions, and the types that collapsing and expanding them give.
#include "shape/groups.h"

#include "context/missing.h"
#include "shape/numbers.h"

#include <mica/regrouping.h>

const mica_attr *mica_attr_groups(mica_context *context, const mica_range *groups, size_t count) {
  if (!GIVEN_ARRAY(context, groups, count))
    return NULL;
  const mica_attr **arrays = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++) {
    const mica_attr **members = MICA_SCRATCH(context, const mica_attr *, groups[i].count);
    for (size_t j = 0; j < groups[i].count; j++)
      members[j] = mica_attr_int(mica_type_int(context, 64), (int64_t)(groups[i].start + j));
    arrays[i] = mica_attr_array(context, members, groups[i].count);
  }
  return mica_attr_array(context, arrays, count);
}

mica_range *mica_groups_read(const mica_attr *groups) {
  if (mica_attr_kind_of(groups) != MICA_ATTR_ARRAY)
    return NULL;
  mica_range *ranges = MICA_SCRATCH(mica_attr_context(groups), mica_range, mica_attr_child_count(groups) + 1);
  for (size_t i = 0, next = 0; i < mica_attr_child_count(groups); i++) {
    const mica_attr *group = mica_attr_child(groups, i);
    ranges[i] = (mica_range){next, mica_attr_child_count(group)};
    if (mica_attr_kind_of(group) != MICA_ATTR_ARRAY || !ranges[i].count)
      return NULL;
    for (size_t j = 0; j < ranges[i].count; j++)
      if (!mica_attr_is_int(mica_attr_child(group, j), (int64_t)next++))
        return NULL;
  }
  return ranges;
}

mica_range *groups_read_for(const mica_attr *groups, size_t rank) {
  mica_range *ranges = mica_groups_read(groups);
  const size_t count = mica_attr_child_count(groups);
  return ranges && rank != MICA_UNRANKED && (!count || group_end(ranges[count - 1]) == rank) ? ranges : NULL;
}

const mica_attr *groups_compose(const mica_attr *first, const mica_attr *second) {
  const mica_range *inner = mica_groups_read(first);
  mica_range *outer = groups_read_for(second, mica_attr_child_count(first));
  if (!inner || !outer)
    return NULL;
  for (size_t i = 0; i < mica_attr_child_count(second); i++) {
    const size_t start = inner[outer[i].start].start;
    outer[i] = (mica_range){start, group_end(inner[group_end(outer[i]) - 1]) - start};
  }
  return mica_attr_groups(mica_attr_context(first), outer, mica_attr_child_count(second));
}

int64_t group_size(const int64_t *shape, mica_range group) {
  int64_t size = 1;
  for (size_t i = group.start; i < group_end(group); i++)
    size = size_multiply(size, shape[i]);
  return count_dynamic(shape + group.start, group.count) ? MICA_DYNAMIC : size;
}

// Inferring

// Takes from one end of `rest` the fewest dimensions whose sizes multiply to `size`.
static bool take_group(const int64_t *shape, mica_range *rest, bool from_end, int64_t size, mica_range *group) {
  int64_t product = 1;
  for (size_t count = 1; count <= rest->count && size; count++) {
    *group = (mica_range){from_end ? group_end(*rest) - count : rest->start, count};
    product = size_multiply(product, shape[from_end ? group->start : group_end(*group) - 1]);
    if (product == size) {
      *rest = (mica_range){rest->start + (from_end ? 0 : count), rest->count - count};
      return true;
    }
  }
  return false;
}

// Static groups are taken from both ends. What is left is the first dynamic one, or else the last.
bool groups_infer(const int64_t *expanded, mica_range rest, const int64_t *collapsed, size_t count,
                  mica_range *groups) {
  if (!count || count_dynamic(collapsed, count) > 1)
    return !count && group_size(expanded, rest) == 1;
  size_t open = 0;
  for (; open < count - 1 && collapsed[open] != MICA_DYNAMIC; open++)
    if (!take_group(expanded, &rest, false, collapsed[open], &groups[open]))
      return false;
  for (size_t i = count - 1; i > open; i--)
    if (!take_group(expanded, &rest, true, collapsed[i], &groups[i]))
      return false;
  groups[open] = rest;
  return rest.count && group_size(expanded, rest) == collapsed[open];
}

const mica_attr *groups_between(const mica_type *expanded, const mica_type *collapsed) {
  if (!type_has_rank(expanded) || !type_has_rank(collapsed))
    return NULL;
  const size_t count = mica_type_rank(collapsed);
  mica_range *groups = MICA_SCRATCH(mica_type_context(expanded), mica_range, count);
  const mica_range all = {0, mica_type_rank(expanded)};
  return groups_infer(mica_type_shape(expanded), all, mica_type_shape(collapsed), count, groups)
             ? mica_attr_groups(mica_type_context(expanded), groups, count)
             : NULL;
}

// Types

// `strided<[1]>` is the identity map by another name, and so regroups as no layout does.
static bool has_identity_layout(const mica_type *type) {
  const int64_t *strides = mica_type_layout(type) && mica_type_rank(type) == 1 ? type_strides(type) : NULL;
  return !mica_type_layout(type) || (strides && strides[0] == 1 && strides[1] == 0);
}

// Finds the stride of a group, which is that of its innermost dimension with several elements. False if it has a gap.
static bool collapse_stride(const int64_t *shape, const int64_t *strides, mica_range group, int64_t *stride) {
  size_t inner = group_end(group) - 1;
  while (inner > group.start && shape[inner] == 1)
    inner--;
  *stride = inner == group.start || shape[inner] != MICA_DYNAMIC ? strides[inner] : MICA_DYNAMIC;
  int64_t expected = *stride;
  for (size_t i = inner; i-- > group.start;) {
    expected = size_multiply(expected, shape[i + 1]);
    if (shape[i] != 1 && expected != MICA_DYNAMIC && strides[i] != MICA_DYNAMIC && expected != strides[i])
      return false;
  }
  return true;
}

const mica_type *mica_groups_collapse_type(const mica_attr *groups, const mica_type *expanded) {
  const mica_range *ranges = type_has_rank(expanded) ? groups_read_for(groups, mica_type_rank(expanded)) : NULL;
  if (!ranges)
    return NULL;
  const size_t rank = mica_attr_child_count(groups);
  int64_t *shape = MICA_SCRATCH(mica_type_context(expanded), int64_t, 2 * rank + 1), *strides = shape + rank;
  for (size_t i = 0; i < rank; i++)
    shape[i] = group_size(mica_type_shape(expanded), ranges[i]);
  if (has_identity_layout(expanded))
    return type_with_shape_alone(expanded, shape, rank);
  const int64_t *old = type_strides(expanded);
  if (!old)
    return NULL;
  for (size_t i = 0; i < rank; i++)
    if (!collapse_stride(mica_type_shape(expanded), old, ranges[i], &strides[i]))
      return NULL;
  strides[rank] = old[mica_type_rank(expanded)];
  return type_with_strides(expanded, shape, rank, strides);
}

const mica_type *mica_groups_expand_type(const mica_attr *groups, const mica_type *collapsed, const int64_t *shape,
                                         size_t rank) {
  const mica_range *ranges = groups_read_for(groups, rank);
  const size_t count = mica_attr_child_count(groups);
  if (!ranges || !type_has_rank(collapsed) || mica_type_rank(collapsed) != count ||
      !GIVEN_ARRAY(mica_type_context(collapsed), shape, rank))
    return NULL;
  if (has_identity_layout(collapsed))
    return type_with_shape_alone(collapsed, shape, rank);
  const int64_t *old = type_strides(collapsed);
  if (!old)
    return NULL;
  int64_t *strides = MICA_SCRATCH(mica_type_context(collapsed), int64_t, rank + 1);
  for (size_t i = 0; i < rank; i++)
    strides[i] = 1;
  for (size_t i = 0; i < count; i++) {
    int64_t stride = old[i];
    for (size_t j = group_end(ranges[i]); j-- > ranges[i].start; stride = size_multiply(stride, shape[j]))
      strides[j] = stride;
  }
  strides[rank] = old[count];
  return type_with_strides(collapsed, shape, rank, strides);
}

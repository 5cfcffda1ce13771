// What the calls on groups of dimensions share with those on the ops that regroup.
#ifndef MICA_SHAPE_GROUPS_H
#define MICA_SHAPE_GROUPS_H

#include <mica/ir.h>

static inline size_t group_end(mica_range group) {
  return group.start + group.count;
}

// As `mica_groups_read`, but also NULL unless the groups suit an expanded shape of this rank.
mica_range *groups_read_for(const mica_attr *groups, size_t rank);
// The groups that collapse by `first` and then by `second`. NULL if those do not match.
const mica_attr *groups_compose(const mica_attr *first, const mica_attr *second);
// The product of a group's sizes, which is dynamic if any of them is.
int64_t group_size(const int64_t *shape, mica_range group);
// Divides the dimensions `rest` of `expanded` into `count` groups with the sizes `collapsed`, if there is one sure way.
bool groups_infer(const int64_t *expanded, mica_range rest, const int64_t *collapsed, size_t count, mica_range *groups);
// The same for two whole types, as an attribute. NULL if there is no such way.
const mica_attr *groups_between(const mica_type *expanded, const mica_type *collapsed);

#endif

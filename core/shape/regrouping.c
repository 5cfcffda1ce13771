// The ops that collapse and expand dimensions: their rules, and how two in a row become one or none.
#include "ir/misuse.h"
#include "shape/groups.h"
#include "shape/numbers.h"

#include <mica/regrouping.h>
#include <mica/shape.h>

typedef struct regrouping {
  const mica_op *op;
  const mica_regrouping_interface *pair;
  bool expands;
  mica_value *source;
  const mica_type *from, *to, *expanded, *collapsed;
  const mica_attr *attr;
  const mica_range *groups; // NULL if the op is faulty.
  size_t count;
} regrouping;

static bool read_op(const mica_op *op, regrouping *read) {
  const mica_regrouping_interface *pair = op ? kind_interface(op->kind, MICA_INTERFACE_REGROUPING) : NULL;
  mica_value *source = pair && op_result_count(op) ? mica_op_field(op, "source") : NULL;
  if (!source)
    return false;
  *read = (regrouping){.op = op, .pair = pair, .expands = mica_op_is(op, pair->expand), .source = source};
  read->from = source->type;
  read->to = op_result(op, 0)->type;
  read->expanded = read->expands ? read->to : read->from;
  read->collapsed = read->expands ? read->from : read->to;
  read->attr = mica_op_attr(op, "reassociation");
  read->groups = groups_read_for(read->attr, mica_type_rank(read->expanded));
  read->count = mica_attr_child_count(read->attr);
  return true;
}

// Verifying

static bool verify_sizes(const regrouping *self) {
  const int64_t *expanded = mica_type_shape(self->expanded), *collapsed = mica_type_shape(self->collapsed);
  for (size_t i = 0; i < self->count; i++)
    if (group_size(expanded, self->groups[i]) != collapsed[i])
      return MICA_OP_ERROR(self->op, "has a group in {} whose size is not that of dimension {} of {}", self->expanded,
                           i, self->collapsed);
  // As in MLIR, the dynamic sizes of a tensor are trusted to be 1.
  const bool is_trusted = mica_type_kind_of(self->expanded) != MICA_TYPE_MEMREF;
  for (size_t i = 0; !self->count && i < mica_type_rank(self->expanded); i++)
    if (expanded[i] != 1 && !(is_trusted && expanded[i] == MICA_DYNAMIC))
      return MICA_OP_ERROR(self->op, "has no groups, so every size of {} must be 1", self->expanded);
  return true;
}

static bool verify_output_shape(const regrouping *self) {
  size_t count;
  const mica_index *sizes = mica_op_indices(self->op, "output_shape", &count);
  if (count != mica_type_rank(self->to))
    return MICA_OP_ERROR(self->op, "has {} sizes in its output shape, but gives {}", count, self->to);
  // As in MLIR, a tensor's may differ from its type.
  for (size_t i = 0; mica_type_kind_of(self->to) == MICA_TYPE_MEMREF && i < count; i++) {
    const int64_t size = mica_type_shape(self->to)[i];
    if (size != MICA_DYNAMIC && size != index_constant(sizes[i]))
      return MICA_OP_ERROR(self->op, "has an output shape that differs from {} in dimension {}", self->to, i);
  }
  return true;
}

static const mica_type *result_type(bool expands, const mica_attr *groups, const mica_type *from,
                                    const mica_type *like) {
  return expands ? mica_groups_expand_type(groups, from, mica_type_shape(like), mica_type_rank(like))
                 : mica_groups_collapse_type(groups, from);
}

static bool verify_result(const regrouping *self) {
  const mica_type *expected = result_type(self->expands, self->attr, self->from, self->to);
  if (!expected)
    return MICA_OP_ERROR(self->op, "cannot regroup {}, whose layout has no strides or leaves gaps", self->from);
  const bool is_right = mica_type_kind_of(expected) == MICA_TYPE_MEMREF
                            ? expected == self->to
                            : mica_type_element(expected) == mica_type_element(self->to);
  return is_right || MICA_OP_ERROR(self->op, "must give {}, not {}", expected, self->to);
}

bool mica_regrouping_verify(const mica_op *op) {
  regrouping self;
  if (!USABLE(op))
    return false;
  if (!read_op(op, &self))
    return MICA_OP_ERROR(op, "lacks the interface 'mica.regrouping', a 'source' or a result");
  if (!mica_type_is_shaped(self.from) || !mica_type_is_shaped(self.to))
    return true;
  if (!type_has_rank(self.from) || !type_has_rank(self.to))
    return MICA_OP_ERROR(op, "needs types with ranks, but has {} and {}", self.from, self.to);
  if (self.count != mica_type_rank(self.collapsed))
    return MICA_OP_ERROR(op, "has {} groups, but needs one for each dimension of {}", self.count, self.collapsed);
  if (!self.groups)
    return MICA_OP_ERROR(op, "needs groups that list the dimensions of {} in order", self.expanded);
  return verify_sizes(&self) && verify_result(&self) && (!self.expands || verify_output_shape(&self));
}

// Folding

static bool read_pair(const mica_op *op, regrouping *first, regrouping *second) {
  return read_op(op, second) && second->groups && value_op(second->source) != op &&
         read_op(value_op(second->source), first) && first->groups &&
         mica_str_is(mica_str_from(first->pair->expand), second->pair->expand);
}

// Whether the product of some sizes tells those among them that are dynamic.
static bool product_tells_sizes(const int64_t *sizes, size_t count) {
  bool has_zero = false;
  for (size_t i = 0; i < count; i++)
    has_zero |= !sizes[i];
  return count_dynamic(sizes, count) <= (has_zero ? 0 : 1);
}

// Whether equal types before and after two opposite ops mean equal sizes. An expansion can trade one for another.
static bool restores_sizes(const regrouping *first, const regrouping *second) {
  const int64_t *shape = mica_type_shape(second->to);
  if (product_tells_sizes(shape, mica_type_rank(second->to)))
    return true;
  for (size_t i = 0; second->expands && i < second->count; i++)
    if (!product_tells_sizes(shape + second->groups[i].start, second->groups[i].count))
      return false;
  return first->attr == second->attr;
}

bool mica_regrouping_fold(const mica_op *op, mica_fold *fold) {
  regrouping first, second;
  if (USABLE(op) && read_op(op, &second) && second.from == second.to)
    return mica_fold_to_value(fold, second.source);
  return op && read_pair(op, &first, &second) && first.from == second.to && first.expands != second.expands &&
         restores_sizes(&first, &second) && mica_fold_to_value(fold, first.source);
}

// Composing

// After an expansion and a collapse: the groups of `fine` that make up each of `coarse`, if none is cut.
static const mica_attr *nest_groups(const regrouping *fine, const regrouping *coarse) {
  mica_range *groups = MICA_SCRATCH(op_context(fine->op), mica_range, coarse->count);
  for (size_t i = 0, next = 0; i < coarse->count; i++) {
    const size_t start = next, end = group_end(coarse->groups[i]);
    while (next < fine->count && fine->groups[next].start < end)
      next++;
    if (next == start || group_end(fine->groups[next - 1]) != end)
      return NULL;
    groups[i] = (mica_range){start, next - start};
  }
  return mica_attr_groups(op_context(fine->op), groups, coarse->count);
}

// After a collapse and an expansion: groups within each group of `fine` that give the sizes in that of `coarse`.
static const mica_attr *divide_groups(const regrouping *fine, const regrouping *coarse) {
  const size_t count = mica_type_rank(coarse->expanded);
  if (!fine->count)
    return groups_between(fine->expanded, coarse->expanded);
  mica_range *groups = MICA_SCRATCH(op_context(fine->op), mica_range, count);
  for (size_t i = 0; i < fine->count; i++) {
    const mica_range part = coarse->groups[i];
    if (!groups_infer(mica_type_shape(fine->expanded), fine->groups[i], mica_type_shape(coarse->expanded) + part.start,
                      part.count, groups + part.start))
      return NULL;
  }
  return mica_attr_groups(op_context(fine->op), groups, count);
}

static const mica_attr *compose_groups(const regrouping *first, const regrouping *second, bool expands) {
  const regrouping *fine = expands ? second : first, *coarse = expands ? first : second;
  if (first->expands == second->expands)
    return groups_compose(fine->attr, coarse->attr);
  return first->expands ? nest_groups(fine, coarse) : divide_groups(fine, coarse);
}

// The sizes of the second op's result. NULL if one would have to be computed.
static const mica_index *final_sizes(const regrouping *first, const regrouping *second) {
  if (second->expands)
    return mica_op_indices(second->op, "output_shape", NULL);
  const mica_index *expanded = mica_op_indices(first->op, "output_shape", NULL);
  mica_index *sizes = MICA_SCRATCH(op_context(first->op), mica_index, second->count);
  for (size_t i = 0; i < second->count; i++) {
    sizes[i].constant = mica_type_shape(second->to)[i];
    size_t factors = 0;
    for (size_t j = second->groups[i].start; j < group_end(second->groups[i]); j++)
      if (mica_type_shape(second->to)[i] == MICA_DYNAMIC && mica_type_shape(second->from)[j] != 1) {
        sizes[i] = expanded[j];
        factors++;
      }
    if (factors > 1)
      return NULL;
  }
  return sizes;
}

// A dynamic size that was trusted to be 1 may have come from a group that cannot be.
static bool has_larger_size(const mica_type *type) {
  for (size_t i = 0; i < mica_type_rank(type); i++)
    if (mica_type_shape(type)[i] != 1 && mica_type_shape(type)[i] != MICA_DYNAMIC)
      return true;
  return false;
}

mica_value *mica_regrouping_compose(mica_builder *builder, const mica_op *op) {
  regrouping first, second;
  if (!USABLE(builder) || !USABLE(op) || !read_pair(op, &first, &second) || mica_type_layout(first.from))
    return NULL;
  const size_t rank = mica_type_rank(second.to);
  const bool expands = rank > mica_type_rank(first.from);
  const mica_attr *groups = compose_groups(&first, &second, expands);
  if (!groups || (!mica_attr_child_count(groups) && has_larger_size(expands ? second.to : first.from)))
    return NULL;
  if (rank == mica_type_rank(first.from))
    return mica_type_shapes_agree(first.from, second.to) ? mica_builder_cast(builder, first.source, second.to) : NULL;
  const mica_type *collapsed = mica_groups_collapse_type(groups, expands ? second.to : first.from);
  const mica_index *sizes = expands ? final_sizes(&first, &second) : NULL;
  if (collapsed != (expands ? first.from : second.to) || (expands && !sizes))
    return NULL;
  return MICA_BUILD_VALUE(builder, expands ? second.pair->expand : second.pair->collapse,
                          MICA_FIELDS(MICA_FIELD("source", first.source)), MICA_NAMED_ATTRS({"reassociation", groups}),
                          MICA_RESULTS(second.to), .index_lists = &(mica_named_indices){"output_shape", sizes, rank},
                          .index_list_count = expands);
}

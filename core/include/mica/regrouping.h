// Regrouping the dimensions of tensors and buffers. Each dimension of a collapsed shape stands for a group of adjacent
// dimensions of an expanded one, and the elements keep their order. The groups are an attribute such as `[[0, 1],
// [2]]`, MLIR's reassociation. With no groups, the collapsed shape has rank 0 and every expanded size is 1.
#ifndef MICA_REGROUPING_H
#define MICA_REGROUPING_H

#include <mica/indices.h>
#include <mica/interfaces.h>

// Groups

// The attribute in which each group is one of these ranges of dimensions.
MICA_API const mica_attr *mica_attr_groups(mica_context *context, const mica_range *groups, size_t count);
// The ranges of one, in the scratch arena: as many as it has children. NULL unless they count up from zero with no gap.
MICA_API mica_range *mica_groups_read(const mica_attr *groups);

// The type that a ranked type collapses to, or expands to with this shape. NULL, quietly, if the groups do not match
// it, or if it is a memref whose layout has no strides or is known to have a gap within a group.
MICA_API const mica_type *mica_groups_collapse_type(const mica_attr *groups, const mica_type *expanded);
MICA_API const mica_type *mica_groups_expand_type(const mica_attr *groups, const mica_type *collapsed,
                                                  const int64_t *shape, size_t rank);

// Ops

#define MICA_IMPLEMENT_REGROUPING MICA_IMPLEMENT(mica_regrouping_interface, "mica.regrouping")

// For a pair of ops, which share one table. Each has the operand `source`, the attribute `reassociation` and one
// result, and the second also has the result's sizes in the index list `output_shape`.
typedef struct mica_regrouping_interface {
  MICA_INTERFACE_HEADER;
  const char *collapse, *expand; // Their names.
  void *user_data;
} mica_regrouping_interface;

// The `verify` and `fold` hooks of both. The fold drops an op that changes nothing, or that undoes the one before.
MICA_API bool mica_regrouping_verify(const mica_op *op);
MICA_API bool mica_regrouping_fold(const mica_op *op, mica_fold *fold);
// Builds one regrouping, or cast, that does what this op and the regrouping before it do, and returns its result.
// Returns NULL, having built nothing, if there is none.
MICA_API mica_value *mica_regrouping_compose(mica_builder *builder, const mica_op *op);

#endif

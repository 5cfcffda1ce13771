// A view as a function from its own indices to those of its source.
#ifndef LOWERINGS_VIEWS_TO_INDICES_VIEW_H
#define LOWERINGS_VIEWS_TO_INDICES_VIEW_H

#include <mica/core.h>

#define NO_DIMENSION SIZE_MAX

typedef enum view_kind { VIEW_SLICE, VIEW_EXPANSION, VIEW_COLLAPSE, VIEW_PERMUTATION } view_kind;

// What a step along one dimension of a view is in its source.
typedef struct course {
  size_t dimension; // It is one step along this dimension, or else this is NO_DIMENSION.
  bool is_whole;    // The two dimensions also end together.
} course;

typedef struct view {
  view_kind kind;
  const mica_op *op;
  mica_value *source;
  const mica_type *type;
  size_t rank, source_rank;
  course *courses; // For each dimension, in the scratch arena.
} view;

// False if the value is no view of the same elements as another memref, or none whose indices can be followed.
bool view_describe(const mica_value *value, view *found);
// Builds the indices into the source, in the scratch arena. They are right for an element that is in the view.
mica_index *view_build_indices(const view *self, mica_builder *builder, const mica_index *indices);

// Builds `a * b + c`, as an `affine.apply` if a factor is a constant or a valid symbol.
mica_index build_multiply_add(mica_builder *builder, mica_index a, mica_index b, mica_index c);

#endif

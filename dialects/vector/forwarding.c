// Simplifies transfers: what is known of their bounds and masks, and what one does to a tensor that another wrote.
#include "access.h"

#include <mica/rewrite.h>

// How many earlier writes a pattern looks past, which keeps a long chain linear.
enum { SEARCH_LIMIT = 32 };

// Places

static bool get_start(const mica_vector_access *access, size_t dimension, int64_t *start) {
  return mica_attr_get_int(mica_value_constant(access->indices[dimension]), start);
}

static size_t base_rank(const mica_vector_access *access) {
  return mica_type_rank(mica_value_type(access->base));
}

static bool start_together(const mica_vector_access *a, const mica_vector_access *b) {
  for (size_t i = 0; i < base_rank(a); i++) {
    const mica_attr *constant = mica_value_constant(a->indices[i]);
    if (a->indices[i] != b->indices[i] && (!constant || constant != mica_value_constant(b->indices[i])))
      return false;
  }
  return true;
}

bool accesses_have_same_place(const mica_vector_access *a, const mica_vector_access *b) {
  return a->type == b->type && mica_op_attr(a->op, "permutation_map") == mica_op_attr(b->op, "permutation_map") &&
         start_together(a, b);
}

static bool ends_before(const mica_vector_access *a, const mica_vector_access *b, size_t dimension) {
  const int64_t extent = access_extent(a, dimension);
  int64_t first, second, end;
  return extent != MICA_DYNAMIC && get_start(a, dimension, &first) && get_start(b, dimension, &second) &&
         !__builtin_add_overflow(first, extent, &end) && end <= second;
}

static bool are_disjoint(const mica_vector_access *a, const mica_vector_access *b) {
  for (size_t i = 0; i < base_rank(a); i++)
    if (ends_before(a, b, i) || ends_before(b, a, i))
      return true;
  return false;
}

static bool covers_base(const mica_vector_access *access) {
  for (size_t i = 0; i < base_rank(access); i++)
    if (!access_is_inside(access, i) || access_extent(access, i) != mica_type_shape(mica_value_type(access->base))[i])
      return false;
  return true;
}

// Describes the op that gives a value, if it is this transfer and keeps the meaning of elements.
static bool is_given_by(const mica_value *value, const char *name, mica_vector_access *access) {
  if (!mica_op_is(mica_value_op(value), name))
    return false;
  *access = access_of(mica_value_op(value));
  return access_keeps_elements(access);
}

// Folds

// A dimension that is broadcast is marked once all the others are.
static bool fold_bounds(const mica_vector_access *access, mica_fold *fold) {
  mica_context *context = mica_op_context(access->op);
  const mica_attr **flags = MICA_SCRATCH(context, const mica_attr *, access->rank);
  bool is_any_guarded = false;
  for (size_t i = 0; i < access->rank; i++) {
    const bool stays_guarded = access->is_guarded[i] && !access_is_inside(access, (size_t)access->dimensions[i]);
    flags[i] = mica_attr_bool(context, !stays_guarded);
    is_any_guarded |= stays_guarded;
  }
  for (size_t i = 0; i < access->rank && is_any_guarded; i++)
    if (access->dimensions[i] == MICA_VECTOR_BROADCAST)
      flags[i] = mica_attr_child(mica_op_attr(access->op, "in_bounds"), i);
  return mica_fold_set_attr(fold, "in_bounds", mica_attr_array(context, flags, access->rank));
}

// The tensor that a write gives, if it exists already: the write puts back what was read, or all of another tensor.
static mica_value *existing_tensor(const mica_vector_access *write) {
  mica_vector_access read;
  if (write->mask && mask_selects_none(write->mask))
    return write->base;
  if (!is_given_by(write->written, "vector.transfer_read", &read) ||
      mica_value_type(read.base) != mica_value_type(write->base) || !accesses_have_same_place(&read, write))
    return NULL;
  if (read.base == write->base)
    return !read.mask || read.mask == write->mask ? read.base : NULL;
  return !read.mask && !write->mask && covers_base(write) ? read.base : NULL;
}

bool transfer_fold(const mica_op *op, mica_fold *fold) {
  const mica_vector_access access = access_of(op);
  if (access.written && is_tensor(access.base) && mica_fold_to_value(fold, existing_tensor(&access)))
    return true;
  if (access.mask && mask_selects_all(access.mask))
    return mica_fold_set_field(fold, "mask", NULL, 0);
  return access_fold_cast(op, fold) || (access_keeps_elements(&access) && fold_bounds(&access, fold));
}

// Reading what was written

// Finds the transposition that gives what is read, from the written vector with the read's broadcast dimensions before
// its own. Returns NULL unless both touch the same elements, and one says that those are in bounds.
static int64_t *match_dimensions(const mica_vector_access *read, const mica_vector_access *write) {
  const size_t rank = vector_rank(read->type);
  if (read->rank < write->rank || read->mask || write->mask || !start_together(read, write))
    return NULL;
  const size_t added = read->rank - write->rank;
  int64_t *permutation = MICA_SCRATCH(mica_op_context(read->op), int64_t, rank);
  size_t broadcasts = 0;
  for (size_t i = 0; i < rank; i++) {
    size_t j = 0;
    while (i < read->rank && j < write->rank && write->dimensions[j] != read->dimensions[i])
      j++;
    if (i >= read->rank)
      permutation[i] = (int64_t)i;
    else if (read->dimensions[i] == MICA_VECTOR_BROADCAST)
      permutation[i] = (int64_t)broadcasts++;
    else if (j < write->rank && vector_same_dimension(read->type, i, write->type, j) &&
             !(read->is_guarded[i] && write->is_guarded[j]))
      permutation[i] = (int64_t)(added + j);
    else
      return NULL;
  }
  return broadcasts == added ? permutation : NULL;
}

static mica_value *rearrange(mica_builder *builder, mica_value *vector, const mica_type *type,
                             const int64_t *permutation) {
  mica_context *context = mica_type_context(type);
  const vector_shape shape = vector_shape_of(type, 0);
  for (size_t i = 0; i < shape.rank; i++) {
    shape.sizes[permutation[i]] = mica_type_shape(type)[i];
    shape.scalable[permutation[i]] = mica_type_is_scalable(type, i);
  }
  mica_value *broadcast = MICA_BUILD_OR_FOLD(builder, "vector.broadcast", MICA_OPERANDS(vector),
                                             MICA_RESULTS(vector_shape_type(shape, mica_type_element(type))));
  return MICA_BUILD_OR_FOLD(
      builder, "vector.transpose", MICA_OPERANDS(broadcast), MICA_RESULTS(type),
      MICA_NAMED_ATTRS({"permutation", mica_attr_int_array(mica_type_int(context, 64), permutation, shape.rank)}));
}

static bool forward_write(mica_op *op, mica_rewriter *rewriter) {
  const mica_vector_access read = access_of(op);
  mica_vector_access write = read;
  if (!access_keeps_elements(&read))
    return false;
  for (size_t i = 0; i < SEARCH_LIMIT && is_given_by(write.base, "vector.transfer_write", &write); i++) {
    if (mica_value_op(write.written) == op)
      return mica_rewriter_decline(rewriter, "it reads its own result, as it can in a graph region");
    const int64_t *permutation = match_dimensions(&read, &write);
    if (permutation)
      return mica_op_replace_by(op, rearrange(mica_rewriter_builder(rewriter), write.written, read.type, permutation));
    if (!are_disjoint(&read, &write))
      return mica_rewriter_decline(rewriter, "a write may change a part of what is read");
  }
  return mica_rewriter_decline(rewriter, "no write gives what is read");
}

// Writing over what was written

static bool drop_overwritten(mica_op *op, mica_rewriter *rewriter) {
  const mica_vector_access last = access_of(op);
  mica_vector_access earlier = last;
  for (size_t i = 0; i < SEARCH_LIMIT && mica_value_has_one_use(earlier.base); i++) {
    mica_op *writer = mica_value_op(earlier.base);
    if (writer == op || !is_given_by(earlier.base, "vector.transfer_write", &earlier))
      break;
    if (accesses_have_same_place(&last, &earlier) && (!last.mask || last.mask == earlier.mask)) {
      mica_op_replace(writer, &earlier.base, 1);
      return true;
    }
  }
  return mica_rewriter_decline(rewriter, "it hides no earlier write that nothing else sees");
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("forward-transfer-write", "vector.transfer_read"), .rewrite = forward_write},
    {MICA_PATTERN("drop-overwritten-transfer", "vector.transfer_write"), .rewrite = drop_overwritten},
    {0},
};

const mica_dialect_def vector_forwarding_part = {MICA_DIALECT_PART, .patterns = patterns};

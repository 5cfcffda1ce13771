// The folds and canonical patterns of the `memref` dialect. Most of them carry a static shape to where it is used.
#include "ops.h"

#include <mica/promote.h>

// A chain of casts shortens from its start, so that a cycle of them in a graph region is never followed.
mica_value *memref_before_cast(const mica_value *value) {
  const mica_op *cast = mica_value_op(value);
  if (!mica_op_is(cast, "memref.cast") || mica_op_is(mica_value_op(mica_op_operand(cast, 0)), "memref.cast"))
    return NULL;
  mica_value *source = mica_op_operand(cast, 0);
  return has_rank(mica_value_type(source)) ? source : NULL;
}

bool memref_fold_access(const mica_op *op, mica_fold *fold) {
  mica_value *source = memref_before_cast(mica_op_field(op, "memref"));
  return source && mica_fold_set_field(fold, "memref", &source, 1);
}

bool memref_fold_copy(const mica_op *op, mica_fold *fold) {
  for (size_t i = 0; i < 2; i++) {
    mica_value *source = memref_before_cast(mica_op_operand(op, i));
    if (source && mica_type_shapes_agree(mica_value_type(source), mica_value_type(mica_op_operand(op, 1 - i))))
      return mica_fold_set_operand(fold, i, source);
  }
  return false;
}

bool memref_fold_cast(const mica_op *op, mica_fold *fold) {
  mica_value *source = memref_before_cast(mica_op_operand(op, 0));
  const mica_type *target = mica_value_type(mica_op_result(op, 0));
  if (!source || !memref_can_cast(mica_value_type(source), target))
    return false;
  return mica_value_type(source) == target ? mica_fold_to_value(fold, source) : mica_fold_set_operand(fold, 0, source);
}

bool memref_fold_dim(const mica_op *op, mica_fold *fold) {
  if (mica_size_fold(op, fold))
    return true;
  mica_value *original = memref_before_cast(mica_op_operand(op, 0));
  return original && mica_type_rank(mica_value_type(original)) && mica_fold_set_operand(fold, 0, original);
}

bool memref_make_sizes_static(mica_op *op, mica_rewriter *rewriter) {
  return mica_op_absorb_sizes(op) || mica_rewriter_decline(rewriter, "no dynamic size is a constant");
}

// Whether the op does nothing but store to the buffer, or free it.
static bool only_stores_or_frees(const mica_use *use) {
  const mica_op *user = mica_use_op(use);
  const mica_access_interface *access = mica_op_interface(user, MICA_INTERFACE_ACCESS);
  if (mica_op_result_count(user) || mica_use_escapes(use))
    return false;
  mica_range address;
  if (access)
    return mica_op_field_range(user, access->address, &address) && address.start == mica_use_index(use) &&
           access->stored && !(access->must_stay && access->must_stay(user));
  return mica_op_operand_count(user) == 1 && mica_op_effects(user) == MICA_EFFECT_FREE;
}

bool memref_erase_if_unread(const mica_value *buffer) {
  MICA_EACH_USE (use, buffer)
    if (!only_stores_or_frees(use))
      return false;
  MICA_EACH_USE (use, buffer)
    mica_op_erase(mica_use_op(use));
  return true;
}

static bool erase_unread_buffer(mica_op *op, mica_rewriter *rewriter) {
  if (!memref_erase_if_unread(mica_op_result(op, 0)))
    return mica_rewriter_decline(rewriter, "the buffer may be read");
  mica_op_erase(op);
  return true;
}

static bool is_empty(const mica_value *buffer) {
  const mica_type *type = mica_value_type(buffer);
  for (int64_t i = 0; memref_has_dimension(type, i); i++)
    if (!mica_type_shape(type)[i])
      return true;
  return false;
}

static bool erase_idle_copy(mica_op *op, mica_rewriter *rewriter) {
  const mica_value *source = mica_op_operand(op, 0), *target = mica_op_operand(op, 1);
  if (source != target && !is_empty(source) && !is_empty(target))
    return mica_rewriter_decline(rewriter, "the buffers differ, and may have elements");
  mica_op_erase(op);
  return true;
}

const mica_pattern_def memref_patterns[] = {
    {MICA_PATTERN("erase-unread-buffer", "memref.alloc, memref.alloca"), .rewrite = erase_unread_buffer},
    {MICA_PATTERN("make-sizes-static", "memref.alloc, memref.alloca"), .rewrite = memref_make_sizes_static},
    {MICA_PATTERN("erase-idle-copy", "memref.copy"), .rewrite = erase_idle_copy},
    {0},
};

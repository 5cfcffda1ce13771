// Making masks, and `vector.mask`, which is lowered together with the op inside it.
#include "rules.h"

static const mica_type *mask_type(const mica_type *row) {
  return mica_type_with_scalar(row, mica_type_int(mica_type_context(row), 1));
}

mica_value *mask_all(const mica_llvm_site *site, const mica_type *type) {
  return mica_llvm_int(site->builder, mask_type(type), 1);
}

mica_value *mask_both(const mica_llvm_site *site, mica_value *first, mica_value *second) {
  return !first ? second : !second ? first : BUILD(site, "llvm.and", first, second);
}

// The count is clamped, so that the comparison can be of 32-bit numbers, twice as many of which fit a register.
mica_value *mask_prefix(const mica_llvm_site *site, mica_value *count, const mica_type *type) {
  const mica_type *narrow = mica_type_int(mica_type_context(type), 32), *numbers = mica_type_with_scalar(type, narrow);
  if (mica_type_width(site->index) > 32) {
    count = BUILD(site, "llvm.intr.smax", count, mica_llvm_int(site->builder, site->index, 0));
    count = BUILD(site, "llvm.intr.smin", count, mica_llvm_int(site->builder, site->index, INT32_MAX));
  }
  mica_value *steps = row_steps(site, numbers);
  return mica_llvm_compare(site->builder, "slt", steps,
                           row_splat(site, convert_elements(site, count, narrow), numbers));
}

mica_value *mask_if_below(const mica_llvm_site *site, mica_value *mask, int64_t index, mica_value *bound,
                          const mica_type *type) {
  mica_value *is_below =
      mica_llvm_compare(site->builder, "slt", mica_llvm_int(site->builder, site->index, index), bound);
  mask = mask ? mask : mask_all(site, type);
  return BUILD(site, "llvm.select", is_below, mask, mica_llvm_int(site->builder, mask_type(type), 0));
}

// `vector.create_mask` and `vector.constant_mask`

static mica_value *bound_at(const mica_llvm_site *site, size_t dimension) {
  if (mica_op_operand_count(site->op))
    return site->operands[dimension];
  return mica_llvm_int(site->builder, site->index,
                       mica_elements_int(mica_op_attr(site->op, "mask_dim_sizes"), dimension));
}

bool lower_box_mask(mica_llvm_site *site) {
  const shape sizes = shape_of(mica_value_type(mica_op_result(site->op, 0)));
  const size_t last = sizes.rank ? sizes.rank - 1 : 0;
  const mica_type *type = shape_row_type(sizes, mica_type_int(mica_op_context(site->op), 1));
  mica_value *row =
      sizes.is_scalable && !mica_op_operand_count(site->op)
          ? mica_llvm_int(site->builder, type, mica_elements_int(mica_op_attr(site->op, "mask_dim_sizes"), last) > 0)
          : mask_prefix(site, bound_at(site, last), type);
  const rows result = rows_create(site, type, shape_count(sizes, last));
  int64_t *position = SCRATCH(site, int64_t, last);
  for (size_t i = 0; i < result.count; i++, shape_advance(sizes, last, position)) {
    result.items[i] = row;
    for (size_t j = 0; j < last; j++)
      result.items[i] = mask_if_below(site, result.items[i], position[j], bound_at(site, j), type);
  }
  return give_rows(site, 0, result);
}

// `vector.mask`

mica_value *masking_operand(const mica_llvm_site *site, const char *field) {
  const mica_op *parent = mica_op_parent(site->op);
  return mica_op_is(parent, "vector.mask") ? mica_op_field(parent, field) : NULL;
}

static bool select_passthru(const mica_llvm_site *site, mica_value *yielded) {
  const rows mask = rows_of(site, mica_op_field(site->op, "mask")), result = rows_of(site, yielded);
  const rows others = rows_of(site, mica_op_field(site->op, "passthru"));
  for (size_t i = 0; i < result.count; i++)
    result.items[i] = BUILD(site, "llvm.select", mask.items[i], result.items[i], others.items[i]);
  return give_rows(site, 0, result);
}

// The rule for the op inside builds before the `vector.mask`, and finds the mask by `masking_operand`.
bool lower_masking(mica_llvm_site *site) {
  const mica_op *yield = mica_block_last_op(mica_op_entry(site->op, 0));
  mica_op *masked = mica_op_previous(yield);
  if (masked) {
    site->op = masked;
    return has_lowerable_types(site) &&
           (optional_field(masked, "base") ? lower_access(site) : lower_accumulation(site));
  }
  if (mica_op_field(site->op, "passthru"))
    return select_passthru(site, mica_op_operand(yield, 0));
  for (size_t i = 0; i < mica_op_operand_count(yield); i++)
    site->results[i] = mica_rewriter_convert_value(site->rewriter, mica_op_operand(yield, i));
  return true;
}

// Edits that the patterns and passes of the `scf` dialect have in common.
#include "ops.h"

bool scf_is_local(const mica_value *value, const mica_op *op) {
  return mica_block_parent(mica_value_block(value)) == op;
}

mica_value *scf_build_bool(mica_builder *builder, bool value) {
  return MICA_BUILD_VALUE(builder, "arith.constant",
                          MICA_NAMED_ATTRS({"value", mica_attr_bool(mica_builder_context(builder), value)}));
}

bool scf_replace_if_used(mica_value *value, mica_value *replacement) {
  if (!mica_value_first_use(value))
    return false;
  mica_value_replace_uses(value, replacement);
  return true;
}

void scf_add_missing_else(mica_op *op) {
  if (mica_op_entry(op, IF_ELSE))
    return;
  mica_builder *builder = mica_builder_before(op);
  mica_builder_add_block(builder, mica_op_region(op, IF_ELSE), NULL, 0);
  MICA_BUILD(builder, "scf.yield");
}

mica_op *scf_rebuild(mica_op *op, const mica_type *const *types, size_t count) {
  mica_op *rebuilt = MICA_BUILD(mica_builder_before(op), NULL, .like = op, .operands = mica_op_operands(op),
                                .operand_count = mica_op_operand_count(op), .result_types = types,
                                .result_count = count, .region_count = mica_op_region_count(op));
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    mica_region_move_blocks(mica_op_region(op, i), mica_op_region(rebuilt, i), NULL);
  return rebuilt;
}

bool scf_replace_with_region(mica_op *op, size_t region, mica_value *const *arguments) {
  mica_op_replace(op, mica_block_inline(mica_op_entry(op, region), op, arguments), mica_op_result_count(op));
  return true;
}

mica_value **mica_scf_inline_reductions(mica_op *reduce, mica_value *const *so_far) {
  if (!so_far && mica_op_region_count(reduce)) {
    MICA_ERROR_AT(mica_op_context(reduce), MICA_LOC_UNKNOWN, "mica_scf_inline_reductions was given a null 'so_far'");
    return NULL;
  }
  mica_value **combined = mica_op_operands(reduce);
  for (size_t i = 0; i < mica_op_region_count(reduce); i++)
    combined[i] = mica_block_inline(mica_op_entry(reduce, i), reduce, (mica_value *[]){so_far[i], combined[i]})[0];
  return combined;
}

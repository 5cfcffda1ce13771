// What a conversion's patterns use to change types. No use ever sees its value change type: a cast back to the old type
// stands in between, and a pattern that converts the user later looks through that cast.
#include "conversion/conversion.h"

static mica_value *build_cast(mica_builder *builder, mica_value *value, const mica_type *type) {
  return MICA_BUILD_VALUE(builder, CAST_NAME, MICA_OPERANDS(value), MICA_RESULTS(type));
}

static const mica_attr *convert(mica_rewriter *rewriter, const mica_attr *attr) {
  const mica_attr *converted = conversion_try(rewriter->conversion, attr);
  if (attr && !converted)
    mica_rewriter_decline(rewriter, "the type rules give no valid type");
  return converted;
}

const mica_type *mica_rewriter_convert_type(mica_rewriter *rewriter, const mica_type *type) {
  return as_type(convert(rewriter, as_attr(type)));
}

mica_value *mica_rewriter_convert_value(mica_rewriter *rewriter, mica_value *value) {
  const mica_type *type = value ? mica_rewriter_convert_type(rewriter, value->type) : NULL;
  if (!type || type == value->type)
    return type ? value : NULL;
  const mica_op *cast = value_op(value);
  if (mica_op_is(cast, CAST_NAME) && op_operand_count(cast) == 1 && op_result_count(cast) == 1 &&
      op_operand(cast, 0)->type == type)
    return op_operand(cast, 0);
  return build_cast(rewriter->builder, value, type);
}

mica_value **mica_rewriter_convert_operands(mica_rewriter *rewriter, const mica_op *op) {
  mica_value **operands = mica_op_operands(op);
  for (size_t i = 0; i < op_operand_count(op); i++)
    operands[i] = mica_rewriter_convert_value(rewriter, operands[i]);
  return operands;
}

// `value` as a stand-in for a result of `op`.
static mica_value *cast_for_result(mica_op *op, mica_value *value, const mica_type *type) {
  mica_builder *builder = mica_builder_before(op);
  mica_op *maker = value_op(value);
  if (maker && maker->block == op->block && mica_op_is_before(op, maker))
    mica_builder_set_after(builder, maker);
  return build_cast(builder, value, type);
}

bool mica_rewriter_replace(mica_rewriter *rewriter, mica_op *op, mica_value *const *values, size_t count) {
  if (count != op_result_count(op))
    return mica_rewriter_decline(rewriter, "it does not have one value for each result");
  for (size_t i = 0; i < count; i++)
    if (!values || !values[i])
      return mica_rewriter_decline(rewriter, rewriter->reason ? rewriter->reason : "a replacement could not be built");
  mica_value **replacements = MICA_SCRATCH(op_context(op), mica_value *, count);
  for (size_t i = 0; i < count; i++) {
    const mica_value *result = op_result(op, i);
    if (result->first_use)
      replacements[i] = values[i]->type == result->type ? values[i] : cast_for_result(op, values[i], result->type);
  }
  mica_op_replace(op, replacements, count);
  return true;
}

// Gives a value its converted type, and its uses a cast that `builder` places.
static bool retype(mica_rewriter *rewriter, mica_builder *builder, mica_value *value) {
  const mica_type *before = value->type, *after = mica_rewriter_convert_type(rewriter, before);
  if (!after || after == before)
    return after != NULL;
  mica_value_set_type(value, after);
  if (!value->first_use)
    return true;
  mica_value *cast = build_cast(builder, value, before);
  MICA_EACH_USE (use, value)
    if (use_op(use) != value_op(cast))
      mica_use_set(use, cast);
  return true;
}

bool mica_rewriter_convert_region(mica_rewriter *rewriter, mica_region *region) {
  mica_builder *builder = mica_builder_create(mica_context_scratch(op_context(region->op)));
  for (mica_block *block = region->first; block; block = block->next) {
    mica_builder_set_point(builder, block, block->first);
    for (size_t i = 0; i < block->argument_count; i++) {
      mica_builder_set_loc(builder, block->arguments[i]->loc);
      if (!retype(rewriter, builder, &block->arguments[i]->value))
        return false;
    }
  }
  return true;
}

static bool convert_attributes(mica_rewriter *rewriter, mica_op *op) {
  const mica_attr *properties = mica_op_properties(op), *new_properties = convert(rewriter, properties);
  const mica_attr *discardable = op_discardable(op), *new_discardable = convert(rewriter, discardable);
  if (!properties != !new_properties || !discardable != !new_discardable)
    return false;
  if (new_discardable != discardable)
    mica_op_set_discardable(op, new_discardable);
  return new_properties == properties || mica_op_set_properties(op, new_properties);
}

bool mica_convert_signature(mica_op *op, mica_rewriter *rewriter) {
  if (!rewriter->conversion || mica_conversion_has_legal_types(op, rewriter->conversion, NULL))
    return mica_rewriter_decline(rewriter, "the op has no type to convert");
  mica_value **operands = mica_rewriter_convert_operands(rewriter, op);
  for (size_t i = 0; i < op_operand_count(op); i++) {
    if (!operands[i])
      return false;
    if (operands[i] != op_operand(op, i))
      mica_op_set_operand(op, i, operands[i]);
  }
  bool converted = convert_attributes(rewriter, op);
  mica_builder *after = mica_builder_before(op);
  mica_builder_set_after(after, op);
  for (size_t i = 0; converted && i < op_result_count(op); i++)
    converted = retype(rewriter, after, op_result(op, i));
  for (size_t i = 0; converted && i < op_region_count(op); i++)
    converted = mica_rewriter_convert_region(rewriter, &op_regions(op)[i]);
  return converted;
}

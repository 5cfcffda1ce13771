// What a conversion's patterns use to change types. No use ever sees its value change type: a cast back to the old type
// stands in between, and a pattern that converts the user later looks through that cast.
#include "context/missing.h"
#include "conversion/conversion.h"
#include "ir/misuse.h"

// Types

static const char no_valid_type[] = "the type rules give no valid type";

const mica_attr *rewriter_convert(mica_rewriter *rewriter, const mica_attr *attr) {
  const mica_attr *converted = conversion_try(rewriter->conversion, attr);
  if (attr && !converted)
    mica_rewriter_decline(rewriter, rewriter->conversion->may_split
                                        ? "the type rules give no valid type, or split one where only one can stand"
                                        : no_valid_type);
  return converted;
}

bool rewriter_spread(mica_rewriter *rewriter, const mica_type *const *types, size_t count, type_spread *spread) {
  return conversion_spread(rewriter->conversion, mica_builder_context(rewriter->builder), types, count, spread) ||
         mica_rewriter_decline(rewriter, no_valid_type);
}

const mica_type *mica_rewriter_convert_type(mica_rewriter *rewriter, const mica_type *type) {
  return as_type(rewriter_convert(rewriter, as_attr(type)));
}

bool mica_rewriter_split_type(mica_rewriter *rewriter, const mica_type *type, mica_list *types) {
  type_spread spread;
  if (!type || !rewriter_spread(rewriter, &type, 1, &spread))
    return false;
  for (size_t i = 0; i < spread_width(&spread, 0); i++)
    mica_list_push(types, spread.types[i]);
  return true;
}

// Reading values

// Fills `results` with `value` as `count` values of `types`.
static void read_as(mica_rewriter *rewriter, mica_value *value, const mica_type *const *types, size_t count,
                    mica_value **results) {
  const mica_op *cast = value_op(value);
  bool looks_through = (count != 1 || types[0] != value->type) && mica_op_is(cast, CAST_NAME) &&
                       op_result_count(cast) == 1 && op_operand_count(cast) == count;
  for (size_t i = 0; looks_through && i < count; i++) {
    results[i] = op_operand(cast, i);
    looks_through = results[i]->type == types[i];
  }
  if (!looks_through)
    cast_to_many(rewriter->builder, value, types, count, results);
}

mica_value *mica_rewriter_convert_value(mica_rewriter *rewriter, mica_value *value) {
  const mica_type *type = value && USABLE(value) ? mica_rewriter_convert_type(rewriter, value->type) : NULL;
  mica_value *converted = NULL;
  if (type)
    read_as(rewriter, value, &type, 1, &converted);
  return converted;
}

mica_value **mica_rewriter_convert_operands(mica_rewriter *rewriter, const mica_op *op) {
  if (!USABLE(op))
    return NULL;
  mica_value **operands = mica_op_operands(op);
  for (size_t i = 0; i < op_operand_count(op); i++)
    operands[i] = mica_rewriter_convert_value(rewriter, operands[i]);
  return operands;
}

static mica_value_list failed_list(void) {
  static mica_value *const nothing = NULL;
  return (mica_value_list){&nothing, 1};
}

static bool are_all_there(mica_value_list list, const char *call) {
  for (size_t i = 0; i < list.count; i++)
    if (!list.items || !list.items[i] || !USABLE_IN(list.items[i], call))
      return false;
  return true;
}

mica_value_list mica_rewriter_split_values(mica_rewriter *rewriter, mica_value *const *values, size_t count) {
  if (!GIVEN_ARRAY(mica_builder_context(rewriter->builder), values, count))
    return failed_list();
  type_spread spread;
  if (!are_all_there((mica_value_list){values, count}, __func__) ||
      !rewriter_spread(rewriter, mica_value_types(values, count), count, &spread))
    return failed_list();
  mica_value **all = MICA_SCRATCH(mica_builder_context(rewriter->builder), mica_value *, spread.starts[count]);
  for (size_t i = 0; i < count; i++)
    read_as(rewriter, values[i], spread.types + spread.starts[i], spread_width(&spread, i), all + spread.starts[i]);
  return (mica_value_list){all, spread.starts[count]};
}

mica_value_list mica_rewriter_split_value(mica_rewriter *rewriter, mica_value *value) {
  return mica_rewriter_split_values(rewriter, &value, 1);
}

mica_value_list mica_rewriter_split_part(mica_rewriter *rewriter, mica_value *whole, size_t index) {
  mica_list *parts;
  type_spread spread;
  if (!whole || !USABLE(whole))
    return failed_list();
  if (!conversion_find_split(rewriter->conversion, whole->type, &parts) || index >= mica_list_count(parts)) {
    mica_rewriter_decline(rewriter, "the type rules give the value no such part");
    return failed_list();
  }
  if (!rewriter_spread(rewriter, mica_list_items(parts), mica_list_count(parts), &spread))
    return failed_list();
  const mica_value_list all = mica_rewriter_split_value(rewriter, whole);
  return (mica_value_list){all.items + spread.starts[index], spread_width(&spread, index)};
}

// Replacing values

// A builder at the first place that comes after `list` and is no earlier than the definition of `value`.
static mica_builder *builder_for_stand_in(const mica_value *value, mica_value_list list) {
  mica_block *block = value_block(value);
  mica_op *before = value->is_argument ? block->first : value_op(value);
  for (size_t i = 0; before && i < list.count; i++) {
    const mica_op *maker = value_op(list.items[i]);
    if (maker && maker->block == block && (maker == before || mica_op_is_before(before, maker)))
      before = maker->next;
  }
  mica_builder *builder = mica_builder_create(mica_context_scratch(value_context(value)));
  mica_builder_set_point(builder, block, before);
  mica_builder_set_loc(builder, mica_value_loc(value));
  return builder;
}

// `list` as one value that can take the place of `value`, or NULL if nothing uses that.
static mica_value *stand_in(const mica_value *value, mica_value_list list) {
  if (!value->first_use)
    return NULL;
  if (values_have_types(list, &value->type, 1))
    return list.items[0];
  return cast_to_one(builder_for_stand_in(value, list), list, value->type);
}

static bool was_built(mica_rewriter *rewriter, mica_value_list list, const char *call) {
  return are_all_there(list, call) ||
         mica_rewriter_decline(rewriter, rewriter->reason ? rewriter->reason : "a replacement could not be built");
}

// In a graph region, looking through casts may lead round to where it started.
static bool avoids(mica_rewriter *rewriter, mica_value_list list, const mica_value *value, const mica_op *op) {
  for (size_t i = 0; i < list.count; i++)
    if (list.items[i] == value || (op && value_op(list.items[i]) == op))
      return mica_rewriter_decline(rewriter, "a value would be replaced by itself");
  return true;
}

bool mica_rewriter_replace_value(mica_rewriter *rewriter, mica_value *value, mica_value_list list) {
  if (!USABLE(value) || !was_built(rewriter, list, __func__) || !avoids(rewriter, list, value, NULL))
    return false;
  if (value->first_use)
    mica_value_replace_uses(value, stand_in(value, list));
  return true;
}

bool mica_rewriter_replace_lists(mica_rewriter *rewriter, mica_op *op, const mica_value_list *lists, size_t count) {
  if (!USABLE(op) || !GIVEN_ARRAY(op_context(op), lists, count))
    return false;
  if (count != op_result_count(op))
    return mica_rewriter_decline(rewriter, "it does not have one list for each result");
  for (size_t i = 0; i < count; i++)
    if (!was_built(rewriter, lists[i], __func__) ||
        (op_result(op, i)->first_use && !avoids(rewriter, lists[i], NULL, op)))
      return false;
  mica_value **replacements = MICA_SCRATCH(op_context(op), mica_value *, count);
  for (size_t i = 0; i < count; i++)
    replacements[i] = stand_in(op_result(op, i), lists[i]);
  mica_op_replace(op, replacements, count);
  return true;
}

static bool needs_no_stand_in(const mica_op *op, mica_value *const *values) {
  for (size_t i = 0; i < op_result_count(op); i++)
    if (!values || !values[i] || values[i]->is_erased || values[i]->type != op_result(op, i)->type ||
        value_op(values[i]) == op)
      return false;
  return true;
}

bool mica_rewriter_replace(mica_rewriter *rewriter, mica_op *op, mica_value *const *values, size_t count) {
  if (count)
    WARN_IF_NULL(mica_builder_context(rewriter->builder), values);
  if (!USABLE(op))
    return false;
  if (count != op_result_count(op))
    return mica_rewriter_decline(rewriter, "it does not have one value for each result");
  if (needs_no_stand_in(op, values)) {
    mica_op_replace(op, values, count);
    return true;
  }
  mica_value_list *lists = MICA_SCRATCH(op_context(op), mica_value_list, count);
  for (size_t i = 0; i < count; i++)
    lists[i] = (mica_value_list){values ? &values[i] : NULL, 1};
  return mica_rewriter_replace_lists(rewriter, op, lists, count);
}

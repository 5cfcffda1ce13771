// Building casts, and replacing those that a conversion leaves by real ops. A split value is joined or taken apart one
// level at a time: a part that is converted in turn gets a cast of its own, which joins the list.
#include "conversion/conversion.h"
#include "ir/misuse.h"

bool values_have_types(mica_value_list values, const mica_type *const *types, size_t count) {
  bool same = values.count == count;
  for (size_t i = 0; same && i < count; i++)
    same = values.items[i]->type == types[i];
  return same;
}

mica_value *cast_to_one(mica_builder *builder, mica_value_list values, const mica_type *type) {
  if (values_have_types(values, &type, 1))
    return values.items[0];
  return MICA_BUILD_VALUE(builder, CAST_NAME, .operands = values.items, .operand_count = values.count,
                          MICA_RESULTS(type));
}

void cast_to_many(mica_builder *builder, mica_value *value, const mica_type *const *types, size_t count,
                  mica_value **results) {
  if (count == 1) {
    results[0] = cast_to_one(builder, (mica_value_list){&value, 1}, types[0]);
  } else if (count) {
    const mica_op *cast =
        MICA_BUILD(builder, CAST_NAME, MICA_OPERANDS(value), .result_types = types, .result_count = count);
    for (size_t i = 0; i < count; i++)
      results[i] = cast ? op_result(cast, i) : NULL;
  }
}

void mica_conversion_add_materializer(mica_conversion *conversion, mica_materialize_fn materialize, void *user_data) {
  if (!materialize) {
    MISUSE(conversion->arena->context, MICA_LOC_UNKNOWN, "was given a null 'materialize'");
    return;
  }
  materializer *added = MICA_NEW(conversion->arena, materializer, 1);
  *added = (materializer){materialize, user_data, conversion->materializers};
  conversion->materializers = added;
}

// One level of a split type.
typedef struct split_level {
  const mica_split_rule *rule;
  mica_list *parts;
  type_spread spread;
} split_level;

// Whether the rules split `whole` into just the types of `values`.
static bool splits_into(const mica_conversion *conversion, const mica_type *whole, mica_value_list values,
                        split_level *level) {
  level->rule = conversion_find_split(conversion, whole, &level->parts);
  if (!level->rule)
    return false;
  const size_t count = mica_list_count(level->parts);
  return conversion_spread(conversion, mica_type_context(whole), mica_list_items(level->parts), count,
                           &level->spread) &&
         values_have_types(values, level->spread.types, level->spread.starts[count]);
}

static bool join(const mica_conversion *conversion, mica_op *cast, mica_list *pending) {
  const mica_value_list operands = {mica_op_operands(cast), op_operand_count(cast)};
  const mica_type *type = op_result_count(cast) == 1 ? op_result(cast, 0)->type : NULL;
  split_level level;
  if (!splits_into(conversion, type, operands, &level) || !level.rule->join)
    return false;
  mica_builder *builder = mica_builder_before(cast);
  const size_t count = mica_list_count(level.parts);
  mica_value **parts = MICA_SCRATCH(op_context(cast), mica_value *, count);
  for (size_t i = 0; i < count; i++) {
    const mica_value_list pieces = {operands.items + level.spread.starts[i], spread_width(&level.spread, i)};
    parts[i] = cast_to_one(builder, pieces, mica_list_at(level.parts, i));
    if (pieces.count != 1 || parts[i] != pieces.items[0])
      mica_list_push(pending, value_op(parts[i]));
  }
  mica_value *whole = level.rule->join(builder, type, (mica_value_list){parts, count}, level.rule->user_data);
  if (!whole || whole->type != type)
    return false;
  mica_op_replace(cast, &whole, 1);
  return true;
}

static bool any_is_used(mica_value *const *values, size_t count) {
  while (count && !values[count - 1]->first_use)
    count--;
  return count != 0;
}

static bool take_apart(const mica_conversion *conversion, mica_op *cast, mica_list *pending) {
  const mica_value_list results = {mica_op_results(cast), op_result_count(cast)};
  mica_value *whole = op_operand_count(cast) == 1 ? op_operand(cast, 0) : NULL;
  split_level level;
  if (!whole || !splits_into(conversion, whole->type, results, &level) || !level.rule->extract)
    return false;
  mica_builder *builder = mica_builder_before(cast);
  mica_value **pieces = MICA_SCRATCH(op_context(cast), mica_value *, results.count);
  for (size_t i = 0; i < mica_list_count(level.parts); i++) {
    const size_t start = level.spread.starts[i], width = spread_width(&level.spread, i);
    if (!any_is_used(results.items + start, width))
      continue;
    mica_value *part = level.rule->extract(builder, whole, i, level.rule->user_data);
    if (!part || part->type != mica_list_at(level.parts, i))
      return false;
    cast_to_many(builder, part, level.spread.types + start, width, pieces + start);
    if (pieces[start] != part)
      mica_list_push(pending, value_op(pieces[start]));
  }
  mica_op_replace(cast, pieces, results.count);
  return true;
}

// Leaves nothing behind if a hook gives up half way.
static bool attempt(bool (*step)(const mica_conversion *, mica_op *, mica_list *), const mica_conversion *conversion,
                    mica_op *cast, mica_list *pending) {
  mica_context *context = op_context(cast);
  const size_t count = mica_list_count(pending);
  mica_checkpoint_open(context);
  const bool succeeded = step(conversion, cast, pending);
  (succeeded ? mica_checkpoint_commit : mica_checkpoint_rollback)(context);
  if (!succeeded)
    mica_list_truncate(pending, count);
  return succeeded;
}

static void change_type(const mica_conversion *conversion, mica_op *cast) {
  const mica_type *type = op_result(cast, 0)->type;
  for (const materializer *maker = conversion->materializers; maker; maker = maker->earlier) {
    mica_value *value = maker->build(mica_builder_before(cast), op_operand(cast, 0), type, maker->user_data);
    if (value && value->type == type) {
      mica_op_replace(cast, &value, 1);
      return;
    }
  }
}

void casts_materialize(const mica_conversion *conversion, mica_list *casts) {
  for (size_t i = 0; i < mica_list_count(casts); i++) {
    mica_op *cast = mica_list_at(casts, i);
    if (conversion->may_split &&
        (attempt(join, conversion, cast, casts) || attempt(take_apart, conversion, cast, casts)))
      continue;
    if (op_operand_count(cast) == 1 && op_result_count(cast) == 1)
      change_type(conversion, cast);
  }
}

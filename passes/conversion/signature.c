// Converting all the types of an op that otherwise stays as it is. Its table says which operands and results may become
// many or none, and which attributes count them, so no op is known by name.
#include "conversion/conversion.h"
#include "definition/plan.h"
#include "ir/misuse.h"

#include <mica/analysis.h>
#include <mica/elements.h>

static bool spread_values(mica_rewriter *rewriter, mica_value *const *values, size_t count, type_spread *spread) {
  return rewriter_spread(rewriter, mica_value_types(values, count), count, spread);
}

static size_t width_of_range(const type_spread *spread, mica_range range) {
  return spread->starts[range.start + range.count] - spread->starts[range.start];
}

// Gives a value another type, and its uses a cast that `builder` places.
static void retype(mica_builder *builder, mica_value *value, const mica_type *type) {
  const mica_type *before = value->type;
  if (type == before)
    return;
  mica_value_set_type(value, type);
  if (!value->first_use)
    return;
  mica_value *cast = cast_to_one(builder, (mica_value_list){&value, 1}, before);
  MICA_EACH_USE (use, value)
    if (use_op(use) != value_op(cast))
      mica_use_set(use, cast);
}

// Blocks

// All are appended and then the old ones erased, since inserting each in its place would be quadratic.
static void remake_arguments(mica_builder *builder, mica_block *block, const type_spread *spread) {
  const size_t count = block->argument_count, total = spread->starts[count];
  mica_value **made = MICA_SCRATCH(block->context, mica_value *, total);
  bool *is_old = MICA_SCRATCH(block->context, bool, count + total);
  for (size_t i = 0; i < count; i++) {
    block_argument *old = block->arguments[i];
    for (size_t j = spread->starts[i]; j < spread->starts[i + 1]; j++)
      made[j] = mica_block_append_argument(block, spread->types[j], old->loc);
    const mica_value_list parts = {made + spread->starts[i], spread_width(spread, i)};
    mica_builder_set_loc(builder, old->loc);
    if (old->value.first_use)
      mica_value_replace_uses(&old->value, cast_to_one(builder, parts, old->value.type));
    is_old[i] = true;
  }
  mica_block_erase_arguments(block, is_old);
}

bool mica_rewriter_convert_region(mica_rewriter *rewriter, mica_region *region) {
  if (!USABLE(region))
    return false;
  mica_builder *builder = mica_builder_create(mica_context_scratch(op_context(region->op)));
  for (mica_block *block = region->first; block; block = block->next) {
    type_spread spread;
    if (!spread_values(rewriter, mica_block_arguments(block), block->argument_count, &spread))
      return false;
    mica_builder_set_point(builder, block, block->first);
    if (!spread.is_one_to_one)
      remake_arguments(builder, block, &spread);
    for (size_t i = 0; spread.is_one_to_one && i < block->argument_count; i++) {
      mica_builder_set_loc(builder, block->arguments[i]->loc);
      retype(builder, &block->arguments[i]->value, spread.types[i]);
    }
  }
  return true;
}

// Fields

// Why the op's operands or results cannot change in number like this, or NULL if they can.
static const char *obstacle(const mica_op *op, field_role role, const type_spread *spread) {
  const field_list *fields = &op->kind->fields[role];
  if (op_has(op, MICA_TRAIT_UNREGISTERED))
    return "the op is not registered, so its values cannot be split";
  if (role == FIELD_OPERAND && op_has(op, MICA_TRAIT_TERMINATOR) && op->kind->fields[FIELD_REGION].varying)
    return "the op has a region for each operand, so they cannot be split";
  const bool has_segments = kind_segments(op->kind, role) != NO_FIELD;
  size_t shared_width = SIZE_MAX;
  for (const field *one = fields->items; one < fields->items + fields->count; one++) {
    const mica_range range = op_field_range(op, one);
    const size_t width = width_of_range(spread, range);
    if (one->arity < ARITY_MANY && width != range.count)
      return role == FIELD_OPERAND ? "an operand that is not variadic would become many values, or none"
                                   : "a result that is not variadic would become many values, or none";
    if (one->arity == ARITY_ONE || has_segments)
      continue;
    if (shared_width != SIZE_MAX && shared_width != width)
      return "fields that must be equally long would not be";
    shared_width = width;
  }
  return NULL;
}

// Updates a property that has the lengths of consecutive runs of `values`.
static void resize_runs(mica_op *op, int32_t property, mica_range values, const type_spread *spread) {
  const mica_attr *before = property == NO_FIELD ? NULL : op_slot(op, (size_t)property);
  if (!before)
    return;
  const size_list sizes = size_list_of(before);
  int64_t *widths = MICA_SCRATCH(op_context(op), int64_t, sizes.count);
  for (size_t i = 0, used = 0; i < sizes.count && (size_t)sizes.items[i] <= values.count - used; i++) {
    widths[i] = (int64_t)width_of_range(spread, (mica_range){values.start + used, (size_t)sizes.items[i]});
    used += (size_t)sizes.items[i];
  }
  mica_op_set_property(op, (size_t)property, mica_attr_int_array(mica_elements_type(before), widths, sizes.count));
}

// Groups come first, since the segment sizes say where their fields lie.
static bool resize_fields(mica_rewriter *rewriter, mica_op *op, field_role role, const type_spread *spread) {
  if (spread->is_one_to_one)
    return true;
  const char *reason = obstacle(op, role, spread);
  if (reason)
    return mica_rewriter_decline(rewriter, reason);
  const field_list *fields = &op->kind->fields[role];
  for (const field *one = fields->items; one < fields->items + fields->count; one++)
    resize_runs(op, one->group_sizes, op_field_range(op, one), spread);
  resize_runs(op, kind_segments(op->kind, role), (mica_range){0, op_count_of(op, role)}, spread);
  return true;
}

// Attributes

// Repeats each entry of the list called `name` for all that the type at its index becomes.
static bool repeat_entries(mica_rewriter *rewriter, mica_op *op, const char *name, const mica_type *const *types,
                           size_t count) {
  const mica_attr *list = mica_op_attr(op, name);
  type_spread spread;
  if (mica_attr_kind_of(list) != MICA_ATTR_ARRAY || list->child_count != count)
    return true;
  if (!rewriter_spread(rewriter, types, count, &spread))
    return false;
  const size_t total = spread.starts[count];
  const mica_attr **entries = MICA_SCRATCH(op_context(op), const mica_attr *, total);
  for (size_t i = 0; i < count; i++)
    for (size_t j = spread.starts[i]; j < spread.starts[i + 1]; j++)
      entries[j] = list->children[i];
  if (!spread.is_one_to_one)
    mica_op_set_attr(op, name, total ? mica_attr_array(op_context(op), entries, total) : NULL);
  return true;
}

// The type of a function, or of what a call calls. NULL for any other op.
static const mica_type *signature_of(const mica_op *op) {
  mica_range passed;
  if (!mica_call_arguments(op, &passed))
    return mica_op_function_type(op);
  return mica_type_function(op_context(op), mica_value_types(mica_op_operands(op) + passed.start, passed.count),
                            passed.count, mica_value_types(mica_op_results(op), op_result_count(op)),
                            op_result_count(op));
}

static bool repeat_signature_attrs(mica_rewriter *rewriter, mica_op *op) {
  const mica_type *type = rewriter->conversion->may_split ? signature_of(op) : NULL;
  return !type || (repeat_entries(rewriter, op, "arg_attrs", mica_type_inputs(type), mica_type_input_count(type)) &&
                   repeat_entries(rewriter, op, "res_attrs", mica_type_results(type), mica_type_result_count(type)));
}

static bool convert_attributes(mica_rewriter *rewriter, mica_op *op) {
  const mica_attr *properties = mica_op_properties(op), *new_properties = rewriter_convert(rewriter, properties);
  const mica_attr *discardable = op_discardable(op), *new_discardable = rewriter_convert(rewriter, discardable);
  if (!properties != !new_properties || !discardable != !new_discardable)
    return false;
  if (new_discardable != discardable)
    mica_op_set_discardable(op, new_discardable);
  return new_properties == properties || mica_op_set_properties(op, new_properties);
}

// Operands and results

static bool convert_operands(mica_rewriter *rewriter, mica_op *op) {
  const size_t count = op_operand_count(op);
  mica_value **before = mica_op_operands(op);
  type_spread spread;
  if (!spread_values(rewriter, before, count, &spread) || !resize_fields(rewriter, op, FIELD_OPERAND, &spread))
    return false;
  const mica_value_list after = mica_rewriter_split_values(rewriter, before, count);
  if (!spread.is_one_to_one)
    mica_op_splice_operands(op, 0, count, after.items, after.count);
  for (size_t i = 0; spread.is_one_to_one && i < count; i++)
    if (after.items[i] != before[i])
      mica_op_set_operand(op, i, after.items[i]);
  return true;
}

// An op's results are part of its allocation, so another number of them takes another op.
static mica_op *remake_op(mica_op *op, const mica_type *const *types, size_t count) {
  thread_state *thread = context_thread(op_context(op));
  mica_op *made =
      mica_op_allocate(op->kind, op->loc, op_operand_count(op), count, op_successor_count(op), op_region_count(op));
  for (size_t i = 0; i < kind_slot_count(op->kind); i++)
    op_store_slot(thread, made, i, op_slot(op, i));
  for (size_t i = 0; i < op_operand_count(op); i++)
    mica_op_make_operand(made, i, op_operand(op, i));
  for (size_t i = 0; i < count; i++)
    mica_op_make_result(made, i, types[i]);
  for (size_t i = 0; i < op_successor_count(op); i++)
    mica_op_make_successor(made, i, op_edges(op)[i].block);
  mica_op_finish(made);
  mica_op_insert(made, op->block, op);
  for (size_t i = 0; i < op_region_count(op); i++)
    mica_region_move_blocks(&op_regions(op)[i], &op_regions(made)[i], NULL);
  return made;
}

static bool convert_results(mica_rewriter *rewriter, mica_op *op) {
  const size_t count = op_result_count(op);
  type_spread spread;
  if (!spread_values(rewriter, mica_op_results(op), count, &spread) ||
      !resize_fields(rewriter, op, FIELD_RESULT, &spread))
    return false;
  if (spread.is_one_to_one) {
    mica_builder *after = mica_builder_before(op);
    mica_builder_set_after(after, op);
    for (size_t i = 0; i < count; i++)
      retype(after, op_result(op, i), spread.types[i]);
    return true;
  }
  mica_value **results = mica_op_results(remake_op(op, spread.types, spread.starts[count]));
  mica_value_list *lists = MICA_SCRATCH(op_context(op), mica_value_list, count);
  for (size_t i = 0; i < count; i++)
    lists[i] = (mica_value_list){results + spread.starts[i], spread_width(&spread, i)};
  return mica_rewriter_replace_lists(rewriter, op, lists, count);
}

bool mica_convert_signature(mica_op *op, mica_rewriter *rewriter) {
  if (!rewriter->conversion || mica_conversion_has_legal_types(op, rewriter->conversion, NULL))
    return mica_rewriter_decline(rewriter, "the op has no type to convert");
  bool converted = USABLE(op) && repeat_signature_attrs(rewriter, op) && convert_operands(rewriter, op) &&
                   convert_attributes(rewriter, op);
  for (size_t i = 0; converted && i < op_region_count(op); i++)
    converted = mica_rewriter_convert_region(rewriter, &op_regions(op)[i]);
  return converted && convert_results(rewriter, op);
}

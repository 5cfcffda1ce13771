// Guessing an op's regions. What they take and yield is in no table, so these are the usual things.
#include "check/draft.h"

enum { BUSY_LOOPS = 6 };

typedef enum region_part {
  PART_NOTHING,
  PART_RESULTS,
  PART_ELEMENT,
  PART_YIELDS,
  PART_COUNTED = PART_YIELDS,
  PART_ELEMENTS,
  PART_INDICES,
  PART_OPERANDS,
  PART_ARGUMENTS
} region_part;

static mica_list *types_for(draft *program, const mica_op *op, region_part part) {
  mica_list *types = mica_list_create(program->check->work);
  const mica_type *index = mica_type_index(program->check->context);
  const size_t operands = mica_op_operand_count(op), results = mica_op_result_count(op);
  if (part == PART_COUNTED)
    mica_list_push(types, operands ? mica_value_type(mica_op_operand(op, 0)) : index);
  for (size_t i = 0; (part == PART_RESULTS || part == PART_COUNTED) && i < results; i++)
    mica_list_push(types, mica_value_type(mica_op_result(op, i)));
  if (part == PART_ELEMENT && operands + results)
    mica_list_push(
        types, mica_type_scalar(mica_value_type(results ? mica_op_result(op, 0) : mica_op_operand(op, operands - 1))));
  for (size_t i = 0; (part == PART_ELEMENTS || part == PART_OPERANDS) && i < operands; i++) {
    const mica_type *type = mica_value_type(mica_op_operand(op, i));
    mica_list_push(types, part == PART_ELEMENTS ? mica_type_scalar(type) : type);
  }
  for (size_t i = 0; part == PART_INDICES && i < program->usual.rank; i++)
    mica_list_push(types, index);
  return types;
}

static bool may_end(const mica_op_kind *terminator, const mica_op *op) {
  if (!terminator || !kind_has(terminator, MICA_TRAIT_TERMINATOR) || terminator->fields[FIELD_SUCCESSOR].count)
    return false;
  const char *const *parents = mica_op_kind_trait_arguments(terminator, MICA_TRAIT_PARENT);
  while (parents && *parents && !mica_op_is(op, *parents))
    parents++;
  return !parents || *parents;
}

// NULL if the op's dialect has none.
static const mica_op_kind *guess_terminator(checker *check, const mica_op *op) {
  if (op->kind->implicit_terminator)
    return mica_op_kind_get(check->context, mica_str_from(op->kind->implicit_terminator));
  mica_list *candidates = mica_map_get(check->terminators, op->kind);
  if (!candidates) {
    mica_map_set(check->terminators, op->kind, candidates = mica_list_create(check->arena));
    const char *name;
    for (size_t i = 0; (name = mica_dialect_op_name(op->kind->dialect, i)); i++)
      if (may_end(mica_op_kind_get(check->context, mica_str_from(name)), op))
        mica_list_push(candidates, mica_op_kind_get(check->context, mica_str_from(name)));
  }
  return checker_pick(check, candidates);
}

static void end_region(draft *inner, const mica_op *op, const mica_list *types) {
  const mica_op_kind *terminator = guess_terminator(inner->check, op);
  mica_value **values = MICA_NEW(inner->check->work, mica_value *, mica_list_count(types) + 1);
  for (size_t i = 0; i < mica_list_count(types); i++)
    values[i] = draft_supply(inner, mica_list_at(types, i), checker_chance(inner->check, 50));
  if (terminator)
    MICA_BUILD(inner->builder, NULL, .kind = terminator, .operands = values, .operand_count = mica_list_count(types));
}

static void fill_region(draft *program, mica_op *op, size_t index) {
  checker *check = program->check;
  const bool is_structured = mica_op_interface(op, MICA_INTERFACE_STRUCTURED),
             is_loop = mica_op_interface(op, MICA_INTERFACE_LOOP);
  const region_part takes = mica_op_has_trait(op, MICA_TRAIT_NO_REGION_ARGUMENTS) ? PART_NOTHING
                            : is_structured                                       ? PART_ELEMENTS
                            : is_loop && checker_chance(check, 70)                ? PART_COUNTED
                                                                   : (region_part)checker_roll(check, PART_ARGUMENTS);
  const region_part yields = is_structured               ? PART_ELEMENT
                             : checker_chance(check, 50) ? PART_RESULTS
                                                         : (region_part)checker_roll(check, PART_YIELDS);
  mica_list *arguments = types_for(program, op, takes);
  draft inner = *program;
  inner.builder = mica_builder_create(check->work);
  inner.values = mica_list_create(check->work);
  const mica_block *block = mica_builder_add_block(inner.builder, mica_op_region(op, index), mica_list_items(arguments),
                                                   mica_list_count(arguments));
  for (size_t i = 0; i < mica_block_argument_count(block); i++)
    mica_list_push(inner.values, mica_block_argument(block, i));
  if (!mica_op_has_trait(op, MICA_TRAIT_NO_TERMINATOR))
    end_region(&inner, op, types_for(program, op, yields));
}

// The type of an operand that a map indexes, if the loops with a bit in `busy` have two turns and the rest one.
static const mica_type *fit_to_map(const mica_attr *map, const mica_type *like, size_t busy, mica_arena *arena) {
  const size_t loops = mica_affine_dimension_count(map), rank = mica_attr_child_count(map);
  const mica_attr **last_turn = MICA_NEW(arena, const mica_attr *, loops + 1);
  for (size_t i = 0; i < loops; i++)
    last_turn[i] = mica_affine_leaf(mica_attr_context(map), MICA_AFFINE_CONSTANT, i < BUSY_LOOPS && busy >> i & 1);
  int64_t *sizes = MICA_NEW(arena, int64_t, rank + 1);
  for (size_t i = 0; i < rank; i++)
    sizes[i] = mica_affine_value(mica_affine_substitute(mica_attr_child(map, i), last_turn, loops, NULL, 0)) + 1;
  return mica_type_with_shape(like, sizes, rank);
}

// They may be asked of an op that fits its table, for which it needs a body, and passes its `verify` hook.
static bool can_tell_maps(mica_op *op) {
  if (mica_op_region_count(op) != 1)
    return false;
  mica_block_insert(mica_block_create(mica_op_context(op), NULL, NULL, 0), mica_op_region(op, 0), NULL);
  const bool is_valid = op_verify_table(op) && (!op->kind->def.verify || op->kind->def.verify(op));
  mica_region_clear(mica_op_region(op, 0));
  return is_valid;
}

// The body of a structured op follows from its operands, so those are settled first. A convolution's shapes would never
// agree by chance, but its maps tell them.
static void fit_to_maps(draft *program, mica_op *op) {
  const mica_structured_interface *structured = mica_op_interface(op, MICA_INTERFACE_STRUCTURED);
  const size_t count = mica_op_operand_count(op), results = mica_op_result_count(op);
  if (!count || results > count || checker_chance(program->check, 30) || !can_tell_maps(op))
    return;
  const size_t busy = checker_roll(program->check, 1 << BUSY_LOOPS);
  const mica_attr *maps = structured->indexing_maps(op);
  const mica_type *like = mica_value_type(mica_op_operand(op, count - 1));
  for (size_t i = 0; mica_type_is_shaped(like) && mica_attr_child_count(maps) == count && i < count; i++) {
    const bool is_scalar = !mica_attr_child_count(mica_attr_child(maps, i)) && i + 1 < count;
    const mica_type *type =
        is_scalar ? mica_type_element(like) : fit_to_map(mica_attr_child(maps, i), like, busy, program->check->work);
    if (type)
      mica_value_set_type(mica_op_operand(op, i), type);
    if (type && i >= count - results)
      mica_value_set_type(mica_op_result(op, i - (count - results)), type);
  }
}

void guess_regions(draft *program, mica_op *op) {
  if (mica_op_interface(op, MICA_INTERFACE_STRUCTURED))
    fit_to_maps(program, op);
  const field_list *fields = &op->kind->fields[FIELD_REGION];
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    if (i >= fields->count || fields->items[i].blocks == BLOCKS_ONE || checker_chance(program->check, 70))
      fill_region(program, op, i);
}

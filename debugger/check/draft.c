// Putting programs together from the stock of valid ops. A program is a tree that grows from its last op: each operand
// is what folds and patterns look for, which is a constant, a value that occurs twice, or the result of a related op.
#include "check/draft.h"

#include "definition/registry.h"

draft draft_begin_in(checker *check, mica_op *module, const char *name) {
  draft program = {check, module, .builder = mica_builder_create(check->work), .types = mica_list_create(check->work),
                   .values = mica_list_create(check->work)};
  mica_builder_set_point(program.builder, mica_op_entry(module, 0), NULL);
  program.function = MICA_BUILD(
      program.builder, NULL, .kind = check->function,
      MICA_NAMED_ATTRS({"sym_name", mica_attr_string(check->context, mica_str_from(name))},
                       {"function_type", mica_type_as_attr(mica_type_function(check->context, NULL, 0, NULL, 0))}));
  mica_builder_add_block(program.builder, mica_op_region(program.function, 0), NULL, 0);
  return program;
}

draft draft_begin(checker *check, const theme *numbers) {
  mica_builder *builder = mica_builder_create(check->work);
  mica_op *module = erase_with(check->work, MICA_BUILD(builder, "builtin.module"));
  mica_builder_add_block(builder, mica_op_region(module, 0), NULL, 0);
  draft program = draft_begin_in(check, module, "f");
  program.numbers = numbers;
  draft_choose_shape(&program);
  return program;
}

mica_value *draft_add_argument(draft *program, const mica_type *type) {
  mica_value *argument = mica_block_append_argument(mica_op_entry(program->function, 0), type, MICA_LOC_UNKNOWN);
  mica_list_push(program->values, argument);
  return argument;
}

// All such blocks return one type, so that it shows which was taken.
mica_block *draft_add_exit(draft *program, const mica_type *const *types, size_t count) {
  checker *check = program->check;
  mica_builder *builder = mica_builder_create(check->work);
  mica_block *block = mica_builder_add_block(builder, mica_op_region(program->function, 0), types, count);
  const mica_op *other = mica_block_last_op(mica_block_previous(block));
  const mica_type *type = other && mica_op_kind_of(other) == check->exit ? mica_value_type(mica_op_operand(other, 0))
                          : count                                        ? types[0]
                                                                         : mica_type_index(check->context);
  mica_value *result = count && types[0] == type ? mica_block_argument(block, 0) : draft_add_argument(program, type);
  MICA_BUILD(builder, NULL, .kind = check->exit, MICA_OPERANDS(result));
  return block;
}

bool draft_finish(draft *program, const mica_op *last) {
  checker *check = program->check;
  if (!mica_op_has_trait(last, MICA_TRAIT_TERMINATOR))
    MICA_BUILD(program->builder, NULL, .kind = check->exit, .operands = mica_op_results(last),
               .operand_count = mica_op_result_count(last));
  const mica_region *body = mica_op_region(program->function, 0);
  const mica_op *exit = mica_block_last_op(mica_region_last_block(body));
  const size_t inputs = mica_block_argument_count(mica_region_first_block(body));
  const size_t results = exit && mica_op_kind_of(exit) == check->exit ? mica_op_operand_count(exit) : 0;
  const mica_type *type =
      mica_type_function(check->context, mica_value_types(mica_block_arguments(mica_region_first_block(body)), inputs),
                         inputs, results ? mica_value_types(mica_op_operands(exit), results) : NULL, results);
  mica_op_set_attr(program->function, "function_type", mica_type_as_attr(type));
  return checker_verify(check, program->module, NULL);
}

// The stock

static void file_under(checker *check, mica_map *lists, const void *key, const void *item) {
  if (!mica_map_get(lists, key))
    mica_map_set(lists, key, mica_list_create(check->arena));
  mica_list_push(mica_map_get(lists, key), item);
}

void stock_add(checker *check, const mica_op *op) {
  file_under(check, check->stock_by_kind, mica_op_kind_of(op), op);
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    file_under(check, check->stock_by_type, mica_value_type(mica_op_result(op, i)), mica_op_result(op, i));
}

static mica_value *old_value(draft *program, const mica_type *type) {
  const size_t count = mica_list_count(program->values), start = count ? checker_roll(program->check, count) : 0;
  for (size_t i = 0; i < count; i++) {
    mica_value *value = mica_list_at(program->values, (start + i) % count);
    if (mica_value_type(value) == type)
      return value;
  }
  return NULL;
}

// A tensor or memref that is poison as a whole has no sizes, which leaves the meaning of ops on it vague.
static mica_value *new_constant(draft *program, const mica_type *type) {
  enum { POISON_PERCENT = 5 };
  checker *check = program->check;
  const bool is_poison = checker_chance(check, POISON_PERCENT) && !has_bounds(type);
  return mica_builder_constant(program->builder, check->dialect,
                               is_poison ? registry_poison(check->context) : guess_constant(program, type), type);
}

// Of a few candidates it takes one of the user's own kind if it can, and else one of its dialect.
static mica_value *new_result(draft *program, const mica_type *type, const mica_op *user, size_t depth) {
  enum { MOST_CANDIDATES = 12 };
  const mica_list *results = mica_map_get(program->check->stock_by_type, type);
  const mica_value *model = checker_pick(program->check, results);
  for (size_t tries = user && model ? checker_roll(program->check, MOST_CANDIDATES) : 0; tries--;) {
    const mica_value *other = checker_pick(program->check, results);
    const mica_op_kind *kind = mica_op_kind_of(mica_value_op(model));
    if (kind != user->kind && (mica_value_op(other)->kind == user->kind || kind->dialect != user->kind->dialect))
      model = other;
  }
  return model ? mica_op_result(draft_add_copy(program, mica_value_op(model), depth - 1), mica_value_index(model))
               : NULL;
}

static mica_value *supply_for(draft *program, const mica_type *type, const mica_op *user, size_t depth) {
  enum { OLD_PERCENT = 25, RESULT_PERCENT = 60, CONSTANT_PERCENT = 45 };
  checker *check = program->check;
  mica_value *value = checker_chance(check, OLD_PERCENT) ? old_value(program, type) : NULL;
  if (value)
    return value;
  if (depth && checker_chance(check, RESULT_PERCENT))
    value = new_result(program, type, user, depth);
  if (!value && checker_chance(check, CONSTANT_PERCENT))
    value = new_constant(program, type);
  if (value)
    mica_list_push(program->values, value);
  return value ? value : draft_add_argument(program, type);
}

mica_value *draft_supply(draft *program, const mica_type *type, size_t depth) {
  return supply_for(program, type, NULL, depth);
}

// A constant of the model's often stays, since it may be all that makes the op defined.
static mica_value *supply_like(draft *program, const mica_value *old, const mica_op *model, size_t depth) {
  enum { KEPT_PERCENT = 60 };
  if (mica_value_constant(old) && checker_chance(program->check, KEPT_PERCENT))
    return mica_op_result(mica_builder_insert(program->builder, mica_op_clone(mica_value_op(old), NULL)), 0);
  return supply_for(program, mica_value_type(old), model, depth);
}

mica_op *draft_add_copy(draft *program, const mica_op *model, size_t depth) {
  mica_map *mapping = mica_map_create(program->check->work);
  for (const mica_op *op = model; op; op = mica_op_walk_next(op, model, true))
    for (size_t i = 0; i < mica_op_operand_count(op); i++) {
      const mica_value *operand = mica_op_operand(op, i);
      if (!mica_map_get(mapping, operand) && !mica_value_is_within(operand, model))
        mica_map_set(mapping, operand, supply_like(program, operand, model, depth));
    }
  for (size_t i = 0; i < mica_op_successor_count(model); i++) {
    const mica_block *target = mica_op_successor(model, i);
    const size_t count = mica_block_argument_count(target);
    if (!mica_map_get(mapping, target))
      mica_map_set(mapping, target,
                   draft_add_exit(program, mica_value_types(mica_block_arguments(target), count), count));
  }
  return mica_builder_insert(program->builder, mica_op_clone(model, mapping));
}

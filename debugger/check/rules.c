// Trying a rule on its own left side. That is built at the types of each theme. Its free constants and the enums of its
// ops are then knobs, which are turned through all their settings where the types are small enough.
#include "check/draft.h"

#include "rewrite/rule.h"

// Something that the left side leaves open: a constant, or a property of an op.
typedef struct knob {
  mica_op *op;
  const field *property; // NULL for a constant.
} knob;

typedef struct instance {
  draft program;
  binding bindings[RULE_VARIABLE_LIMIT];
  MICA_VECTOR(knob) * knobs;
} instance;

// Building the left side

// NULL if the rule leaves it open, or it does not suit the type.
static const mica_attr *stated_attr(const instance *left, const datum *stated, const mica_type *type) {
  switch (stated->kind) {
  case DATUM_VARIABLE:
    return left->bindings[stated->variable].attr;
  case DATUM_INT:
    return mica_attr_int(type, stated->integer);
  case DATUM_FLOAT:
    return mica_attr_float(type, stated->real);
  case DATUM_ATTR:
    return stated->attr;
  default:
    return NULL;
  }
}

static bool is_open(const datum *stated) {
  return stated->kind == DATUM_ANY || stated->kind == DATUM_VARIABLE;
}

static mica_value *build_constant(instance *left, const datum *stated, const mica_type *type) {
  binding *bound = stated->kind == DATUM_VARIABLE ? &left->bindings[stated->variable] : &(binding){0};
  if (bound->value)
    return bound->value;
  const mica_attr *constant =
      is_open(stated) && !bound->attr ? guess_constant(&left->program, type) : stated_attr(left, stated, type);
  mica_value *value = mica_builder_constant(left->program.builder, left->program.check->dialect, constant, type);
  if (value && is_open(stated) && !bound->attr)
    MICA_VECTOR_PUSH(left->knobs, {mica_value_op(value), NULL});
  *bound = (binding){value, constant};
  return value;
}

static mica_op *build_op(instance *left, const term *wanted, const mica_type *type);

// What takes the place of `argument`, which a guessed op has for an operand. NULL if the types do not work out.
static mica_value *build_operand(instance *left, const term *wanted, mica_value *argument) {
  const mica_type *type = mica_value_type(argument);
  binding *bound = wanted->variable != NO_VARIABLE ? &left->bindings[wanted->variable] : &(binding){0};
  if (wanted->type && wanted->type != type)
    return NULL;
  if (!bound->value && wanted->kind == TERM_OP) {
    const mica_op *op = build_op(left, wanted, type);
    bound->value = op ? mica_op_result(op, 0) : NULL;
  } else if (!bound->value) {
    bound->value = wanted->kind == TERM_CONSTANT ? build_constant(left, &wanted->constant, type) : argument;
  }
  return bound->value && mica_value_type(bound->value) == type ? bound->value : NULL;
}

static bool is_knob(const field *property, const term *op) {
  for (const attr_term *attr = op->attrs; attr; attr = attr->next)
    if (attr->property == property && !is_open(&attr->value))
      return false;
  const attr_sort sort = constraint_summarize(property->constraint).sort;
  return sort == SORT_ENUM || sort == SORT_UNIT || sort == SORT_NUMBER || sort == SORT_DIALECT;
}

static void bind_attrs(instance *left, const term *wanted, mica_op *op) {
  for (const attr_term *attr = wanted->attrs; attr; attr = attr->next)
    if (attr->value.kind == DATUM_VARIABLE)
      left->bindings[attr->value.variable].attr = mica_op_property(op, attr->property->index);
  const field_list *properties = &wanted->op->fields[FIELD_ATTR];
  for (const field *property = properties->items; property < properties->items + properties->count; property++)
    if (is_knob(property, wanted))
      MICA_VECTOR_PUSH(left->knobs, {op, property});
}

static mica_op *build_op(instance *left, const term *wanted, const mica_type *type) {
  draft *program = &left->program;
  const mica_attr **attrs = MICA_NEW(program->check->work, const mica_attr *, wanted->op->fields[FIELD_ATTR].count + 1);
  for (const attr_term *attr = wanted->attrs; attr; attr = attr->next)
    attrs[attr->property->index] = stated_attr(left, &attr->value, type ? type : guess_any_type(program));
  mica_op *op = guess_op(program, &(op_request){wanted->op, type, true, wanted->operand_count, attrs});
  if (!op || mica_op_operand_count(op) != wanted->operand_count)
    return NULL;
  bind_attrs(left, wanted, op);
  size_t index = 0;
  for (const term *operand = wanted->operands; operand; operand = operand->next, index++) {
    mica_builder_set_before(program->builder, op);
    mica_value *argument = mica_op_operand(op, index), *value = build_operand(left, operand, argument);
    if (!value)
      return NULL;
    mica_op_set_operand(op, index, value);
  }
  return op;
}

static void erase_unused_arguments(mica_block *block) {
  for (size_t i = mica_block_argument_count(block); i--;)
    if (!mica_value_first_use(mica_block_argument(block, i)))
      mica_block_erase_argument(block, i);
}

// Guesses favour the types that are in use, and a theme may lack those that the rule states.
static void suggest_stated_types(draft *program, const term *wanted) {
  if (wanted->type)
    mica_list_push(program->types, wanted->type);
  for (const term *operand = wanted->operands; operand; operand = operand->next)
    suggest_stated_types(program, operand);
}

static bool build_left_side(instance *left, const rule *tried) {
  suggest_stated_types(&left->program, tried->match);
  mica_capture *capture = mica_capture_begin(left->program.check->context);
  const mica_op *root = build_op(left, tried->match, tried->match->type);
  mica_capture_end(capture, false);
  if (!root)
    return false;
  mica_block *entry = mica_op_entry(left->program.function, 0);
  erase_unused_arguments(entry);
  mica_builder_set_point(left->program.builder, entry, NULL);
  return draft_finish(&left->program, root);
}

// Turning the knobs

// Flags are tried one by one and all together. Those that loosen floats cannot be judged, so fewer will do.
static void add_cases(mica_list *settings, const attr_schema *schema, bool is_on_floats) {
  uint64_t all = 0;
  for (size_t i = 0; i < schema->case_count; all |= schema->cases[i++].value)
    if (!schema->separator || !is_on_floats || !schema->cases[i].value)
      mica_list_push(settings, enum_instance(schema, schema->cases[i].value));
  if (schema->separator)
    mica_list_push(settings, enum_instance(schema, all));
}

static const mica_list *settings_of(draft *program, const knob *open, bool wants_all) {
  enum { GUESSES = 24 };
  const mica_type *type = open->property ? NULL : mica_value_type(mica_op_result(open->op, 0));
  if (mica_type_width(type))
    return numbers_of(program->check, type, wants_all);
  mica_list *settings = mica_list_create(program->check->work);
  const constraint_summary sort = type ? (constraint_summary){0} : constraint_summarize(open->property->constraint);
  const attr_schema *schema = sort.sort == SORT_ENUM ? sort.schema : NULL;
  if (!type && open->property->arity == ARITY_OPTIONAL)
    mica_list_push(settings, NULL);
  if (schema)
    add_cases(settings, schema, works_on_floats(open->op));
  mica_map *seen = mica_map_create(program->check->work);
  for (size_t i = 0; !schema && i < GUESSES; i++) {
    const mica_attr *setting =
        type ? guess_constant(program, type) : guess_attr(program, open->property->constraint, &(bindings){0});
    if (setting && !mica_map_set(seen, setting, setting))
      mica_list_push(settings, setting);
  }
  if (!mica_list_count(settings))
    mica_list_push(settings, NULL);
  return settings;
}

static void turn(checker *check, knob *open, const mica_attr *setting) {
  if (open->property) {
    mica_op_set_property(open->op, open->property->index, setting);
    return;
  }
  mica_value *value = mica_builder_constant(mica_builder_before(open->op), check->dialect, setting,
                                            mica_value_type(mica_op_result(open->op, 0)));
  if (value) {
    mica_op_replace(open->op, &value, 1);
    open->op = mica_value_op(value);
  }
}

// All settings on all inputs if the effort allows, and otherwise a sample that takes far less.
static grid plan_settings(checker *check, instance *left, bool wants_all) {
  enum { ROWS_PER_PROGRAM = 1000, PROGRAM_COST = 50, TRIAL_COST = 150, SAMPLE_SHARE = 8, SAMPLE_ROWS = 400 };
  const size_t budget = ROWS_PER_PROGRAM * check->options.programs, count = left->knobs->count;
  const mica_list **settings = MICA_NEW(check->work, const mica_list *, count + 1);
  for (size_t i = 0; i < count; i++)
    settings[i] = settings_of(&left->program, &left->knobs->items[i], wants_all);
  check->row_limit = wants_all ? budget : SAMPLE_ROWS;
  const runner run = runner_create(check, left->program.function);
  const size_t cost = PROGRAM_COST + run.inputs.count * (run.machine ? 1 : TRIAL_COST);
  return grid_create(settings, count, wants_all ? budget / cost : budget / SAMPLE_SHARE / cost + 2);
}

// Returns whether it found a fault.
static bool try_settings(checker *check, instance *left, bool is_small) {
  enum { SETTLING_TRIALS = 3, SETTLING_ROWS = 16 };
  grid settings = plan_settings(check, left, is_small);
  if (is_small && !settings.is_whole)
    settings = plan_settings(check, left, false);
  bool has_fault = false;
  for (size_t row = 0; row < settings.count && !has_fault; row++) {
    for (size_t i = 0; i < settings.width; i++)
      turn(check, &left->knobs->items[i], grid_at(&settings, row, i));
    if (!checker_verify(check, left->program.module, NULL))
      continue;
    check->program_count++;
    has_fault = examine(check, probe_rule, left->program.module);
    if (!has_fault && row % (settings.count / SETTLING_TRIALS + 1) == 0) {
      const size_t row_limit = check->row_limit;
      check->row_limit = SETTLING_ROWS;
      has_fault = examine(check, probe_rewrites, left->program.module);
      check->row_limit = row_limit;
    }
  }
  return has_fault;
}

// Types

static const theme themes[] = {
    {{2, 1, 3}, {MICA_FLOAT_F32, MICA_FLOAT_F16, MICA_FLOAT_F64}},
    {{1, 2, 3}, {MICA_FLOAT_F32, MICA_FLOAT_F16, MICA_FLOAT_F64}},
    {{3, 2, 4}, {MICA_FLOAT_F16, MICA_FLOAT_F32, MICA_FLOAT_F64}},
    {{4, 2, 8}, {MICA_FLOAT_F64, MICA_FLOAT_F32, MICA_FLOAT_F16}},
    {{8, 4, 16}, {MICA_FLOAT_BF16, MICA_FLOAT_F32, MICA_FLOAT_F64}},
    {{32, 8, 64}, {MICA_FLOAT_F32, MICA_FLOAT_F64, MICA_FLOAT_F16}},
    {{64, 32, INDEX_WIDTH}, {MICA_FLOAT_F64, MICA_FLOAT_F32, MICA_FLOAT_F16}},
    {{INDEX_WIDTH, 32, 64}, {MICA_FLOAT_F32, MICA_FLOAT_F64, MICA_FLOAT_F16}},
};

// The types of all values, which tell one instance from another.
static mica_str signature_of(checker *check, const mica_op *function) {
  mica_list *types = mica_list_create(check->work);
  mica_list_push(types, mica_op_function_type(function));
  MICA_EACH_NESTED_OP (op, function)
    if (mica_op_result_count(op))
      mica_list_push(types, mica_value_type(mica_op_result(op, 0)));
  return (mica_str){mica_list_items(types), mica_list_count(types) * sizeof(void *)};
}

static bool has_small_numbers(const mica_op *function) {
  MICA_EACH_NESTED_OP (op, function)
    for (size_t i = 0; i < mica_op_operand_count(op); i++) {
      const mica_value *operand = mica_op_operand(op, i);
      const bool is_input = !mica_value_op(operand) || mica_value_constant(operand);
      const uint32_t width = mica_type_width(mica_value_type(operand));
      if (is_input && (!width || width > SMALL_WIDTH))
        return false;
    }
  return true;
}

static bool takes_type(const mica_op *function, const mica_type *type) {
  MICA_EACH_NESTED_OP (op, function)
    for (size_t i = 0; i < mica_op_operand_count(op); i++)
      if (mica_value_type(mica_op_operand(op, i)) == type && !mica_op_has_trait(op, MICA_TRAIT_RETURN))
        return true;
  return false;
}

typedef enum rule_round { ROUND_INTEGERS, ROUND_FLOATS, ROUND_ANY, ROUND_ANY_FLOATS, ROUNDS } rule_round;
typedef enum attempt { ATTEMPT_FAILED, ATTEMPT_REPEATED, ATTEMPT_CLEARED, ATTEMPT_REFUTED } attempt;

// The first rounds insist on the theme's usual scalars, so that no small width is left to chance.
static attempt try_instance(checker *check, const theme *numbers, rule_round stage, mica_string_map *seen) {
  instance left = {draft_begin(check, numbers), .knobs = mica_vector_create(check->work)};
  left.program.container = stage < ROUND_ANY ? MICA_TYPE_NULL : left.program.container;
  left.program.prefers_floats = stage == ROUND_FLOATS || stage == ROUND_ANY_FLOATS;
  if (!build_left_side(&left, check->rule->rule) ||
      (stage < ROUND_ANY &&
       !takes_type(left.program.function, theme_type(&left.program, left.program.prefers_floats, 0))))
    return ATTEMPT_FAILED;
  if (mica_string_map_set(seen, signature_of(check, left.program.function), seen))
    return ATTEMPT_REPEATED;
  return try_settings(check, &left, has_small_numbers(left.program.function)) ? ATTEMPT_REFUTED : ATTEMPT_CLEARED;
}

void exercise_rule(checker *check, const pattern *tried) {
  enum { GUESSES = 60, MOST_REPEATS = 3 };
  mica_string_map *seen = mica_string_map_create(check->arena);
  check->rule = tried;
  checker_reseed(check, check->subject = tried->def.name);
  attempt outcome = ATTEMPT_FAILED;
  for (size_t turn = 0; turn < ROUNDS * MICA_COUNT(themes) && outcome != ATTEMPT_REFUTED; turn++) {
    outcome = ATTEMPT_FAILED;
    for (size_t guesses = 0, repeats = 0;
         guesses < GUESSES && repeats < MOST_REPEATS && outcome < ATTEMPT_CLEARED && checker_goes_on(check);
         guesses++) {
      const marks taken = checker_mark(check);
      outcome = try_instance(check, &themes[turn % MICA_COUNT(themes)], (rule_round)(turn / MICA_COUNT(themes)), seen);
      repeats += outcome == ATTEMPT_REPEATED;
      checker_rewind(check, taken);
    }
  }
}

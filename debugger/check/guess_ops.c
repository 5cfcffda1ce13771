// Guessing one op from its table: how long each field is, its types and attributes, and then its regions.
#include "check/draft.h"

#include "definition/index_list.h"

typedef struct sketch {
  draft *program;
  const op_request *request;
  const mica_op_kind *kind;
  bindings bound;
  MICA_VECTOR(mica_named_values) * operands;
  MICA_VECTOR(mica_named_indices) * index_lists;
  MICA_VECTOR(mica_named_attr) * attrs;
  mica_list *results, *successors;
  size_t spare_operands; // Of those that are asked for, how many the fields that vary have yet to take.
  size_t group_count;
} sketch;

static mica_arena *arena_of(const sketch *op) {
  return op->program->check->work;
}

static size_t guess_length(sketch *op, const field *wanted) {
  return wanted->arity == ARITY_ONE               ? 1
         : wanted->arity == ARITY_OPTIONAL        ? checker_chance(op->program->check, 40)
         : checker_chance(op->program->check, 10) ? 3 + checker_roll(op->program->check, 2)
                                                  : guess_count(op->program);
}

static const mica_type *guess_field_type(sketch *op, const field *wanted) {
  const mica_type *type = guess_type(op->program, wanted->constraint, &op->bound);
  if (type)
    mica_list_push(op->program->types, type);
  return type;
}

// Operands

static mica_value *guess_operand(sketch *op, const field *wanted) {
  const mica_type *type = guess_field_type(op, wanted);
  return type ? draft_add_argument(op->program, type) : NULL;
}

static bool add_operands(sketch *op, const field *wanted) {
  size_t count = guess_length(op, wanted);
  if (op->request->has_operand_count && wanted->arity != ARITY_ONE) {
    count = wanted->arity == ARITY_OPTIONAL ? op->spare_operands > 0 : op->spare_operands;
    op->spare_operands -= count;
  }
  mica_value **values = MICA_NEW(arena_of(op), mica_value *, count + 1);
  for (size_t i = 0; i < count; i++)
    if (!(values[i] = guess_operand(op, wanted)))
      return false;
  MICA_VECTOR_PUSH(op->operands, {wanted->name, values, count});
  return true;
}

static bool add_index_list(sketch *op, const field *wanted) {
  checker *check = op->program->check;
  const size_t count = checker_chance(check, 70) ? op->program->usual.rank : guess_count(op->program);
  int64_t constants[MOST_RANK];
  guess_list(op->program, constants, count);
  mica_index *entries = MICA_NEW(arena_of(op), mica_index, count + 1);
  for (size_t i = 0; i < count; i++) {
    entries[i].constant = constants[i];
    if (checker_chance(check, 25) && !(entries[i].value = guess_operand(op, wanted)))
      return false;
  }
  MICA_VECTOR_PUSH(op->index_lists, {wanted->name, entries, count});
  return true;
}

static bool add_operand_field(sketch *op, const field *wanted) {
  if (is_index_list(wanted))
    return add_index_list(op, wanted);
  bool is_made = true;
  for (size_t i = 0; is_made && i < (wanted->arity == ARITY_GROUPS ? op->group_count : 1); i++)
    is_made = add_operands(op, wanted);
  return is_made;
}

// The other fields

// Whether the builder makes this attribute.
static bool is_bookkeeping(const mica_op_kind *kind, int32_t index) {
  const field_list *operands = &kind->fields[FIELD_OPERAND];
  for (const field *operand = operands->items; operand < operands->items + operands->count; operand++)
    if ((is_index_list(operand) && operand->entries == index) ||
        (operand->arity == ARITY_GROUPS && operand->group_sizes == index))
      return true;
  return index == kind->operand_segments || index == kind->result_segments;
}

// Few ops are valid with many of their optional attributes at once.
static bool add_attr(sketch *op, const field *wanted) {
  const bool may_lack = wanted->arity == ARITY_OPTIONAL || wanted->default_value;
  const mica_attr *value = op->request->attrs ? op->request->attrs[wanted->index] : NULL;
  if (!value && (is_bookkeeping(op->kind, (int32_t)wanted->index) ||
                 (may_lack && checker_roll(op->program->check, 2 + op->kind->fields[FIELD_ATTR].count))))
    return true;
  value = value ? value : guess_attr(op->program, wanted->constraint, &op->bound);
  MICA_VECTOR_PUSH(op->attrs, {wanted->name, may_lack && says_nothing(value) ? NULL : value});
  return value || may_lack;
}

// Any number of results are most often what the last operands become.
static bool add_results(sketch *op, const field *wanted) {
  const mica_named_values *last = op->operands->count ? &op->operands->items[op->operands->count - 1] : NULL;
  if (wanted->arity == ARITY_MANY && last && checker_chance(op->program->check, 60)) {
    for (size_t i = 0; i < last->count; i++)
      if (constraint_admits(wanted->constraint, mica_type_as_attr(mica_value_type(last->values[i]))))
        mica_list_push(op->results, mica_value_type(last->values[i]));
    return true;
  }
  for (size_t count = guess_length(op, wanted); count--;) {
    const mica_type *type = guess_field_type(op, wanted);
    if (!type)
      return false;
    mica_list_push(op->results, type);
  }
  return true;
}

// One for each mention of the field that it is passed.
static bool add_successors(sketch *op, const field *wanted) {
  const char *passed =
      wanted->forwarded == NO_FIELD ? NULL : op->kind->fields[FIELD_OPERAND].items[wanted->forwarded].name;
  for (size_t count = passed ? 0 : guess_length(op, wanted); count--;)
    mica_list_push(op->successors, draft_add_exit(op->program, NULL, 0));
  for (const mica_named_values *given = op->operands->items;
       passed && given < op->operands->items + op->operands->count; given++)
    if (given->name == passed)
      mica_list_push(op->successors,
                     draft_add_exit(op->program, mica_value_types(given->values, given->count), given->count));
  return true;
}

static bool add_fields(sketch *op, field_role role, bool (*add)(sketch *, const field *)) {
  bool is_made = true;
  for (size_t i = 0; is_made && i < op->kind->fields[role].count; i++)
    is_made = add(op, &op->kind->fields[role].items[i]);
  return is_made;
}

// The whole op

static bool add_wanted_result(sketch *op) {
  const field_list *results = &op->kind->fields[FIELD_RESULT];
  mica_list_push(op->results, op->request->result);
  mica_list_push(op->program->types, op->request->result);
  return results->count &&
         constraint_matches(results->items->constraint, mica_type_as_attr(op->request->result), &op->bound);
}

static mica_op *build(sketch *op) {
  const field_list *regions = &op->kind->fields[FIELD_REGION];
  mica_op *made =
      MICA_BUILD(op->program->builder, NULL, .kind = op->kind, .fields = op->operands->items,
                 .field_count = op->operands->count, .index_lists = op->index_lists->items,
                 .index_list_count = op->index_lists->count, .attrs = op->attrs->items, .attr_count = op->attrs->count,
                 .result_types = mica_list_items(op->results), .result_count = mica_list_count(op->results),
                 .successors = mica_list_items(op->successors), .successor_count = mica_list_count(op->successors),
                 .region_count = regions->varying ? regions->count - 1 + op->group_count : 0);
  if (made && mica_op_has_trait(made, MICA_TRAIT_SYMBOL))
    mica_op_move(made, mica_op_block(op->program->function), NULL);
  return made;
}

mica_op *guess_op(draft *program, const op_request *request) {
  checker *check = program->check;
  const mica_op_kind *kind = request->kind;
  const field_list *operands = &kind->fields[FIELD_OPERAND];
  sketch op = {program,
               request,
               kind,
               .operands = mica_vector_create(check->work),
               mica_vector_create(check->work),
               mica_vector_create(check->work),
               mica_list_create(check->work),
               mica_list_create(check->work),
               request->operand_count - (operands->count - operands->varying),
               checker_roll(check, 3)};
  const bool infers = (kind->def.infer_results || kind->def.relate || kind->def.relations) && checker_chance(check, 50);
  mica_capture *capture = mica_capture_begin(check->context);
  const bool is_sketched = (!request->result || add_wanted_result(&op)) &&
                           add_fields(&op, FIELD_OPERAND, add_operand_field) && add_fields(&op, FIELD_ATTR, add_attr) &&
                           (request->result || infers || add_fields(&op, FIELD_RESULT, add_results)) &&
                           add_fields(&op, FIELD_SUCCESSOR, add_successors);
  mica_op *made = is_sketched ? build(&op) : NULL;
  if (made)
    guess_regions(program, made);
  // A terminator can be judged only once its function is finished.
  made = made && (mica_op_has_trait(made, MICA_TRAIT_TERMINATOR) || mica_op_verify(made)) ? made : NULL;
  mica_capture_end(capture, mica_context_is_halted(check->context));
  return made;
}

// Guessing attributes. Most of those that verifiers look into are positions, permutations, sizes and maps, so they are
// made to fit the program's usual shape.
#include "check/draft.h"

#include <mica/parse.h>
#include <mica/print.h>

#include <limits.h>

enum { LONGEST = 4, MOST_ELEMENTS = 64 };

void guess_list(draft *program, int64_t *values, size_t count) {
  checker *check = program->check;
  enum { ZEROS, ONES, SIZES, ASCENDING, SHUFFLED, SMALL, STYLES } style = checker_roll(check, STYLES);
  for (size_t i = 0; i < count; i++) {
    values[i] = style == ZEROS || style == ONES             ? style == ONES
                : style == SIZES && i < program->usual.rank ? program->usual.sizes[i]
                : style == SMALL                            ? (int64_t)checker_roll(check, 3)
                                                            : (int64_t)i;
    const size_t other = style == SHUFFLED ? checker_roll(check, i + 1) : i;
    const int64_t moved = values[other];
    values[other] = values[i];
    values[i] = moved;
  }
}

// Constants

// Mostly the simplest, which are the identities. An index is kept small, since it may be a size.
static const mica_attr *guess_number(draft *program, const mica_type *type) {
  enum { SIMPLEST = 4, SMALL_INDICES = 9 };
  const mica_list *numbers = numbers_of(program->check, type, false);
  size_t count = checker_chance(program->check, 60)           ? SIMPLEST
                 : mica_type_kind_of(type) == MICA_TYPE_INDEX ? SMALL_INDICES
                                                              : SIZE_MAX;
  count = count < mica_list_count(numbers) ? count : mica_list_count(numbers);
  return mica_list_at(numbers, checker_roll(program->check, count));
}

// The raw data of some numbers.
static mica_str guess_data(draft *program, const mica_type *type, size_t count) {
  const size_t size = (mica_type_width(type) + CHAR_BIT - 1) / CHAR_BIT;
  char *data = MICA_NEW(program->check->work, char, size *count + 1);
  mica_number number = {0};
  for (size_t i = 0; i < count; i++) {
    mica_attr_get_number(guess_number(program, type), &number);
    mica_number_store(&number, data + i * size);
  }
  mica_number_clear(&number);
  return (mica_str){data, size * count};
}

const mica_attr *guess_constant(draft *program, const mica_type *type) {
  if (mica_type_width(type))
    return guess_number(program, type);
  const mica_type_kind kind = mica_type_kind_of(type);
  const mica_type *element = mica_type_element(type);
  if (!mica_type_width(element))
    return NULL;
  if (kind == MICA_TYPE_COMPLEX) {
    const mica_attr *parts[2] = {guess_number(program, element)};
    parts[1] = guess_number(program, element);
    return mica_attr_array(program->check->context, parts, 2);
  }
  const int64_t count = mica_type_element_count(type);
  if ((kind != MICA_TYPE_VECTOR && kind != MICA_TYPE_TENSOR) || count <= 0)
    return NULL;
  bool is_splat = count > MOST_ELEMENTS || checker_chance(program->check, 50);
  for (size_t i = 0; i < mica_type_rank(type); i++)
    is_splat |= mica_type_is_scalable(type, i);
  return mica_attr_dense(type, guess_data(program, element, is_splat ? 1 : (size_t)count));
}

// Maps

static const mica_attr *guess_expression(draft *program, size_t dimensions, size_t symbols, size_t depth) {
  checker *check = program->check;
  if (!depth || checker_chance(check, 40)) {
    const size_t leaf = checker_roll(check, dimensions + symbols + 1);
    return leaf < dimensions ? mica_affine_leaf(check->context, MICA_AFFINE_DIMENSION, (int64_t)leaf)
           : leaf < dimensions + symbols
               ? mica_affine_leaf(check->context, MICA_AFFINE_SYMBOL, (int64_t)(leaf - dimensions))
               : mica_affine_leaf(check->context, MICA_AFFINE_CONSTANT, (int64_t)checker_roll(check, LONGEST + 1) - 1);
  }
  const mica_affine_kind kind =
      (mica_affine_kind)(MICA_AFFINE_ADD + checker_roll(check, MICA_AFFINE_CEIL_DIV - MICA_AFFINE_ADD + 1));
  const mica_attr *left = guess_expression(program, dimensions, symbols, depth - 1);
  return mica_affine_binary(kind, left,
                            kind == MICA_AFFINE_ADD ? guess_expression(program, dimensions, symbols, depth - 1)
                                                    : mica_affine_leaf(check->context, MICA_AFFINE_CONSTANT,
                                                                       2 + (int64_t)checker_roll(check, 3)));
}

// What an attribute comes to when it is printed and read until it stays the same, or NULL. Reading an expression may
// simplify it further than building it did.
static const mica_attr *as_parsed(checker *check, const mica_attr *attr) {
  enum { MOST_READINGS = 4 };
  const mica_attr *before = NULL;
  for (size_t i = 0; attr && attr != before && i < MOST_READINGS; i++) {
    before = attr;
    attr = mica_attr_from_text(check->context, mica_attr_text(before, check->work));
  }
  return attr == before ? attr : NULL;
}

static const mica_attr *guess_map(draft *program, bool is_set) {
  checker *check = program->check;
  if (!is_set && checker_chance(check, 40))
    return mica_affine_identity(check->context, program->usual.rank);
  const size_t dimensions = guess_count(program), symbols = checker_chance(check, 20), count = guess_count(program);
  const size_t depth = checker_roll(check, 3);
  const mica_attr *results[LONGEST];
  bool is_equality[LONGEST];
  for (size_t i = 0; i < count; i++) {
    results[i] = guess_expression(program, dimensions, symbols, depth);
    is_equality[i] = checker_chance(check, 25);
  }
  return as_parsed(check, !is_set ? mica_attr_affine_map(check->context, dimensions, symbols, results, count)
                          : count
                              ? mica_attr_affine_set(check->context, dimensions, symbols, results, is_equality, count)
                              : NULL);
}

// Dialects' own

static const mica_attr *guess_case(checker *check, const attr_schema *schema) {
  if (!schema->case_count)
    return NULL;
  uint64_t value = schema->cases[checker_roll(check, schema->case_count)].value;
  if (schema->separator && checker_chance(check, 40))
    value |= schema->cases[checker_roll(check, schema->case_count)].value;
  return enum_instance(schema, value);
}

const mica_attr *guess_instance(draft *program, const attr_schema *schema) {
  if (schema->kind == SCHEMA_ENUM)
    return guess_case(program->check, schema);
  const mica_attr **parameters = MICA_NEW(program->check->work, const mica_attr *, schema->parameters.count + 1);
  bindings bound = {0};
  for (size_t i = 0; i < schema->parameters.count; i++) {
    const field *parameter = &schema->parameters.items[i];
    const bool may_lack = parameter->arity == ARITY_OPTIONAL || parameter->default_value;
    if (!may_lack || checker_chance(program->check, program->depth > 1 ? 15 : 40))
      parameters[i] = guess_attr(program, parameter->constraint, &bound);
    if (!may_lack && !parameters[i])
      return NULL;
  }
  const mica_attr *instance = schema_instance(schema, parameters, schema->parameters.count, MICA_LOC_UNKNOWN);
  // A lone string with a syntax of its own may be the very text, which not every string can be.
  const bool may_be_text =
      schema->def.parse && schema->parameters.count == 1 && mica_attr_kind_of(*parameters) == MICA_ATTR_STRING;
  return !may_be_text || as_parsed(program->check, instance) == instance ? instance : NULL;
}

// Constraints

static const mica_attr *guess_string(checker *check) {
  static const char *const strings[] = {"f", "<a>", "private", "private", "b \"c\"\n"};
  return mica_attr_string(check->context, mica_str_from(strings[checker_roll(check, MICA_COUNT(strings))]));
}

static const mica_attr *guess_reference(checker *check) {
  const mica_attr *name = guess_string(check);
  return mica_attr_symbol_ref(&name, 1);
}

// Its elements are of a kind: integers, maps or lists of integers, unless a constraint says which.
static const mica_attr *guess_array(draft *program, const constraint *element, bindings *bound) {
  checker *check = program->check;
  const size_t operands = mica_block_argument_count(mica_op_entry(program->function, 0));
  const size_t count = operands <= LONGEST && checker_chance(check, 30) ? operands : guess_count(program);
  const mica_type *word = mica_type_int(check->context, 64);
  int64_t values[LONGEST];
  guess_list(program, values, count);
  const mica_attr *elements[LONGEST];
  for (size_t i = 0; i < count; i++) {
    elements[i] = mica_attr_int(word, values[i]);
    if (element && !(constraint_summarize(element).sort == SORT_NUMBER && constraint_admits(element, elements[i])))
      elements[i] = guess_attr(program, element, bound);
  }
  return mica_attr_array(check->context, elements, count);
}

static const mica_attr *guess_dense_array(draft *program, const mica_type *element) {
  const size_t count = guess_count(program);
  int64_t values[LONGEST];
  guess_list(program, values, count);
  return mica_type_kind_of(element) == MICA_TYPE_INTEGER ? mica_attr_int_array(element, values, count)
         : mica_type_width(element) ? mica_attr_dense_array(element, guess_data(program, element, count))
                                    : NULL;
}

// `type` is what the constraint asks for, or NULL.
static const mica_attr *guess_of_kind(draft *program, mica_attr_kind kind, const mica_type *type, bindings *bound) {
  checker *check = program->check;
  switch (kind) {
  case MICA_ATTR_TYPE:
    return mica_type_as_attr(type ? type : guess_any_type(program));
  case MICA_ATTR_UNIT:
    return mica_attr_unit(check->context);
  case MICA_ATTR_INTEGER:
    type = type ? type : mica_type_int(check->context, 64);
    return checker_chance(check, 70) ? mica_attr_int(type, (int64_t)guess_count(program))
                                     : guess_constant(program, type);
  case MICA_ATTR_FLOAT:
    return guess_constant(program, type ? type : mica_type_float(check->context, MICA_FLOAT_F32));
  case MICA_ATTR_DENSE: {
    const mica_type *any = type ? type : guess_any_type(program);
    return any ? guess_constant(program, mica_type_is_shaped(any)
                                             ? any
                                             : mica_type_vector(any, program->usual.sizes, program->usual.rank, NULL))
               : NULL;
  }
  case MICA_ATTR_STRING:
    return guess_string(check);
  case MICA_ATTR_SYMBOL_REF:
    return guess_reference(check);
  case MICA_ATTR_ARRAY:
    return guess_array(program, NULL, bound);
  case MICA_ATTR_DICTIONARY:
    return mica_attr_dictionary(check->context, NULL, NULL, 0);
  case MICA_ATTR_DENSE_ARRAY:
    return guess_dense_array(program, type ? type : mica_type_int(check->context, 64));
  case MICA_ATTR_AFFINE_MAP:
  case MICA_ATTR_AFFINE_SET:
    return guess_map(program, kind == MICA_ATTR_AFFINE_SET);
  case MICA_ATTR_LOCATION:
    return mica_loc_as_attr(check->context, MICA_LOC_UNKNOWN);
  default:
    return NULL;
  }
}

static const mica_attr *propose_of_kinds(draft *program, const constraint *wanted, bindings *bound) {
  const mica_type *type = wanted->inner ? guess_type(program, wanted->inner, bound) : NULL;
  if (wanted->inner && !type)
    return NULL;
  if (type && wanted->kinds >> MICA_ATTR_DENSE & 1 && wanted->kinds >> MICA_ATTR_INTEGER & 1)
    return guess_constant(program, type);
  const mica_attr_kind kind =
      wanted->kinds >> MICA_ATTR_DENSE & 1 ? MICA_ATTR_DENSE : (mica_attr_kind)__builtin_ctz(wanted->kinds);
  return guess_of_kind(program, kind, type, bound);
}

// For `any` and predicates. A dictionary is not among them, since no format can tell an optional one from `attr-dict`.
static const mica_attr_kind usual_kinds[] = {MICA_ATTR_TYPE,       MICA_ATTR_UNIT,       MICA_ATTR_INTEGER,
                                             MICA_ATTR_FLOAT,      MICA_ATTR_STRING,     MICA_ATTR_ARRAY,
                                             MICA_ATTR_SYMBOL_REF, MICA_ATTR_DENSE_ARRAY};

const mica_attr *propose_attr(draft *program, const constraint *wanted, bindings *bound) {
  checker *check = program->check;
  switch ((constraint_form)wanted->form) {
  case FORM_EITHER:
    return propose_attr(program, checker_chance(check, 50) ? wanted->inner : wanted->other, bound);
  case FORM_BOTH:
    return propose_attr(program, wanted->inner->form == FORM_PREDICATE ? wanted->other : wanted->inner, bound);
  case FORM_SCHEMA:
    return guess_instance(program, wanted->schema);
  case FORM_KIND:
    return propose_of_kinds(program, wanted, bound);
  case FORM_ARRAY:
    return guess_array(program, wanted->inner, bound);
  case FORM_FLAT_SYMBOL:
    return guess_reference(check);
  case FORM_DIMENSIONS:
    return mica_attr_int_array(mica_type_int(check->context, 64), program->usual.sizes, program->usual.rank);
  default:
    return guess_of_kind(program, usual_kinds[checker_roll(check, MICA_COUNT(usual_kinds))], NULL, bound);
  }
}

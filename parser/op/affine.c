// Affine expressions whose variables are operands: `%i + symbol(%n) * 2`.
//
// As in MLIR, the first mention of a value decides whether it is a dimension or a symbol, and each sort is numbered in
// order of first mention. In a list of bounds that choice is made anew for each bound, while the numbers are shared.
#include "context/missing.h"
#include "op/op.h"

#include <mica/affine.h>
#include <mica/elements.h>

typedef enum variable_sort { DIMENSION, SYMBOL, SORT_COUNT } variable_sort;

typedef struct affine_variable {
  value_use operand;
  const mica_attr *leaves[SORT_COUNT];      // NULL until it is used so.
  struct affine_variable *next[SORT_COUNT]; // In order of position.
  variable_sort sort;                       // What it is in `bound`.
  size_t bound;
} affine_variable;

typedef struct affine_variables {
  affine_variable *first[SORT_COUNT], **last[SORT_COUNT];
  size_t counts[SORT_COUNT];
  size_t bound; // The one that is being read, from one.
} affine_variables;

static void start_variables(mica_parser *parser, affine_variables *all) {
  *all = (affine_variables){.last = {&all->first[DIMENSION], &all->first[SYMBOL]}, .bound = 1};
  name_table_truncate(&parser->affine_names, 0);
}

// A value that is not defined yet is known by its name and its number, which `%name` and `%name#0` share.
static name_key identify(mica_parser *parser, const value_use *operand) {
  if (operand->value)
    return (name_key){(uintptr_t)operand->value, 0};
  uint32_t index = 0;
  read_use_again(parser, operand, &index);
  return (name_key){name_long_stem(parser->words, name_at(operand->text)), index};
}

// Takes `%name`.
static affine_variable *parse_variable(mica_parser *parser) {
  if (!read_operand(parser, ALL_FIELDS))
    return NULL;
  const value_use operand = VECTOR_POP(parser->parts).operand;
  const name_key key = identify(parser, &operand);
  const name_entry *known = name_find(&parser->affine_names, key);
  if (known)
    return known->meaning;
  affine_variable *variable = MICA_NEW(parser->scratch, affine_variable, 1);
  variable->operand = operand;
  name_push(parser->context, &parser->affine_names, key, variable);
  return variable;
}

static const mica_attr *leaf_of(mica_parser *parser, affine_variables *all, affine_variable *variable) {
  const variable_sort sort = variable->sort;
  if (!variable->leaves[sort]) {
    const mica_affine_kind kind = sort == SYMBOL ? MICA_AFFINE_SYMBOL : MICA_AFFINE_DIMENSION;
    variable->leaves[sort] = mica_affine_leaf(parser->context, kind, (int64_t)all->counts[sort]++);
    *all->last[sort] = variable;
    all->last[sort] = &variable->next[sort];
  }
  return variable->leaves[sort];
}

static const mica_attr *parse_leaf(mica_parser *parser, void *state) {
  affine_variables *all = state;
  const bool is_symbol = accept_token(parser, MICA_STR("symbol"));
  if (!is_symbol && peek(parser) != '%')
    return fail_wanting(parser, "an affine expression over values, such as %i + symbol(%n)"), NULL;
  affine_variable *variable = !is_symbol || expect(parser, '(') ? parse_variable(parser) : NULL;
  if (!variable || (is_symbol && !expect(parser, ')')))
    return NULL;
  if (variable->bound != all->bound) {
    variable->bound = all->bound;
    variable->sort = is_symbol ? SYMBOL : DIMENSION;
  }
  return leaf_of(parser, all, variable);
}

static bool push_expression(mica_parser *parser, affine_variables *all) {
  return push_attr(parser, parse_affine_sum(parser, &(affine_leaves){parse_leaf, all}));
}

bool is_affine_expr_next(const mica_parser *parser) {
  const char next = peek(parser);
  return next == '%' || next == '(' || char_is(next, CHAR_DIGIT) || is_next(parser, MICA_STR("-")) ||
         is_next(parser, MICA_STR("symbol"));
}

static bool push_expressions(mica_parser *parser, affine_variables *all) {
  for (bool more = is_affine_expr_next(parser); more; more = accept(parser, ','))
    if (!push_expression(parser, all))
      return false;
  return true;
}

// Adds the operands to the draft, and makes a map of the expressions pushed since `base`.
static const mica_attr *finish_map(mica_parser *parser, const affine_variables *all, const field *holder, size_t base) {
  for (variable_sort sort = 0; sort < SORT_COUNT; sort++)
    for (const affine_variable *variable = all->first[sort]; variable; variable = variable->next[sort])
      add_part(parser, PART_OPERAND, holder->index)->operand = variable->operand;
  size_t count;
  const mica_attr *const *results = pop_attrs(parser, base, &count);
  return made(parser, parser->draft->where,
              mica_attr_affine_map(parser->context, all->counts[DIMENSION], all->counts[SYMBOL], results, count));
}

const mica_attr *read_affine_exprs(mica_parser *parser, const field *holder) {
  const size_t base = parser->attrs.count;
  affine_variables all;
  start_variables(parser, &all);
  return push_expressions(parser, &all) ? finish_map(parser, &all, holder, base) : NULL;
}

const mica_attr *mica_parse_affine_exprs(mica_parser *parser, const char *name) {
  if (!GIVEN(mica_parser_context(parser), name))
    return NULL;
  const field *holder = require_field(parser, FIELD_OPERAND, name);
  return holder ? read_affine_exprs(parser, holder) : NULL;
}

// Bounds

// Pushes its expressions, and their number on the stack of sizes.
static bool push_bound(mica_parser *parser, affine_variables *all, mica_str keyword) {
  const size_t before = parser->attrs.count;
  const bool is_read = accept_token(parser, keyword)
                           ? expect(parser, '(') && push_expressions(parser, all) && expect(parser, ')')
                           : push_expression(parser, all);
  VECTOR_PUSH(parser->context, parser->sizes, (int64_t)(parser->attrs.count - before));
  all->bound++;
  return is_read;
}

static const mica_attr *pop_groups(mica_parser *parser, size_t base) {
  const size_t count = parser->sizes.count - base;
  int32_t *lengths = MICA_NEW(parser->scratch, int32_t, count);
  for (size_t i = count; i--;)
    lengths[i] = (int32_t)VECTOR_POP(parser->sizes);
  const mica_type *type = mica_type_tensor(mica_type_int(parser->context, 32), &(int64_t){(int64_t)count}, 1, NULL);
  return mica_attr_dense(type, (mica_str){(const char *)lengths, count * sizeof *lengths});
}

const mica_attr *mica_parse_affine_bounds(mica_parser *parser, const char *name, const char *keyword,
                                          const mica_attr **groups) {
  if (!GIVEN(mica_parser_context(parser), name))
    return NULL;
  WARN_IF_NULL(mica_parser_context(parser), keyword);
  const field *holder = require_field(parser, FIELD_OPERAND, name);
  const size_t base = parser->attrs.count, first_size = parser->sizes.count;
  if (!holder)
    return NULL;
  affine_variables all;
  start_variables(parser, &all);
  for (bool more = is_affine_expr_next(parser) || is_next(parser, mica_str_from(keyword)); more;
       more = accept(parser, ','))
    if (!push_bound(parser, &all, mica_str_from(keyword)))
      return NULL;
  *groups = pop_groups(parser, first_size);
  return finish_map(parser, &all, holder, base);
}

// The operands of a map that is written out

static bool read_inputs(mica_parser *parser, const field *holder, variable_sort sort, size_t wanted) {
  const place where = here(parser);
  const size_t before = parser->parts.count;
  const char *brackets = sort == SYMBOL ? "[]" : "()";
  if ((sort == DIMENSION || peek(parser) == '[') &&
      !(expect(parser, brackets[0]) && read_operands(parser, holder->index) && expect(parser, brackets[1])))
    return false;
  const size_t count = parser->parts.count - before;
  return count == wanted ||
         FAIL_AT(parser, where, "expected {} operand{} in '{}', one for each {}, but found {}", wanted,
                 mica_plural(wanted), brackets, sort == SYMBOL ? "symbol" : "dimension", count);
}

bool read_affine_operands(mica_parser *parser, const field *holder, const mica_attr *map_or_set) {
  if (map_or_set->kind != MICA_ATTR_AFFINE_MAP && map_or_set->kind != MICA_ATTR_AFFINE_SET)
    return DRAFT_FAIL(parser, "needs an affine map or set for its operands '{}', not {}", holder->name, map_or_set);
  return read_inputs(parser, holder, DIMENSION, mica_affine_dimension_count(map_or_set)) &&
         read_inputs(parser, holder, SYMBOL, mica_affine_symbol_count(map_or_set));
}

bool mica_parse_affine_operands(mica_parser *parser, const char *name, const mica_attr *map_or_set) {
  if (!GIVEN(mica_parser_context(parser), name))
    return false;
  const field *holder = map_or_set ? require_field(parser, FIELD_OPERAND, name) : NULL;
  return holder && read_affine_operands(parser, holder, map_or_set);
}

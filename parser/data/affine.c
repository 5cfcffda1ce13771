// Affine maps and sets, by recursive descent over sums, products and operands.
#include "data/data.h"

#include <mica/affine.h>

static const mica_attr *constant(mica_parser *parser, int64_t value) {
  return mica_affine_leaf(parser->context, MICA_AFFINE_CONSTANT, value);
}

static const mica_attr *negate(mica_parser *parser, const mica_attr *expression) {
  return mica_affine_binary(MICA_AFFINE_MUL, expression, constant(parser, -1));
}

static const mica_attr *parse_variable(mica_parser *parser, const affine_leaves *leaves) {
  if (leaves)
    return leaves->parse(parser, leaves->state);
  const mica_str name = peek_word(parser);
  if (!name.size)
    return fail_wanting(parser, "an affine expression"), NULL;
  const name_entry *entry = name_find(&parser->affine_names, name_key_of(parser->words, name));
  if (!entry)
    return FAIL(parser, "'{}' is neither a dimension nor a symbol here", name), NULL;
  take(parser, name);
  return entry->meaning;
}

static const mica_attr *parse_operand(mica_parser *parser, const void *leaves) {
  if (accept(parser, '(')) {
    const mica_attr *inner = parse_nested(parser, parse_affine_sum, leaves);
    return inner && expect(parser, ')') ? inner : NULL;
  }
  if (peek(parser) == '-' && char_is(parser->cursor.at[1], CHAR_DIGIT)) {
    int64_t value;
    return mica_parse_int(parser, &value) ? constant(parser, value) : NULL;
  }
  if (accept(parser, '-'))
    return negate(parser, parse_nested(parser, parse_operand, leaves));
  if (!char_is(peek(parser), CHAR_DIGIT))
    return parse_variable(parser, leaves);
  uint64_t value;
  return parse_count(parser, "an affine constant", INT64_MAX, &value) ? constant(parser, (int64_t)value) : NULL;
}

static mica_affine_kind accept_product_sign(mica_parser *parser) {
  return accept(parser, '*')                          ? MICA_AFFINE_MUL
         : accept_token(parser, MICA_STR("floordiv")) ? MICA_AFFINE_FLOOR_DIV
         : accept_token(parser, MICA_STR("ceildiv"))  ? MICA_AFFINE_CEIL_DIV
         : accept_token(parser, MICA_STR("mod"))      ? MICA_AFFINE_MOD
                                                      : MICA_AFFINE_NULL;
}

static const mica_attr *parse_product(mica_parser *parser, const affine_leaves *leaves) {
  const mica_attr *left = parse_operand(parser, leaves);
  while (left) {
    const place where = here(parser);
    const mica_affine_kind kind = accept_product_sign(parser);
    if (!kind)
      break;
    const mica_attr *right = parse_operand(parser, leaves);
    if (right && !mica_affine_is_symbolic(right) && !(kind == MICA_AFFINE_MUL && mica_affine_is_symbolic(left)))
      return FAIL_AT(parser, where, "this is not affine, since {}",
                     kind == MICA_AFFINE_MUL ? "both factors hold a dimension" : "the divisor holds a dimension"),
             NULL;
    left = mica_affine_binary(kind, left, right);
  }
  return left;
}

const mica_attr *parse_affine_sum(mica_parser *parser, const void *leaves) {
  const place where = here(parser);
  const mica_attr *left = parse_product(parser, leaves);
  while (left && (peek(parser) == '+' || peek(parser) == '-')) {
    const bool subtracts = peek(parser) == '-';
    accept(parser, peek(parser));
    const mica_attr *right = parse_product(parser, leaves);
    left = mica_affine_binary(MICA_AFFINE_ADD, left, subtracts ? negate(parser, right) : right);
  }
  return made(parser, where, left);
}

// Maps and sets

static bool declare(mica_parser *parser, mica_affine_kind kind, char close, uint64_t *count) {
  for (bool more = peek(parser) != close; more; more = accept(parser, ',')) {
    const mica_str name = peek_word(parser);
    if (!name.size)
      return fail_expecting(parser, kind == MICA_AFFINE_SYMBOL ? "a symbol's name" : "a dimension's name");
    const name_key key = name_key_of(parser->words, name);
    if (name_find(&parser->affine_names, key))
      return FAIL(parser, "'{}' is declared twice", name);
    const mica_attr *leaf = mica_affine_leaf(parser->context, kind, (int64_t)(*count)++);
    name_push(parser->context, &parser->affine_names, key, (void *)leaf);
    take(parser, name);
  }
  return expect(parser, close);
}

// `keyword<(dimensions)[symbols] sign (`
static bool parse_head(mica_parser *parser, mica_str sign, affine_space *space) {
  name_table_truncate(&parser->affine_names, 0);
  mica_parser_accept_keyword(parser);
  return expect(parser, '<') && expect(parser, '(') &&
         declare(parser, MICA_AFFINE_DIMENSION, ')', &space->dimensions) &&
         (!accept(parser, '[') || declare(parser, MICA_AFFINE_SYMBOL, ']', &space->symbols)) &&
         expect_token(parser, sign) && expect(parser, '(');
}

const mica_attr *parse_affine_map(mica_parser *parser, const void *unused) {
  (void)unused;
  const place where = here(parser);
  size_t count, base = parser->attrs.count;
  affine_space space = {0};
  if (!parse_head(parser, MICA_STR("->"), &space))
    return NULL;
  for (bool more = peek(parser) != ')'; more; more = accept(parser, ','))
    if (!push_attr(parser, parse_affine_sum(parser, NULL)))
      return NULL;
  const mica_attr *const *results = pop_attrs(parser, base, &count);
  if (!expect(parser, ')') || !expect(parser, '>'))
    return NULL;
  return made(parser, where, mica_attr_affine_map(parser->context, space.dimensions, space.symbols, results, count));
}

// Pushes an expression to compare with zero, and on the stack of sizes whether it must equal zero.
static bool push_constraint(mica_parser *parser) {
  const mica_attr *left = parse_affine_sum(parser, NULL);
  const char sign = peek(parser);
  if (!left)
    return false;
  if (!sign || !strchr("<=>", sign))
    return fail_expecting(parser, "'>=', '<=' or '=='");
  accept(parser, sign);
  const mica_attr *right = expect(parser, '=') ? parse_affine_sum(parser, NULL) : NULL;
  VECTOR_PUSH(parser->context, parser->sizes, sign == '=');
  return push_attr(parser, sign == '<' ? mica_affine_binary(MICA_AFFINE_ADD, right, negate(parser, left))
                                       : mica_affine_binary(MICA_AFFINE_ADD, left, negate(parser, right)));
}

const mica_attr *parse_affine_set(mica_parser *parser, const void *unused) {
  (void)unused;
  const place where = here(parser);
  size_t count, base = parser->attrs.count;
  affine_space space = {0};
  if (!parse_head(parser, MICA_STR(":"), &space))
    return NULL;
  for (bool more = peek(parser) != ')'; more; more = accept(parser, ','))
    if (!push_constraint(parser))
      return NULL;
  if (parser->attrs.count == base) { // No constraint is spelled `0 == 0`.
    push_attr(parser, constant(parser, 0));
    VECTOR_PUSH(parser->context, parser->sizes, true);
  }
  const mica_attr *const *constraints = pop_attrs(parser, base, &count);
  bool *is_equality = arena_take(parser->scratch, count);
  for (size_t i = count; i--;)
    is_equality[i] = VECTOR_POP(parser->sizes);
  if (!expect(parser, ')') || !expect(parser, '>'))
    return NULL;
  return made(parser, where,
              mica_attr_affine_set(parser->context, space.dimensions, space.symbols, constraints, is_equality, count));
}
